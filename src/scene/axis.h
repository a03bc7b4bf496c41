/* axis.h: the ruler above a chart, its grid, and the row numbers down its side. */
#ifndef FERMATA_SCENE_AXIS_H
#define FERMATA_SCENE_AXIS_H

#include "scene/viewport.h"

enum {
    RULER_HEIGHT = 24,
    AXIS_FONT_SIZE = 11,
};

/* The smallest of 1, 2, 5, 10, 20, 50... that is at least `wanted`. */
int64_t axis_round_step(double wanted);

/* A faint line at each of the ruler's ticks, within the scene's clip. Drawn under the chart. */
void axis_draw_grid(Scene *scene, const Viewport *viewport);

/* A band whose top is at `y`, across the scene's clip. Drawn over the chart. */
void axis_draw_ruler(Scene *scene, const Viewport *viewport, double y);

/* A band whose left edge is at `x`, down the scene's clip. */
void axis_draw_rows(Scene *scene, const Viewport *viewport, double x, uint64_t row_count);

/* Where the two bands cross, with a word for what the numbers below it are. */
void axis_draw_corner(Scene *scene, double width, Str caption);
double axis_rows_width(uint64_t row_count);

#endif
