/* viewport.c: the viewport contract's answer: the lanes and statistics of a window.
 *
 * Two binary searches find what a lane has in the window, so the rest of the trace costs nothing.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "text/json_writer.h"
#include "timeline/contract/catalog.h"
#include "timeline/contract/selection.h"
#include "timeline/contract/window_statistics.h"
#include "timeline/kind_parts.h"
#include "timeline/lane_ids.h"

enum {
    ITEM_LIMIT = 1000000 /* a reply is built in memory, at about 400 bytes an item */
};

/* A lane that has something in the window. */
typedef struct Part {
    uint32_t lane;
    Stretch stretch;
    uint64_t count; /* of those that are selected */
} Part;

/* A slice as it is returned; with `count` above 1, the longest of some neighbours. */
typedef struct Item {
    const Slice *slice;
    Str message;
    Interval shown;
    uint64_t count;
    Interval covered;
} Item;

typedef struct Response {
    const Timeline *timeline;
    Selection selection;
    Buffer *out;
    Buffer text;
    ARRAY_OF(Part) parts;
    ARRAY_OF(Item) items; /* of the lane being written */
    WindowStatistics statistics;
    uint64_t total;
    uint64_t returned;
} Response;

static bool is_selected(const Response *response, const Slice *slice)
{
    return response->selection.categories[response->timeline->labels.items[slice->label].category];
}

static Status add_part(Response *response, const Track *track, uint32_t number)
{
    const Lane *lane = &response->timeline->lanes.items[number];
    Part part = {number, lane_stretch(lane, response->selection.window), 0};
    for (uint32_t i = part.stretch.first; i < part.stretch.end; i++) {
        if (!is_selected(response, &lane->slices.items[i]))
            continue;
        part.count++;
        if (track->kind != TRACK_MARKS)
            TRY(window_statistics_add(&response->statistics, &lane->slices.items[i]));
    }
    response->total += part.count;
    return part.count ? ARRAY_APPEND(response->text.host, &response->parts, part) : STATUS_OK;
}

static Status find_parts(Response *response, Arena *arena)
{
    const Timeline *timeline = response->timeline;
    Roster domains = catalog_domains(timeline, arena);
    for (size_t i = 0; i < domains.count; i++) {
        uint32_t domain = domains.items[i].index;
        if (!response->selection.domains[domain])
            continue;
        Roster tracks = catalog_tracks(timeline, &timeline->domains.items[domain], arena);
        for (size_t j = 0; j < tracks.count; j++) {
            const Track *track = &timeline->tracks.items[tracks.items[j].index];
            for (uint32_t depth = 0; depth < track->lane_count; depth++)
                TRY(add_part(response, track, track->first_lane + depth));
        }
    }
    return arena_status(arena);
}

