/* lane_ids.h: the text by which anchors, links and the contract know domains, tracks and lanes.
 *
 *   domain    nvtx:D
 *   track     nvtx:D:thread:T            nvtx:D:process           nvtx:D:marks nvtx:D:counter:NAME
 *   lane      nvtx:D:thread:T:depth:N    nvtx:D:process:depth:N   the same       the same
 *
 * The first of the process's lanes has its track's id. */
#ifndef FERMATA_TIMELINE_LANE_IDS_H
#define FERMATA_TIMELINE_LANE_IDS_H

#include "timeline/timeline.h"

/* A domain's heading, or one depth of a track. */
typedef struct Level {
    uint32_t domain;
    uint32_t track; /* or NONE */
    uint32_t depth;
} Level;

Level level_of_lane(const Timeline *timeline, uint32_t lane);

/* NONE for a heading or a counter. */
uint32_t level_lane(const Timeline *timeline, Level level);

/* That of its track, or of its domain. */
void append_group_id(Buffer *out, const Timeline *timeline, Level level);
void append_level_id(Buffer *out, const Timeline *timeline, Level level);

/* A track's id gives its first depth. STATUS_NOT_FOUND, unworded, if there is no such level. */
Status level_from_id(Timeline *timeline, Str id, Level *level);

#endif
