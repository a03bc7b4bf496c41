/* viewport.h: which part of a chart of time against rows a scene shows, and how large. */
#ifndef FERMATA_SCENE_VIEWPORT_H
#define FERMATA_SCENE_VIEWPORT_H

#include "base/number.h"
#include "scene/scene.h"
#include "text/params.h"

enum {
    VIEWPORT_SIZE_LIMIT = 16384
};

/* The left edge is an exact time plus a small offset, so any 64-bit time can be zoomed in on. */
typedef struct Viewport {
    int64_t time;
    double time_offset;
    double row;              /* at the top edge */
    double x_scale;          /* pixels for a unit of time */
    double y_scale;          /* pixels for a row */
    bool counts_nanoseconds; /* so the ruler gives units */
} Viewport;

/* Reads `width`, `height` and `margin` into the scene. */
void window_from_params(Params *params, Scene *scene);

/* Reads `time`, `time_offset`, `row`, `x_scale` and `y_scale`. */
Viewport viewport_from_params(Params *params);

/* The viewport in which the two ranges fill `box`. */
Viewport viewport_fit(Range times, Range rows, Box box);

static inline double viewport_x(const Viewport *viewport, int64_t time)
{
    return (number_offset(viewport->time, time) - viewport->time_offset) * viewport->x_scale;
}

static inline double viewport_y(const Viewport *viewport, uint64_t row)
{
    return ((double)row - viewport->row) * viewport->y_scale;
}

/* The times, and the rows out of `row_count`, that touch `box`. */
Range viewport_times(const Viewport *viewport, Box box);
Range viewport_rows(const Viewport *viewport, Box box, uint64_t row_count);

/* 0 at or below `from`, 1 at or above `to`: detail fades in instead of appearing. */
static inline double fade_in(double value, double from, double to)
{
    return CLAMP((value - from) / (to - from), 0, 1);
}

#endif
