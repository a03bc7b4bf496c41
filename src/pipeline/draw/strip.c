#include "pipeline/draw/strip.h"

#include "scene/axis.h"

#include <math.h>

enum {
    PADDING = 8,
    TRACK_PADDING = 2,
};

Strip strip_begin(Scene *scene, const Binning *binning, bool is_figure)
{
    double top = is_figure ? RULER_HEIGHT : 0;
    Box area = {STRIP_GUTTER, top, MAX(scene->width - STRIP_GUTTER, 1),
                MAX(scene->height - top, 1)};
    size_t columns = (size_t)(area.width / STRIP_COLUMN_WIDTH);
    Strip strip = {scene, binning->cycles, area, viewport_fit(binning->cycles, (Range){0, 1}, area),
                   CLAMP(columns, 1, binning->count)};
    scene_rectangle(scene, (Box){0, 0, STRIP_GUTTER, scene->height}, ink_solid(SLOT_PANEL));
    scene_rectangle(scene, (Box){STRIP_GUTTER - 1, 0, 1, scene->height}, ink_solid(SLOT_BORDER));
    if (is_figure) {
        Box clip = scene->clip;
        scene->clip = box_across(clip, area.x, area.x + area.width);
        axis_draw_grid(scene, &strip.viewport);
        axis_draw_ruler(scene, &strip.viewport, 0);
        scene->clip = clip;
    }
    return strip;
}

Box strip_track(const Strip *strip, double from, double to, const char *name, const char *extreme)
{
    Scene *scene = strip->scene;
    Box track = strip->area;
    track.y += from * track.height;
    track.height *= to - from;
    double middle = track.y + track.height / 2;
    if (from > 0)
        scene_rectangle(scene, (Box){0, track.y, scene->width, 1}, ink_solid(SLOT_GRID));
    scene_text(scene, PADDING, middle, AXIS_FONT_SIZE, str_from_c(name), ink_solid(SLOT_TEXT));
    scene_text(scene, STRIP_GUTTER - PADDING, middle, AXIS_FONT_SIZE, str_from_c(extreme),
               ink_styled(SLOT_MUTED, STYLE_ENDING));
    track.y += TRACK_PADDING;
    track.height = MAX(track.height - TRACK_PADDING, 1);
    return track;
}

Box strip_column(const Strip *strip, Box track, Range cycles)
{
    double left = MIN(round(viewport_x(&strip->viewport, cycles.first)), track.x + track.width - 1);
    return box_across(track, left, MAX(round(viewport_x(&strip->viewport, cycles.end)), left + 1));
}
