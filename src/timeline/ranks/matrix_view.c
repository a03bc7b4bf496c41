/* matrix_view.c: the communication matrix as a picture: senders across, receivers upward.
 *
 * Where ranks outnumber pixels, squares of 2, 4, 8... ranks become one cell. So a frame costs its
 * pixels and the pairs that have messages. A guide tells the page where the square lies. */
#include <inttypes.h>
#include <math.h>

#include "base/number_text.h"
#include "scene/axis.h"
#include "text/json_writer.h"
#include "timeline/kind_parts.h"
#include "timeline/ranks/job.h"
#include "timeline/ranks/traffic.h"

enum {
    FONT_SIZE = 11,
    LINE_HEIGHT = 16,
    MARGIN = 8,
    LEGEND_BAR = 12,
    LEGEND_WIDTH = 124,
    TALLEST_LEGEND = 240,
    SMALLEST_CELL = 2,
    SMALLEST_PARTED = 8,
    CELLS_ACROSS_LIMIT = 512,
    SMALLEST_CAPTIONED = 64,
    SHADE_COUNT = HEAT_STEP_COUNT - 1,
};

typedef struct Picture {
    const Timeline *timeline;
    const Parties *parties;
    const Matrix *matrix;
    Scene *scene;
    Aggregate aggregate;
    bool is_logarithmic;
    bool is_focused; /* on some functions */
    Block window;    /* in whole cells */
    unsigned power;
    size_t columns;
    size_t rows;
    Volume *cells;
    double low; /* of the values; in a logarithmic scale, of those above 0 */
    double high;
    Box square;
    Buffer text;
} Picture;

