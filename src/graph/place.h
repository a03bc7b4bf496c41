/* place.h: a place in a compilation, and its anchor.
 *
 *     {"function": "add", "what": "node", "within": "3", "id": "17"}
 *
 *   what       within                     id
 *   function
 *   node       a phase's number           the node's, or an instruction's
 *   block      likewise                   the block's
 *   range      likewise                   a live range's: see range_id
 *   code                                  an offset in the machine code
 *   source     an inlining's id, or -1    an offset in the script
 *   line       likewise                   a line of that function, from 1
 *   bytecode   likewise                   an offset in its bytecode */
#ifndef FERMATA_GRAPH_PLACE_H
#define FERMATA_GRAPH_PLACE_H

#include "graph/program.h"

#define GRAPH_ANCHOR_NAMES                                                                         \
    {                                                                                              \
        .scope = "function", .item = "id", .position = "within", .detail = "what"                  \
    }

extern const AnchorNames graph_anchor_names;

typedef enum What {
    WHAT_FUNCTION,
    WHAT_NODE,
    WHAT_BLOCK,
    WHAT_RANGE,
    WHAT_CODE,
    WHAT_SOURCE,
    WHAT_LINE,
    WHAT_BYTECODE,
    WHAT_COUNT
} What;

typedef struct Place {
    const Compilation *compilation;
    What what;
    uint32_t step;    /* of what lies in a phase */
    uint32_t index;   /* there; of code, its line in the routine; otherwise as the anchor's id */
    int32_t inlining; /* of what lies in a source */
} Place;

static inline bool what_is_in_phase(What what)
{
    return what >= WHAT_NODE && what <= WHAT_RANGE;
}

static inline Place place_in_phase(const Compilation *compilation, What what, uint32_t step,
                                   uint32_t index)
{
    return (Place){compilation, what, step, index, NOT_INLINED};
}

static inline Place place_in_code(const Compilation *compilation, uint32_t line)
{
    return (Place){compilation, WHAT_CODE, NO_INDEX, line, NOT_INLINED};
}

static inline Place place_in_source(const Compilation *compilation, What what, int32_t inlining,
                                    uint32_t id)
{
    return (Place){compilation, what, NO_INDEX, id, inlining};
}

/* A virtual register's number, or for a fixed range one far above those. */
static inline uint32_t range_id(const LiveRange *range)
{
    return (uint32_t)range->class << 30 | range->number;
}

Anchor place_anchor(Place place);
Value place_link(Place place, Buffer *scratch);
Status place_from_anchor(const Program *program, const Anchor *anchor, Error *error, Place *place);

/* False unless the spot lies in that phase. */
bool place_from_spot(const Program *program, const Compilation *compilation, uint32_t step,
                     Spot spot, Place *place);

#endif
