/* jobs.h: passes over a loaded trace that requests have asked for, kept for when they ask again.
 *
 * A request names its job by a key, and is answered STATUS_BUSY until that is done. A new job takes
 * its first steps at once, so on a small trace no one waits. */
#ifndef FERMATA_PIPELINE_JOBS_H
#define FERMATA_PIPELINE_JOBS_H

#include "text/params.h"

enum {
    JOB_LIMIT = 6
};

typedef enum JobType {
    JOB_CENSUS,
    JOB_HOT_SPOTS,
    JOB_MEDIANS,
} JobType;

/* All that decides the result. What a type does not use is 0. */
typedef struct JobKey {
    JobType type;
    Range cycles;
    uint64_t numbers[3];
} JobKey;

/* The first member of a larger struct. */
typedef struct Job Job;
struct Job {
    Status (*step)(Job *job);
    void (*destroy)(Job *job);
    double progress;
    bool done;
    Status status;
    JobKey key;
};

/* Zeroed means none. */
typedef struct Jobs {
    Job *list[JOB_LIMIT]; /* the latest asked for first */
    size_t count;
} Jobs;

/* If it sets `job`, that is destroyed later, also after a failure. */
typedef Status JobMaker(void *context, JobKey key, Job **job);

/* It can be used again. */
void jobs_free(Jobs *jobs);

/* `job` is set also for STATUS_BUSY, unless the request waits and has yet to get its turn. It lasts
 * until the next call. One that has failed says so once, and is forgotten. */
Status jobs_get(Jobs *jobs, JobKey key, Params *params, JobMaker *make, void *context, Job **job);

/* False when there was nothing to do. */
bool jobs_step(Jobs *jobs);

#endif
