/* pipeline.h: the model of a CPU pipeline trace.
 *
 *   reader -> window -> sealer -> pages -> rows, bins -> drawing, tables, inspection
 *
 * Readers build ops in the window. Everything else reads pages, after pipeline_refresh. */
#ifndef FERMATA_PIPELINE_PIPELINE_H
#define FERMATA_PIPELINE_PIPELINE_H

#include "pipeline/census.h"
#include "pipeline/jobs.h"
#include "pipeline/stages.h"
#include "pipeline/threads.h"
#include "pipeline/window.h"
#include "trace/kind.h"

typedef struct Pipeline {
    Workspace workspace;
    Stages stages;
    Threads threads;
    Pages pages;
    Census census; /* of the whole, taken once it has been read */
    Census growing_census;
    Jobs jobs;
    struct Comparison *comparisons; /* in which this is the earlier run; its searches own them */

    /* Kept by the reader, in the log's own unit. */
    int64_t first_time; /* the earliest fetch */
    int64_t last_time;
    int64_t measured_ticks_per_cycle; /* 0 until two ticks differ */

    int64_t chosen_ticks_per_cycle; /* the user's, or 0 */
    uint64_t previewed_line;        /* how far the log had been read at the last preview */
    Buffer chosen_dispatch_stage;   /* the user's, or empty */
    bool is_read;
    bool is_settled;
    Window window;
} Pipeline;

extern const Kind pipeline_kind;

/* NULL when memory runs out. */
Pipeline *pipeline_create(Workspace workspace);
void pipeline_destroy(Pipeline *pipeline);

/* For readers: a new op, and the end of the log. */
Status pipeline_add_op(Pipeline *pipeline, uint64_t number, int64_t fetch, LiveOp **live);
Status pipeline_set_thread(Pipeline *pipeline, LiveOp *live, uint64_t thread);
Status pipeline_finish(Pipeline *pipeline);

/* Brings the clock, or the clock and the pages, up to date with all that has been read. */
void pipeline_set_clock(Pipeline *pipeline);
Status pipeline_refresh(Pipeline *pipeline);

/* From the first fetch to the horizon: the cycle after the last, where whatever is open ends. */
Range pipeline_cycles(const Pipeline *pipeline);
int64_t pipeline_last_cycle(const Pipeline *pipeline);

static inline uint64_t pipeline_thread_number(const Pipeline *pipeline, uint16_t index)
{
    return pipeline->threads.numbers.items[index];
}

/* A reader may name a thread that in the end has no op. Until the walk is done, we cannot tell. */
static inline bool pipeline_thread_has_ops(const Pipeline *pipeline, size_t index)
{
    return !pipeline->census.done || flush_counts_ops(&pipeline->census.flushes.by_thread[index]);
}

#endif
