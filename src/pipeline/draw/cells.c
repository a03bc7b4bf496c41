/* cells.c: rows that are at least a pixel high, phase by phase. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "pipeline/draw/chart.h"
#include "scene/axis.h"
#include "text/utf8.h"

enum {
    SLAB_LIMIT = 8, /* a split row is cut into at most so many; further lanes share the last */
    FIXED_LANE_LIMIT = 4, /* with no more lanes than this, each has the same slab in every row */
    LARGEST_FONT = 13,
    SMALLEST_FONT = 7,
    TEXT_PADDING = 2,
    SPARSE_NUMBER_SPACING = 56,
    NUMBER_SIZE = 24,
    ROOMY_HEIGHT = 16, /* in a lower row, a band must be thin to keep clear of the text */
    POINTER_INSET = 8,
    LANE_FONT = 10,
    LANE_NAME_LIMIT = 16,
};

static const double flushed_opacity = 0.36;
static const double echo_opacity = 0.68;
static const double open_opacity = 0.45;
static const double band_share = 0.24; /* of a row, for a lane that is laid over the main one */

/* The pass over an op's phases decides what lies on top. */
typedef enum Pass {
    PASS_MAIN_LANE,
    PASS_OTHER_LANES,
    PASS_INSTANTS
} Pass;

typedef struct RowPainter {
    const Chart *chart;
    Range times; /* that the scene covers */
    const Row *row;
    Box box; /* only y and height */
    double opacity;
    bool is_echo;
    int64_t last;     /* of all that is known of the op */
    int64_t main_end; /* of the main lane's phases */
    uint32_t lanes[SLAB_LIMIT];
    size_t lane_count;
    /* The longest phase so far in one column of pixels: it is drawn for them all. */
    const Phase *sliver;
    double sliver_column;
    int64_t last_instant;
    size_t instants_there;
} RowPainter;

static uint32_t lane_of(const RowPainter *painter, const Phase *phase)
{
    return stages_get(&painter->chart->pipeline->stages, phase->stage)->lane;
}

static bool is_in_main_lane(const RowPainter *painter, const Phase *phase)
{
    return lane_of(painter, phase) == painter->chart->pipeline->stages.main_lane;
}

static size_t slab_of(const RowPainter *painter, uint32_t lane)
{
    size_t slab = 0;
    while (slab < painter->lane_count && painter->lanes[slab] != lane)
        slab++;
    return slab;
}

static void add_lane(RowPainter *painter, uint32_t lane)
{
    if (slab_of(painter, lane) == painter->lane_count && painter->lane_count < SLAB_LIMIT)
        painter->lanes[painter->lane_count++] = lane;
}

static void survey_lanes(RowPainter *painter)
{
    const Stages *stages = &painter->chart->pipeline->stages;
    const Op *op = painter->row->op;
    uint32_t all_lanes = interner_count(&stages->lanes);
    painter->lane_count = 0;
    painter->main_end = op->fetch;
    add_lane(painter, stages->main_lane);
    for (uint32_t lane = 0; all_lanes <= FIXED_LANE_LIMIT && lane < all_lanes; lane++)
        add_lane(painter, lane);
    for (const Phase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        if (is_in_main_lane(painter, phase))
            painter->main_end = MAX(painter->main_end, phase_end(phase, painter->chart->horizon));
        else
            add_lane(painter, lane_of(painter, phase));
    }
}

/* One that begins in the main lane's last cycle and goes on, as a store does, comes after it. */
static bool lies_on_main_lane(const RowPainter *painter, const Phase *phase)
{
    bool ends_with_it = phase_end(phase, painter->chart->horizon) <= painter->main_end;
    return phase->start < painter->main_end - !ends_with_it;
}

/* Overlaid, another lane is a band along the foot of the main one, so that both can be read; where
 * the main lane has ended it has the row to itself. */
static Box slab_box(const RowPainter *painter, const Phase *phase)
{
    Box box = painter->box;
    if (painter->chart->look.split_lanes) {
        size_t slab = MIN(slab_of(painter, lane_of(painter, phase)), painter->lane_count - 1);
        box.height /= (double)painter->lane_count;
        box.y += box.height * (double)slab;
    } else if (!is_in_main_lane(painter, phase) && lies_on_main_lane(painter, phase) &&
               box.height >= 4) {
        double band =
            box.height < ROOMY_HEIGHT && box.height >= SMALLEST_FONT ? 2 : box.height * band_share;
        box.y += box.height - band;
        box.height = band;
    }
    return box;
}

