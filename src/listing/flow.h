/* flow.h: a routine's jumps and basic blocks.
 *
 * Loading reads no instruction's text. That is done here, in time linear in the routine, when the
 * routine is first looked at; a listing keeps the last few. */
#ifndef FERMATA_LISTING_FLOW_H
#define FERMATA_LISTING_FLOW_H

#include "listing/listing.h"

/* Between two instructions, by line. */
typedef struct Jump {
    uint32_t from;
    uint32_t to;
} Jump;

typedef struct Block {
    uint32_t first; /* instructions, by line */
    uint32_t last;
    uint32_t first_jump; /* those that lead to it stand together */
    uint32_t jump_count;
    uint64_t sets; /* tokens */
} Block;

typedef struct Step {
    Effects effects;
    uint32_t block;
} Step;

typedef struct Arrow Arrow;

struct Flow {
    Host *host;
    Routine routine; /* a copy, which does not move as a listing grows */
    Step *steps;     /* for each line; only an instruction's means anything */
    Interner labels;
    IdMap label_lines;    /* from a label's number to one more than its line */
    IdMap address_lines;  /* likewise; it is filled once an instruction names an address */
    ARRAY_OF(Jump) jumps; /* by target, then by source */
    ARRAY_OF(Block) blocks;

    /* Made on demand, by arrows.h and blame.h. */
    Arrow *arrows;
    size_t arrow_count;
    uint32_t lane_count;
    double *blamed;
    struct Walk *walk;
};

/* It is good until the next call. */
Status listing_flow(Listing *listing, const Routine *routine, Flow **flow);

/* `flow` may be NULL. */
void flow_destroy(Flow *flow);

/* The instruction in this routine that a piece of an instruction names, or NO_LINE. */
uint32_t flow_target_of(const Flow *flow, Piece piece);

static inline const Block *flow_block_of(const Flow *flow, uint32_t instruction)
{
    return &flow->blocks.items[flow->steps[instruction].block];
}

uint64_t flow_weigh_block(const Listing *listing, const Flow *flow, const Block *block,
                          size_t cause);

#endif
