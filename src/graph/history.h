/* history.h: what happened to a node, phase by phase. */
#ifndef FERMATA_GRAPH_HISTORY_H
#define FERMATA_GRAPH_HISTORY_H

#include "graph/place.h"

/* A section with a row whenever the node, what it came from or what it became was made, lowered,
 * changed in place or removed. */
Status history_report(Place place, Report *report);

/* The node that this one was made from, in the latest phase up to `step` that has it. */
bool history_origin(const Compilation *compilation, uint32_t step, const Node *node, Place *origin);

#endif