Box chart_slab(const Chart *chart, const Row *row, const Phase *phase, Box row_box)
{
    RowPainter painter = {.chart = chart, .row = row, .box = row_box};
    survey_lanes(&painter);
    return slab_box(&painter, phase);
}

static Ink ink_for(const RowPainter *painter, const Phase *phase)
{
    const Op *op = painter->row->op;
    return (Ink){
        .slot = chart_color(painter->chart, phase->stage, op->thread),
        .opacity = MIN(painter->opacity, phase->ending == ENDING_OPEN ? open_opacity : 1),
        .hit =
            painter->is_echo ? 0 : hit_pack(painter->row->row, (uint32_t)(phase - op->phases) + 1),
    };
}

/* Numbers the cells of a phase from the first that its name leaves free, so that a duration is
 * read and not counted. Where cells are too narrow, numbers every few. */
static void draw_numbers(const RowPainter *painter, const Phase *phase, Box box, double name_end,
                         double font_size, Ink ink)
{
    const Viewport *viewport = &painter->chart->viewport;
    int64_t end = MIN(phase_end(phase, painter->chart->horizon), painter->times.end);
    uint64_t end_number = number_distance(phase->start, end);
    if (end_number <= 1)
        return;
    char text[NUMBER_SIZE];
    double width =
        text_width((size_t)snprintf(text, sizeof text, "%" PRIu64, end_number - 1), font_size);
    bool is_dense = width + TEXT_PADDING <= viewport->x_scale;
    uint64_t step =
        is_dense ? 1
                 : (uint64_t)axis_round_step((width + SPARSE_NUMBER_SPACING) / viewport->x_scale);
    uint64_t number = MAX(number_distance(phase->start, painter->times.first) / step, 1) * step;
    for (; number < end_number; number += MIN(step, end_number - number)) {
        double x = viewport_x(viewport, (int64_t)((uint64_t)phase->start + number)) +
                   viewport->x_scale / 2;
        Str digits = {text, (size_t)snprintf(text, sizeof text, "%" PRIu64, number)};
        double half = text_width(digits.size, font_size) / 2;
        if (x - half >= name_end && x + half <= box.x + box.width + 1)
            scene_text(painter->chart->scene, x, box.y + box.height / 2, font_size, digits, ink);
    }
}

static void draw_text(const RowPainter *painter, const Phase *phase, Box box, Ink cell)
{
    /* A phase that starts out of sight keeps its name at the edge. */
    box = box_across(box, MAX(box.x, painter->chart->area.x), box.x + box.width);
    double x_scale = painter->chart->viewport.x_scale;
    double font_size =
        CLAMP(MIN(box.height * 0.62, MAX(x_scale * 0.62, 10)), SMALLEST_FONT, LARGEST_FONT);
    Ink ink = {cell.opacity < echo_opacity ? SLOT_TEXT : SLOT_CELL_TEXT,
               fade_in(box.height, 6, 9) * (painter->opacity < echo_opacity ? 0.7 : 1),
               STYLE_CENTERED, 0};
    Str name = stages_get(&painter->chart->pipeline->stages, phase->stage)->name;
    size_t room = (size_t)CLAMP((box.width - 1) / text_width(1, font_size), 0, STAGE_NAME_LIMIT);
    if (ink.opacity <= 0 || room < MIN(utf8_count(name), 2))
        return;
    name = utf8_head(name, room);
    double name_width = text_width(utf8_count(name), font_size);
    double first_cell = MIN(MAX(x_scale - 1, name_width + 2 * TEXT_PADDING), box.width);
    scene_text(painter->chart->scene, box.x + first_cell / 2, box.y + box.height / 2, font_size,
               name, ink);
    ink.opacity *= 0.72;
    draw_numbers(painter, phase, box, box.x + (first_cell + name_width) / 2 + TEXT_PADDING,
                 MIN(font_size, AXIS_FONT_SIZE), ink);
}

/* An arrow out of the last cell: the phase was still going on when the log ended. */
static void mark_open_end(const RowPainter *painter, Box box)
{
    if (box.height >= 6)
        scene_arrow(painter->chart->scene,
                    (Box){box.x + box.width + 2, box.y + box.height / 2, 10, 0},
                    ink_solid(SLOT_MUTED));
}

static void flush_sliver(RowPainter *painter)
{
    if (!painter->sliver)
        return;
    Box box = slab_box(painter, painter->sliver);
    box.x = painter->sliver_column;
    box.width = 1;
    scene_rectangle(painter->chart->scene, box, ink_for(painter, painter->sliver));
    painter->sliver = NULL;
}

