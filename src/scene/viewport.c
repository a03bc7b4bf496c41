#include "scene/viewport.h"

#include <math.h>

static const double smallest_scale = 1e-20; /* all 2^64 times in one pixel */
static const double largest_scale = 1e5;
static const double farthest = 1e20;

void window_from_params(Params *params, Scene *scene)
{
    double width = params_real(params, "width", 1280, 1, VIEWPORT_SIZE_LIMIT);
    double height = params_real(params, "height", 720, 1, VIEWPORT_SIZE_LIMIT);
    double margin = params_real(params, "margin", 0, 0, VIEWPORT_SIZE_LIMIT);
    scene_set_window(scene, width, height, margin);
}

Viewport viewport_from_params(Params *params)
{
    Viewport viewport = {0};
    viewport.time = params_i64(params, "time", 0);
    viewport.time_offset = params_real(params, "time_offset", 0, -farthest, farthest);
    viewport.row = params_real(params, "row", 0, -farthest, farthest);
    viewport.x_scale = params_real(params, "x_scale", 1, smallest_scale, largest_scale);
    viewport.y_scale = params_real(params, "y_scale", 1, smallest_scale, largest_scale);
    return viewport;
}

Viewport viewport_fit(Range times, Range rows, Box box)
{
    double x_scale = box.width / (double)MAX(number_distance(times.first, times.end), 1);
    double y_scale = box.height / (double)MAX(number_distance(rows.first, rows.end), 1);
    return (Viewport){
        .time = times.first,
        .time_offset = -box.x / x_scale,
        .row = (double)rows.first - box.y / y_scale,
        .x_scale = x_scale,
        .y_scale = y_scale,
    };
}

Range viewport_times(const Viewport *viewport, Box box)
{
    double left = viewport->time_offset + box.x / viewport->x_scale;
    double right = left + box.width / viewport->x_scale;
    return (Range){number_add_real(viewport->time, left),
                   number_add_real(viewport->time, ceil(right))};
}

Range viewport_rows(const Viewport *viewport, Box box, uint64_t row_count)
{
    const double rounding = 1e-6; /* a fitted range must not gain a row at either end */
    double top = viewport->row + box.y / viewport->y_scale;
    double bottom = top + box.height / viewport->y_scale;
    return (Range){(int64_t)CLAMP(floor(top + rounding), 0, (double)row_count),
                   (int64_t)CLAMP(ceil(bottom - rounding), 0, (double)row_count)};
}
