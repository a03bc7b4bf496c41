/* node_text.h: a node in words, as lists show it and as searches see it. */
#ifndef FERMATA_GRAPH_NODE_TEXT_H
#define FERMATA_GRAPH_NODE_TEXT_H

#include "graph/compilation.h"
#include "listing/sought.h"

/* "17: CheckedInt32Add" */
void node_append_name(const Compilation *compilation, const Node *node, Buffer *out);

/* As the trace has them; but Turboshaft's effects, which are dominoes, in words. */
void node_append_properties(const Compilation *compilation, const Node *node, Buffer *out);

/* Leaves a node's text in sought->squeezed. `match` may be NULL. */
bool node_matches(const Compilation *compilation, const Node *node, Sought *sought, Str *match);

#endif
