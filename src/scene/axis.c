#include "scene/axis.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    NUMBER_SIZE = 48,
    LABEL_GAP = 48,
    LABEL_INSET = 4,
    ROW_LABEL_SPACING = 72,
    MAJOR_TICK = 12,
    MINOR_TICK = 4,
    MINOR_TICK_SPACING = 8,
};

/* Multiples of `step` from `next` up to `last`. */
typedef struct Ticks {
    int64_t next;
    int64_t last;
    int64_t step;
    bool done;
} Ticks;

int64_t axis_round_step(double wanted)
{
    int64_t power = 1;
    while (power < INT64_MAX / 50 && 5 * (double)power < wanted)
        power *= 10;
    return power * (wanted <= (double)power ? 1 : wanted <= 2 * (double)power ? 2 : 5);
}

static Ticks ticks_in(Range range, int64_t step)
{
    /* Division rounds towards zero, which is inwards for a negative start. */
    int64_t first = range.first / step * step;
    Ticks ticks = {.next = first, .last = range.end, .step = step};
    if (first < range.first)
        ticks.done = __builtin_add_overflow(first, step, &ticks.next);
    return ticks;
}

static bool ticks_next(Ticks *ticks, int64_t *tick)
{
    if (ticks->done || ticks->next > ticks->last)
        return false;
    *tick = ticks->next;
    ticks->done = __builtin_add_overflow(ticks->next, ticks->step, &ticks->next);
    return true;
}

/* Grouped in threes, from the end of `text` backwards. */
static Str format_number(char text[NUMBER_SIZE], int64_t number)
{
    char *start = text + NUMBER_SIZE;
    uint64_t rest = number_magnitude(number);
    for (int digits = 0; rest || !digits; digits++, rest /= 10) {
        if (digits && digits % 3 == 0)
            *--start = ',';
        *--start = (char)('0' + rest % 10);
    }
    if (number < 0)
        *--start = '-';
    return (Str){start, (size_t)(text + NUMBER_SIZE - start)};
}

static double number_width(int64_t number)
{
    char text[NUMBER_SIZE];
    return text_width(format_number(text, number).size, AXIS_FONT_SIZE);
}

static uint64_t farthest(Range times)
{
    return MAX(number_magnitude(times.first), number_magnitude(times.end));
}

/* In the unit of the farthest time in sight, with the decimals that tell the steps apart. */
static Str format_time(char text[NUMBER_SIZE], int64_t time, Range times, int64_t step)
{
    static const char *const units[] = {"ns", "\xC2\xB5s", "ms", "s"};
    uint64_t scale = 1;
    int unit = 0;
    for (; unit < 3 && farthest(times) / scale >= 1000; unit++)
        scale *= 1000;
    uint64_t fraction = number_magnitude(time) % scale;
    int decimals = 3 * unit;
    for (; decimals && step % 10 == 0; decimals--, step /= 10)
        fraction /= 10;
    int size = snprintf(text, NUMBER_SIZE, "%s%" PRIu64 "%s%.*" PRIu64 " %s", time < 0 ? "-" : "",
                        number_magnitude(time) / scale, decimals ? "." : "", decimals, fraction,
                        units[unit]);
    return (Str){text, (size_t)size};
}

static int64_t major_step(const Viewport *viewport, Range times)
{
    double widest = MAX(number_width(times.first), number_width(times.end));
    if (viewport->counts_nanoseconds) {
        char text[NUMBER_SIZE];
        int64_t finest = axis_round_step(LABEL_GAP / viewport->x_scale);
        widest = text_width(format_time(text, times.end, times, finest).size, AXIS_FONT_SIZE);
    }
    return axis_round_step((widest + LABEL_GAP) / viewport->x_scale);
}

static int64_t minor_step(const Viewport *viewport, int64_t major)
{
    for (int64_t parts = 10; parts > 1; parts /= 2) {
        int64_t step = major / parts;
        if (major % parts == 0 && (double)step * viewport->x_scale >= MINOR_TICK_SPACING)
            return step;
    }
    return major;
}

