#include "scene/pins.h"

#include "base/number_text.h"
#include "scene/marks.h"
#include "text/lines.h"
#include "text/utf8.h"

#include <math.h>

enum {
    DOT_RADIUS = 7,
    COMMENT_DOT_RADIUS = 3,
    NUMBER_FONT_SIZE = 9,
    SHORTEST_TAGGED = 12, /* pixels between two markers */
    BUBBLE_LINE_LIMIT = 6,
    BUBBLE_COLUMNS = 40,
    BUBBLE_FONT_SIZE = 12,
    BUBBLE_LINE_HEIGHT = 16,
    BUBBLE_PADDING = 8,
    BUBBLE_OFFSET = 16,
};

/* On the edge of its time, halfway down its row. It has no size. */
static Box pin_point(const PinBoard *board, const Pin *pin)
{
    const Viewport *viewport = board->viewport;
    double x = viewport_x(viewport, pin->time);
    double y = viewport_y(viewport, spot_shown(pin->spot, board->is_condensed));
    return box_across((Box){.y = y + viewport->y_scale / 2}, x, x);
}

static void draw_disc(Scene *scene, Box point, int radius, Ink ink)
{
    for (int half_width = 1; half_width <= radius; half_width++) {
        double inner = half_width - 0.5;
        double half_height = round(sqrt(radius * radius - inner * inner));
        scene_rectangle(scene, box_grown(point, 2 * half_width, 2 * half_height), ink);
    }
}

static void draw_dot(Scene *scene, Box point, int radius, Slot color, const Pin *pin)
{
    draw_disc(scene, point, radius + 2, (Ink){SLOT_BACKGROUND, 1, 0, PIN_HIT | pin->id});
    draw_disc(scene, point, radius, (Ink){color, 1, 0, PIN_HIT | pin->id});
}

static void append_time(const PinBoard *board, Buffer *text, uint64_t length)
{
    if (board->time_unit)
        append_counted(text, length, board->time_unit);
    else
        append_duration(text, length);
}

/* Markers */

/* The tag goes halfway along the part of the line that is in sight. */
static void draw_distance(const PinBoard *board, const Pin *from, const Pin *to, Buffer *text)
{
    Box start = pin_point(board, from);
    Box end = pin_point(board, to);
    Box path = {start.x, start.y, end.x - start.x, end.y - start.y};
    bool is_steep = fabs(path.height) > fabs(path.width);
    for (int side = -1; side <= 1; side += 2) {
        Box casing = {path.x + side * is_steep, path.y + side * !is_steep, path.width, path.height};
        scene_line(board->scene, casing, ink_solid(SLOT_BACKGROUND));
    }
    scene_line(board->scene, path, ink_solid(SLOT_TEXT));
    if (hypot(path.width, path.height) < SHORTEST_TAGGED || !path_clip(&path, board->area))
        return;
    text->size = 0;
    append_time(board, text, pins_time_apart(from, to));
    if (board->time_unit) {
        buffer_append_c(text, ", ");
        append_counted(text, pins_rows_apart(from, to), "row");
    }
    Box tag = tag_box(path.x + path.width / 2, path.y + path.height / 2, buffer_str(text));
    tag.x -= tag.width / 2;
    Box ends = box_grown(tag, 4 * DOT_RADIUS, 4 * DOT_RADIUS);
    if (boxes_meet(ends, start) || boxes_meet(ends, end))
        tag.y = MIN(start.y, end.y) - TAG_HEIGHT - 3 * DOT_RADIUS;
    scene_tag(board->scene, tag, buffer_str(text), ink_solid(SLOT_TEXT));
}

static void draw_marker(const PinBoard *board, const Pin *pin, size_t number, Buffer *text)
{
    Box point = pin_point(board, pin);
    draw_dot(board->scene, point, DOT_RADIUS, SLOT_ACCENT, pin);
    text->size = 0;
    buffer_printf(text, "%zu", number);
    scene_text(board->scene, point.x, point.y, NUMBER_FONT_SIZE, buffer_str(text),
               ink_styled(SLOT_BACKGROUND, STYLE_CENTERED));
}

/* Comments */

/* Takes a line, or as many of its words as fit. */
static Str take_bubble_line(Str *text)
{
    Str rest = *text;
    Str line = line_take(&rest);
    Str fitting = utf8_head(line, BUBBLE_COLUMNS);
    if (fitting.size == line.size) {
        *text = rest;
        return line;
    }
    size_t end = fitting.size;
    while (end && line.data[end] != ' ')
        end--;
    *text = str_skip(*text, end ? end + 1 : fitting.size);
    return end ? str_head(line, end) : fitting;
}

