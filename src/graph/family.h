/* family.h: what sort of work a node does, as its opcode tells. */
#ifndef FERMATA_GRAPH_FAMILY_H
#define FERMATA_GRAPH_FAMILY_H

#include "base/str.h"

typedef enum Family {
    FAMILY_CONTROL,
    FAMILY_PHI,
    FAMILY_INPUT,
    FAMILY_JAVASCRIPT,
    FAMILY_SIMPLIFIED,
    FAMILY_MACHINE,
    FAMILY_STATE,
    FAMILY_COUNT
} Family;

/* Never FAMILY_CONTROL, which the trace says of each node. */
Family opcode_family(Str opcode);

bool opcode_is_phi(Str opcode);

/* Constants and frame states share the position of the operation that they serve. */
static inline bool family_only_serves(Family family)
{
    return family == FAMILY_INPUT || family == FAMILY_STATE;
}

#endif
