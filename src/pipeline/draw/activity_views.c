/* activity_views.c: IPC, ops in flight and flushes over time, as a strip and as a table. */
#include "pipeline/censuses.h"
#include "pipeline/draw/strip.h"
#include "pipeline/kind_parts.h"

#include <stdio.h>

enum {
    USUAL_PART_COUNT = 100,
    NUMBER_SIZE = 32,
};

typedef enum Measure {
    MEASURE_IPC,
    MEASURE_IN_FLIGHT,
    MEASURE_FLUSHES,
    MEASURE_COUNT
} Measure;

static const struct {
    const char *name;
    double bottom; /* as a share of the strip */
    int decimals;
    Slot color;
} tracks[MEASURE_COUNT] = {
    {"IPC", 0.46, 2, SLOT_ACCENT},
    {"in flight", 0.75, 0, SLOT_ENVELOPE},
    {"flushes", 1, 0, SLOT_ALERT},
};

static const Column activity_columns[] = {
    {"start", "From", VALUE_TIME, NULL},       {"end", "To", VALUE_TIME, NULL},
    {"retired", "Retired", VALUE_COUNT, NULL}, {"ipc", "IPC", VALUE_REAL, NULL},
    {"flushes", "Flushes", VALUE_COUNT, NULL}, {"in_flight", "In flight", VALUE_AMOUNT, NULL},
};

static double measure_of(Pace pace, Measure measure)
{
    if (measure == MEASURE_FLUSHES)
        return (double)pace.flushes;
    return measure == MEASURE_IPC ? pace.ipc : pace.in_flight;
}

static void draw_track(const Strip *strip, const Activity *activity, Measure measure)
{
    double peak = 0;
    for (size_t i = 0; i < strip->column_count; i++) {
        double value = measure_of(activity_part(activity, i, strip->column_count), measure);
        peak = MAX(peak, value);
    }
    char extreme[NUMBER_SIZE];
    snprintf(extreme, sizeof extreme, "%.*f", tracks[measure].decimals, peak);
    Box track = strip_track(strip, measure ? tracks[measure - 1].bottom : 0, tracks[measure].bottom,
                            tracks[measure].name, extreme);
    for (size_t i = 0; peak > 0 && i < strip->column_count; i++) {
        Pace pace = activity_part(activity, i, strip->column_count);
        Box bar = strip_column(strip, track, pace.cycles);
        bar.height *= measure_of(pace, measure) / peak;
        bar.y += track.height - bar.height;
        scene_rectangle(strip->scene, bar, ink_solid(tracks[measure].color));
    }
}

/* A mean would hide one stall in a long trace, so the longest gaps are marked above the IPC. */
static void draw_gaps(const Strip *strip, const Census *census)
{
    const double thickness = 3;
    for (const Gap *gap = census->gaps; gap < census->gaps + census->gap_count; gap++) {
        Box mark = strip_column(strip, strip->area, gap->cycles);
        mark.width = MAX(mark.width, thickness);
        mark.height = thickness;
        double heat =
            (double)range_length(gap->cycles) / (double)range_length(census->gaps->cycles);
        scene_rectangle(strip->scene, mark, ink_solid(palette_heat(heat)));
    }
}

static Status draw(Pipeline *pipeline, Params *params, Scene *scene, bool is_figure)
{
    const Census *census;
    TRY(pipeline_census(pipeline, params, &census));
    Strip strip = strip_begin(scene, &census->activity.binning, is_figure);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        draw_track(&strip, &census->activity, measure);
    draw_gaps(&strip, census);
    return STATUS_OK;
}

Status pipeline_draw_activity(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    (void)overlays;
    return draw(model, params, scene, false);
}

Status pipeline_draw_activity_figure(void *model, Params *params, const Overlays *overlays,
                                     Scene *scene)
{
    (void)overlays;
    return draw(model, params, scene, true);
}

Status pipeline_make_activity_table(void *model, Params *params, Table **table)
{
    Pipeline *pipeline = model;
    uint64_t wanted = params_u64(params, "parts", USUAL_PART_COUNT);
    TRY(params_status(params));
    const Census *census;
    TRY(pipeline_census(pipeline, params, &census));
    StoredTable *rows = stored_table_create(pipeline->workspace.cache, activity_columns,
                                            COUNT_OF(activity_columns));
    if (!rows)
        return STATUS_NO_MEMORY;
    size_t parts = (size_t)CLAMP(wanted, 1, census->activity.binning.count);
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < parts; i++) {
        Pace pace = activity_part(&census->activity, i, parts);
        Value row[] = {value_time(pace.cycles.first), value_time(pace.cycles.end),
                       value_whole(pace.retired),     value_real(pace.ipc),
                       value_whole(pace.flushes),     value_real(pace.in_flight)};
        status = stored_table_append(rows, row);
    }
    if (status == STATUS_OK)
        *table = &rows->table;
    else
        table_destroy(&rows->table);
    return status;
}
