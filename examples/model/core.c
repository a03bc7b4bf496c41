#include "core.h"

#include "back_end.h"
#include "front_end.h"

/* A real log stops with work in flight. This is more than can retire in one cycle. */
enum {
    OPS_LEFT_IN_FLIGHT = 2 * WIDTH,
};

static bool is_finished(const Pipeline *pipeline)
{
    /* With only one cycle to go by, a reader of O3PipeView cannot tell the clock period. */
    return front_end_is_done(pipeline) && pipeline->cycle > FIRST_CYCLE &&
           pipeline->useful_in_flight <= OPS_LEFT_IN_FLIGHT &&
           pipeline->stall.state != STALL_IN_FLIGHT;
}

static uint64_t earlier_ahead(uint64_t wake, uint64_t other, uint64_t next)
{
    return other >= next && other < wake ? other : wake;
}

/* Once a whole cycle passes with no event, only a result or the return of fetch can cause one. */
static uint64_t next_cycle(const Pipeline *pipeline)
{
    uint64_t next = pipeline->cycle + 1;
    if (pipeline->last_event_cycle == pipeline->cycle)
        return next;
    uint64_t wake = back_end_wake_cycle(pipeline);
    wake = earlier_ahead(wake, pipeline->stall.fetch_cycle, next);
    for (unsigned i = 0; i < pipeline->options->threads; i++)
        wake = earlier_ahead(wake, pipeline->threads[i].fetch_cycle, next);
    return wake > next ? wake : next;
}

static void abandon_ops_in_flight(Pipeline *pipeline)
{
    for (unsigned i = 0; i < pipeline->options->threads; i++) {
        Thread *thread = &pipeline->threads[i];
        for (Position position = thread->oldest; position < thread->end; position++)
            pipeline_end_op(pipeline, thread_op(thread, position), OUTCOME_INCOMPLETE);
    }
}

void core_run(const Options *options, Log *log)
{
    Pipeline pipeline;
    pipeline_init(&pipeline, options, log);
    for (;;) {
        /* Stages run last to first, so an op moves at most one stage in a cycle. */
        back_end_cycle(&pipeline);
        front_end_cycle(&pipeline);
        if (is_finished(&pipeline) || log->output.error != 0)
            break;
        pipeline.cycle = next_cycle(&pipeline);
    }
    abandon_ops_in_flight(&pipeline);
}
