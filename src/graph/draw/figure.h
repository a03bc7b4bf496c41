/* figure.h: the title above a figure of a phase, and the legend below. */
#ifndef FERMATA_GRAPH_DRAW_FIGURE_H
#define FERMATA_GRAPH_DRAW_FIGURE_H

#include "graph/draw/draw.h"

typedef struct Mount {
    Box bounds; /* of the picture, in its own units */
    Str title;
    Legend legend;
} Mount;

/* Makes the scene as large as the picture needs at scale 1, within limits. */
void mount_size_scene(const Mount *mount, Scene *scene);

/* Draws the title and the legend, and returns the camera that fits the picture between them. */
Camera mount_draw(const Mount *mount, Scene *scene);

#endif
