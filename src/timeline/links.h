/* links.h: the arrows between slices, and the GPU time that a range has launched. */
#ifndef FERMATA_TIMELINE_LINKS_H
#define FERMATA_TIMELINE_LINKS_H

#include "timeline/timeline.h"

typedef struct LinkList {
    const Link *items;
    size_t count;
} LinkList;

/* Those that leave, or reach, some slices of a lane. */
LinkList links_from(const Timeline *timeline, uint32_t lane, Stretch slices);
LinkList links_to(const Timeline *timeline, uint32_t lane, Stretch slices);

/* Of all the work that was launched by calls of the track's thread within these times. */
uint64_t launched_gpu_time(const Timeline *timeline, const Track *track, Interval times);

#endif