static void add_sliver(RowPainter *painter, const Phase *phase, double x)
{
    const Phase *longest = painter->sliver;
    if (floor(x) != painter->sliver_column)
        flush_sliver(painter);
    else if (longest && number_distance(longest->start, longest->end) >=
                            number_distance(phase->start, phase->end))
        return;
    painter->sliver = phase;
    painter->sliver_column = floor(x);
}

static void draw_phase(RowPainter *painter, const Phase *phase)
{
    const Chart *chart = painter->chart;
    double left = viewport_x(&chart->viewport, phase->start);
    double right = viewport_x(&chart->viewport, phase_end(phase, chart->horizon));
    if (right - left < 1) {
        add_sliver(painter, phase, left);
        return;
    }
    flush_sliver(painter);
    double border = MIN(right - left, chart->viewport.y_scale) >= 6 ? 1 : 0;
    Box box = box_across(slab_box(painter, phase), left, right - border);
    Ink ink = ink_for(painter, phase);
    scene_rectangle(chart->scene, box, ink);
    draw_text(painter, phase, box, ink);
    if (phase->ending == ENDING_OPEN)
        mark_open_end(painter, box);
}

/* A phase of no length is a thin bar on its cycle's edge. Several there stand side by side. */
static void draw_instant(RowPainter *painter, const Phase *phase)
{
    double x_scale = painter->chart->viewport.x_scale;
    double width = CLAMP(floor(x_scale / 8), 1, 4);
    painter->instants_there =
        painter->last_instant == phase->start ? painter->instants_there + 1 : 1;
    painter->last_instant = phase->start;
    /* Once they fill the cell, more only cover each other, unless their lanes are split. */
    if ((double)painter->instants_there > x_scale / width + SLAB_LIMIT)
        return;
    Box box = slab_box(painter, phase);
    box.x = viewport_x(&painter->chart->viewport, phase->start);
    box.x += MIN(width * (double)(painter->instants_there - 1), x_scale - width);
    box.width = width;
    scene_rectangle(painter->chart->scene, box, ink_for(painter, phase));
    if (width >= 3)
        scene_rectangle(painter->chart->scene, (Box){box.x + width, box.y, 1, box.height},
                        ink_solid(SLOT_BACKGROUND));
}

static Pass pass_of(const RowPainter *painter, const Phase *phase)
{
    bool is_instant = phase->ending == ENDING_KNOWN && phase->start == phase->end;
    if (is_instant && painter->chart->viewport.x_scale >= 2)
        return PASS_INSTANTS;
    return is_in_main_lane(painter, phase) ? PASS_MAIN_LANE : PASS_OTHER_LANES;
}

static void draw_pass(RowPainter *painter, Pass pass)
{
    const Op *op = painter->row->op;
    painter->instants_there = 0;
    for (const Phase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        if (phase->start > painter->times.end)
            break;
        if (phase_end(phase, painter->chart->horizon) < painter->times.first ||
            pass_of(painter, phase) != pass)
            continue;
        if (pass == PASS_INSTANTS)
            draw_instant(painter, phase);
        else
            draw_phase(painter, phase);
    }
    flush_sliver(painter);
}

/* A thread from fetch to end, under the phases: it shows where an op has none. */
static void draw_lifeline(const RowPainter *painter, double y)
{
    const Chart *chart = painter->chart;
    const Op *op = painter->row->op;
    double left = viewport_x(&chart->viewport, op->fetch);
    double right = viewport_x(&chart->viewport, op_end(op, chart->horizon));
    double last = viewport_x(&chart->viewport, painter->last);
    uint64_t hit = hit_pack(painter->row->row, 0);
    scene_guide(
        chart->scene,
        box_across((Box){.y = y, .height = chart->viewport.y_scale}, left, MAX(right, last)), hit);

    double depth = chart_is_overlaid(chart) ? 0.25 : 0.5;
    Box line = {.y = y + chart->viewport.y_scale * depth - 0.5, .height = 1};
    Ink ink = {SLOT_MUTED, painter->opacity * 0.7, 0, hit};
    int64_t covered = op->fetch;
    for (uint32_t i = 0; i <= op->phase_count; i++) {
        bool is_past_last = i == op->phase_count;
        int64_t next = is_past_last ? op_end(op, chart->horizon) : op->phases[i].start;
        if (next > covered || !op->phase_count) {
            double from = viewport_x(&chart->viewport, covered);
            double to = MAX(viewport_x(&chart->viewport, next), from + (op->phase_count ? 0 : 2));
            if (to - from >= 1)
                scene_rectangle(chart->scene, box_across(line, from, to), ink);
        }
        if (!is_past_last)
            covered = MAX(covered, phase_end(&op->phases[i], chart->horizon));
    }
}

