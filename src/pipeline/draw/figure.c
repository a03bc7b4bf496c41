/* figure.c: the chart as a picture that stands alone, with its labels, ruler and legend. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "pipeline/draw/chart.h"
#include "pipeline/kind_parts.h"
#include "scene/axis.h"
#include "text/utf8.h"

enum {
    LABEL_CHARACTER_LIMIT = 56,
    LABEL_PADDING = 8,
    LARGEST_LABEL_FONT = 12,
    RIGHT_PADDING = 16, /* the arrow on an open phase goes here */
    /* A short trace is not blown up beyond this many times its natural size. */
    LARGEST_ZOOM = 2,
    NUMBER_SIZE = 24,
};

typedef struct Figure {
    Chart chart;
    Range rows;
    Range cycles;
    double font_size;
    size_t id_characters;
    size_t label_characters;
} Figure;

static Status rows_in_cycles(Figure *figure)
{
    Pages *pages = &figure->chart.pipeline->pages;
    bool hide_flushed = figure->chart.look.hide_flushed;
    Row row;
    TRY(row_last_before(pages, figure->cycles.end, &row));
    bool is_shown = row_is_visible(&row, hide_flushed);
    figure->rows.end = (int64_t)row_shown(&row, hide_flushed) + is_shown;
    row_release(pages, &row);

    TRY(row_first_after(pages, figure->cycles.first, &row));
    int64_t first = row.op ? (int64_t)row_shown(&row, hide_flushed) : figure->rows.end - 1;
    figure->rows.first = CLAMP(first, 0, MAX(figure->rows.end - 1, 0));
    row_release(pages, &row);
    return STATUS_OK;
}

static Status cycles_of_rows(Figure *figure)
{
    Envelope envelope;
    TRY(bins_envelope(&figure->chart.pipeline->pages, figure->rows, figure->chart.look.hide_flushed,
                      &envelope));
    figure->cycles.first = envelope.first;
    figure->cycles.end = MAX(envelope.last, number_add_saturating(envelope.first, 1));
    if (envelope.has_open && figure->rows.end == (int64_t)chart_row_count(&figure->chart))
        figure->cycles.end = figure->chart.horizon;
    return STATUS_OK;
}

/* A range that is not given follows the other. */
static Status choose_ranges(Figure *figure, Params *params)
{
    int64_t row_count = (int64_t)chart_row_count(&figure->chart);
    Range all_cycles = pipeline_cycles(figure->chart.pipeline);
    figure->rows = params_range(params, "rows", (Range){0, row_count});
    figure->cycles = params_range(params, "cycles", all_cycles);
    TRY(params_status(params));
    bool has_rows = params_has(params, "rows");
    bool has_cycles = params_has(params, "cycles");
    if (has_rows && (figure->rows.first < 0 || figure->rows.first >= row_count))
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "those rows are outside the trace, which has rows 0:%" PRId64, row_count);
    if (has_cycles &&
        (figure->cycles.end <= all_cycles.first || figure->cycles.first >= all_cycles.end))
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "those cycles are outside the trace, which has cycles %" PRId64 ":%" PRId64,
                    all_cycles.first, all_cycles.end);
    figure->rows.end = MIN(figure->rows.end, row_count);
    if (has_rows == has_cycles)
        return STATUS_OK;
    return has_rows ? cycles_of_rows(figure) : rows_in_cycles(figure);
}

static Str format_id(char text[NUMBER_SIZE], const Op *op)
{
    return (Str){text, (size_t)snprintf(text, NUMBER_SIZE, "%" PRIu64, op->id)};
}

static Status measure_label(void *context, const Row *row)
{
    Figure *figure = context;
    char text[NUMBER_SIZE];
    size_t label = utf8_count(utf8_head(row->op->label, LABEL_CHARACTER_LIMIT));
    figure->id_characters = MAX(figure->id_characters, format_id(text, row->op).size);
    figure->label_characters = MAX(figure->label_characters, label);
    return STATUS_OK;
}

static Status draw_label(void *context, const Row *row)
{
    const Figure *figure = context;
    const Chart *chart = &figure->chart;
    double y = chart_row_middle(chart, row);
    double id_end = LABEL_PADDING + text_width(figure->id_characters, figure->font_size);
    char text[NUMBER_SIZE];
    scene_text(chart->scene, id_end, y, figure->font_size, format_id(text, row->op),
               ink_styled(SLOT_MUTED, STYLE_ENDING));
    Ink ink = {.slot = SLOT_TEXT, .opacity = row->op->status == OP_FLUSHED ? 0.5 : 1};
    scene_text(chart->scene, id_end + LABEL_PADDING, y, figure->font_size,
               utf8_head(row->op->label, figure->label_characters), ink);
    return STATUS_OK;
}

