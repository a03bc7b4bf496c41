/* draw_bins.c: rows that share a line of pixels, as their envelope and their longest phase. */
#include <math.h>
#include <stdlib.h>

#include "pipeline/chart.h"
#include "scene/marks.h"
#include "store/value.h"
#include "text/utf8.h"

enum {
    THINNEST_ENVELOPE = 2,
    CALLOUT_LIMIT = 5,
    CALLOUT_SPACING = 40, /* pixels between two of them */
    CALLOUT_LEADER = 28,
    CALLOUT_NAME_LIMIT = 16,
    RING_SIZE = 9,
    SHORTEST_CALLOUT = 8, /* cycles */
};

/* How many times the median bin's longest phase one must last, to be called out. */
static const double callout_ratio = 1.5;

Status chart_fill_bins(const Chart *chart, Bins *bins)
{
    return bins_fill(bins, &chart->pipeline->pages, chart_rows(chart),
                     MAX(1 / chart->viewport.y_scale, 1), chart->look.hide_flushed);
}

/* Only y and height. */
static Box bin_box(const Chart *chart, const Bins *bins, size_t index)
{
    double first_row = (double)(bins->first + index) * bins->rows_per_bin;
    return (Box){.y = (first_row - chart->viewport.row) * chart->viewport.y_scale,
                 .height = bins->rows_per_bin * chart->viewport.y_scale};
}

static Box span_box(const Chart *chart, Box line, int64_t first, int64_t end, double thinnest)
{
    double left = viewport_x(&chart->viewport, first);
    return box_across(line, left, MAX(viewport_x(&chart->viewport, end), left + thinnest));
}

static Box longest_box(const Chart *chart, Box line, const Envelope *envelope)
{
    int64_t end = (int64_t)((uint64_t)envelope->longest_start + envelope->longest_span);
    return span_box(chart, line, envelope->longest_start, end, 1);
}

static uint64_t longest_hit(const Envelope *envelope)
{
    return hit_pack(envelope->longest_row, envelope->longest_phase);
}

static void draw_envelope(const Chart *chart, Box line, const Envelope *envelope, double opacity)
{
    if (!envelope->row_count)
        return;
    if (envelope->has_open)
        scene_rectangle(chart->scene,
                        span_box(chart, line, envelope->open_since, chart->horizon, 1),
                        (Ink){SLOT_ENVELOPE, opacity * 0.4, 0, hit_pack(envelope->open_row, 0)});
    scene_rectangle(chart->scene,
                    span_box(chart, line, envelope->first, envelope->last, THINNEST_ENVELOPE),
                    (Ink){SLOT_ENVELOPE, opacity, 0, longest_hit(envelope)});
}

static void draw_bin(const Chart *chart, Box line, const Outline *outline)
{
    Envelope shown = outline_shown(outline, chart->look.hide_flushed);
    if (!shown.row_count)
        return;
    scene_guide(chart->scene, span_box(chart, line, shown.first, shown.last, 0),
                longest_hit(&shown));
    if (!chart->look.hide_flushed)
        draw_envelope(chart, line, &outline->flushed, 0.35);
    draw_envelope(chart, line, &outline->kept, 1);
    if (!shown.longest_phase)
        return;
    bool is_flushed = !outline->kept.row_count || outline->kept.longest_row != shown.longest_row;
    Slot color = chart_color(chart, shown.longest_stage, shown.longest_thread);
    scene_rectangle(chart->scene, longest_box(chart, line, &shown),
                    (Ink){color, is_flushed ? 0.5 : 1, 0, longest_hit(&shown)});
}

void chart_draw_bins(const Chart *chart, const Bins *bins)
{
    for (size_t i = 0; i < bins->count; i++)
        draw_bin(chart, bin_box(chart, bins, i), &bins->items[i]);
}

static uint64_t longest_span_of(const Chart *chart, const Bins *bins, size_t index)
{
    return outline_shown(&bins->items[index], chart->look.hide_flushed).longest_span;
}

void chart_draw_heat(const Chart *chart, const Bins *bins, double x, double width)
{
    uint64_t longest = 1;
    for (size_t i = 0; i < bins->count; i++)
        longest = MAX(longest, longest_span_of(chart, bins, i));
    /* The coolest go first, and the hotter are taller, so that one hot line among many is seen. */
    for (Slot slot = SLOT_HEAT; slot < SLOT_HEAT + HEAT_STEP_COUNT; slot++) {
        for (size_t i = 0; i < bins->count; i++) {
            double heat = (double)longest_span_of(chart, bins, i) / (double)longest;
            if (palette_heat(heat) != slot)
                continue;
            Box line = box_across(bin_box(chart, bins, i), x, x + width);
            double growth = MAX(3 * heat - line.height, 0);
            line.y -= growth / 2;
            line.height += growth;
            scene_rectangle(chart->scene, line, ink_solid(slot));
        }
    }
}

