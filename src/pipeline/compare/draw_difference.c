/* draw_difference.c: the accumulated difference between two runs, along the cycles of either. */
#include "pipeline/compare/comparison.h"
#include "pipeline/draw/strip.h"
#include "pipeline/kind_parts.h"

#include <math.h>
#include <stdio.h>

enum {
    NUMBER_SIZE = 32
};

/* What the curve does in some bins: all that it covers there, and where it ends. */
typedef struct Swing {
    double low;
    double high;
    double last;
} Swing;

static Swing swing_over(const Curve *curve, size_t first, size_t end, double start)
{
    Swing swing = {start, start, start};
    for (size_t bin = first; bin < end; bin++) {
        swing.last += curve->changes[bin];
        swing.low = MIN(swing.low, swing.last);
        swing.high = MAX(swing.high, swing.last);
    }
    return swing;
}

/* `column`, from one value to another, on the scale of `whole`. */
static Box between(Box column, Swing whole, double low, double high)
{
    double scale = (column.height - 1) / MAX(whole.high - whole.low, 1);
    column.y += whole.high == whole.low ? column.height / 2 : (whole.high - high) * scale;
    column.height = (high - low) * scale + 1;
    return column;
}

/* In the few characters that the gutter has. */
static void spell_total(char text[NUMBER_SIZE], double cycles)
{
    if (fabs(cycles) < 1e3)
        snprintf(text, NUMBER_SIZE, "%+.0f", cycles);
    else if (fabs(cycles) < 1e6)
        snprintf(text, NUMBER_SIZE, "%+d,%03d", (int)cycles / 1000, (int)fabs(cycles) % 1000);
    else if (fabs(cycles) < 1e9)
        snprintf(text, NUMBER_SIZE, "%+.1fM", cycles / 1e6);
    else
        snprintf(text, NUMBER_SIZE, "%+.1e", cycles);
}

static void draw_curve(const Strip *strip, const Curve *curve, size_t first_bin, size_t end_bin)
{
    double start = swing_over(curve, 0, first_bin, 0).last;
    Swing whole = swing_over(curve, first_bin, end_bin, start);
    whole.low = MIN(whole.low, 0);
    whole.high = MAX(whole.high, 0);
    char total[NUMBER_SIZE];
    spell_total(total, whole.last);
    Box track = strip_track(strip, 0, 1, "change", total);
    scene_rectangle(strip->scene, between(track, whole, 0, 0), ink_solid(SLOT_BORDER));

    size_t bins = end_bin - first_bin;
    size_t columns = MIN(strip->column_count, bins);
    for (size_t i = 0; i < columns; i++) {
        size_t first = first_bin + i * bins / columns;
        size_t end = first_bin + (i + 1) * bins / columns;
        Swing swing = swing_over(curve, first, end, start);
        Range cycles = {binning_edge(&curve->binning, first), binning_edge(&curve->binning, end)};
        Box column = strip_column(strip, track, range_within(cycles, strip->cycles));
        Slot slot = swing.last > 0 ? SLOT_ALERT : SLOT_ACCENT;
        scene_rectangle(strip->scene,
                        between(column, whole, MIN(swing.last, 0), MAX(swing.last, 0)),
                        (Ink){.slot = slot, .opacity = 0.2});
        scene_rectangle(strip->scene, between(column, whole, swing.last, swing.last),
                        ink_solid(slot));
        column.width = 1;
        scene_rectangle(strip->scene, between(column, whole, swing.low, swing.high),
                        ink_solid(slot));
        start = swing.last;
    }
}

static Status draw(Pipeline *run, Params *params, const Search *compared, Scene *scene,
                   bool is_figure)
{
    Side side;
    if (!compared && params_has(params, "diff"))
        return FAIL(params->error, STATUS_BUSY, "the runs are still being aligned");
    if (!compared || !comparison_side_of(comparison_of(compared), run, &side))
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "this view needs a second run: give trace.figure the parameter diff");
    const Alignment *alignment = &comparison_of(compared)->alignment;
    const Curve *curve = &alignment->curves[side];
    Range cycles =
        range_within(params_range(params, "cycles", curve->binning.cycles), curve->binning.cycles);
    TRY(params_status(params));
    Binning shown = binning_make(cycles);
    Strip strip = strip_begin(scene, &shown, is_figure);
    if (!alignment->aligned_count) {
        strip_track(&strip, 0, 1, "change", "-");
        return STATUS_OK;
    }
    size_t first = binning_find(&curve->binning, cycles.first);
    size_t last = binning_find(&curve->binning, number_add_saturating(cycles.end, -1));
    draw_curve(&strip, curve, first, MAX(first, last) + 1);
    return STATUS_OK;
}

Status pipeline_draw_difference(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    return draw(model, params, overlays->compared, scene, false);
}

Status pipeline_draw_difference_figure(void *model, Params *params, const Overlays *overlays,
                                       Scene *scene)
{
    return draw(model, params, overlays->compared, scene, true);
}
