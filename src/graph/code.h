/* code.h: a function's machine code, as a listing of one routine, and what each line comes from. */
#ifndef FERMATA_GRAPH_CODE_H
#define FERMATA_GRAPH_CODE_H

#include "graph/phase.h"
#include "listing/listing.h"

/* Of a line of the routine. Comments have those of their instruction, and labels only a block. */
typedef struct LineFacts {
    TextId bytes;
    uint32_t instruction; /* an id in the sequences, or NO_INDEX */
    uint32_t block;       /* an id, or NO_INDEX */
    int32_t listed_at;    /* the offset that V8's own table of positions gives, or NO_OFFSET */
    Position position;    /* the best that is known */
    bool is_move;         /* of the gap before its instruction */
} LineFacts;

/* Where a block, an instruction or a part of the code starts. */
typedef struct Landmark {
    uint32_t offset;
    uint32_t id;        /* of a part, its name's TextId */
    uint32_t last;      /* of an instruction, where its last piece starts */
    uint32_t operation; /* and where its moves end */
} Landmark;

typedef ARRAY_OF(Landmark) Landmarks;

typedef struct Sample {
    uint64_t place; /* a line, or before matching an address */
    uint32_t event;
    uint64_t count;
} Sample;

typedef ARRAY_OF(Sample) Samples;

typedef struct Code {
    Listing listing; /* a line's address is its offset */
    ARRAY_OF(LineFacts) facts;
    uint64_t address; /* of the first instruction */
    uint32_t size;
    bool has_positions;

    /* By offset. Of instructions that share one, the last has the code. */
    Landmarks instructions;
    Landmarks blocks;
    Landmarks parts;
    uint32_t blocks_end; /* where code that belongs to no block starts */

    IdMap node_extents; /* from an id in the final step to its instructions: see code_extent_of */
    IdMap owners;       /* from an instruction's id to one more than its node's index there */

    Samples stored;  /* those that the file holds, by address */
    Samples samples; /* those that count, by line */
    uint32_t listed_event;
} Code;

Code code_make(Workspace workspace);
void code_free(Code *code);

/* NULL when the trace has no disassembly. */
static inline const Routine *code_routine(const Code *code)
{
    return code->listing.routines.count ? code->listing.routines.items : NULL;
}

static inline Status code_set_extent(Code *code, uint32_t node_id, Extent extent)
{
    return id_map_set(&code->node_extents, node_id, ~((uint64_t)extent.first << 32 | extent.end));
}

/* An empty extent means that the node was folded into a neighbour, probably `first`. */
static inline bool code_extent_of(const Code *code, uint32_t node_id, Extent *extent)
{
    uint64_t packed = id_map_get(&code->node_extents, node_id);
    *extent = (Extent){(uint32_t)(~packed >> 32), (uint32_t)~packed};
    return packed != 0;
}

void landmarks_sort(Landmarks *landmarks);

/* The last at or before `offset`, or NULL. */
const Landmark *landmark_before(const Landmarks *landmarks, uint64_t offset);

/* read/code.c: fills the listing from V8's disassembly, once the landmarks are known. */
Status code_read(Code *code, Interner *texts, Str name, Str disassembly, Warnings *warnings);

#endif
