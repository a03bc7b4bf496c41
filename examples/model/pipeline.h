/* pipeline.h: the state that the front end and the back end share.
 *
 * Its size is fixed, and nothing is allocated. Ops change stage and end only
 * through the functions here, which is what keeps the log and answers true. */
#ifndef MODEL_PIPELINE_H
#define MODEL_PIPELINE_H

#include "cache.h"
#include "log.h"
#include "op.h"
#include "options.h"
#include "stall.h"

enum {
    WIDTH = 2,                /* ops a cycle through each stage */
    REORDER_BUFFER_SIZE = 48, /* split evenly between the threads */
    ISSUE_QUEUE_SIZE = 24,    /* shared */
    FRONT_END_STAGES = STAGE_DISPATCH,
    RING_SIZE = 64,
};

_Static_assert(RING_SIZE >= REORDER_BUFFER_SIZE + FRONT_END_STAGES * WIDTH,
               "a thread's ring holds all its ops in flight");

/* What a flush must put back. */
typedef struct Path {
    Walker walker;
    Position writers[REGISTER_COUNT]; /* the latest op to write each register */
} Path;

/* Ops in flight lie in the ring in program order, oldest first:
 *
 *     oldest         next[RENAME]  next[DECODE]  next[FETCH]   end
 *       | reorder buffer |  rename   |   decode    |   fetch    |
 */
typedef struct Thread {
    Op ring[RING_SIZE];
    Position oldest;
    Position next[FRONT_END_STAGES]; /* the next op to leave each stage */
    Position end;
    Position culprit;     /* the op whose surprise is still to be discovered, or 0 */
    uint64_t fetch_cycle; /* it fetches nothing before then */
    Path path;
    Path path_after_culprit;
} Thread;

/* Ops of both threads, in the order they were added. */
typedef struct OpList {
    Op *ops[REORDER_BUFFER_SIZE];
    unsigned count;
} OpList;

typedef struct Pipeline {
    const Options *options;
    Log *log;
    uint64_t cycle;
    uint64_t last_event_cycle;
    uint64_t fetched;
    unsigned useful_in_flight; /* ops that are not doomed */
    Thread threads[MAX_THREADS];
    OpList issue_queue;
    OpList executing; /* from issue to writeback */
    Cache cache;
    Stall stall;
} Pipeline;

/* Borrows `options` and `log` for as long as the pipeline is used. */
void pipeline_init(Pipeline *pipeline, const Options *options, Log *log);

void pipeline_report(Pipeline *pipeline, const Event *event);
void pipeline_enter_stage(Pipeline *pipeline, Op *op, Stage stage);
void pipeline_end_op(Pipeline *pipeline, const Op *op, Outcome outcome);

/* Whether --stuck-first-op hides this op's retirement. */
bool pipeline_is_stuck(const Pipeline *pipeline, const Op *op);

/* The thread that has the given turn in this cycle. They take turns at going first. */
static inline Thread *pipeline_thread_in_turn(Pipeline *pipeline, unsigned turn)
{
    if (pipeline->options->threads == 1)
        return &pipeline->threads[0];
    return &pipeline->threads[(pipeline->cycle - FIRST_CYCLE + turn) % MAX_THREADS];
}

static inline Op *thread_op(Thread *thread, Position position)
{
    return &thread->ring[position % RING_SIZE];
}

/* The op that makes one of `op`'s sources, or NULL if it has retired or there is none. */
static inline const Op *thread_producer(Thread *thread, const Op *op, unsigned source)
{
    Position position = op->producers[source];
    return position >= thread->oldest ? thread_op(thread, position) : NULL;
}

/* Empties the front end, so that the next op fetched takes `position`. */
void thread_restart_at(Thread *thread, Position position);

#endif
