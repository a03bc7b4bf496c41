/* matches.c: a search's hits and a query's results, over the chart or the overview.
 *
 * Those large enough to tell apart are framed one by one. The rest merge with their neighbours and
 * never vanish. A block of matches that is only a few pixels high is not even read. */
#include "pipeline/search/matches.h"
#include "base/number_text.h"
#include "pipeline/draw/chart.h"
#include "pipeline/rows.h"
#include "scene/tags.h"

#include <inttypes.h>
#include <math.h>

enum {
    FRAMED_ROW_HEIGHT = 3,
    READ_LIMIT = 128 << 10, /* matches a frame; further blocks are drawn whole */
    MERGED_LIMIT = 4096,    /* beyond so many patches, all in a band merge, however far apart */
    MERGING_DISTANCE = 3,
    SMALLEST_PATCH = 5,
    TICK_WIDTH = 6,
};

typedef struct MatchPainter {
    const Chart *chart;
    const Matches *matches;
    Slot color;
    bool has_tags;
    bool draws_ticks; /* along the left edge, and nothing else */
    size_t frame_count;
    size_t read_count;
    size_t patch_count;
    Box patch;            /* being merged into, when its height is not 0 */
    uint64_t lone_number; /* of the patch's only match, or 0 */
    int64_t lone_elapsed;
    uint64_t chosen; /* the number of the match that stands out, or 0 */
    Tags tags;
    Buffer text;
} MatchPainter;

static Box reach_box(const MatchPainter *painter, const Reach *reach)
{
    const Chart *chart = painter->chart;
    Range rows = matches_drawn_rows(painter->matches, reach, chart->look.hide_flushed);
    Box box = chart_row_box(chart, (uint64_t)rows.first, (uint64_t)(rows.end - rows.first));
    if (painter->draws_ticks)
        return box_across(box, 0, TICK_WIDTH);
    return box_across(box, viewport_x(&chart->viewport, reach->cycles.low),
                      viewport_x(&chart->viewport, reach->cycles.high));
}

static void add_tag(MatchPainter *painter, Box box, uint64_t number, int64_t elapsed)
{
    if (!painter->has_tags || painter->tags.count == TAG_LIMIT)
        return;
    Buffer *text = &painter->text;
    text->size = 0;
    buffer_append(text, painter->matches->drawing.label);
    buffer_printf(text, "%s#%" PRIu64 ": %s", text->size ? " " : "", number,
                  elapsed < 0 ? "overlap " : "");
    append_counted(text, number_distance(MIN(elapsed, 0), MAX(elapsed, 0)), "cycle");
    tags_add(&painter->tags, box, buffer_str(text));
}

static void flush_patch(MatchPainter *painter)
{
    if (painter->patch.height == 0)
        return;
    Box box = box_at_least(painter->patch, painter->draws_ticks ? 2 : SMALLEST_PATCH);
    bool is_small = box.width <= SMALLEST_PATCH || box.height <= SMALLEST_PATCH;
    scene_rectangle(
        painter->chart->scene, box,
        (Ink){.slot = painter->color, .opacity = is_small || painter->draws_ticks ? 0.9 : 0.45});
    if (painter->lone_number && painter->lone_number != painter->chosen)
        add_tag(painter, box, painter->lone_number, painter->lone_elapsed);
    painter->patch_count++;
    painter->patch.height = 0;
}

/* `number` is 0 for a whole block. */
static void merge(MatchPainter *painter, Box box, uint64_t number, int64_t elapsed)
{
    Box *patch = &painter->patch;
    Box near = box_grown(*patch, 2 * MERGING_DISTANCE, 2 * MERGING_DISTANCE);
    bool is_in_band = patch->height > 0 && fabs(box.y - patch->y) <= MERGING_DISTANCE;
    if (is_in_band && (boxes_meet(near, box) || painter->patch_count > MERGED_LIMIT)) {
        double bottom = MAX(patch->y + patch->height, box.y + box.height);
        *patch = box_across(*patch, MIN(patch->x, box.x),
                            MAX(patch->x + patch->width, box.x + box.width));
        patch->y = MIN(patch->y, box.y);
        patch->height = bottom - patch->y;
        painter->lone_number = 0;
        return;
    }
    flush_patch(painter);
    *patch = box;
    painter->lone_number = number;
    painter->lone_elapsed = elapsed;
}

