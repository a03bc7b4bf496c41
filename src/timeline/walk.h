/* walk.h: the slices of several lanes, merged in the order of their starts. */
#ifndef FERMATA_TIMELINE_WALK_H
#define FERMATA_TIMELINE_WALK_H

#include "timeline/timeline.h"

typedef struct Walker {
    const Slice *next;
    const Slice *end;
    uint32_t lane;
} Walker;

/* Zeroed means empty. */
typedef struct Walk {
    ARRAY_OF(Walker) heap;
    bool ties_by_serial; /* as a stack was pushed; and else by lane, so the outer first */
} Walk;

void walk_free(Walk *walk, Host *host);

/* Adds those of the track's slices that lie within the span. */
Status walk_add(Walk *walk, const Timeline *timeline, const Track *track, Range span);

bool walk_next(Walk *walk, const Timeline *timeline, Place *place);

#endif
