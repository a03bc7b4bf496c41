/* links.h: the arrows between slices, and the GPU time that a range has launched. */
#ifndef FERMATA_TIMELINE_LINKS_H
#define FERMATA_TIMELINE_LINKS_H

#include "timeline/timeline.h"

typedef struct LinkList {
    const Link *items;
    size_t count;
} LinkList;

/* Places are in the order of their keys. */
static inline uint64_t place_key(Place place)
{
    return (uint64_t)place.lane << 32 | place.slice;
}

/* How many of `links`, which are sorted by that end, have it before `place`. */
size_t links_before(const Link *links, size_t count, bool by_target, Place place);

/* Those that leave, or reach, some slices of a lane. */
LinkList links_from(const Timeline *timeline, uint32_t lane, Stretch slices);
LinkList links_to(const Timeline *timeline, uint32_t lane, Stretch slices);

/* By calls of the track's thread that lie within these times; and how long that work took. */
LinkList launches_within(const Timeline *timeline, const Track *track, Interval times);
uint64_t launched_gpu_time(const Timeline *timeline, const Track *track, Interval times);

#endif
