/* pen.h: painting in a drawing's own units. */
#ifndef FERMATA_GRAPH_DRAW_PEN_H
#define FERMATA_GRAPH_DRAW_PEN_H

#include "graph/draw/draw.h"

enum {
    GRAPH_FONT_SIZE = 12,
    SMALL_FONT_SIZE = 10,
    RECENT_COUNT = 512,
};

typedef struct Pen {
    Scene *scene;
    Camera camera;
    Buffer text;                   /* for whoever is putting a line together */
    uint64_t recent[RECENT_COUNT]; /* hashes of rectangles, when zoomed far out */
} Pen;

void pen_begin(Pen *pen, Scene *scene, Camera camera);
Status pen_end(Pen *pen);

/* The scene's clip, in the drawing's units. */
Box pen_window(const Pen *pen);
Box pen_project(const Pen *pen, Box box);

/* Whether text is large enough to be drawn. */
bool pen_writes(const Pen *pen);

/* Far out, a rectangle is left out if the same pixels have just been given the same ink. So
 * nothing goes missing, and yet a scene does not grow with what it sums up. */
void pen_fill(Pen *pen, Box box, Ink ink);
void pen_fill_pixels(Pen *pen, Box pixels, Ink ink);
void pen_outline(Pen *pen, Box box, Ink ink);

/* The frame of what is selected or matched, which shows at any scale. */
void pen_mark(Pen *pen, Box box, unsigned marks);

/* `x` is its left end and `y` its middle. */
void pen_write(Pen *pen, double x, double y, double font_size, Str text, Ink ink);

#endif
