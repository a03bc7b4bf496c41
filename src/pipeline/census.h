/* census.h: one light pass over the rows, for all that is counted in a span of cycles.
 *
 * It reads about seven bytes a row and decodes no op. An op belongs to the span in which it ends;
 * an incomplete one, to that in which it is fetched. So neighbouring spans add up. */
#ifndef FERMATA_PIPELINE_CENSUS_H
#define FERMATA_PIPELINE_CENSUS_H

#include "pipeline/activity.h"
#include "pipeline/calendar.h"
#include "pipeline/flushes.h"

enum {
    GAP_LIMIT = 10
};

/* From one retirement of a thread to its next, or to the horizon. */
typedef struct Gap {
    Range cycles;
    uint64_t row; /* of the oldest op that retires at its end, or else that is incomplete */
    bool is_open;
} Gap;

typedef struct ThreadCensus {
    Calendar calendar;
    int64_t first_fetch;
    int64_t last_retirement;
    uint64_t first_incomplete_row;
    bool has_retired;
} ThreadCensus;

/* Zeroed means that it has not begun. */
typedef struct Census {
    Pages *pages;
    Range cycles;
    int64_t horizon;
    Flushes flushes;
    Activity activity;
    Gap gaps[GAP_LIMIT]; /* the longest first, and the earlier on a tie */
    size_t gap_count;
    ThreadCensus *threads;
    size_t thread_count;
    int64_t *floors;
    size_t next_page;
    bool done;
} Census;

/* The pages must not change until it is done. The caller frees it, also after a failure. */
Status census_begin(Census *census, Pages *pages, size_t thread_count, Range cycles,
                    int64_t horizon);

/* Leaves it zeroed. */
void census_free(Census *census);

/* A millisecond of work, or so. */
Status census_step(Census *census);

#endif
