/* carry.h: from some nodes of one phase to what they were, or became, in another.
 *
 * A set of nodes is a Certainty for each. Carrying it costs a look at every node of each phase on
 * the way, but a run of seas and schedules, where ids last, is crossed in one stride. */
#ifndef FERMATA_GRAPH_CARRY_H
#define FERMATA_GRAPH_CARRY_H

#include "graph/compilation.h"

typedef enum Certainty {
    CERTAINTY_NONE,
    CERTAINTY_GUESS, /* what was asked for has no code of its own, and this is its neighbour */
    CERTAINTY_SURE,
} Certainty;

typedef struct NodeSet {
    uint32_t step;
    uint8_t *nodes;
    bool is_by_position; /* on its way here it crossed a step that has no better link */
} NodeSet;

/* Empty. */
Status node_set_make(const Compilation *compilation, Arena *arena, uint32_t step, NodeSet *set);

/* Replaces the set. The old one's nodes stay as they are, and may be the new one's. */
Status node_set_carry(const Compilation *compilation, Arena *arena, uint32_t step, NodeSet *set);

/* The step next on the way from one to another. */
uint32_t carry_stride(const Compilation *compilation, uint32_t from, uint32_t to);

/* The one node that a node was, or was made for, a stride earlier; or NO_INDEX. */
uint32_t carry_parent(const Compilation *compilation, uint32_t step, const Node *node,
                      uint32_t earlier);

/* Whether some step after `earlier`, up to `step`, is linked only by positions. */
bool carry_lacks_links(const Compilation *compilation, uint32_t earlier, uint32_t step);

#endif
