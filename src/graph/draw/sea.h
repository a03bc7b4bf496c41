/* sea.h: what arranging a sea of nodes and painting one agree on. */
#ifndef FERMATA_GRAPH_DRAW_SEA_H
#define FERMATA_GRAPH_DRAW_SEA_H

#include "graph/draw/drawing.h"

enum {
    NODE_HEIGHT = 24,
    TYPE_HEIGHT = 12,
    NODE_PADDING = 6,
};

/* A node has a port for each of these that is used, in this order. */
typedef enum Output {
    OUTPUT_VALUE, /* also as a context or a frame state */
    OUTPUT_EFFECT,
    OUTPUT_CONTROL,
    OUTPUT_COUNT
} Output;

static inline Output output_for(EdgeType type)
{
    return type == EDGE_CONTROL  ? OUTPUT_CONTROL
           : type == EDGE_EFFECT ? OUTPUT_EFFECT
                                 : OUTPUT_VALUE;
}

/* The two lines in a node's box. The second is empty unless types are shown. */
void sea_write_label(const Drawing *drawing, const Node *node, Buffer *out);
void sea_write_type(const Drawing *drawing, const Node *node, Buffer *out);

#endif
