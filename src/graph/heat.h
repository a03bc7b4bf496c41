/* heat.h: samples carried back from the machine code onto a phase.
 *
 * A sample goes to its instruction, from there to the node that this was selected for, and so back
 * through the origins. Where the trace lacks a link, the nodes at the code's source position share
 * it evenly: those in the same block, if there are any. */
#ifndef FERMATA_GRAPH_HEAT_H
#define FERMATA_GRAPH_HEAT_H

#include "graph/program.h"

/* Shares of the function's samples. Both arrays are NULL when it has none. */
typedef struct Heat {
    double *nodes;
    double *blocks;
    uint64_t total;
    bool is_by_position;
} Heat;

Status heat_find(const Compilation *compilation, Arena *arena, uint32_t step, uint32_t event,
                 Heat *heat);

#endif
