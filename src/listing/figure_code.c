/* figure_code.c: a routine's lines, as a picture that stands alone. */
#include "listing/answers.h"
#include "listing/arrows.h"
#include "listing/blame.h"
#include "listing/figure.h"

#include <inttypes.h>

static Status choose_lines(const Figure *figure, const Routine *routine, Params *params,
                           Range *lines)
{
    int64_t count = routine->line_count;
    *lines = params_range(params, "rows", (Range){0, count});
    TRY(params_status(params));
    if (lines->first < 0 || lines->first >= count)
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "those rows are outside %.*s, which has rows 0:%" PRId64,
                    STR_QUOTE(routine->name), count);
    lines->end = MIN(lines->end, count);
    if (params_has(params, "rows") || (double)count * SQUEEZED_ROW_HEIGHT <= figure->body.height)
        return STATUS_OK;
    int64_t shown = (int64_t)CLAMP(figure->body.height / ROW_HEIGHT, 1, (double)count);
    int64_t hottest = listing_hottest_line(figure->listing, routine, figure->lens.cause);
    lines->first = CLAMP(hottest - shown / 2, 0, count - shown);
    lines->end = lines->first + shown;
    return STATUS_OK;
}

static void draw_notes(Figure *figure, Pen *pen, const Overlays *overlays, uint64_t row)
{
    for (size_t i = 0; i < overlays->pin_count; i++) {
        const Pin *pin = &overlays->pins[i];
        if (pin->spot.row == row)
            figure_words(figure, pen, pin->comment.size ? pin->comment : STR("\xE2\x97\x8F"),
                         SLOT_ALERT);
    }
}

/* Returns where the gutter ends. */
static double draw_line(Figure *figure, const Flow *flow, uint32_t number, Pen pen,
                        const Overlays *overlays)
{
    const CodeLine *line = &flow->routine.lines[number];
    const Block *block = flow_block_of(flow, number);
    Value block_total = {0};
    if (block->first == number && figure_has_letters(figure)) {
        block_total =
            value_whole(flow_weigh_block(figure->listing, flow, block, figure->lens.cause));
        scene_rectangle(figure->scene, (Box){0, pen.top, figure->scene->width, 1},
                        ink_solid(SLOT_GRID));
    }
    figure_cell(figure, &pen, COUNT_COLUMN, VALUE_COUNT, block_total, SLOT_MUTED);
    figure_cost(figure, &pen, line->tally);
    if (figure->lens.blames)
        figure_cell(figure, &pen, COUNT_COLUMN, VALUE_AMOUNT,
                    value_if(flow->blamed[number] > 0, value_real(flow->blamed[number])),
                    SLOT_ALERT);
    figure_cell(figure, &pen, OFFSET_COLUMN, VALUE_ADDRESS,
                value_if(line->type == LINE_INSTRUCTION, value_whole(line->address)), SLOT_MUTED);
    double gutter_end = pen.x += figure_width_of(figure, flow->lane_count + 2);
    pen.x += figure_width_of(figure, line->type == LINE_LABEL ? 0 : 1);
    figure->text.size = 0;
    append_squeezed(&figure->text, routine_text(&flow->routine, number));
    buffer_append_c(&figure->text, line->type == LINE_LABEL ? ":" : "");
    Slot slot = line->type == LINE_INSTRUCTION ? SLOT_TEXT : SLOT_MUTED;
    figure_words(figure, &pen, buffer_str(&figure->text),
                 line->type == LINE_LABEL ? SLOT_ACCENT : slot);
    draw_notes(figure, &pen, overlays, flow->routine.first_row + number);
    return gutter_end;
}

static double middle_of(const Figure *figure, Range lines, uint32_t line)
{
    return figure_pen_at(figure, (double)(line - lines.first) + 0.5).top;
}

static void draw_arrow(const Figure *figure, const Flow *flow, const Arrow *arrow, Range lines,
                       double end)
{
    Scene *scene = figure->scene;
    Ink ink = ink_solid(SLOT_ENVELOPE);
    double x = end - figure_width_of(figure, arrow->lane + 2);
    double top = middle_of(figure, lines, arrow->top);
    scene_line(scene, (Box){x, top, 0, middle_of(figure, lines, arrow->bottom) - top}, ink);
    scene_arrow(scene, (Box){x, middle_of(figure, lines, arrow->target->first), end - x, 0}, ink);
    for (uint32_t i = 0; i < arrow->target->jump_count; i++)
        scene_line(scene,
                   (Box){x, middle_of(figure, lines, arrow_jumps(flow, arrow)[i].from), end - x, 0},
                   ink);
}

static void draw_code_headings(Figure *figure)
{
    Pen pen = figure_pen_at(figure, -1.2);
    figure_heading(figure, &pen, COUNT_COLUMN, "block");
    figure_cost_headings(figure, &pen);
    if (figure->lens.blames)
        figure_heading(figure, &pen, COUNT_COLUMN, "blame, est.");
    figure_heading(figure, &pen, OFFSET_COLUMN, "offset");
}

static Status draw_code(Figure *figure, Params *params, const Overlays *overlays)
{
    Listing *listing = figure->listing;
    const Routine *routine;
    Range lines;
    Flow *flow;
    TRY(lens_require_routine(listing, &figure->lens, params->error, &routine));
    TRY(choose_lines(figure, routine, params, &lines));
    TRY(listing_flow(listing, routine, &flow));
    TRY(flow_lay_out_arrows(flow));
    if (figure->lens.blames)
        TRY(flow_blame(listing, flow));
    figure->peak = lens_peak(listing, &figure->lens, routine);
    figure_fit_rows(figure, (uint64_t)(lines.end - lines.first));
    figure_title(figure, routine->name, listing_weigh(listing, routine->tally, figure->lens.cause),
                 "");
    draw_code_headings(figure);
    figure->scene->clip = figure->body;
    double gutter_end = 0;
    for (int64_t line = lines.first; line < lines.end; line++)
        gutter_end = draw_line(figure, flow, (uint32_t)line,
                               figure_pen_at(figure, (double)(line - lines.first)), overlays);
    figure->scene->clip.height = (double)(lines.end - lines.first) * figure->row_height;
    for (size_t i = 0; figure_has_letters(figure) && i < flow->arrow_count; i++)
        draw_arrow(figure, flow, &flow->arrows[i], lines, gutter_end);
    return STATUS_OK;
}

Status listing_draw_code(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    return figure_draw(draw_code, model, params, overlays, scene);
}
