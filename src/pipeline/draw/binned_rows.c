/* binned_rows.c: rows that share a line of pixels, as their envelope and their longest phase. */

#include "pipeline/draw/chart.h"

enum {
    THINNEST_ENVELOPE = 2
};

Status chart_fill_bins(const Chart *chart, Bins *bins)
{
    return bins_fill(bins, &chart->pipeline->pages, chart_rows(chart),
                     MAX(1 / chart->viewport.y_scale, 1), chart->look.hide_flushed);
}

Box chart_bin_box(const Chart *chart, const Bins *bins, size_t index)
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

Box chart_stay_box(const Chart *chart, Box line, const Stay *stay)
{
    return span_box(chart, line, stay->start, (int64_t)((uint64_t)stay->start + stay->span), 1);
}

Stay chart_open_stay(const Chart *chart, const Envelope *envelope)
{
    Stay stay = envelope->has_open ? envelope->open : (Stay){0};
    stay.span = envelope->has_open ? number_distance(stay.start, chart->horizon) : 0;
    return stay;
}

static void draw_envelope(const Chart *chart, Box line, const Envelope *envelope, double opacity)
{
    if (!envelope->row_count)
        return;
    scene_rectangle(chart->scene,
                    span_box(chart, line, envelope->first, envelope->last, THINNEST_ENVELOPE),
                    (Ink){SLOT_ENVELOPE, opacity, 0, stay_hit(&envelope->longest)});
    if (!envelope->has_open)
        return;
    Stay open = chart_open_stay(chart, envelope);
    Slot color = open.phase ? chart_color(chart, open.stage, open.thread) : SLOT_ENVELOPE;
    scene_rectangle(chart->scene, chart_stay_box(chart, line, &open),
                    (Ink){color, opacity * 0.6, 0, stay_hit(&open)});
}

static void draw_bin(const Chart *chart, Box line, const Outline *outline)
{
    Envelope shown = outline_shown(outline, chart->look.hide_flushed);
    const Stay *longest = &shown.longest;
    if (!shown.row_count)
        return;
    scene_guide(chart->scene, span_box(chart, line, shown.first, shown.last, 0), stay_hit(longest));
    if (!chart->look.hide_flushed)
        draw_envelope(chart, line, &outline->flushed, 0.35);
    draw_envelope(chart, line, &outline->kept, 1);
    if (!longest->phase)
        return;
    bool is_flushed = !outline->kept.row_count || outline->kept.longest.row != longest->row;
    Slot color = chart_color(chart, longest->stage, longest->thread);
    scene_rectangle(chart->scene, chart_stay_box(chart, line, longest),
                    (Ink){color, is_flushed ? 0.5 : 1, 0, stay_hit(longest)});
}

void chart_draw_bins(const Chart *chart, const Bins *bins)
{
    for (size_t i = 0; i < bins->count; i++)
        draw_bin(chart, chart_bin_box(chart, bins, i), &bins->items[i]);
}

/* What never ends is hottest, but must not make all else look cold. */
static double hottest_span(const Chart *chart, const Bins *bins)
{
    const double open_reach = 2;
    double ended = 1;
    double open = 0;
    for (size_t i = 0; i < bins->count; i++) {
        Envelope shown = outline_shown(&bins->items[i], chart->look.hide_flushed);
        ended = MAX(ended, (double)shown.longest.span);
        open = MAX(open, (double)chart_open_stay(chart, &shown).span);
    }
    return CLAMP(open, ended, open_reach * ended);
}

void chart_draw_heat(const Chart *chart, const Bins *bins, double x, double width)
{
    double hottest = hottest_span(chart, bins);
    /* The coolest go first, and the hotter are taller, so that one hot line among many is seen. */
    for (Slot slot = SLOT_HEAT; slot < SLOT_HEAT + HEAT_STEP_COUNT; slot++) {
        for (size_t i = 0; i < bins->count; i++) {
            Envelope shown = outline_shown(&bins->items[i], chart->look.hide_flushed);
            double span = (double)MAX(shown.longest.span, chart_open_stay(chart, &shown).span);
            double heat = MIN(span / hottest, 1);
            if (palette_heat(heat) != slot)
                continue;
            Box line = box_across(chart_bin_box(chart, bins, i), x, x + width);
            double growth = MAX(3 * heat - line.height, 0);
            line.y -= growth / 2;
            line.height += growth;
            scene_rectangle(chart->scene, line, ink_solid(slot));
        }
    }
}