/* For a row whose op is out of sight: which way it lies, and at what cycle. */
static void draw_pointer(const RowPainter *painter, double y)
{
    const Chart *chart = painter->chart;
    const Op *op = painter->row->op;
    double right = chart->area.x + chart->area.width;
    int64_t last = MAX(op_end(op, chart->horizon), painter->last);
    bool is_after = viewport_x(&chart->viewport, op->fetch) >= right;
    if (!is_after && viewport_x(&chart->viewport, last) >= chart->area.x)
        return;
    char text[2 * NUMBER_SIZE];
    if (is_after)
        snprintf(text, sizeof text, "%" PRId64 " \xE2\x80\xBA", op->fetch);
    else
        snprintf(text, sizeof text, "\xE2\x80\xB9 %" PRId64, last);
    scene_text(chart->scene, is_after ? right - POINTER_INSET : chart->area.x + POINTER_INSET,
               y + chart->viewport.y_scale / 2, AXIS_FONT_SIZE, str_from_c(text),
               (Ink){SLOT_MUTED, 0.75, STYLE_PIN_X | (is_after ? STYLE_ENDING : 0), 0});
}

/* Before the op's first cycle, where its row is empty. */
static void draw_lane_names(const RowPainter *painter)
{
    const Chart *chart = painter->chart;
    double height = painter->box.height / (double)painter->lane_count;
    double x = viewport_x(&chart->viewport, painter->row->op->fetch) - 2 * TEXT_PADDING;
    if (!chart->look.split_lanes || painter->lane_count < 2 || height < LANE_FONT)
        return;
    for (size_t slab = 0; slab < painter->lane_count; slab++) {
        Str name = interner_text(&chart->pipeline->stages.lanes, painter->lanes[slab]);
        name = utf8_head(name, LANE_NAME_LIMIT);
        char text[4 * LANE_NAME_LIMIT + NUMBER_SIZE];
        snprintf(text, sizeof text, "lane %.*s", (int)name.size, name.data);
        bool has_room = x - text_width(utf8_count(str_from_c(text)), LANE_FONT) >= chart->area.x;
        if (has_room)
            scene_text(chart->scene, x, painter->box.y + height * ((double)slab + 0.5), LANE_FONT,
                       str_from_c(text), (Ink){SLOT_MUTED, 0.75, STYLE_ENDING, 0});
    }
}

static void take_row(RowPainter *painter, const Row *row, double y)
{
    const Chart *chart = painter->chart;
    double gap = chart->viewport.y_scale >= 16 ? 2 : chart->viewport.y_scale >= 6 ? 1 : 0;
    painter->row = row;
    painter->last = envelope_of_op(row->op, row->row).last;
    painter->box = (Box){.y = y + floor(gap / 2), .height = chart->viewport.y_scale - gap};
    if (chart_is_overlaid(chart))
        painter->box.height = (painter->box.height - gap) / 2;
    if (painter->is_echo)
        painter->box.y += painter->box.height;
    survey_lanes(painter);
}

static Status draw_row(void *context, const Row *row)
{
    RowPainter *painter = context;
    const Chart *chart = painter->chart;
    double y = viewport_y(&chart->viewport, row_shown(row, chart->look.hide_flushed));
    painter->opacity = row->op->status == OP_FLUSHED ? flushed_opacity : 1;
    take_row(painter, row, y);
    draw_lifeline(painter, y);
    draw_lane_names(painter);
    if (chart->viewport.y_scale >= ROOMY_HEIGHT)
        draw_pointer(painter, y);
    for (Pass pass = PASS_MAIN_LANE; pass <= PASS_INSTANTS; pass++)
        draw_pass(painter, pass);
    return STATUS_OK;
}

void chart_draw_echo(const Chart *chart, const Row *row, uint64_t shown)
{
    RowPainter painter = {.chart = chart,
                          .times = viewport_times(&chart->viewport, chart->scene->clip),
                          .opacity = echo_opacity,
                          .is_echo = true};
    take_row(&painter, row, viewport_y(&chart->viewport, shown));
    for (Pass pass = PASS_MAIN_LANE; pass <= PASS_INSTANTS; pass++)
        draw_pass(&painter, pass);
}

Status chart_draw_cells(const Chart *chart)
{
    RowPainter painter = {.chart = chart,
                          .times = viewport_times(&chart->viewport, chart->scene->clip)};
    return rows_visit(&chart->pipeline->pages, chart_rows(chart), chart->look.hide_flushed,
                      draw_row, &painter);
}
