/* draw.h: the picture of a phase.
 *
 * A Drawing is a phase laid out. It depends only on its Arrangement, and is kept while that stays
 * the same. A Dress is all that can change from frame to frame. A sea of nodes has a box for each
 * node; the other forms have a box for each block, with a row for each node in it. */
#ifndef FERMATA_GRAPH_DRAW_DRAW_H
#define FERMATA_GRAPH_DRAW_DRAW_H

#include "base/intern.h"
#include "graph/phase.h"
#include "scene/legend.h"

/* Arrays have an entry for each node or block, and NULL stands for all false. */
typedef struct Arrangement {
    const Phase *phase;
    const Interner *texts;
    const bool *node_is_hidden;
    const bool *block_is_folded; /* to its heading */
    bool shows_types;
    bool shows_moves; /* a sequence's gap moves: Node.detail, in a row above the instruction */
    bool is_compact;  /* rows have the opcode in the place of the label */
    bool has_heat;    /* blocks then leave room for the figures */
    uint32_t custom;  /* the index of the custom data to show, or NO_INDEX */
} Arrangement;

enum {
    MARK_SELECTED = 1 << 0,
    MARK_MATCHED = 1 << 1, /* by a search */
    MARK_ADDED = 1 << 2,   /* by this phase */
    MARK_CHANGED = 1 << 3,
    MARK_DOOMED = 1 << 4, /* the next phase removes it; it can be added or changed as well */
};

/* How far the user has dragged a box: a node's in a sea of nodes, and otherwise a block's. */
typedef struct Shift {
    uint32_t index;
    double x;
    double y;
} Shift;

/* Arrays have an entry for each node, block or edge, and may be NULL. */
typedef struct Dress {
    const uint8_t *node_marks;
    const uint8_t *block_marks; /* only MARK_SELECTED */
    bool shows_changes;         /* colour then tells of the last three marks, and not of kinds */
    const bool *edge_is_hidden; /* in a sea of nodes; so is any edge of a hidden node */
    const double *node_heat;    /* shares of the function's samples, from 0 to 1 */
    const double *block_heat;
    const Shift *shifts;
    size_t shift_count;
} Dress;

static inline unsigned marks_at(const uint8_t *marks, uint32_t index)
{
    return marks ? marks[index] : 0;
}

static inline double heat_at(const double *heat, uint32_t index)
{
    return heat ? heat[index] : 0;
}

/* (x, y) of the drawing is at the window's top left. At scale 1 text has its usual size. */
typedef struct Camera {
    double x;
    double y;
    double scale;
} Camera;

typedef enum HitType {
    HIT_NODE = 1, /* also an input's id in a row, which stands for that input */
    HIT_BLOCK,    /* its heading; also its number in another block's heading */
    HIT_INPUT,    /* the port of an edge, at its target; the index is the edge's */
    HIT_USES,     /* the port of all of a node's uses */
    HIT_FOLD,     /* the button in a block's heading */
    HIT_RANGE,    /* in the chart of live ranges; the index is the range's */
} HitType;

/* Hits go on rectangles. ui/graph/hit.ts reads them. */
static inline uint64_t graph_hit(HitType type, uint32_t index)
{
    return (uint64_t)type << 32 | index;
}

typedef struct Drawing Drawing;

/* The phase and its texts must outlast the drawing; the arrays need not. */
Status drawing_create(Host *host, const Arrangement *arrangement, Drawing **drawing);
/* `drawing` may be NULL. */
void drawing_destroy(Drawing *drawing);

/* These are in the drawing's own units, with the dress's shifts. A node of a folded block has the
 * block's box, and a hidden one has none. */
Box drawing_bounds(const Drawing *drawing, const Dress *dress);
bool drawing_node_box(const Drawing *drawing, const Dress *dress, uint32_t node, Box *box);
Box drawing_block_box(const Drawing *drawing, const Dress *dress, uint32_t block);

/* What lies in the scene's clip. Ports show whether their edges are drawn, and are there also for
 * edges to hidden nodes. */
Status drawing_paint(const Drawing *drawing, const Dress *dress, Camera camera, Scene *scene);

void drawing_legend(const Drawing *drawing, const Dress *dress, Legend *legend);

/* All of it, filling the scene, under a title and above a legend. Says where it has put it. */
Status drawing_paint_figure(const Drawing *drawing, const Dress *dress, Str title, Scene *scene,
                            Camera *camera);

/* Gives the scene the size at which that figure has text of the usual size, within limits. */
void drawing_size_figure(const Drawing *drawing, const Dress *dress, Str title, Scene *scene);

/* The members `width`, `height`, `boxes`, `edges` and `wires`, into an open object. */
void drawing_write_json(const Drawing *drawing, Buffer *out);

#endif
