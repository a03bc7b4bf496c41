/* figure.c: a routine's lines, or the ranking of routines, as a picture that stands alone. */
#include "listing/answers.h"
#include "listing/arrows.h"
#include "listing/blame.h"
#include "listing/describe.h"
#include "scene/legend.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <math.h>

enum {
    PADDING = 12,
    TITLE_FONT = 13,
    LARGEST_FONT = 12,
    HEADER_HEIGHT = 52,
    ROW_HEIGHT = 17,
    SQUEEZED_ROW_HEIGHT = 11, /* a routine is shown whole if its rows are then this high */
    LETTERED_ROW_HEIGHT = 6,
};

/* Columns, in characters. */
enum {
    COUNT_COLUMN = 11,
    SHARE_COLUMN = 8,
    HEAT_COLUMN = 2,
    BAR_COLUMN = 18,
    OFFSET_COLUMN = 11,
};

typedef struct Figure {
    Listing *listing;
    Lens lens;
    Scene *scene;
    Box body;
    double row_height;
    double font_size;
    uint64_t peak;
    Buffer text;
} Figure;

/* A place in a row, which moves right as cells are drawn. */
typedef struct Pen {
    double x;
    double top;
} Pen;

static bool has_letters(const Figure *figure)
{
    return figure->row_height >= LETTERED_ROW_HEIGHT;
}

static double width_of(const Figure *figure, size_t characters)
{
    return text_width(characters, figure->font_size);
}

static void draw_cell(Figure *figure, Pen *pen, size_t width, ValueType type, Value value,
                      Slot slot)
{
    pen->x += width_of(figure, width);
    figure->text.size = 0;
    if (!value.known || !has_letters(figure))
        return;
    value_write_text(&figure->text, type, value);
    scene_text(figure->scene, pen->x - width_of(figure, 1), pen->top + figure->row_height / 2,
               figure->font_size, buffer_str(&figure->text), ink_styled(slot, STYLE_ENDING));
}

static void draw_heading(Figure *figure, Pen *pen, size_t width, const char *title)
{
    draw_cell(figure, pen, width, VALUE_TEXT, value_text(str_from_c(title)), SLOT_MUTED);
}

/* Cut at the right edge. */
static void draw_words(Figure *figure, Pen *pen, Str words, Slot slot)
{
    double room = figure->scene->width - PADDING - pen->x;
    words = utf8_head(words, (size_t)MAX(room / width_of(figure, 1), 0));
    if (has_letters(figure) && words.size)
        scene_text(figure->scene, pen->x, pen->top + figure->row_height / 2, figure->font_size,
                   words, ink_solid(slot));
    pen->x += width_of(figure, utf8_count(words) + 2);
}

static void draw_bar(const Figure *figure, Pen pen, Tally tally)
{
    const Listing *listing = figure->listing;
    double gap = has_letters(figure) ? 2 : 0;
    Box box = {pen.x, pen.top + gap, 0, MAX(figure->row_height - 2 * gap, 1)};
    for (size_t cause = 0; cause < listing->cause_count; cause++) {
        double count = (double)listing_weigh(listing, tally, cause);
        box.x += box.width;
        box.width = 0;
        if (count <= 0 || (figure->lens.cause != ALL_CAUSES && figure->lens.cause != cause))
            continue;
        box.width = count / (double)figure->peak * width_of(figure, BAR_COLUMN - 1);
        scene_rectangle(figure->scene, box, ink_solid(listing->causes[cause].color));
    }
}

static void draw_cost(Figure *figure, Pen *pen, Tally tally)
{
    uint64_t weight = listing_weigh(figure->listing, tally, figure->lens.cause);
    Value share = value_ratio((double)weight, lens_total(figure->listing, &figure->lens));
    draw_cell(figure, pen, COUNT_COLUMN, VALUE_COUNT, value_if(weight, value_whole(weight)),
              SLOT_TEXT);
    draw_cell(figure, pen, SHARE_COLUMN, VALUE_SHARE, value_if(weight, share), SLOT_MUTED);
    Box heat = {pen->x, pen->top, width_of(figure, 1), MAX(figure->row_height, 1)};
    pen->x += width_of(figure, HEAT_COLUMN);
    if (weight) {
        scene_rectangle(figure->scene, heat, ink_solid(heat_color(weight, figure->peak)));
        draw_bar(figure, *pen, tally);
    }
    pen->x += width_of(figure, BAR_COLUMN);
}

