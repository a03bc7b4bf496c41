/* selection.h: what some places stand for in one phase, in the source and in the machine code.
 *
 * Only the places that the user picked are kept, by the page. All else follows from them each time,
 * so going to another phase and back loses nothing. */
#ifndef FERMATA_GRAPH_SELECTION_H
#define FERMATA_GRAPH_SELECTION_H

#include "graph/carry.h"
#include "graph/place.h"

typedef enum PositionRole {
    ROLE_NONE,
    ROLE_CALL, /* where a function that holds a selected position was inlined */
    ROLE_SELECTED,
} PositionRole;

typedef struct Selection {
    const Compilation *compilation;
    Arena *arena;
    uint32_t step;
    uint8_t *nodes; /* a Certainty for each */
    bool *blocks;
    uint32_t range;  /* or NO_INDEX */
    uint8_t *lines;  /* a Certainty for each line of the code */
    IdMap positions; /* from a position_key to its role */
    IdMap bytecodes; /* the same keys, of offsets in bytecode */

    /* Some link that the trace lacks was made up for. */
    bool is_by_position;
    bool is_by_block;
} Selection;

/* Empty. It is to be freed also after a failure, and before the arena. */
Status selection_init(Selection *selection, const Compilation *compilation, Arena *arena,
                      uint32_t step);
void selection_free(Selection *selection);

/* The parameter `selection`: an array of anchors. That of a node may have `indexes` (runs.h), which
 * name more nodes of its phase. Those that name nothing in this function are passed over. */
Status selection_add_picks(Selection *selection, const Program *program, Params *params);

#endif