static Status draw_framed(MatchPainter *painter, const Match *match, Box box, uint64_t number,
                          bool is_chosen)
{
    const Chart *chart = painter->chart;
    if (painter->matches->drawing.is_of_phases) {
        Row row;
        TRY(row_at_spot(&chart->pipeline->pages, match->source.spot, &row));
        box = chart_slab(chart, &row, &row.op->phases[match->source.phase], box);
        row_release(&chart->pipeline->pages, &row);
    }
    /* Intervals pile up, so their wash is faint. */
    box = box_at_least(box_grown(box, -2, -2), 3);
    scene_rectangle(chart->scene, box,
                    (Ink){.slot = painter->color, .opacity = is_chosen ? 0.16 : 0.02});
    int thickness = chart->viewport.y_scale >= CELL_HEIGHT ? 2 : 1;
    scene_frame(chart->scene, box, thickness + is_chosen,
                ink_solid(is_chosen ? SLOT_TEXT : painter->color));
    if (number != painter->chosen)
        add_tag(painter, box, number, match->elapsed);
    return STATUS_OK;
}

static Status draw_match(void *context, const Value *row)
{
    MatchPainter *painter = context;
    const Chart *chart = painter->chart;
    uint64_t number;
    Match match = match_from_row(row, &number);
    Reach reach = match_reach(&match);
    Box box = reach_box(painter, &reach);
    if (!boxes_meet(box, chart->scene->clip))
        return STATUS_OK;
    /* What lies only in the margin must not use up the frames. */
    bool is_seen = boxes_meet(box, chart->area);
    bool is_large = chart->viewport.y_scale >= FRAMED_ROW_HEIGHT && !painter->draws_ticks;
    if (is_large && painter->frame_count < DRAWN_LIMIT &&
        (is_seen || painter->read_count < DRAWN_LIMIT)) {
        painter->frame_count += is_seen;
        return draw_framed(painter, &match, box, number, false);
    }
    merge(painter, box, number, match.elapsed);
    return STATUS_OK;
}

static Status tag_chosen(void *context, const Value *row)
{
    uint64_t number;
    Match match = match_from_row(row, &number);
    Reach reach = match_reach(&match);
    add_tag(context, reach_box(context, &reach), number, match.elapsed);
    return STATUS_OK;
}

static Status frame_chosen(void *context, const Value *row)
{
    uint64_t number;
    Match match = match_from_row(row, &number);
    Reach reach = match_reach(&match);
    return draw_framed(context, &match, reach_box(context, &reach), number, true);
}

static Status draw_blocks(MatchPainter *painter)
{
    const Matches *matches = painter->matches;
    for (size_t i = 0; i < matches->blocks.count; i++) {
        const FiledBlock *filed = &matches->blocks.items[i];
        Box box = reach_box(painter, &filed->reach);
        if (!boxes_meet(box, painter->chart->scene->clip))
            continue;
        bool is_tiny = box.height <= 2 * MERGING_DISTANCE && filed->count > 1;
        if (is_tiny || painter->read_count >= READ_LIMIT) {
            merge(painter, box, 0, 0);
            continue;
        }
        painter->read_count += filed->count;
        TableSlice block = table_slice(matches->search.found, filed->first, filed->count);
        TRY(table_slice_visit(block, draw_match, painter));
    }
    flush_patch(painter);
    return STATUS_OK;
}

/* The chosen one gets the first place for its tag, and the last word with its frame. */
static Status draw_all(MatchPainter *painter)
{
    TableSlice chosen = table_slice(painter->matches->search.found, painter->chosen - 1, 1);
    TRY(table_slice_visit(chosen, tag_chosen, painter));
    TRY(draw_blocks(painter));
    TRY(table_slice_visit(chosen, frame_chosen, painter));
    return buffer_status(&painter->text);
}

static Status draw_search(MatchPainter *painter, const Search *search)
{
    if (!search)
        return STATUS_OK;
    const Chart *chart = painter->chart;
    painter->matches = (const Matches *)search;
    painter->text = painter->tags.text = buffer_make(chart->pipeline->workspace.host);
    painter->tags.area = chart->area;
    Status status = draw_all(painter);
    Status tagging = tags_finish(&painter->tags, chart->scene, ink_solid(painter->color));
    buffer_free(&painter->text);
    return status != STATUS_OK ? status : tagging;
}

Status chart_draw_matches(const Chart *chart)
{
    MatchPainter painter = {chart, .color = SLOT_ALERT};
    TRY(draw_search(&painter, chart->overlays->marked));
    painter = (MatchPainter){chart, .color = SLOT_ACCENT, .has_tags = true,
                             .chosen = chart->chosen_result};
    return draw_search(&painter, chart->overlays->drawn);
}

Status chart_draw_match_ticks(const Chart *chart)
{
    MatchPainter painter = {chart, .color = SLOT_ACCENT, .draws_ticks = true};
    TRY(draw_search(&painter, chart->overlays->drawn));
    painter = (MatchPainter){chart, .color = SLOT_ALERT, .draws_ticks = true};
    return draw_search(&painter, chart->overlays->marked);
}
