/* activity.h: retirements, flushes and ops in flight along a span of cycles, over all threads. */
#ifndef FERMATA_PIPELINE_ACTIVITY_H
#define FERMATA_PIPELINE_ACTIVITY_H

#include "base/memory.h"
#include "pipeline/binning.h"

typedef struct ActivityBin {
    uint64_t retired;
    uint64_t flushes;
    double op_cycles;
    int64_t growth; /* of the number in flight, from the bin's start to its end */
} ActivityBin;

typedef struct Activity {
    Binning binning;
    ActivityBin *bins;
} Activity;

/* Of some neighbouring bins. */
typedef struct Pace {
    Range cycles;
    uint64_t retired;
    uint64_t flushes;
    double ipc;
    double in_flight;
} Pace;

/* The owner frees `bins`. */
Status activity_init(Activity *activity, Host *host, Range cycles);

static inline ActivityBin *activity_at(Activity *activity, int64_t cycle)
{
    return &activity->bins[binning_find(&activity->binning, cycle)];
}

/* An op's life, which may reach beyond the span. */
void activity_add_life(Activity *activity, Range life);

/* After the last op. */
void activity_finish(Activity *activity);

/* One of `parts` nearly equal parts. Needs part < parts <= binning.count. */
Pace activity_part(const Activity *activity, size_t part, size_t parts);

#endif
