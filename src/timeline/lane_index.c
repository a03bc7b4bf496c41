#include "timeline/lane_index.h"

#include "base/bisect.h"

enum {
    BLOCK = 16,
    UNINDEXED_LIMIT = 64,
};

void cluster_merge(void *into, const void *later)
{
    Cluster *cluster = into;
    const Cluster *other = later;
    if (!cluster->count || !other->count) {
        *cluster = cluster->count ? *cluster : *other;
        return;
    }
    cluster->end = other->end;
    cluster->count += other->count;
    cluster->covered += other->covered;
    if (other->longest_length > cluster->longest_length) {
        cluster->longest_length = other->longest_length;
        cluster->longest = other->longest;
        cluster->longest_label = other->longest_label;
    }
}

static Cluster cluster_of(const Lane *lane, size_t number)
{
    const Slice *slice = &lane->slices.items[number];
    return (Cluster){
        slice->start, slice->end, slice_length(slice), slice_length(slice), (uint32_t)number,
        slice->label, 1};
}

static Status create_index(Host *host, size_t summary_size, ZoomMerge *merge, ZoomIndex **index)
{
    *index = MEMORY_NEW(host, ZoomIndex);
    if (!*index)
        return STATUS_NO_MEMORY;
    zoom_index_init(*index, host, summary_size, merge);
    return STATUS_OK;
}

void lane_index_destroy(Host *host, ZoomIndex *index)
{
    if (index)
        zoom_index_free(index);
    memory_free(host, index);
}

Status lane_index_grow(Host *host, const Lane *lane, const Filter *filter, ZoomIndex **index,
                       size_t *budget)
{
    size_t count = lane->slices.count;
    if (count <= UNINDEXED_LIMIT)
        return STATUS_OK;
    if (!*index)
        TRY(create_index(host, sizeof(Cluster), cluster_merge, index));
    for (size_t leaf = (*index)->leaf_count; *budget && leaf * BLOCK < count; leaf++, --*budget) {
        Cluster block = {0};
        for (size_t i = leaf * BLOCK; i < MIN((leaf + 1) * BLOCK, count); i++) {
            Cluster one = cluster_of(lane, i);
            if (filter_passes(filter, &lane->slices.items[i]))
                cluster_merge(&block, &one);
        }
        TRY(zoom_index_set(*index, leaf, &block));
    }
    return STATUS_OK;
}

static void visit_slices(const LaneVisit *visit, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        Cluster one = cluster_of(visit->lane, i);
        if (filter_passes(visit->filter, &visit->lane->slices.items[i]))
            visit->take(visit->context, &one);
    }
}

/* It never says yes, so that the walk goes on to the end. */
static Verdict judge_cluster(void *context, const void *summary, size_t leaf)
{
    const LaneVisit *visit = context;
    const Cluster *cluster = summary;
    if (!cluster->count)
        return VERDICT_NO;
    if (cluster->count == 1 || number_distance(cluster->start, cluster->end) <= visit->grain)
        visit->take(visit->context, cluster);
    else if (leaf == SIZE_MAX)
        return VERDICT_MAYBE;
    else
        visit_slices(visit, leaf * BLOCK, (leaf + 1) * BLOCK);
    return VERDICT_NO;
}

void lane_visit(const LaneVisit *visit)
{
    Stretch stretch = lane_stretch(visit->lane, visit->times);
    size_t first_leaf = ((size_t)stretch.first + BLOCK - 1) / BLOCK;
    size_t end_leaf = stretch.end / BLOCK;
    if (!visit->index || first_leaf >= end_leaf) {
        visit_slices(visit, stretch.first, stretch.end);
        return;
    }
    LaneVisit own = *visit;
    visit_slices(visit, stretch.first, first_leaf * BLOCK);
    zoom_index_any(visit->index, first_leaf, end_leaf, judge_cluster, &own);
    visit_slices(visit, end_leaf * BLOCK, stretch.end);
}

/* Counters */

void swing_merge(void *into, const void *later)
{
    Swing *swing = into;
    const Swing *other = later;
    *swing = (Swing){swing->start, other->end, MIN(swing->low, other->low),
                     MAX(swing->high, other->high), other->last};
}

static Swing swing_of(const Track *track, size_t number)
{
    Sample sample = track->samples.items[number];
    return (Swing){sample.time, sample.time, sample.value, sample.value, sample.value};
}

Status counter_index_build(Host *host, Track *track)
{
    size_t count = track->samples.count;
    TRY(create_index(host, sizeof(Swing), swing_merge, &track->index));
    for (size_t first = 0; first < count; first += BLOCK) {
        Swing block = swing_of(track, first);
        for (size_t i = first + 1; i < MIN(first + BLOCK, count); i++) {
            Swing one = swing_of(track, i);
            swing_merge(&block, &one);
        }
        TRY(zoom_index_set(track->index, first / BLOCK, &block));
    }
    return STATUS_OK;
}

Swing counter_swing(const Track *track)
{
    Swing all = swing_of(track, 0);
    zoom_index_merge(track->index, 0, track->index->leaf_count, &all);
    return all;
}

size_t counter_samples_until(const Track *track, int64_t time)
{
    size_t count;
    BISECT(count, 0, track->samples.count, track->samples.items[count].time <= time);
    return count;
}

typedef struct CounterVisit {
    const Track *track;
    uint64_t grain;
    void (*take)(void *context, const Swing *swing);
    void *context;
} CounterVisit;

static void visit_samples(const CounterVisit *visit, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        Swing one = swing_of(visit->track, i);
        visit->take(visit->context, &one);
    }
}

static Verdict judge_swing(void *context, const void *summary, size_t leaf)
{
    const CounterVisit *visit = context;
    const Swing *swing = summary;
    if (number_distance(swing->start, swing->end) <= visit->grain)
        visit->take(visit->context, swing);
    else if (leaf == SIZE_MAX)
        return VERDICT_MAYBE;
    else
        visit_samples(visit, leaf * BLOCK, (leaf + 1) * BLOCK);
    return VERDICT_NO;
}

void counter_visit(const Track *track, Interval times, uint64_t grain,
                   void (*take)(void *context, const Swing *swing), void *context)
{
    CounterVisit visit = {track, grain, take, context};
    size_t first = MAX(counter_samples_until(track, times.low), 1) - 1;
    size_t end = counter_samples_until(track, times.high);
    size_t first_leaf = (first + BLOCK - 1) / BLOCK;
    size_t end_leaf = end / BLOCK;
    if (first_leaf >= end_leaf) {
        visit_samples(&visit, first, end);
        return;
    }
    visit_samples(&visit, first, first_leaf * BLOCK);
    zoom_index_any(track->index, first_leaf, end_leaf, judge_swing, &visit);
    visit_samples(&visit, end_leaf * BLOCK, end);
}