static void append_bytes(Buffer *out, double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB"};
    size_t unit = 0;
    for (; bytes >= 1000 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1024;
    buffer_printf(out, bytes < 999 ? "%.3g %s" : "%.0f %s", bytes, units[unit]);
}

static void append_quantity(Buffer *out, Quantity quantity, double value)
{
    uint64_t whole = (uint64_t)MIN(round(value), 0x1p63);
    if (quantity == QUANTITY_COUNT)
        append_grouped(out, whole);
    else if (quantity == QUANTITY_TIME || quantity == QUANTITY_WAIT)
        append_duration(out, whole);
    else
        append_bytes(out, value);
    buffer_append_c(out, quantity == QUANTITY_BANDWIDTH ? "/s" : "");
}

/* "total bytes" */
static void append_measure(Buffer *out, Quantity quantity, Aggregate aggregate)
{
    if (quantity == QUANTITY_COUNT)
        buffer_append_c(out, "messages");
    else
        buffer_printf(out, "%s %s", aggregate_names[aggregate], quantity_names[quantity]);
}

/* Waits depend on the clocks' offsets, and Vftrace times a message until it next looks at it. A
 * rank that was cut short has lost its last messages. */
static const char *accuracy_of(const Timeline *timeline, Quantity quantity)
{
    const Job *job = timeline->job;
    bool is_exact = !job || quantity == QUANTITY_BYTES || quantity == QUANTITY_COUNT;
    for (size_t i = 0; job && i < job->shown.count; i++)
        is_exact &= !job->shown.items[i]->is_unfinished;
    return is_exact ? "exact" : "estimated";
}

/* Layout */

static Range clamp_to(Range range, uint32_t side)
{
    range.first = CLAMP(range.first, 0, (int64_t)side - 1);
    range.end = CLAMP(range.end, range.first + 1, (int64_t)side);
    return range;
}

static Range in_whole_cells(Range range, unsigned power)
{
    return (Range){range.first >> power << power, (((range.end - 1) >> power) + 1) << power};
}

static void lay_out(Picture *picture, Block wanted)
{
    const Scene *scene = picture->scene;
    uint32_t side = MAX(matrix_side(picture->parties), 1);
    Range senders = clamp_to(wanted.senders, side);
    Range receivers = clamp_to(wanted.receivers, side);
    double left = axis_rows_width(side) + MARGIN;
    double top = MARGIN + LINE_HEIGHT;
    double room = MAX(
        MIN(scene->width - left - LEGEND_WIDTH - MARGIN, scene->height - top - 2 * LINE_HEIGHT - 2),
        SMALLEST_CELL);
    int64_t most = MAX(senders.end - senders.first, receivers.end - receivers.first);
    while ((double)(most >> picture->power) > MIN(room / SMALLEST_CELL, CELLS_ACROSS_LIMIT))
        picture->power++;
    picture->window =
        (Block){in_whole_cells(senders, picture->power), in_whole_cells(receivers, picture->power)};
    Block window = picture->window;
    picture->columns = (size_t)((window.senders.end - window.senders.first) >> picture->power);
    picture->rows = (size_t)((window.receivers.end - window.receivers.first) >> picture->power);
    left += floor(MAX(scene->width - left - room - LEGEND_WIDTH - MARGIN, 0) / 2);
    picture->square = (Box){left, top, floor(room), floor(room)};
}

static Value cell_value(const Picture *picture, size_t cell)
{
    return volume_value(&picture->cells[cell], picture->matrix->quantity, picture->aggregate);
}

static void merge_cells(Picture *picture)
{
    const Matrix *matrix = picture->matrix;
    for (size_t i = 0; i < matrix->cells.count; i++) {
        const MatrixCell *cell = &matrix->cells.items[i];
        uint32_t sender = matrix_position(picture->parties, cell->sender);
        uint32_t receiver = matrix_position(picture->parties, cell->receiver);
        if (!block_has(picture->window, sender, receiver))
            continue;
        size_t column = (size_t)(sender - picture->window.senders.first) >> picture->power;
        size_t row = (size_t)(receiver - picture->window.receivers.first) >> picture->power;
        volume_add(&picture->cells[row * picture->columns + column], &cell->volume);
    }
    picture->low = INFINITY;
    picture->high = -INFINITY;
    for (size_t cell = 0; cell < picture->rows * picture->columns; cell++) {
        Value value = cell_value(picture, cell);
        if (value.known && (value.real > 0 || !picture->is_logarithmic))
            picture->low = MIN(picture->low, value.real);
        if (value.known)
            picture->high = MAX(picture->high, value.real);
    }
    picture->low = picture->high < 0 ? picture->low : MIN(picture->low, picture->high);
}

static double heat_of(const Picture *picture, double value)
{
    if (value < picture->low || picture->high <= picture->low)
        return value > 0 && value >= picture->high;
    return picture->is_logarithmic ? log(value / picture->low) / log(picture->high / picture->low)
                                   : (value - picture->low) / (picture->high - picture->low);
}

/* Drawing */

/* The ramp's coolest step is left out: it is too like a cell without messages. */
static Slot shade_of(double heat)
{
    return palette_heat((1 + heat * SHADE_COUNT) / HEAT_STEP_COUNT);
}

static void put_text(Picture *picture, double x, double y, Ink ink)
{
    scene_text(picture->scene, x, y, FONT_SIZE, buffer_str(&picture->text), ink);
    picture->text.size = 0;
}

static Box cell_box(const Picture *picture, size_t column, size_t row)
{
    Box square = picture->square;
    double width = square.width / (double)picture->columns;
    double height = square.height / (double)picture->rows;
    double left = round((double)column * width);
    double top = round((double)(picture->rows - row - 1) * height);
    double gap = MIN(width, height) >= SMALLEST_PARTED;
    return (Box){square.x + left, square.y + top, round((double)(column + 1) * width) - left - gap,
                 round((double)(picture->rows - row) * height) - top - gap};
}

static void draw_cell(Picture *picture, size_t column, size_t row)
{
    size_t cell = row * picture->columns + column;
    Value value = cell_value(picture, cell);
    Box box = cell_box(picture, column, row);
    Slot slot = value.known ? shade_of(heat_of(picture, value.real)) : SLOT_STALL;
    uint64_t hit =
        block_hit((uint32_t)picture->window.senders.first + (uint32_t)(column << picture->power),
                  (uint32_t)picture->window.receivers.first + (uint32_t)(row << picture->power),
                  picture->power);
    scene_rectangle(picture->scene, box, (Ink){slot, 1, 0, hit});
    if (!value.known || box.width < SMALLEST_CAPTIONED || box.height < LINE_HEIGHT)
        return;
    append_quantity(&picture->text, picture->matrix->quantity, value.real);
    bool is_hot = slot >= SLOT_HEAT + HEAT_STEP_COUNT * 5 / 8;
    if (text_width(picture->text.size, FONT_SIZE) < box.width)
        put_text(picture, box.x + box.width / 2, box.y + box.height / 2,
                 ink_styled(is_hot ? SLOT_BACKGROUND : SLOT_TEXT, STYLE_CENTERED));
    picture->text.size = 0;
}

static void draw_axis(Picture *picture, Range range, bool is_across)
{
    Box square = picture->square;
    double scale = square.width / (double)(range.end - range.first);
    double room = is_across ? axis_rows_width((uint64_t)range.end) - MARGIN : LINE_HEIGHT;
    int64_t step = axis_round_step(room / scale);
    int64_t end = MIN(range.end, matrix_side(picture->parties));
    for (int64_t number = (range.first + step - 1) / step * step; number < end; number += step) {
        double along = ((double)(number - range.first) + 0.5) * scale;
        if (number == picture->parties->size)
            buffer_append_byte(&picture->text, '?');
        else
            buffer_printf(&picture->text, "%" PRId64, number);
        if (is_across)
            put_text(picture, square.x + along, square.y + square.height + LINE_HEIGHT / 2.0 + 1,
                     ink_styled(SLOT_MUTED, STYLE_CENTERED));
        else
            put_text(picture, square.x - MARGIN / 2.0, square.y + square.height - along,
                     ink_styled(SLOT_MUTED, STYLE_ENDING));
    }
}

static void draw_axes(Picture *picture)
{
    Box square = picture->square;
    draw_axis(picture, picture->window.senders, true);
    draw_axis(picture, picture->window.receivers, false);
    buffer_append_c(&picture->text, "receiver");
    put_text(picture, square.x - 2 * MARGIN, square.y - LINE_HEIGHT / 2.0 - 2,
             ink_solid(SLOT_TEXT));
    buffer_append_c(&picture->text, "sender");
    if (picture->power)
        buffer_printf(&picture->text, " (%u to a cell)", 1U << picture->power);
    put_text(picture, square.x + square.width / 2, square.y + square.height + LINE_HEIGHT * 1.5,
             ink_styled(SLOT_TEXT, STYLE_CENTERED));
}

static void draw_scale(Picture *picture, Box bar)
{
    double middle = picture->is_logarithmic ? sqrt(picture->low * picture->high)
                                            : (picture->low + picture->high) / 2;
    const double values[] = {picture->high, middle, picture->low};
    for (int step = 0; step < SHADE_COUNT; step++) {
        double height = bar.height / SHADE_COUNT;
        Box part = {bar.x, bar.y + bar.height - (step + 1) * height, bar.width, height};
        scene_rectangle(picture->scene, part, ink_solid(shade_of((step + 0.5) / SHADE_COUNT)));
    }
    for (size_t i = 0; i < (picture->high > picture->low ? COUNT_OF(values) : 1); i++) {
        append_quantity(&picture->text, picture->matrix->quantity, values[i]);
        put_text(picture, bar.x + bar.width + MARGIN / 2.0,
                 bar.y + FONT_SIZE / 2.0 + (double)i * (bar.height - FONT_SIZE) / 2,
                 ink_solid(SLOT_TEXT));
    }
}

static void draw_legend(Picture *picture)
{
    static const char *const sides[] = {"of sends", "of receives", "of both sides"};
    const Matrix *matrix = picture->matrix;
    Box square = picture->square;
    double x = square.x + square.width + MARGIN + 2;
    append_measure(&picture->text, matrix->quantity, picture->aggregate);
    put_text(picture, x, square.y - LINE_HEIGHT / 2.0 - 2, ink_solid(SLOT_TEXT));
    buffer_append_c(&picture->text, sides[matrix->sides]);
    put_text(picture, x, square.y + LINE_HEIGHT / 2.0 - 2, ink_solid(SLOT_MUTED));
    Box bar = {x, square.y + LINE_HEIGHT + 2, LEGEND_BAR,
               CLAMP(square.height - LINE_HEIGHT - 2, 3 * FONT_SIZE, TALLEST_LEGEND)};
    if (picture->high < 0) {
        buffer_append_c(&picture->text, picture->is_focused ? "none began in" : "none here in");
        put_text(picture, x, bar.y + LINE_HEIGHT / 2.0, ink_solid(SLOT_ALERT));
        buffer_append_c(&picture->text, picture->is_focused ? "these functions" : "this time");
        put_text(picture, x, bar.y + LINE_HEIGHT * 1.5, ink_solid(SLOT_ALERT));
        return;
    }
    draw_scale(picture, bar);
    buffer_printf(&picture->text, "%s%s", accuracy_of(picture->timeline, matrix->quantity),
                  picture->is_logarithmic ? ", log" : "");
    put_text(picture, x, bar.y + bar.height + LINE_HEIGHT / 2.0 + 3, ink_solid(SLOT_MUTED));
}

static Status draw(Picture *picture)
{
    merge_cells(picture);
    scene_guide(picture->scene, picture->square, 0);
    scene_rectangle(picture->scene, picture->square, (Ink){SLOT_STALL, 0.15, 0, 0});
    for (size_t cell = 0; cell < picture->rows * picture->columns; cell++) {
        if (picture->cells[cell].count)
            draw_cell(picture, cell % picture->columns, cell / picture->columns);
    }
    draw_axes(picture);
    draw_legend(picture);
    return buffer_status(&picture->text);
}

Status timeline_draw_matrix(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    static const char *const scales[] = {"linear", "log", NULL};
    (void)overlays;
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Picture picture = {.timeline = timeline, .scene = scene, .text = buffer_make(host)};
    picture.aggregate = (Aggregate)params_choice(params, "statistic", aggregate_names);
    picture.is_logarithmic = params_choice(params, "scale", scales);
    picture.is_focused = params_has(params, "highlight") || params_has(params, "search") ||
                         params_has(params, "function");
    Block wanted = block_from_params(params);
    TRY(matrix_get(timeline, params, &picture.matrix));
    TRY(timeline_parties(timeline, &picture.parties));
    lay_out(&picture, wanted);
    picture.cells = memory_allocate_zeroed(host, picture.rows * picture.columns, sizeof(Volume));
    Status status = picture.cells ? draw(&picture) : STATUS_NO_MEMORY;
    memory_free(host, picture.cells);
    buffer_free(&picture.text);
    return status;
}

/* A cell, in words */

static void append_parties(Buffer *out, const Timeline *timeline, const Parties *parties,
                           Range range)
{
    int64_t last = MIN(range.end, parties->size) - 1;
    if (last > range.first)
        buffer_printf(out, "%s %" PRId64 " to %" PRId64, timeline->job ? "ranks" : "domains",
                      range.first, last);
    else
        append_party_title(out, timeline, parties,
                           last < range.first ? UNKNOWN_RANK : (int32_t)range.first);
}

static void append_figures(Buffer *out, const Timeline *timeline, const Volume *volume,
                           Quantity quantity, Aggregate aggregate)
{
    Value value = volume_value(volume, quantity, aggregate);
    append_counted(out, volume->count, "message");
    if (quantity == QUANTITY_COUNT)
        return;
    buffer_append_c(out, ", ");
    append_measure(out, quantity, aggregate);
    buffer_append_c(out, value.known ? " " : " unknown");
    if (value.known)
        append_quantity(out, quantity, value.real);
    buffer_printf(out, " (%s)", accuracy_of(timeline, quantity));
}

Status timeline_answer_cell(void *model, Params *params, Answer *answer)
{
    Aggregate aggregate = (Aggregate)params_choice(params, "statistic", aggregate_names);
    Block block = block_from_params(params);
    const Matrix *matrix;
    const Parties *parties;
    TRY(matrix_get(model, params, &matrix));
    TRY(timeline_parties(model, &parties));
    Volume volume = {0};
    for (size_t i = 0; i < matrix->cells.count; i++) {
        const MatrixCell *cell = &matrix->cells.items[i];
        if (block_has(block, matrix_position(parties, cell->sender),
                      matrix_position(parties, cell->receiver)))
            volume_add(&volume, &cell->volume);
    }
    Buffer text = buffer_make(answer->out->host);
    append_parties(&text, model, parties, block.senders);
    buffer_append_c(&text, " \xE2\x86\x92 ");
    append_parties(&text, model, parties, block.receivers);
    json_put_text(answer->out, "pair", buffer_str(&text));
    text.size = 0;
    append_figures(&text, model, &volume, matrix->quantity, aggregate);
    json_put_text(answer->out, "figures", buffer_str(&text));
    Status status = buffer_status(&text);
    buffer_free(&text);
    return status;
}