static void draw_cost_headings(Figure *figure, Pen *pen)
{
    size_t cause = figure->lens.cause;
    draw_heading(figure, pen, COUNT_COLUMN,
                 cause == ALL_CAUSES ? figure->listing->words->unit
                                     : figure->listing->causes[cause].name);
    draw_heading(figure, pen, SHARE_COLUMN, "share");
    pen->x += width_of(figure, HEAT_COLUMN + BAR_COLUMN);
}

/* Draws the legend, and leaves what remains as the body. */
static Status begin(Figure *figure, Params *params)
{
    const Listing *listing = figure->listing;
    Scene *scene = figure->scene;
    TRY(lens_from_params(listing, params, &figure->lens));
    Legend legend = {0};
    for (size_t i = 0; i < listing->cause_count; i++) {
        if (listing->totals[i] && (figure->lens.cause == ALL_CAUSES || figure->lens.cause == i))
            legend_add(&legend, str_from_c(listing->causes[i].name), listing->causes[i].color);
    }
    double foot = legend_height(&legend, scene->width);
    legend_draw(&legend, scene, (Box){0, scene->height - foot, scene->width, foot});
    scene->clip = (Box){0, 0, scene->width, scene->height};
    figure->body =
        (Box){0, HEADER_HEIGHT, scene->width, MAX(scene->height - HEADER_HEIGHT - foot, 1)};
    return STATUS_OK;
}

static void fit_rows(Figure *figure, uint64_t count)
{
    figure->row_height = MIN(figure->body.height / (double)MAX(count, 1), ROW_HEIGHT);
    figure->font_size =
        has_letters(figure) ? MIN(floor(figure->row_height * 0.85), LARGEST_FONT) : LARGEST_FONT;
}

static void draw_title(Figure *figure, Str name, uint64_t weight, const char *what)
{
    Buffer *title = &figure->text;
    title->size = 0;
    buffer_append(title, name);
    buffer_append_c(title, ": ");
    append_grouped(title, weight);
    buffer_append_c(title, " of ");
    append_grouped(title, lens_total(figure->listing, &figure->lens));
    buffer_printf(title, " %s%s", figure->listing->words->unit, what);
    scene_text(figure->scene, PADDING, PADDING + TITLE_FONT / 2.0, TITLE_FONT, buffer_str(title),
               ink_solid(SLOT_TEXT));
}

static Pen pen_at(const Figure *figure, double row)
{
    return (Pen){PADDING, figure->body.y + row * figure->row_height};
}

/* A routine's lines */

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
            draw_words(figure, pen, pin->comment.size ? pin->comment : STR("\xE2\x97\x8F"),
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
    if (block->first == number && has_letters(figure)) {
        block_total =
            value_whole(flow_weigh_block(figure->listing, flow, block, figure->lens.cause));
        scene_rectangle(figure->scene, (Box){0, pen.top, figure->scene->width, 1},
                        ink_solid(SLOT_GRID));
    }
    draw_cell(figure, &pen, COUNT_COLUMN, VALUE_COUNT, block_total, SLOT_MUTED);
    draw_cost(figure, &pen, line->tally);
    if (figure->lens.blames)
        draw_cell(figure, &pen, COUNT_COLUMN, VALUE_AMOUNT,
                  value_if(flow->blamed[number] > 0, value_real(flow->blamed[number])), SLOT_ALERT);
    draw_cell(figure, &pen, OFFSET_COLUMN, VALUE_ADDRESS,
              value_if(line->type == LINE_INSTRUCTION, value_whole(line->address)), SLOT_MUTED);
    double gutter_end = pen.x += width_of(figure, flow->lane_count + 2);
    pen.x += width_of(figure, line->type == LINE_LABEL ? 0 : 1);
    figure->text.size = 0;
    append_squeezed(&figure->text, routine_text(&flow->routine, number));
    buffer_append_c(&figure->text, line->type == LINE_LABEL ? ":" : "");
    Slot slot = line->type == LINE_INSTRUCTION ? SLOT_TEXT : SLOT_MUTED;
    draw_words(figure, &pen, buffer_str(&figure->text),
               line->type == LINE_LABEL ? SLOT_ACCENT : slot);
    draw_notes(figure, &pen, overlays, flow->routine.first_row + number);
    return gutter_end;
}

