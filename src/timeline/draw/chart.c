#include "timeline/draw/chart.h"

#include "scene/axis.h"
#include "timeline/analyses.h"
#include "timeline/places.h"
#include "timeline/ranks/focus.h"
#include "timeline/ranks/rank_rows.h"
#include "timeline/search.h"
#include "timeline/stems.h"

enum {
    SMALLEST_SPACED_ROW = 5
};

static Status choose_categories(LaneChart *chart)
{
    const Scope *scope = &chart->outline.scope;
    const Timeline *timeline = scope->timeline;
    KeptSieve *kept = &timeline->analyses->chosen;
    if (!scope->is_narrowed)
        return STATUS_OK;
    bool is_new;
    TRY(kept_sieve_get(kept, timeline, scope_choice(scope), &is_new));
    for (uint32_t label = 0; is_new && label < timeline->labels.count; label++)
        kept->sieve.filter.labels[label] = scope_has_label(scope, label);
    chart->painter.chosen = &kept->sieve;
    return STATUS_OK;
}

/* All that make a label's namesakes; `category` is NONE for any. */
typedef struct Namesakes {
    uint32_t name;
    uint32_t category;
    uint32_t are_folded;
} Namesakes;

static Status sieve_namesakes(LaneChart *chart, Namesakes wanted)
{
    const Timeline *timeline = chart->outline.timeline;
    Analyses *analyses = timeline->analyses;
    Buffer *key = &chart->painter.text;
    buffer_append_bytes(key, &wanted, sizeof wanted);
    buffer_append(key, scope_choice(&chart->outline.scope));
    TRY(buffer_status(key));
    bool is_new;
    TRY(kept_sieve_get(&analyses->highlighted, timeline, buffer_str(key), &is_new));
    for (uint32_t i = 0; is_new && i < timeline->labels.count; i++) {
        const Label *label = &timeline->labels.items[i];
        analyses->highlighted.sieve.filter.labels[i] =
            scope_has_label(&chart->outline.scope, i) &&
            (wanted.category == NONE || label->category == wanted.category) &&
            (wanted.are_folded ? analyses->stems[label->name] == analyses->stems[wanted.name]
                               : label->name == wanted.name);
    }
    chart->painter.marked = &analyses->highlighted.sieve;
    return STATUS_OK;
}

static Status sieve_focus(LaneChart *chart, const Focus *focus)
{
    const Timeline *timeline = chart->outline.timeline;
    KeptSieve *kept = &timeline->analyses->highlighted;
    Buffer *key = &chart->painter.text;
    buffer_append_bytes(key, &focus->key, sizeof focus->key);
    buffer_append(key, scope_choice(&chart->outline.scope));
    TRY(buffer_status(key));
    bool is_new;
    TRY(kept_sieve_get(kept, timeline, buffer_str(key), &is_new));
    for (uint32_t i = 0; is_new && i < timeline->labels.count; i++)
        kept->sieve.filter.labels[i] =
            scope_has_label(&chart->outline.scope, i) && focus_has(focus, i);
    chart->painter.marked = &kept->sieve;
    return STATUS_OK;
}

static Status mark_functions(LaneChart *chart)
{
    const Timeline *timeline = chart->outline.timeline;
    Focus focus;
    Status status = focus_from_params(&focus, timeline, chart->params, false);
    if (status == STATUS_OK && focus.labels)
        status = sieve_focus(chart, &focus);
    focus_free(&focus, timeline->workspace.host);
    return status;
}

static Status choose_marked(LaneChart *chart)
{
    Timeline *timeline = chart->outline.timeline;
    Params *params = chart->params;
    chart->painter.marked = search_matches(chart->overlays->marked);
    if (params_has(params, "function"))
        return mark_functions(chart);
    Place place;
    if (!place_from_hit(timeline, params_u64(params, "highlight", 0), &place))
        return params_status(params);
    const Label *label = &timeline->labels.items[timeline_slice(timeline, place)->label];
    Namesakes wanted = {label->name,
                        params_bool(params, "any_category", false) ? NONE : label->category,
                        params_bool(params, "fold_names", false)};
    if (wanted.are_folded)
        TRY(analyses_find_stems(timeline));
    return sieve_namesakes(chart, wanted);
}

Status lane_chart_begin(LaneChart *chart, Timeline *timeline, Params *params,
                        const Overlays *overlays, Scene *scene)
{
    *chart = (LaneChart){.params = params, .overlays = overlays};
    Status status = painter_init(&chart->painter, timeline, scene);
    TRY(outline_from_params(&chart->outline, timeline, params, false));
    TRY(status);
    TRY(choose_categories(chart));
    return choose_marked(chart);
}

void lane_chart_end(LaneChart *chart)
{
    outline_free(&chart->outline);
    painter_free(&chart->painter);
}

Box lane_chart_row(const LaneChart *chart, uint64_t row, uint32_t row_count)
{
    const Painter *painter = &chart->painter;
    return (Box){painter->scene->clip.x, viewport_y(&painter->viewport, row),
                 painter->scene->clip.width, painter->viewport.y_scale * row_count};
}

Box lane_chart_pinned_row(const LaneChart *chart, size_t nth)
{
    Box row = lane_chart_row(chart, 0, 1);
    row.y = chart->area.y - (double)(chart->outline.pinned_count - nth) * row.height;
    return row;
}

