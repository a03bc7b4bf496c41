#include "pipeline/draw/chart.h"

#include <inttypes.h>

#include "scene/axis.h"

enum {
    ARROW_ROW_HEIGHT = 4
};

Look look_from_params(Params *params)
{
    static const char *const colorings[] = {"stage", "thread", NULL};
    Look look;
    look.hide_flushed = params_bool(params, "hide_flushed", false);
    look.split_lanes = params_bool(params, "split_lanes", false);
    look.arrows = params_bool(params, "arrows", true);
    look.overlaid = params_bool(params, "overlaid", false);
    look.coloring = (Coloring)params_choice(params, "color_by", colorings);
    return look;
}

Status chart_begin(Chart *chart, Pipeline *pipeline, Params *params, const Overlays *overlays,
                   Scene *scene)
{
    TRY(pipeline_refresh(pipeline));
    *chart = (Chart){
        .pipeline = pipeline,
        .scene = scene,
        .overlays = overlays,
        .look = look_from_params(params),
        .horizon = pipeline_cycles(pipeline).end,
    };
    chart->selected = hit_unpack(params_u64(params, "selected", 0));
    chart->chosen_result = params_u64(params, "result", 0);
    chart->span = params_range(params, "span", (Range){0});
    return params_status(params);
}

/* Thread numbers go round the palette in long strides, so the first few differ the most. */
static Slot thread_color(uint64_t number)
{
    return palette_category((size_t)(number % CATEGORY_COUNT) * 5 + 1);
}

Slot chart_color(const Chart *chart, uint32_t stage, uint16_t thread)
{
    Slot color = stages_get(&chart->pipeline->stages, stage)->color;
    if (chart->look.coloring == COLOR_BY_STAGE || color == SLOT_STALL)
        return color;
    return thread_color(pipeline_thread_number(chart->pipeline, thread));
}

static Status draw_zoomed_out(const Chart *chart)
{
    Bins bins;
    Status status = chart_fill_bins(chart, &bins);
    if (status == STATUS_OK) {
        chart_draw_bins(chart, &bins);
        status = chart_draw_callouts(chart, &bins);
    }
    memory_free(chart->pipeline->workspace.host, bins.items);
    return status;
}

static void draw_stripes(const Chart *chart)
{
    Box clip = chart->scene->clip;
    Ink ink = {SLOT_STRIPE, fade_in(chart->viewport.y_scale, 4, 10), STYLE_PIN_X, 0};
    Range rows = chart_rows(chart);
    for (int64_t row = rows.first | 1; ink.opacity > 0 && row < rows.end; row += 2) {
        double y = viewport_y(&chart->viewport, (uint64_t)row);
        scene_rectangle(chart->scene, (Box){clip.x, y, clip.width, chart->viewport.y_scale}, ink);
    }
}

Status chart_draw_overlays(const Chart *chart)
{
    PinBoard board = chart_pin_board(chart);
    TRY(chart_draw_selection(chart, false));
    TRY(chart_draw_matches(chart));
    if (chart->span.first < chart->span.end)
        TRY(pins_draw_span(&board, chart->span));
    return pins_draw(&board, chart->overlays->pins, chart->overlays->pin_count);
}

Status chart_draw(const Chart *chart)
{
    draw_stripes(chart);
    TRY(chart_draw_selection(chart, true));
    axis_draw_grid(chart->scene, &chart->viewport);
    TRY(chart->viewport.y_scale < 1 ? draw_zoomed_out(chart) : chart_draw_cells(chart));
    if (chart_is_overlaid(chart) && chart->overlays->compared)
        TRY(chart_draw_other_run(chart));
    if (chart->look.arrows && chart->viewport.y_scale >= ARROW_ROW_HEIGHT)
        TRY(chart_draw_arrows(chart));
    return STATUS_OK;
}

static void add_stages(Legend *legend, const Stages *stages, bool of_main_lane)
{
    for (size_t i = 0; i < stages->list.count && !legend->has_more; i++) {
        const Stage *stage = &stages->list.items[i];
        if ((stage->lane == stages->main_lane) == of_main_lane)
            legend_add(legend, stage->name, stage->color);
    }
}

void chart_legend(const Pipeline *pipeline, Coloring coloring, Arena *arena, Legend *legend)
{
    *legend = (Legend){0};
    if (coloring == COLOR_BY_STAGE) {
        add_stages(legend, &pipeline->stages, true);
        add_stages(legend, &pipeline->stages, false);
        return;
    }
    for (size_t i = 0; i < pipeline->threads.numbers.count && !legend->has_more; i++) {
        uint64_t number = pipeline->threads.numbers.items[i];
        if (pipeline_thread_has_ops(pipeline, i))
            legend_add(legend, arena_printf(arena, "thread %" PRIu64, number),
                       thread_color(number));
    }
}
