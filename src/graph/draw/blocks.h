/* blocks.h: what arranging a graph of blocks and painting one agree on. */
#ifndef FERMATA_GRAPH_DRAW_BLOCKS_H
#define FERMATA_GRAPH_DRAW_BLOCKS_H

#include "graph/draw/drawing.h"

enum {
    HEADING_HEIGHT = 22,
    LINE_HEIGHT = 16,
    BLOCK_PADDING = 6,
};

/* Sets words from left to right. One piece of code both measures a line and paints it. */
typedef struct Typist {
    const Drawing *drawing;
    Pen *pen; /* NULL to measure only */
    Buffer *word;
    Point at; /* of the next word; y is the middle of the line */
} Typist;

/* Of the block, or the node, with that index. They return the x at which their longest line ends.
 */
double type_heading(Typist typist, uint32_t index, Slot color);
double type_row(Typist typist, uint32_t index);

/* The moves before an instruction take a line of their own. */
bool row_has_moves(const Drawing *drawing, const Node *node);

#endif
