/* lane_index.h: a lane or a counter at any zoom, at a cost that follows pixels and not slices.
 *
 * A zoom index sums up every 16 slices, and every 8 such sums. A visit goes down into a sum only
 * if it is wider than the caller can tell apart. A short lane has no index, and needs none. */
#ifndef FERMATA_TIMELINE_LANE_INDEX_H
#define FERMATA_TIMELINE_LANE_INDEX_H

#include "timeline/timeline.h"

/* A slice passes by its label, or by its serial. */
typedef struct Filter {
    bool *labels;
    uint8_t *serials; /* a bit for each; or NULL */
} Filter;

static inline bool filter_has_serial(const Filter *filter, uint32_t serial)
{
    return filter->serials && filter->serials[serial / 8] >> serial % 8 & 1;
}

/* A NULL filter passes all. */
static inline bool filter_passes(const Filter *filter, const Slice *slice)
{
    return !filter || filter->labels[slice->label] || filter_has_serial(filter, slice->serial);
}

/* Some neighbouring slices of a lane, or one. */
typedef struct Cluster {
    int64_t start;
    int64_t end;
    uint64_t covered; /* the sum of their lengths */
    uint64_t longest_length;
    uint32_t longest; /* the earliest on a tie */
    uint32_t longest_label;
    uint32_t count;
} Cluster;

void cluster_merge(void *into, const void *later);

/* Indexes on from where it stopped, until `budget` is spent or all is done. */
Status lane_index_grow(Host *host, const Lane *lane, const Filter *filter, ZoomIndex **index,
                       size_t *budget);
/* `index` may be NULL. */
void lane_index_destroy(Host *host, ZoomIndex *index);

typedef struct LaneVisit {
    const Lane *lane;
    const Filter *filter;
    const ZoomIndex *index; /* of the same filter */
    Interval times;
    uint64_t grain; /* a cluster that is no wider than this may come whole */
    void (*take)(void *context, const Cluster *cluster);
    void *context;
} LaneVisit;

/* Every slice that passes and touches the times is in just one cluster, and they come in order. */
void lane_visit(const LaneVisit *visit);

/* Some neighbouring samples of a counter, or one. */
typedef struct Swing {
    int64_t start;
    int64_t end;
    double low;
    double high;
    double last;
} Swing;

void swing_merge(void *into, const void *later);

Status counter_index_build(Host *host, Track *track);

/* Of all its samples. */
Swing counter_swing(const Track *track);

/* How many samples are at or before `time`. */
size_t counter_samples_until(const Track *track, int64_t time);

/* As lane_visit, from the last sample before the times. */
void counter_visit(const Track *track, Interval times, uint64_t grain,
                   void (*take)(void *context, const Swing *swing), void *context);

#endif
