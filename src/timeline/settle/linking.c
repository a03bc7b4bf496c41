/* linking.c: joins calls to their work, and flows to their ranges, and indexes the links. */
#include <stdlib.h>

#include "timeline/links.h"
#include "timeline/settle/builder.h"
#include "timeline/settle/building.h"

enum {
    PROBES_PER_EVENT_LIMIT = 500,
    PROBE_ALLOWANCE = 1 << 25,
};

/* Each end of a link is sought in every lane of its track, and a track can have as many lanes as
 * it has ranges. */
static bool can_afford_link(const Timeline *timeline)
{
    uint64_t limit = PROBE_ALLOWANCE + (uint64_t)timeline->last_serial * PROBES_PER_EVENT_LIMIT;
    if (timeline->building->probe_count <= limit)
        return true;
    warnings_add(timeline->workspace.warnings, "too-many-lanes",
                 "an arrow was left out: thousands of ranges overlap where arrows start and end");
    return false;
}

static Stretch probe_lane(const Timeline *timeline, uint32_t lane, int64_t time)
{
    Stretch around = lane_stretch(&timeline->lanes.items[lane], (Interval){time, time});
    timeline->building->probe_count += 1 + (around.end - around.first);
    return around;
}

static Status add_link(Timeline *timeline, Place from, Place to, LinkKind kind)
{
    if (from.lane == NONE || to.lane == NONE || place_key(from) == place_key(to))
        return STATUS_OK;
    Link link = {from, to, kind};
    return ARRAY_APPEND(timeline->workspace.host, &timeline->links, link);
}

/* Launches */

static Place find_correlated(const Timeline *timeline, const Entry *entry)
{
    const Track *track = &timeline->tracks.items[entry->subject];
    int64_t start = (int64_t)entry->value;
    for (uint32_t lane = track->first_lane; lane < track->first_lane + track->lane_count; lane++) {
        Stretch around = probe_lane(timeline, lane, start);
        for (Place place = {lane, around.first}; place.slice < around.end; place.slice++) {
            if (timeline_slice(timeline, place)->serial == entry->serial)
                return place;
        }
    }
    return (Place){NONE, 0};
}

/* Calls come first, and each side by time. */
static int compare_correlated(const void *left, const void *right)
{
    const Entry *one = left;
    const Entry *other = right;
    int order = ORDER(one->flags, other->flags);
    order = order ? order : ORDER((int64_t)one->value, (int64_t)other->value);
    return order ? order : ORDER(one->serial, other->serial);
}

/* Where several calls have one key, as in merged traces, work goes to the last before it. */
static Status join_correlated(Timeline *timeline)
{
    Building *building = timeline->building;
    Entry *entries = building->correlated.items;
    size_t count = building->correlated.count;
    building->correlated.count = 0;
    if (count < 2)
        return STATUS_OK;
    qsort(entries, count, sizeof *entries, compare_correlated);
    const Entry *call = entries;
    for (const Entry *work = entries; !call->flags && work < entries + count; work++) {
        if (!work->flags || !can_afford_link(timeline))
            continue;
        while (!call[1].flags && (int64_t)call[1].value <= (int64_t)work->value)
            call++;
        TRY(add_link(timeline, find_correlated(timeline, call), find_correlated(timeline, work),
                     LINK_LAUNCH));
    }
    return STATUS_OK;
}

Status settle_correlations(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    Building *building = timeline->building;
    TRY(building_begin(building, &building->correlations));
    for (Entry entry; building_next(building, &building->correlations, &entry, is_done);) {
        if (building->correlated.count && building->correlated.items[0].time != entry.time)
            TRY(join_correlated(timeline));
        TRY(ARRAY_APPEND(timeline->workspace.host, &building->correlated, entry));
    }
    if (*is_done)
        TRY(join_correlated(timeline));
    building->correlated_link_count = timeline->links.count;
    return STATUS_OK;
}

/* Flows */

/* The deepest; but one that starts at that very time before one that has merely not ended. */
static Place range_around(const Timeline *timeline, const Track *track, int64_t time)
{
    Place ending = {NONE, 0};
    for (uint32_t lane = track->first_lane + track->lane_count; lane-- > track->first_lane;) {
        Stretch around = probe_lane(timeline, lane, time);
        if (around.first == around.end)
            continue;
        Place place = {lane, around.end - 1};
        const Slice *slice = timeline_slice(timeline, place);
        if (slice->start == time || (slice->end > time && ending.lane == NONE))
            return place;
        if (slice->end > time)
            break;
        ending = ending.lane == NONE ? place : ending;
    }
    return ending;
}

static Place range_after(const Timeline *timeline, const Track *track, int64_t time)
{
    Place best = {NONE, 0};
    for (uint32_t number = 0; number < track->lane_count; number++) {
        const Lane *lane = &timeline->lanes.items[track->first_lane + number];
        Place next = {track->first_lane + number,
                      probe_lane(timeline, track->first_lane + number, time).first};
        while (next.slice < lane->slices.count && timeline_slice(timeline, next)->start < time)
            next.slice++;
        if (next.slice < lane->slices.count &&
            (best.lane == NONE ||
             timeline_slice(timeline, next)->start < timeline_slice(timeline, best)->start))
            best = next;
    }
    return best;
}