static double middle_of(const Figure *figure, Range lines, uint32_t line)
{
    return pen_at(figure, (double)(line - lines.first) + 0.5).top;
}

static void draw_arrow(const Figure *figure, const Flow *flow, const Arrow *arrow, Range lines,
                       double end)
{
    Scene *scene = figure->scene;
    Ink ink = ink_solid(SLOT_ENVELOPE);
    double x = end - width_of(figure, arrow->lane + 2);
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
    Pen pen = pen_at(figure, -1.2);
    draw_heading(figure, &pen, COUNT_COLUMN, "block");
    draw_cost_headings(figure, &pen);
    if (figure->lens.blames)
        draw_heading(figure, &pen, COUNT_COLUMN, "blame, est.");
    draw_heading(figure, &pen, OFFSET_COLUMN, "offset");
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
    fit_rows(figure, (uint64_t)(lines.end - lines.first));
    draw_title(figure, routine->name, listing_weigh(listing, routine->tally, figure->lens.cause),
               "");
    draw_code_headings(figure);
    figure->scene->clip = figure->body;
    double gutter_end = 0;
    for (int64_t line = lines.first; line < lines.end; line++)
        gutter_end = draw_line(figure, flow, (uint32_t)line,
                               pen_at(figure, (double)(line - lines.first)), overlays);
    figure->scene->clip.height = (double)(lines.end - lines.first) * figure->row_height;
    for (size_t i = 0; has_letters(figure) && i < flow->arrow_count; i++)
        draw_arrow(figure, flow, &flow->arrows[i], lines, gutter_end);
    return STATUS_OK;
}

/* The ranking */

static void draw_ranked(Figure *figure, const RankedRoutines *ranked)
{
    const Listing *listing = figure->listing;
    size_t count = MIN(ranked->count, (size_t)(figure->body.height / ROW_HEIGHT));
    uint64_t unmatched = listing_pick(listing, listing->stray_totals, figure->lens.cause);
    figure->peak = count ? ranked->items[0].weight : 0;
    fit_rows(figure, count);
    draw_title(figure, str_from_c(listing->words->routines),
               lens_total(listing, &figure->lens) - unmatched, " matched");
    Pen pen = pen_at(figure, -1.2);
    draw_cost_headings(figure, &pen);
    for (size_t i = 0; i < count; i++) {
        const Routine *routine = ranked->items[i].routine;
        pen = pen_at(figure, (double)i);
        draw_cost(figure, &pen, routine->tally);
        draw_words(figure, &pen, routine->name, SLOT_TEXT);
        draw_words(figure, &pen, routine->detail, SLOT_MUTED);
    }
}

static Status draw_ranking(Figure *figure, Params *params, const Overlays *overlays)
{
    (void)params;
    (void)overlays;
    RankedRoutines ranked = {0};
    Status status = lens_rank_routines(figure->listing, &figure->lens, &ranked);
    if (status == STATUS_OK)
        draw_ranked(figure, &ranked);
    memory_free(figure->listing->host, ranked.items);
    return status;
}

typedef Status Drawer(Figure *figure, Params *params, const Overlays *overlays);

static Status draw(Drawer *drawer, Listing *listing, Params *params, const Overlays *overlays,
                   Scene *scene)
{
    Figure figure = {listing, .scene = scene, .text = buffer_make(listing->host)};
    TRY(begin(&figure, params));
    Status status = drawer(&figure, params, overlays);
    if (status == STATUS_OK)
        status = buffer_status(&figure.text);
    buffer_free(&figure.text);
    return status;
}

Status listing_draw_code(void *listing, Params *params, const Overlays *overlays, Scene *scene)
{
    return draw(draw_code, listing, params, overlays, scene);
}

Status listing_draw_ranking(void *listing, Params *params, const Overlays *overlays, Scene *scene)
{
    return draw(draw_ranking, listing, params, overlays, scene);
}
