/* drawing.h: the inside of a Drawing, for the files that arrange and paint one. */
#ifndef FERMATA_GRAPH_DRAW_DRAWING_H
#define FERMATA_GRAPH_DRAW_DRAWING_H

#include "graph/draw/box_tree.h"
#include "graph/draw/pen.h"
#include "graph/layout/layout.h"

/* What an arc stands for. */
typedef struct Meaning {
    uint32_t edge; /* in a sea of nodes */
    EdgeType type;
    bool is_faint; /* control that passes through hidden nodes, or a deferred block */
} Meaning;

/* A node in a block. Its top is measured from the block's. */
typedef struct BlockRow {
    uint32_t node;
    double top;
    double height;
} BlockRow;

/* A vertex is a shown node in a sea of nodes, and otherwise the block of the same index. */
struct Drawing {
    Arena arena;
    Arrangement arrangement; /* without its arrays */
    Vertex *vertices;
    uint32_t vertex_count;
    Arc *arcs;
    Meaning *meanings;
    uint32_t arc_count;
    uint32_t *place_of_node; /* its vertex, or its row; NO_INDEX if it is hidden */

    uint32_t *node_of_vertex; /* in a sea of nodes */
    uint32_t *arc_of_edge;    /* or NO_INDEX */

    BlockRow *rows; /* in the other forms */
    Extent *rows_of_block;
    bool *block_is_folded;
    size_t id_width; /* in characters */

    Layout layout;
    BoxTree box_tree; /* over Layout.downward */
    BoxTree wire_tree;
};

/* One painting of a drawing. */
typedef struct Frame {
    Pen pen;
    const Drawing *drawing;
    const Phase *phase;
    const Dress *dress;
    Point *shifts;      /* for each vertex; NULL if none is shifted */
    bool has_selection; /* among the vertices; known only when zoomed far out */
    double peak_heat;
    double peak_block_heat;
} Frame;

static inline bool drawing_is_sea(const Drawing *drawing)
{
    return drawing->arrangement.phase->form == FORM_SEA;
}

static inline Str drawing_text(const Drawing *drawing, TextId text)
{
    return interner_text(drawing->arrangement.texts, text);
}

static inline Point frame_shift(const Frame *frame, uint32_t vertex)
{
    return frame->shifts ? frame->shifts[vertex] : (Point){0, 0};
}

static inline bool frame_is_shifted(const Frame *frame, uint32_t vertex)
{
    Point shift = frame_shift(frame, vertex);
    return shift.x != 0 || shift.y != 0;
}

static inline Box box_moved(Box box, Point shift)
{
    return (Box){box.x + shift.x, box.y + shift.y, box.width, box.height};
}

/* Room for so many vertices and arcs, and a place for each node. */
Status drawing_reserve(Drawing *drawing, size_t vertex_count, size_t arc_count);

/* These fill the vertices and the arcs. */
Status sea_arrange(Drawing *drawing, const Arrangement *arrangement);
Status blocks_arrange(Drawing *drawing, const Arrangement *arrangement);

void sea_paint_vertex(Frame *frame, uint32_t vertex);
void blocks_paint_vertex(Frame *frame, uint32_t block);
void sea_legend(const Drawing *drawing, const Dress *dress, Legend *legend);
void blocks_legend(const Dress *dress, Legend *legend);

void wires_paint(Frame *frame);
bool frame_hides_arc(const Frame *frame, uint32_t arc);
Slot edge_color(EdgeType type);

#endif