static Status visit_rows(Figure *figure, OpVisitor *visitor)
{
    return rows_visit(&figure->chart.pipeline->pages, figure->rows, figure->chart.look.hide_flushed,
                      visitor, figure);
}

/* Labels get what they need, up to two fifths of the picture. */
static Status measure_labels(Figure *figure, double row_height, double *width)
{
    figure->font_size = MIN(floor(row_height * 0.8), LARGEST_LABEL_FONT);
    TRY(visit_rows(figure, measure_label));
    double fixed = text_width(figure->id_characters, figure->font_size) + 3 * LABEL_PADDING;
    double room = MAX(figure->chart.scene->width * 0.4 - fixed, 0);
    figure->label_characters =
        MIN(figure->label_characters, (size_t)(room / text_width(1, figure->font_size)));
    *width = ceil(fixed + text_width(figure->label_characters, figure->font_size));
    return STATUS_OK;
}

static Status draw_labels(Figure *figure, Box pane)
{
    Scene *scene = figure->chart.scene;
    scene->clip = pane;
    scene_rectangle(scene, pane, ink_solid(SLOT_PANEL));
    scene_rectangle(scene, (Box){pane.width - 1, pane.y, 1, pane.height}, ink_solid(SLOT_BORDER));
    return visit_rows(figure, draw_label);
}

static void draw_ruler(const Chart *chart)
{
    Scene *scene = chart->scene;
    scene->clip = (Box){0, 0, scene->width, RULER_HEIGHT};
    scene_rectangle(scene, scene->clip, ink_solid(SLOT_PANEL));
    scene_rectangle(scene, (Box){0, RULER_HEIGHT - 1, scene->width, 1}, ink_solid(SLOT_BORDER));
    if (chart->area.x >= text_width(STR("cycle").size, AXIS_FONT_SIZE) + LABEL_PADDING)
        scene_text(scene, chart->area.x - LABEL_PADDING, RULER_HEIGHT / 2.0 - 1, AXIS_FONT_SIZE,
                   STR("cycle"), ink_styled(SLOT_MUTED, STYLE_ENDING));
    scene->clip = box_across(scene->clip, chart->area.x, chart->area.x + chart->area.width);
    axis_draw_ruler(scene, &chart->viewport, 0);
}

static Status draw_body(Figure *figure, Box body)
{
    Chart *chart = &figure->chart;
    Scene *scene = chart->scene;
    double row_count = (double)MAX(figure->rows.end - figure->rows.first, 1);
    double height = MIN(body.height, row_count * CELL_HEIGHT * LARGEST_ZOOM);
    bool has_labels = height / row_count >= LABELLED_ROW_HEIGHT;
    double left = axis_rows_width(chart_row_count(chart));
    if (has_labels)
        TRY(measure_labels(figure, height / row_count, &left));
    double cycle_count = (double)MAX(number_distance(figure->cycles.first, figure->cycles.end), 1);
    double width =
        CLAMP(body.width - left - RIGHT_PADDING, 1, cycle_count * CELL_WIDTH * LARGEST_ZOOM);
    chart->area = (Box){left, body.y, width, height};
    chart->viewport = viewport_fit(figure->cycles, figure->rows, chart->area);

    scene->clip = chart->area;
    scene->clip.width += figure->cycles.end >= chart->horizon ? RIGHT_PADDING : 0;
    TRY(chart_draw(chart));
    /* A tag or a comment may reach beyond the last row and cycle. */
    Chart roomy = *chart;
    roomy.area = scene->clip = (Box){left, body.y, body.width - left, body.height};
    TRY(chart_draw_overlays(&roomy));
    draw_ruler(chart);
    Box pane = {0, body.y, left, body.height};
    if (has_labels)
        return draw_labels(figure, pane);
    scene->clip = pane;
    axis_draw_rows(scene, &chart->viewport, 0, chart_row_count(chart));
    return STATUS_OK;
}

Status pipeline_draw_figure(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    Figure figure = {0};
    TRY(chart_begin(&figure.chart, model, params, overlays, scene));
    TRY(choose_ranges(&figure, params));

    Arena arena = arena_make(figure.chart.pipeline->workspace.host);
    Legend legend;
    chart_legend(model, figure.chart.look.coloring, &arena, &legend);
    double foot = legend_height(&legend, scene->width);
    legend_draw(&legend, scene, (Box){0, scene->height - foot, scene->width, foot});
    Status status = arena_status(&arena);
    arena_free(&arena);
    TRY(status);
    return draw_body(
        &figure, (Box){0, RULER_HEIGHT, scene->width, MAX(scene->height - RULER_HEIGHT - foot, 1)});
}
