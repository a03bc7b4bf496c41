#include "timeline/links.h"

#include "base/bisect.h"

size_t links_before(const Link *links, size_t count, bool by_target, Place place)
{
    size_t link;
    BISECT(link, 0, count,
           place_key(by_target ? links[link].to : links[link].from) < place_key(place));
    return link;
}

static LinkList links_at(const Link *links, size_t count, bool by_target, uint32_t lane,
                         Stretch slices)
{
    size_t first = links_before(links, count, by_target, (Place){lane, slices.first});
    size_t end = links_before(links, count, by_target, (Place){lane, slices.end});
    return first < end ? (LinkList){links + first, end - first} : (LinkList){0};
}

LinkList links_from(const Timeline *timeline, uint32_t lane, Stretch slices)
{
    return links_at(timeline->links.items, timeline->links.count, false, lane, slices);
}

LinkList links_to(const Timeline *timeline, uint32_t lane, Stretch slices)
{
    return links_at(timeline->links_by_target.items, timeline->links_by_target.count, true, lane,
                    slices);
}

static const Slice *launching_call(const Timeline *timeline, size_t launch)
{
    return timeline_slice(timeline, timeline->launches.items[launch].from);
}

LinkList launches_within(const Timeline *timeline, const Track *track, Interval times)
{
    if (track->thread == NONE)
        return (LinkList){0};
    const Thread *thread = &timeline->threads.items[track->thread];
    size_t first;
    size_t end;
    BISECT(first, thread->first_launch, thread->end_launch,
           launching_call(timeline, first)->start < times.low);
    BISECT(end, first, thread->end_launch, launching_call(timeline, end)->start <= times.high);
    while (end > first && launching_call(timeline, end - 1)->end > times.high)
        end--;
    return end > first ? (LinkList){timeline->launches.items + first, end - first} : (LinkList){0};
}

uint64_t launched_gpu_time(const Timeline *timeline, const Track *track, Interval times)
{
    LinkList launches = launches_within(timeline, track, times);
    if (!launches.count)
        return 0;
    const uint64_t *before =
        timeline->gpu_time_before + (launches.items - timeline->launches.items);
    return before[launches.count] - before[0];
}
