#include "timeline/walk.h"

#include "timeline/scope.h"

void walk_free(Walk *walk, Host *host)
{
    memory_free(host, walk->heap.items);
    *walk = (Walk){0};
}

static inline bool goes_first(const Walk *walk, const Walker *one, const Walker *other)
{
    if (one->next->start != other->next->start)
        return one->next->start < other->next->start;
    return walk->ties_by_serial ? one->next->serial < other->next->serial : one->lane < other->lane;
}

Status walk_add(Walk *walk, const Timeline *timeline, const Track *track, Range span)
{
    TRY(ARRAY_RESERVE(timeline->workspace.host, &walk->heap, walk->heap.count + track->lane_count));
    Walker *heap = walk->heap.items;
    for (uint32_t lane = track->first_lane; lane < track->first_lane + track->lane_count; lane++) {
        const Slice *slices = timeline->lanes.items[lane].slices.items;
        Stretch stretch = lane_within(&timeline->lanes.items[lane], span);
        if (stretch.first == stretch.end)
            continue;
        Walker added = {slices + stretch.first, slices + stretch.end, lane};
        size_t place = walk->heap.count++;
        for (; place && goes_first(walk, &added, &heap[(place - 1) / 2]); place = (place - 1) / 2)
            heap[place] = heap[(place - 1) / 2];
        heap[place] = added;
    }
    return STATUS_OK;
}

bool walk_next(Walk *walk, const Timeline *timeline, Place *place)
{
    if (!walk->heap.count)
        return false;
    Walker *heap = walk->heap.items;
    Walker moved = heap[0];
    *place = (Place){moved.lane,
                     (uint32_t)(moved.next - timeline->lanes.items[moved.lane].slices.items)};
    if (++moved.next == moved.end)
        moved = heap[--walk->heap.count];
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < walk->heap.count; hole = child) {
        child += child + 1 < walk->heap.count && goes_first(walk, &heap[child + 1], &heap[child]);
        if (!goes_first(walk, &heap[child], &moved))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = moved;
    return true;
}
