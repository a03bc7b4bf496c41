/* layout.c: puts the ranges of one track after another into lanes, and indexes them. */
#include "timeline/lane_index.h"
#include "timeline/settle/building.h"

/* `depth` may be one past the track's last. */
static Status append_slice(Timeline *timeline, uint32_t number, size_t depth, Slice slice)
{
    Host *host = timeline->workspace.host;
    Track *track = &timeline->tracks.items[number];
    if (depth == track->lane_count) {
        TRY(ARRAY_APPEND(host, &timeline->lanes, (Lane){.track = number}));
        track->lane_count++;
    }
    Lane *lane = &timeline->lanes.items[track->first_lane + depth];
    return ARRAY_APPEND(host, &lane->slices, slice);
}

static Slice slice_from(const Entry *entry, int64_t end, bool is_incomplete)
{
    return (Slice){entry->time, end, entry->subject & INT32_MAX, is_incomplete, entry->serial};
}

/* A push is incomplete until its pop, which finds it last in its lane. */
static Status take_edge(Timeline *timeline, uint32_t number, const Entry *edge)
{
    size_t *depth = &timeline->building->stack_depth;
    if (!(edge->flags & EDGE_CLOSES))
        return append_slice(timeline, number, (*depth)++, slice_from(edge, timeline->end, true));
    if (!*depth) {
        timeline->anomalies[ANOMALY_ORPHAN_POP]++;
        return STATUS_OK;
    }
    Lane *lane = &timeline->lanes.items[timeline->tracks.items[number].first_lane + --*depth];
    Slice *slice = &lane->slices.items[lane->slices.count - 1];
    slice->end = edge->time;
    slice->is_incomplete = false;
    return STATUS_OK;
}

static Status take_whole(Timeline *timeline, uint32_t number, const Entry *whole)
{
    Host *host = timeline->workspace.host;
    Track *track = &timeline->tracks.items[number];
    if (track->kind == TRACK_COUNTER) {
        Sample sample = {.time = whole->time};
        memcpy(&sample.value, &whole->value, sizeof sample.value);
        return ARRAY_APPEND(host, &track->samples, sample);
    }
    int64_t end = (int64_t)((uint64_t)whole->time + whole->value);
    uint32_t depth = 0;
    if (track->kind != TRACK_MARKS)
        TRY(stacker_place(&timeline->building->stacker, host, whole->time, end,
                          track->kind == TRACK_THREAD, &depth));
    return append_slice(timeline, number, depth,
                        slice_from(whole, end, whole->flags & WHOLE_IS_INCOMPLETE));
}

Status settle_track(Timeline *timeline, uint32_t item, bool *is_done)
{
    Building *building = timeline->building;
    Track *track = &timeline->tracks.items[item];
    EventLog *log = track->is_stack ? &track->edges : &track->wholes;
    if (!building->has_begun) {
        track->first_lane = (uint32_t)timeline->lanes.count;
        building->stack_depth = 0;
        stacker_free(&building->stacker, timeline->workspace.host);
    }
    TRY(building_begin(building, log));
    for (Entry entry; building_next(building, log, &entry, is_done);)
        TRY(track->is_stack ? take_edge(timeline, item, &entry)
                            : take_whole(timeline, item, &entry));
    if (*is_done && track->kind == TRACK_COUNTER)
        return counter_index_build(timeline->workspace.host, track);
    return STATUS_OK;
}

Status settle_lane(Timeline *timeline, uint32_t item, bool *is_done)
{
    Host *host = timeline->workspace.host;
    Lane *lane = &timeline->lanes.items[item];
    if (!lane->index)
        TRY(ARRAY_FIT(host, &lane->slices));
    TRY(lane_index_grow(host, lane, NULL, &lane->index, &timeline->building->budget));
    *is_done = timeline->building->budget > 0;
    return STATUS_OK;
}