/* The map has the place that each flow has come to, plus one. */
static Status take_flow(Timeline *timeline, const Entry *flow)
{
    IdMap *reached = &timeline->building->open_by_key;
    const Track *track = &timeline->tracks.items[flow->subject];
    uint64_t before = flow->flags == FLOW_START ? 0 : id_map_get(reached, flow->value);
    bool finishes = flow->flags >= FLOW_FINISH;
    if ((finishes && !before) || !can_afford_link(timeline))
        return STATUS_OK;
    Place place = flow->flags == FLOW_FINISH_AT_NEXT ? range_after(timeline, track, flow->time)
                                                     : range_around(timeline, track, flow->time);
    if (before && place.lane != NONE) {
        Place from = {(uint32_t)((before - 1) >> 32), (uint32_t)(before - 1)};
        bool is_work =
            label_category(timeline, timeline_slice(timeline, place)->label)->is_gpu_work;
        TRY(add_link(timeline, from, place, is_work ? LINK_LAUNCH : LINK_FLOW));
    }
    if (!finishes)
        return id_map_set(reached, flow->value, place_key(place) + 1);
    id_map_remove(reached, flow->value);
    return STATUS_OK;
}

Status settle_flows(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    Building *building = timeline->building;
    TRY(building_begin(building, &building->flows));
    for (Entry flow; building_next(building, &building->flows, &flow, is_done);)
        TRY(take_flow(timeline, &flow));
    return STATUS_OK;
}

/* The index */

static int compare_sources(const void *left, const void *right)
{
    const Link *one = left;
    const Link *other = right;
    int order = ORDER(place_key(one->from), place_key(other->from));
    return order ? order : ORDER(place_key(one->to), place_key(other->to));
}

static int compare_targets(const void *left, const void *right)
{
    const Link *one = left;
    const Link *other = right;
    int order = ORDER(place_key(one->to), place_key(other->to));
    order = order ? order : ORDER(one->kind, other->kind);
    return order ? order : ORDER(place_key(one->from), place_key(other->from));
}

typedef struct Launch {
    uint32_t thread;
    int64_t start;
    int64_t end;
    size_t link;
} Launch;

static int compare_launches(const void *left, const void *right)
{
    const Launch *one = left;
    const Launch *other = right;
    int order = ORDER(one->thread, other->thread);
    order = order ? order : ORDER(one->start, other->start);
    order = order ? order : ORDER(one->end, other->end);
    return order ? order : ORDER(one->link, other->link);
}

/* PyTorch says most launches twice, by correlation and by arrow. The first `certain` links are by
 * correlation, and work that has one needs no other. */
static void drop_repeats(Timeline *timeline, size_t certain)
{
    Link *links = timeline->links.items;
    qsort(links, certain, sizeof *links, compare_targets);
    size_t kept = certain;
    for (size_t i = certain; i < timeline->links.count; i++) {
        size_t same = links_before(links, certain, true, links[i].to);
        if (same == certain || place_key(links[same].to) != place_key(links[i].to))
            links[kept++] = links[i];
    }
    timeline->links.count = kept;
}

static Status list_launches(Timeline *timeline, Launch *launches)
{
    Host *host = timeline->workspace.host;
    const Link *links = timeline->links.items;
    uint32_t count = 0;
    for (size_t i = 0; i < timeline->links.count; i++) {
        const Slice *call = timeline_slice(timeline, links[i].from);
        if (links[i].kind == LINK_LAUNCH)
            launches[count++] = (Launch){lane_track(timeline, links[i].from.lane)->thread,
                                         call->start, call->end, i};
    }
    qsort(launches, count, sizeof *launches, compare_launches);
    uint64_t *before = memory_allocate_zeroed(host, (size_t)count + 1, sizeof *before);
    timeline->gpu_time_before = before;
    if (!before)
        return STATUS_NO_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        TRY(ARRAY_APPEND(host, &timeline->launches, links[launches[i].link]));
        const Slice *work = timeline_slice(timeline, links[launches[i].link].to);
        before[i + 1] = before[i] + (work->is_incomplete ? 0 : slice_length(work));
        Thread *thread = &timeline->threads.items[launches[i].thread];
        thread->first_launch = thread->end_launch ? thread->first_launch : i;
        thread->end_launch = i + 1;
    }
    return STATUS_OK;
}

Status settle_links(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    *is_done = true;
    if (!timeline->links.count)
        return STATUS_OK;
    drop_repeats(timeline, timeline->building->correlated_link_count);
    size_t count = timeline->links.count;
    TRY(ARRAY_RESERVE(timeline->workspace.host, &timeline->links_by_target, count));
    memcpy(timeline->links_by_target.items, timeline->links.items, count * sizeof(Link));
    timeline->links_by_target.count = count;
    qsort(timeline->links_by_target.items, count, sizeof(Link), compare_targets);
    qsort(timeline->links.items, count, sizeof(Link), compare_sources);
    Launch *launches = memory_allocate(timeline->workspace.host, count, sizeof *launches);
    Status status = launches ? list_launches(timeline, launches) : STATUS_NO_MEMORY;
    memory_free(timeline->workspace.host, launches);
    return status;
}
