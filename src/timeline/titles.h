/* titles.h: what people are told that a lane or a process is called. */
#ifndef FERMATA_TIMELINE_TITLES_H
#define FERMATA_TIMELINE_TITLES_H

#include "timeline/lane_ids.h"

/* Nothing if there is only one process, or its domain is that process. */
void append_slice_process(Buffer *out, const Timeline *timeline, Place place);

/* A track's name; with its process where its domain has several. */
void append_level_title(Buffer *out, const Timeline *timeline, Level level);

/* The same for a lane that is pinned, and so away from its heading. Ranks name their lanes alike.
 */
void append_pinned_title(Buffer *out, const Timeline *timeline, Level level);

#endif