/* Callouts */

typedef struct RankedBin {
    uint64_t span;
    size_t index;
} RankedBin;

static int compare_longest_first(const void *left_pointer, const void *right_pointer)
{
    const RankedBin *left = left_pointer;
    const RankedBin *right = right_pointer;
    if (left->span != right->span)
        return left->span > right->span ? -1 : 1;
    return (left->index > right->index) - (left->index < right->index);
}

static void draw_callout(const Chart *chart, Box phase, const Envelope *envelope, Buffer *text)
{
    Scene *scene = chart->scene;
    Str name = stages_get(&chart->pipeline->stages, envelope->longest_stage)->name;
    text->size = 0;
    buffer_append(text, utf8_head(name, CALLOUT_NAME_LIMIT));
    buffer_append_byte(text, ' ');
    append_counted(text, envelope->longest_span, "cycle");

    Ink ink = {SLOT_ALERT, 1, 0, longest_hit(envelope)};
    double y = phase.y + phase.height / 2;
    double inset = (RING_SIZE - 1) / 2.0;
    Box ring = {phase.x - inset, y - RING_SIZE / 2.0, phase.width + 2 * inset, RING_SIZE};
    scene_outline(scene, ring, ink);

    /* The label goes to the right, above the diagonal, unless there is no room. */
    Box label = tag_box(0, y, buffer_str(text));
    double ring_end = ring.x + ring.width;
    bool goes_right = ring_end + CALLOUT_LEADER + label.width <= chart->area.x + chart->area.width;
    double leader_x = goes_right ? ring_end : ring.x - CALLOUT_LEADER;
    label.x = goes_right ? leader_x + CALLOUT_LEADER : leader_x - label.width;
    label.y = CLAMP(label.y, chart->area.y, chart->area.y + chart->area.height - TAG_HEIGHT);
    scene_rectangle(scene, (Box){leader_x, y - 0.5, CALLOUT_LEADER, 1}, ink);
    scene_tag(scene, label, buffer_str(text), ink);
}

static bool has_room(const Chart *chart, Box phase, const double *taken, size_t taken_count)
{
    Box area = chart->area;
    for (size_t i = 0; i < taken_count; i++) {
        if (fabs(taken[i] - phase.y) < CALLOUT_SPACING)
            return false;
    }
    return phase.y + phase.height > area.y && phase.y < area.y + area.height &&
           phase.x + phase.width >= area.x && phase.x <= area.x + area.width;
}

static Status draw_ranked(const Chart *chart, const Bins *bins, const RankedBin *ranked)
{
    uint64_t median = ranked[bins->count / 2].span;
    double threshold = MAX((double)median * callout_ratio, SHORTEST_CALLOUT);
    double taken[CALLOUT_LIMIT];
    size_t taken_count = 0;
    Buffer text = buffer_make(chart->pipeline->workspace.host);
    for (size_t i = 0; i < bins->count && taken_count < CALLOUT_LIMIT; i++) {
        if ((double)ranked[i].span < threshold)
            break;
        Envelope envelope = outline_shown(&bins->items[ranked[i].index], chart->look.hide_flushed);
        Box phase = longest_box(chart, bin_box(chart, bins, ranked[i].index), &envelope);
        if (!has_room(chart, phase, taken, taken_count))
            continue;
        draw_callout(chart, phase, &envelope, &text);
        taken[taken_count++] = phase.y;
        /* Beside one that towers, the lesser would only be noise. */
        threshold = MAX(threshold, (double)ranked[i].span / 2);
    }
    Status status = buffer_status(&text);
    buffer_free(&text);
    return status;
}

Status chart_draw_callouts(const Chart *chart, const Bins *bins)
{
    if (!bins->count)
        return STATUS_OK;
    Host *host = chart->pipeline->workspace.host;
    RankedBin *ranked = memory_allocate(host, bins->count, sizeof *ranked);
    if (!ranked)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < bins->count; i++)
        ranked[i] = (RankedBin){longest_span_of(chart, bins, i), i};
    qsort(ranked, bins->count, sizeof *ranked, compare_longest_first);
    Status status = draw_ranked(chart, bins, ranked);
    memory_free(host, ranked);
    return status;
}