/* Turns a bubble to the other side of its point where it would be cut off. Returns its stem. */
static Box keep_in_sight(Box *bubble, Box point, Box area)
{
    Box stem = {point.x, point.y, BUBBLE_OFFSET, BUBBLE_OFFSET};
    if (!boxes_meet(point, area))
        return stem;
    if (bubble->x + bubble->width > area.x + area.width &&
        point.x - BUBBLE_OFFSET - bubble->width >= area.x) {
        bubble->x = point.x - BUBBLE_OFFSET - bubble->width;
        stem.width = -BUBBLE_OFFSET;
    }
    if (bubble->y + bubble->height > area.y + area.height &&
        point.y - BUBBLE_OFFSET - bubble->height >= area.y) {
        bubble->y = point.y - BUBBLE_OFFSET - bubble->height;
        stem.height = -BUBBLE_OFFSET;
    }
    return stem;
}

static void draw_comment(const PinBoard *board, const Pin *pin)
{
    Str lines[BUBBLE_LINE_LIMIT];
    size_t count = 0;
    size_t widest = 1;
    Str rest = pin->comment;
    /* Zoomed out, whole bubbles would bury the chart and each other. */
    size_t line_limit = board->viewport->y_scale < 1 ? 1 : BUBBLE_LINE_LIMIT;
    for (; rest.size && count < line_limit; count++) {
        lines[count] = take_bubble_line(&rest);
        widest = MAX(widest, utf8_count(lines[count]));
    }
    Scene *scene = board->scene;
    Box point = pin_point(board, pin);
    Box bubble = {point.x + BUBBLE_OFFSET, point.y + BUBBLE_OFFSET,
                  text_width(widest + (rest.size ? 2 : 0), BUBBLE_FONT_SIZE) + 2 * BUBBLE_PADDING,
                  (double)count * BUBBLE_LINE_HEIGHT + BUBBLE_PADDING};
    Ink edge = {SLOT_ALERT, 1, 0, PIN_HIT | pin->id};
    scene_line(scene, keep_in_sight(&bubble, point, board->area), edge);
    draw_dot(scene, point, COMMENT_DOT_RADIUS, SLOT_ALERT, pin);
    scene_rectangle(scene, bubble, (Ink){SLOT_PANEL, 1, 0, edge.hit});
    scene_outline(scene, bubble, edge);

    double y = bubble.y + (BUBBLE_PADDING + BUBBLE_LINE_HEIGHT) / 2.0;
    for (size_t i = 0; i < count; i++)
        scene_text(scene, bubble.x + BUBBLE_PADDING, y + (double)i * BUBBLE_LINE_HEIGHT,
                   BUBBLE_FONT_SIZE, lines[i], ink_solid(SLOT_TEXT));
    if (rest.size)
        scene_text(scene, bubble.x + bubble.width - BUBBLE_PADDING,
                   y + (double)(count - 1) * BUBBLE_LINE_HEIGHT, BUBBLE_FONT_SIZE,
                   STR("\xE2\x80\xA6"), ink_styled(SLOT_MUTED, STYLE_ENDING));
}

Status pins_draw(const PinBoard *board, const Pin *pins, size_t count)
{
    Buffer text = buffer_make(board->scene->text.host);
    const Pin *previous = NULL;
    for (size_t i = 0; i < count; i++) {
        if (pins[i].comment.size)
            continue;
        if (previous && !board->is_timeless)
            draw_distance(board, previous, &pins[i], &text);
        previous = &pins[i];
    }
    for (size_t i = 0, marker_count = 0; i < count; i++) {
        if (pins[i].comment.size)
            draw_comment(board, &pins[i]);
        else
            draw_marker(board, &pins[i], ++marker_count, &text);
    }
    Status status = buffer_status(&text);
    buffer_free(&text);
    return status;
}

void pins_draw_dots(const PinBoard *board, const Pin *pins, size_t count)
{
    for (size_t i = 0; i < count; i++)
        draw_dot(board->scene, pin_point(board, &pins[i]), COMMENT_DOT_RADIUS,
                 pins[i].comment.size ? SLOT_ALERT : SLOT_ACCENT, &pins[i]);
}

Status pins_draw_span(const PinBoard *board, Range span)
{
    Scene *scene = board->scene;
    Box band = box_across(scene->clip, viewport_x(board->viewport, span.first),
                          viewport_x(board->viewport, span.end));
    Ink edge = ink_styled(SLOT_ACCENT, STYLE_PIN_Y);
    scene_rectangle(scene, band, (Ink){SLOT_ACCENT, 0.16, STYLE_PIN_Y, 0});
    scene_rectangle(scene, box_across(band, band.x, band.x + 1), edge);
    scene_rectangle(scene, box_across(band, band.x + band.width - 1, band.x + band.width), edge);
    if (!boxes_meet(band, board->area))
        return STATUS_OK;

    Buffer text = buffer_make(scene->text.host);
    append_time(board, &text, number_distance(span.first, span.end));
    double left = MAX(band.x, board->area.x);
    double right = MIN(band.x + band.width, board->area.x + board->area.width);
    Box tag = tag_box((left + right) / 2, board->area.y + TAG_HEIGHT, buffer_str(&text));
    tag.x -= tag.width / 2;
    scene_tag(scene, tag, buffer_str(&text), edge);
    Status status = buffer_status(&text);
    buffer_free(&text);
    return status;
}
