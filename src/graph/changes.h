/* changes.h: what a phase added, changed and removed.
 *
 * A dead node counts as gone. Where ids are new, a node is the one that it comes from if it is the
 * first to do so with the same opcode. It has changed if its label, type or inputs have. */
#ifndef FERMATA_GRAPH_CHANGES_H
#define FERMATA_GRAPH_CHANGES_H

#include "graph/compilation.h"

typedef enum Fate {
    FATE_KEPT,
    FATE_ADDED,
    FATE_CHANGED, /* this and the next two count as changed */
    FATE_RETYPED,
    FATE_REWIRED,
} Fate;

typedef struct Changes {
    uint32_t baseline; /* the step that it is compared with; without one, nothing else is set */
    uint8_t *fates;    /* for each node */
    bool *is_removed;  /* for each node of the baseline */
    uint32_t added;
    uint32_t changed;
    uint32_t removed;
} Changes;

Status changes_find(const Compilation *compilation, Arena *arena, uint32_t step, Changes *changes);

/* The last step that has this one for its baseline, or NO_INDEX. */
uint32_t changes_successor(const Compilation *compilation, uint32_t step);

#endif
