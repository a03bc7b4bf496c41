/* seal.h: from a phase as a reader leaves it to one that keeps the promises of phase.h.
 *
 * A reader writes ids wherever phase.h has indexes: in edges, in links and in Node.block. Nodes and
 * edges may come in any order, and it sets none of the fields that count them. */
#ifndef FERMATA_GRAPH_READ_SEAL_H
#define FERMATA_GRAPH_READ_SEAL_H

#include "base/warnings.h"
#include "graph/source.h"

static inline Node node_make(void)
{
    return (Node){NO_INDEX, .position = NO_POSITION, .origin = {NO_INDEX, NO_OFFSET, 0, 0},
                  .block = NO_INDEX};
}

/* Drops, with a warning, what names nothing or repeats an id. Successors that no block lists are
 * derived from the predecessors. Linear, but for sorting the nodes. */
Status phase_seal(Host *host, Phase *phase, Warnings *warnings);

#endif
