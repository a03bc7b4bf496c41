/* views.c: the chart and the overview, as the page asks for them. */
#include "pipeline/draw/chart.h"
#include "pipeline/draw/strip.h"
#include "pipeline/kind_parts.h"
#include "scene/axis.h"
#include "text/json_writer.h"

enum {
    OVERVIEW_PADDING = 4,
    HEAT_WIDTH = 8,
    SLAB_HEIGHT = 20,
    ROOMY_LANE_LIMIT = 4,
    OVERVIEW_HEAT_ONLY_WIDTH = 32, /* a strip narrower than this has no room for the diagonal */
};

Status pipeline_draw_chart(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    Chart chart;
    TRY(chart_begin(&chart, model, params, overlays, scene));
    chart.viewport = viewport_from_params(params);
    TRY(params_status(params));
    bool has_row_axis = chart.viewport.y_scale < LABELLED_ROW_HEIGHT;
    double covered =
        params_real(params, "covered_width", 0, 0, VIEWPORT_SIZE_LIMIT); /* by labels */
    double left = has_row_axis ? axis_rows_width(chart_row_count(&chart)) : covered;
    chart.area = (Box){left, RULER_HEIGHT, scene->width - left, scene->height - RULER_HEIGHT};

    TRY(chart_draw(&chart));
    TRY(chart_draw_overlays(&chart));
    if (has_row_axis)
        axis_draw_rows(scene, &chart.viewport, 0, chart_row_count(&chart));
    axis_draw_ruler(scene, &chart.viewport, 0);
    if (has_row_axis)
        axis_draw_corner(scene, left, STR("row"));
    return STATUS_OK;
}

Status pipeline_draw_overview(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    Chart chart;
    TRY(chart_begin(&chart, model, params, overlays, scene));
    bool has_diagonal = scene->width >= OVERVIEW_HEAT_ONLY_WIDTH;
    double heat_width = has_diagonal ? HEAT_WIDTH : scene->width;
    double diagonal_width = MAX(scene->width - heat_width - 2 * OVERVIEW_PADDING, 1);
    chart.area = (Box){OVERVIEW_PADDING, 0, diagonal_width, scene->height};
    Range rows = {0, (int64_t)chart_row_count(&chart)};
    chart.viewport = viewport_fit(pipeline_cycles(chart.pipeline), rows, chart.area);

    Bins bins;
    Status status = chart_fill_bins(&chart, &bins);
    if (status == STATUS_OK && has_diagonal)
        chart_draw_bins(&chart, &bins);
    if (status == STATUS_OK)
        chart_draw_heat(&chart, &bins, scene->width - heat_width, heat_width);
    memory_free(chart.pipeline->workspace.host, bins.items);
    TRY(status);
    PinBoard board = chart_pin_board(&chart);
    pins_draw_dots(&board, overlays->pins, overlays->pin_count);
    return chart_draw_match_ticks(&chart);
}

/* Split lanes, and a second run, need taller rows, or their text could not be read. */
static uint64_t cell_height(const Pipeline *pipeline, Look look)
{
    uint64_t lanes = MIN(interner_count(&pipeline->stages.lanes), ROOMY_LANE_LIMIT);
    uint64_t slabs = (look.split_lanes ? MAX(lanes, 1) : 1) * (look.overlaid ? 2 : 1);
    return slabs > 1 ? slabs * SLAB_HEIGHT : CELL_HEIGHT;
}

/* `cycles` and `rows` are the extent; the rest are sizes that the page must agree on. */
static void describe_extent(const Pipeline *pipeline, Look look, Buffer *out)
{
    Range cycles = pipeline_cycles(pipeline);
    uint64_t rows = row_counts_shown(pipeline->pages.total, look.hide_flushed);
    json_put_time(out, "first_time", cycles.first);
    json_put_time(out, "end_time", cycles.end);
    json_put_count(out, "rows", rows);
    json_put_count(out, "cell_width", CELL_WIDTH);
    json_put_count(out, "cell_height", cell_height(pipeline, look));
    json_put_count(out, "ruler_height", RULER_HEIGHT);
    json_put_count(out, "labelled_row_height", LABELLED_ROW_HEIGHT);
    json_put_count(out, "strip_gutter", STRIP_GUTTER);
    json_put_count(out, "strip_column_width", STRIP_COLUMN_WIDTH);
    json_put_real(out, "row_axis_width", axis_rows_width(rows));
}

/* The names of lanes and stages, which an embedding page is told. */
static void describe_symbols(const Stages *stages, Buffer *out)
{
    json_begin_array(out, "symbols");
    for (uint32_t lane = 0; lane < interner_count(&stages->lanes); lane++)
        json_put_text(out, NULL, interner_text(&stages->lanes, lane));
    for (size_t stage = 0; stage < stages->list.count; stage++)
        json_put_text(out, NULL, stages->list.items[stage].name);
    json_end_array(out);
}

Status pipeline_describe(void *model, Params *params, Buffer *out)
{
    Pipeline *pipeline = model;
    if (params_bool(params, "hot_spots", false))
        return pipeline_describe_hot_spots(model, params, out);
    Look look = look_from_params(params);
    TRY(params_status(params));
    TRY(pipeline_refresh(pipeline));
    describe_extent(pipeline, look, out);
    if (params_bool(params, "symbols", false))
        describe_symbols(&pipeline->stages, out);

    Arena arena = arena_make(pipeline->workspace.host);
    Legend legend;
    chart_legend(pipeline, look.coloring, &arena, &legend);
    legend_write_json(&legend, out);
    Status status = arena_status(&arena);
    arena_free(&arena);
    return status;
}