static Status draw_level(LaneChart *chart, Level level, Box row)
{
    Painter *painter = &chart->painter;
    uint32_t lane = level_lane(painter->timeline, level);
    double gap = row.height >= SMALLEST_SPACED_ROW;
    Box strip = {row.x, row.y + gap, row.width, row.height - gap};
    if (lane == NONE) {
        paint_counter(painter, level.track,
                      (Box){row.x, strip.y + gap, row.width, strip.height - gap});
        return STATUS_OK;
    }
    TRY(paint_lane(painter, lane, strip, true));
    lane_chart_frame_selection(chart, lane, strip);
    return STATUS_OK;
}

static Status draw_folded_rank(LaneChart *chart, uint32_t number, Box row)
{
    const Timeline *timeline = chart->outline.timeline;
    const Domain *domain = &timeline->domains.items[number];
    double gap = row.height >= SMALLEST_SPACED_ROW;
    Box strip = {row.x, row.y + gap, row.width, row.height - gap};
    TRY(paint_folded_rank(&chart->painter, number, strip));
    for (size_t i = domain->first_track; i < domain->end_track; i++) {
        const Track *track = timeline_ordered_track(timeline, i);
        for (uint32_t depth = 0; depth < track->lane_count; depth++)
            lane_chart_frame_selection(chart, track->first_lane + depth, strip);
    }
    return STATUS_OK;
}

/* Folded, it shows the top lane of each of its tracks, as many as get a line of pixels. */
static Status draw_heading(LaneChart *chart, const Band *band)
{
    Painter *painter = &chart->painter;
    const Timeline *timeline = painter->timeline;
    const Domain *domain = &timeline->domains.items[band->level.domain];
    Box row = lane_chart_row(chart, band->first_row, 1);
    scene_rectangle(painter->scene, row, (Ink){SLOT_RAISED, 0.6, STYLE_PIN_X, 0});
    if (band->is_folded && timeline->job)
        return draw_folded_rank(chart, band->level.domain, row);
    size_t count = band->is_folded ? domain->end_track - domain->first_track : 0;
    count = MIN(count, (size_t)row.height);
    for (size_t i = 0; i < count; i++) {
        const Track *track = timeline_ordered_track(timeline, domain->first_track + i);
        double height = MAX(row.height - 4, 1) / (double)count;
        Box strip = {row.x, row.y + 2 + (double)i * height, row.width, height};
        if (track->lane_count)
            TRY(paint_lane(painter, track->first_lane, strip, count == 1));
    }
    return STATUS_OK;
}

static Status draw_band(LaneChart *chart, const Band *band, Range rows)
{
    const Timeline *timeline = chart->outline.timeline;
    Box whole = lane_chart_row(chart, band->first_row, band->row_count);
    if (band->level.track == NONE)
        return draw_heading(chart, band);
    scene_rectangle(chart->painter.scene, (Box){whole.x, whole.y + whole.height, whole.width, 1},
                    ink_styled(SLOT_GRID, STYLE_PIN_X));
    if (level_lane(timeline, band->level) == NONE)
        return draw_level(chart, band->level, whole);
    uint64_t end = MIN(band->first_row + band->row_count, (uint64_t)rows.end);
    for (uint64_t row = MAX(band->first_row, (uint64_t)rows.first); row < end; row++)
        TRY(draw_level(chart, outline_level_at(&chart->outline, row),
                       lane_chart_row(chart, row, 1)));
    return STATUS_OK;
}

static Status draw_rows(LaneChart *chart)
{
    const Outline *outline = &chart->outline;
    Range rows =
        viewport_rows(&chart->painter.viewport, chart->painter.scene->clip, outline->row_count);
    if (rows.first >= rows.end)
        return STATUS_OK;
    const Band *last = outline_band_at(outline, (uint64_t)rows.end - 1);
    for (const Band *band = outline_band_at(outline, (uint64_t)rows.first); band <= last; band++)
        TRY(draw_band(chart, band, rows));
    return STATUS_OK;
}

static Status draw_pinned(LaneChart *chart)
{
    const unsigned fixed = STYLE_PIN_X | STYLE_PIN_Y;
    Scene *scene = chart->painter.scene;
    chart->painter.style = STYLE_PIN_Y;
    for (size_t i = 0; i < chart->outline.pinned_count; i++) {
        Box row = lane_chart_pinned_row(chart, i);
        scene_rectangle(scene, row, (Ink){SLOT_PANEL, 1, fixed, COVER_HIT});
        TRY(draw_level(chart, chart->outline.pinned[i], row));
    }
    if (chart->outline.pinned_count)
        scene_rectangle(scene, (Box){scene->clip.x, chart->area.y, scene->clip.width, 1},
                        ink_styled(SLOT_ACCENT, fixed));
    return STATUS_OK;
}

Status lane_chart_draw(LaneChart *chart)
{
    Painter *painter = &chart->painter;
    painter->left = chart->area.x;
    Viewport from_start = painter->viewport;
    from_start.time = number_subtract_saturating(from_start.time, painter->timeline->start);
    from_start.counts_nanoseconds = true;
    axis_draw_grid(painter->scene, &from_start);
    TRY(draw_rows(chart));
    TRY(lane_chart_draw_overlays(chart));
    TRY(draw_pinned(chart));
    axis_draw_ruler(painter->scene, &from_start, 0);
    return params_status(chart->params);
}
