/* rank_rows.h: what a job adds to the lanes' chart, and to the inspector. */
#ifndef FERMATA_TIMELINE_RANKS_RANK_ROWS_H
#define FERMATA_TIMELINE_RANKS_RANK_ROWS_H

#include "timeline/draw/chart.h"
#include "timeline/places.h"

/* Never empty, so that a call of no length overlaps its messages. */
static inline Range slice_times(const Slice *slice)
{
    return (Range){slice->start, MAX(slice->end, slice->start + 1)};
}

/* All of a rank's calls in one strip. Each pixel has the colour of the depth that ran longest in
 * it by itself, and there of the longest call. */
Status paint_folded_rank(Painter *painter, uint32_t domain, Box strip);

/* From the start of a send to the end of its receive: for all that are in sight unless they are
 * too many, and for those that the selection overlaps. `selected` may be NULL. */
Status draw_message_arrows(const LaneChart *chart, const Place *selected);

/* A call's path and accuracy, and the messages that a band or a call of MPI's overlaps. */
Status job_inspect(Timeline *timeline, Place place, bool is_brief, Linker *linker, Report *report);

#endif