void axis_draw_grid(Scene *scene, const Viewport *viewport)
{
    Range times = viewport_times(viewport, scene->clip);
    Ticks ticks = ticks_in(times, major_step(viewport, times));
    for (int64_t time; ticks_next(&ticks, &time);) {
        Box line = {viewport_x(viewport, time), scene->clip.y, 0, scene->clip.height};
        scene_line(scene, line, ink_styled(SLOT_GRID, STYLE_PIN_Y));
    }
}

void axis_draw_ruler(Scene *scene, const Viewport *viewport, double y)
{
    const unsigned pinned = STYLE_PIN_X | STYLE_PIN_Y;
    double bottom = y + RULER_HEIGHT;
    scene_rectangle(scene, (Box){scene->clip.x, y, scene->clip.width, RULER_HEIGHT},
                    ink_styled(SLOT_PANEL, pinned));
    scene_rectangle(scene, (Box){scene->clip.x, bottom - 1, scene->clip.width, 1},
                    ink_styled(SLOT_BORDER, pinned));

    Range times = viewport_times(viewport, scene->clip);
    int64_t major = major_step(viewport, times);
    Ticks ticks = ticks_in(times, minor_step(viewport, major));
    for (int64_t time; ticks_next(&ticks, &time);) {
        double x = viewport_x(viewport, time);
        bool is_major = time % major == 0;
        double length = is_major ? MAJOR_TICK : MINOR_TICK;
        Ink ink = ink_styled(is_major ? SLOT_MUTED : SLOT_BORDER, STYLE_PIN_Y);
        scene_line(scene, (Box){x, bottom - 1 - length, 0, length}, ink);
        char text[NUMBER_SIZE];
        Str label = viewport->counts_nanoseconds ? format_time(text, time, times, major)
                                                 : format_number(text, time);
        double right = x + LABEL_INSET + text_width(label.size, AXIS_FONT_SIZE);
        if (is_major && right <= scene->clip.x + scene->clip.width)
            scene_text(scene, x + LABEL_INSET, y + RULER_HEIGHT / 2.0 - 1, AXIS_FONT_SIZE, label,
                       ink);
    }
}

double axis_rows_width(uint64_t row_count)
{
    return number_width((int64_t)row_count) + MINOR_TICK + 3 * LABEL_INSET;
}

void axis_draw_corner(Scene *scene, double width, Str caption)
{
    const unsigned pinned = STYLE_PIN_X | STYLE_PIN_Y;
    scene_rectangle(scene, (Box){0, 0, width, RULER_HEIGHT - 1}, ink_styled(SLOT_PANEL, pinned));
    scene_rectangle(scene, (Box){width - 1, 0, 1, RULER_HEIGHT}, ink_styled(SLOT_BORDER, pinned));
    scene_text(scene, width / 2, RULER_HEIGHT / 2.0 - 1, AXIS_FONT_SIZE, caption,
               ink_styled(SLOT_MUTED, pinned | STYLE_CENTERED));
}

void axis_draw_rows(Scene *scene, const Viewport *viewport, double x, uint64_t row_count)
{
    const unsigned pinned = STYLE_PIN_X | STYLE_PIN_Y;
    double right = x + axis_rows_width(row_count);
    scene_rectangle(scene, (Box){x, scene->clip.y, right - x, scene->clip.height},
                    ink_styled(SLOT_PANEL, pinned));
    scene_rectangle(scene, (Box){right - 1, scene->clip.y, 1, scene->clip.height},
                    ink_styled(SLOT_BORDER, pinned));

    Range rows = viewport_rows(viewport, scene->clip, row_count);
    Ticks ticks = ticks_in(rows, axis_round_step(ROW_LABEL_SPACING / viewport->y_scale));
    for (int64_t row; ticks_next(&ticks, &row) && row < rows.end;) {
        double y = viewport_y(viewport, (uint64_t)row);
        Ink ink = ink_styled(SLOT_MUTED, STYLE_PIN_X | STYLE_ENDING);
        scene_line(scene, (Box){right - 1 - MINOR_TICK, y, MINOR_TICK, 0}, ink);
        char text[NUMBER_SIZE];
        scene_text(scene, right - MINOR_TICK - LABEL_INSET, y + AXIS_FONT_SIZE / 2.0 + 2,
                   AXIS_FONT_SIZE, format_number(text, row), ink);
    }
}