/* The most items that each lane may have: at least one, and no more than lets them all fit. */
static uint64_t find_quota(const Response *response, uint64_t limit)
{
    uint64_t low = 1;
    for (uint64_t high = MAX(limit, 1); low < high;) {
        uint64_t middle = high - (high - low) / 2;
        uint64_t sum = 0;
        for (size_t i = 0; i < response->parts.count; i++)
            sum += MIN(response->parts.items[i].count, middle);
        if (sum <= limit)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

static Item item_of(const Response *response, const Slice *slice)
{
    Interval window = response->selection.window;
    Interval shown = {MAX(slice->start, window.low), MIN(slice->end, window.high)};
    return (Item){slice, label_name(response->timeline, slice->label), shown, 1, shown};
}

static void merge_item(Item *into, Item later)
{
    later.count += into->count;
    later.covered.low = into->covered.low;
    into->count = later.count;
    into->covered = later.covered;
    if (number_distance(later.shown.low, later.shown.high) >
        number_distance(into->shown.low, into->shown.high))
        *into = later;
}

static int compare_items(const void *left, const void *right)
{
    const Item *one = left;
    const Item *other = right;
    int order = ORDER(one->shown.low, other->shown.low);
    order = order ? order : ORDER(one->shown.high, other->shown.high);
    order = order ? order : str_compare(one->message, other->message);
    return order ? order : ORDER(one->slice, other->slice);
}

/* A lane over its quota is cut into that many equal times, and what starts in one is merged. */
static Status list_items(Response *response, const Part *part, uint64_t quota)
{
    const Slice *slices = response->timeline->lanes.items[part->lane].slices.items;
    int64_t first = item_of(response, &slices[part->stretch.first]).shown.low;
    int64_t last = item_of(response, &slices[part->stretch.end - 1]).shown.low;
    uint64_t width = number_sum_saturating(number_distance(first, last) / quota, 1);
    uint64_t cell = 0;
    response->items.count = 0;
    for (uint32_t i = part->stretch.first; i < part->stretch.end; i++) {
        if (!is_selected(response, &slices[i]))
            continue;
        Item item = item_of(response, &slices[i]);
        uint64_t own = MIN(number_distance(first, item.shown.low) / width, quota - 1);
        if (part->count > quota && response->items.count && own == cell)
            merge_item(&response->items.items[response->items.count - 1], item);
        else
            TRY(ARRAY_APPEND(response->text.host, &response->items, item));
        cell = own;
    }
    qsort(response->items.items, response->items.count, sizeof(Item), compare_items);
    response->returned += response->items.count;
    return STATUS_OK;
}

/* Writing */

static void write_range(const Response *response, const Track *track, const Item *item)
{
    Buffer *out = response->out;
    const Slice *slice = item->slice;
    int64_t origin = response->selection.origin;
    json_put_c(out, "kind", track->kind == TRACK_THREAD ? "push_pop" : "start_end");
    if (track->kind == TRACK_THREAD) {
        json_put_count(out, "thread_id", response->timeline->threads.items[track->thread].id);
        json_put_text(out, "thread_name", track_name(response->timeline, track));
    } else {
        json_put_null(out, "thread_id");
        json_put_null(out, "thread_name");
    }
    json_put_seconds(out, "observed_start", origin, slice->start);
    if (slice->is_incomplete) {
        json_put_null(out, "observed_end");
        json_put_null(out, "observed_duration");
    } else {
        json_put_seconds(out, "observed_end", origin, slice->end);
        json_put_length(out, "observed_duration", slice_length(slice));
    }
    json_put_seconds(out, "display_start", origin, item->shown.low);
    json_put_seconds(out, "display_end", origin, item->shown.high);
    json_put_bool(out, "incomplete", slice->is_incomplete);
}

static void write_item(const Response *response, const Track *track, const Item *item)
{
    Buffer *out = response->out;
    const Label *label = &response->timeline->labels.items[item->slice->label];
    const Domain *domain = track_domain(response->timeline, track);
    int64_t origin = response->selection.origin;
    char color[sizeof "#rrggbbaa"];
    if (label->has_color)
        snprintf(color, sizeof color, "#%08" PRIx32, label_rgba(label));
    json_begin_object(out, NULL);
    head_write_json(item->message, domain, label_category(response->timeline, item->slice->label),
                    out);
    json_put_c(out, "color", label->has_color ? color : domain_color(domain));
    if (track->kind == TRACK_MARKS)
        json_put_seconds(out, "timestamp", origin, item->slice->start);
    else
        write_range(response, track, item);
    if (item->count > 1) {
        json_begin_object(out, "merged");
        json_put_count(out, "count", item->count);
        json_put_seconds(out, "start", origin, item->covered.low);
        json_put_seconds(out, "end", origin, item->covered.high);
        json_end_object(out);
    }
    json_end_object(out);
}

static void write_lane_names(Response *response, const Track *track, Level level)
{
    static const char *const kinds[] = {"thread", "process", "marks"};
    Buffer *out = response->out;
    Buffer *text = &response->text;
    text->size = 0;
    append_level_id(text, response->timeline, level);
    json_put_text(out, "id", buffer_str(text));
    text->size = 0;
    buffer_append(text, track_name(response->timeline, track));
    if (level.depth)
        buffer_printf(text, " \xC2\xB7 depth %" PRIu32, level.depth);
    json_put_text(out, "label", buffer_str(text));
    json_begin_object(out, "identity");
    json_put_c(out, "kind", kinds[track->kind]);
    if (track->kind == TRACK_THREAD)
        json_put_count(out, "thread_id", response->timeline->threads.items[track->thread].id);
    if (track->kind != TRACK_MARKS)
        json_put_count(out, "depth", level.depth);
    json_end_object(out);
}

static Status write_lane(Response *response, const Part *part, uint64_t quota)
{
    Buffer *out = response->out;
    const Track *track = lane_track(response->timeline, part->lane);
    TRY(list_items(response, part, quota));
    json_begin_object(out, NULL);
    write_lane_names(response, track, level_of_lane(response->timeline, part->lane));
    json_put_raw(out, track->kind == TRACK_MARKS ? "ranges" : "marks", STR("[]"));
    json_begin_array(out, track->kind == TRACK_MARKS ? "marks" : "ranges");
    for (size_t i = 0; i < response->items.count; i++)
        write_item(response, track, &response->items.items[i]);
    json_end_array(out);
    json_end_object(out);
    return buffer_status(&response->text);
}

static Status write_domains(Response *response, size_t part_count, uint64_t quota)
{
    const Timeline *timeline = response->timeline;
    const Part *parts = response->parts.items;
    Buffer *out = response->out;
    json_begin_array(out, "domains");
    for (size_t i = 0; i < part_count;) {
        uint32_t domain = lane_track(timeline, parts[i].lane)->domain;
        json_begin_object(out, NULL);
        domain_write_json(&timeline->domains.items[domain], out);
        json_begin_array(out, "lanes");
        for (; i < part_count && lane_track(timeline, parts[i].lane)->domain == domain; i++)
            TRY(write_lane(response, &parts[i], quota));
        json_end_array(out);
        json_end_object(out);
    }
    json_end_array(out);
    return STATUS_OK;
}

static Status respond(Response *response, Params *params, Arena *arena)
{
    Buffer *out = response->out;
    bool is_bounded = params_has(params, "max_items");
    uint64_t limit = MIN(params_u64(params, "max_items", ITEM_LIMIT), ITEM_LIMIT);
    TRY(params_status(params));
    TRY(find_parts(response, arena));
    if (!is_bounded && response->total > limit)
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "the window holds %" PRIu64 " items, and a response at most %d; give max_items",
                    response->total, ITEM_LIMIT);
    size_t part_count = (size_t)MIN(response->parts.count, limit);
    json_begin_object(out, "viewport");
    json_put_tree(out, "start", json_member(response->selection.viewport, "start"));
    json_put_tree(out, "end", json_member(response->selection.viewport, "end"));
    json_end_object(out);
    TRY(write_domains(response, part_count, find_quota(response, limit)));
    window_statistics_write_json(&response->statistics, out);
    if (is_bounded) {
        json_begin_object(out, "merged");
        json_put_count(out, "total_items", response->total);
        json_put_count(out, "returned_items", response->returned);
        json_put_count(out, "omitted_lanes", response->parts.count - part_count);
        json_end_object(out);
    }
    return STATUS_OK;
}

Status timeline_answer_viewport(void *model, Params *params, Answer *answer)
{
    const Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Response response = {.timeline = timeline, .out = answer->out, .text = buffer_make(host)};
    TRY(selection_from_params(&response.selection, timeline, params, answer));
    response.statistics = window_statistics_make(timeline, response.selection.window);
    Status status = respond(&response, params, answer->arena);
    window_statistics_free(&response.statistics);
    memory_free(host, response.parts.items);
    memory_free(host, response.items.items);
    buffer_free(&response.text);
    return status;
}
