/* overlays.c: what lies over a timeline's rows: arrows, the selection, notes and the span. */
#include "scene/marks.h"
#include "timeline/draw/chart.h"
#include "timeline/links.h"
#include "timeline/places.h"
#include "timeline/ranks/rank_rows.h"

enum {
    ARROW_LIMIT = 160, /* with more in sight, only the selection's are drawn */
    SMALLEST_FRAME = 4,
};

static bool find_selected(const LaneChart *chart, Place *place)
{
    return place_from_hit(chart->outline.timeline, params_u64(chart->params, "selected", 0), place);
}

void lane_chart_frame_selection(const LaneChart *chart, uint32_t lane, Box strip)
{
    const Painter *painter = &chart->painter;
    Place place;
    if (!find_selected(chart, &place) || place.lane != lane)
        return;
    const Slice *slice = timeline_slice(painter->timeline, place);
    Box box = box_across(strip, viewport_x(&painter->viewport, slice->start),
                         viewport_x(&painter->viewport, slice->end));
    box = box_at_least(box, SMALLEST_FRAME);
    scene_outline(painter->scene, box_grown(box, 2, 2), ink_styled(SLOT_TEXT, painter->style));
    scene_outline(painter->scene, box, ink_styled(SLOT_TEXT, painter->style));
    scene_outline(painter->scene, box_grown(box, -2, -2),
                  ink_styled(SLOT_BACKGROUND, painter->style));
}

/* Arrows */

static bool find_point(const LaneChart *chart, Place place, Box *point)
{
    const Timeline *timeline = chart->outline.timeline;
    const Slice *slice = timeline_slice(timeline, place);
    uint64_t row;
    if (!scope_has_label(&chart->outline.scope, slice->label) ||
        !outline_row_of(&chart->outline, level_of_lane(timeline, place.lane), &row))
        return false;
    Box strip = lane_chart_row(chart, row, 1);
    double x = viewport_x(&chart->painter.viewport, slice->start);
    *point = box_across((Box){.y = strip.y + strip.height / 2}, x, x);
    return true;
}

static void draw_links(const LaneChart *chart, LinkList links, Ink ink)
{
    for (size_t i = 0; i < MIN(links.count, ARROW_LIMIT); i++) {
        Box from;
        Box to;
        if (!find_point(chart, links.items[i].from, &from) ||
            !find_point(chart, links.items[i].to, &to))
            continue;
        /* From edge to edge, so that it crosses neither's name. */
        double inset = ORDER(to.y, from.y) * chart->painter.viewport.y_scale / 2;
        Box path = {from.x, from.y + inset, to.x - from.x, to.y - from.y - 2 * inset};
        scene_arrow(chart->painter.scene, path, ink);
    }
}

/* Those that reach a slice in sight. With no ink it only counts them. */
static size_t draw_links_in_sight(const LaneChart *chart, const Ink *ink)
{
    const Timeline *timeline = chart->outline.timeline;
    Range rows = viewport_rows(&chart->painter.viewport, chart->area, chart->outline.row_count);
    Range times = viewport_times(&chart->painter.viewport, chart->area);
    size_t count = 0;
    for (int64_t row = rows.first; row < rows.end; row++) {
        uint32_t lane = level_lane(timeline, outline_level_at(&chart->outline, (uint64_t)row));
        if (lane == NONE)
            continue;
        LinkList links = links_to(timeline, lane, lane_within(&timeline->lanes.items[lane], times));
        count += links.count;
        if (ink)
            draw_links(chart, links, *ink);
    }
    return count;
}

/* The selection has the arrows that reach it, and those that leave it or anything within it. */
static void draw_arrows(const LaneChart *chart)
{
    const Timeline *timeline = chart->outline.timeline;
    if (params_bool(chart->params, "arrows", true) &&
        draw_links_in_sight(chart, NULL) <= ARROW_LIMIT)
        draw_links_in_sight(chart, &(Ink){SLOT_MUTED, 0.55, 0, 0});
    Place place;
    if (!find_selected(chart, &place))
        return;
    const Slice *slice = timeline_slice(timeline, place);
    const Track *track = lane_track(timeline, place.lane);
    Stretch own = {place.slice, place.slice + 1};
    draw_links(chart, links_to(timeline, place.lane, own), ink_solid(SLOT_TEXT));
    draw_links(chart, links_from(timeline, place.lane, own), ink_solid(SLOT_TEXT));
    LinkList launched = launches_within(timeline, track, (Interval){slice->start, slice->end});
    if (launched.count <= ARROW_LIMIT)
        draw_links(chart, launched, ink_solid(SLOT_TEXT));
}

/* Notes */

/* Their rows are those of the whole outline. One in a hidden domain is left out. */
static Status draw_pins(const LaneChart *chart, const PinBoard *board, const Outline *whole,
                        Pin *shown)
{
    size_t count = 0;
    for (size_t i = 0; i < chart->overlays->pin_count; i++) {
        shown[count] = chart->overlays->pins[i];
        Spot *spot = &shown[count].spot;
        count += spot->row < whole->row_count &&
                 outline_row_of(&chart->outline, outline_level_at(whole, spot->row),
                                &spot->condensed_row);
    }
    return pins_draw(board, shown, count);
}

static Status draw_notes(const LaneChart *chart, const PinBoard *board)
{
    Timeline *timeline = chart->outline.timeline;
    Host *host = timeline->workspace.host;
    if (!chart->overlays->pin_count)
        return STATUS_OK;
    Outline whole;
    Status status =
        outline_from_params(&whole, timeline, &(Params){.error = chart->params->error}, false);
    Pin *shown = memory_allocate(host, chart->overlays->pin_count, sizeof *shown);
    if (status == STATUS_OK)
        status = shown ? draw_pins(chart, board, &whole, shown) : STATUS_NO_MEMORY;
    memory_free(host, shown);
    outline_free(&whole);
    return status;
}

Status lane_chart_draw_overlays(LaneChart *chart)
{
    PinBoard board = {chart->painter.scene, &chart->painter.viewport, chart->area,
                      .is_condensed = true};
    Place selected;
    if (chart->outline.timeline->job)
        TRY(draw_message_arrows(chart, find_selected(chart, &selected) ? &selected : NULL));
    else if (timeline_is_settled(chart->outline.timeline))
        draw_arrows(chart);
    if (params_has(chart->params, "selected_span"))
        TRY(pins_draw_span(&board, params_range(chart->params, "selected_span", (Range){0, 1})));
    return draw_notes(chart, &board);
}
