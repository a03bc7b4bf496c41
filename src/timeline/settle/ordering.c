/* ordering.c: puts the domains and their tracks in the order in which they are shown. */
#include <stdlib.h>

#include "timeline/settle/building.h"

typedef struct TrackKey {
    const Domain *domain;
    TrackKind kind;
    int64_t sort_index;
    int64_t process_sort_index;
    uint64_t process;
    Str name;
    uint32_t track;
} TrackKey;

static int compare_domains(const Domain *one, const Domain *other)
{
    int order = ORDER(one->role, other->role);
    order = order ? order : ORDER(other->has_ranges, one->has_ranges);
    order = order ? order : ORDER(one->sort_index, other->sort_index);
    order = order ? order : str_compare_naturally(one->name.text, other->name.text);
    return order ? order : ORDER(one->id, other->id);
}

static int compare_keys(const void *left, const void *right)
{
    const TrackKey *one = left;
    const TrackKey *other = right;
    if (one->domain != other->domain)
        return compare_domains(one->domain, other->domain);
    int order = ORDER(one->kind, other->kind);
    order = order ? order : ORDER(one->process_sort_index, other->process_sort_index);
    order = order ? order : ORDER(one->process, other->process);
    order = order ? order : ORDER(one->sort_index, other->sort_index);
    order = order ? order : str_compare_naturally(one->name, other->name);
    return order ? order : ORDER(one->track, other->track);
}

static Status order_tracks(Timeline *timeline, TrackKey *keys)
{
    Host *host = timeline->workspace.host;
    size_t count = 0;
    for (uint32_t i = 0; i < timeline->tracks.count; i++) {
        const Track *track = &timeline->tracks.items[i];
        TrackKey made = {track_domain(timeline, track), track->kind,
                         .name = track_name(timeline, track), .track = i};
        if (track->thread != NONE) {
            const Thread *thread = &timeline->threads.items[track->thread];
            made.sort_index = thread->sort_index;
            made.process_sort_index = timeline->processes.items[thread->process].sort_index;
            made.process = timeline->processes.items[thread->process].id;
        }
        timeline->domains.items[track->domain].has_ranges |=
            track->lane_count && track->kind != TRACK_MARKS;
        if (track->lane_count || track->samples.count)
            keys[count++] = made;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = timeline->tracks.items[keys[i].track].domain;
        Domain *domain = &timeline->domains.items[number];
        if (!domain->end_track) {
            domain->first_track = i;
            TRY(ARRAY_APPEND(host, &timeline->domain_order, number));
        }
        domain->end_track = i + 1;
        domain->has_several_processes |=
            keys[i].kind == TRACK_THREAD && keys[i].process != keys[domain->first_track].process;
        TRY(ARRAY_APPEND(host, &timeline->track_order, keys[i].track));
    }
    return STATUS_OK;
}

static int compare_closers(const void *left, const void *right)
{
    return ORDER(((const Closer *)left)->slice_serial, ((const Closer *)right)->slice_serial);
}

Status settle_order(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    Host *host = timeline->workspace.host;
    if (timeline->closers.count)
        qsort(timeline->closers.items, timeline->closers.count, sizeof(Closer), compare_closers);
    TrackKey *keys = memory_allocate(host, timeline->tracks.count, sizeof *keys);
    Status status = keys ? order_tracks(timeline, keys) : STATUS_NO_MEMORY;
    memory_free(host, keys);
    *is_done = true;
    return status;
}
