#include "pipeline.h"

void thread_restart_at(Thread *thread, Position position)
{
    for (unsigned stage = 0; stage < FRONT_END_STAGES; stage++)
        thread->next[stage] = position;
    thread->end = position;
}

/* The trace joins a program that is already running; cold misses would swamp a short one.
 * The heaps go last, so that they are what stays in L1. */
static void warm_cache(Cache *cache, unsigned threads)
{
    for (unsigned i = 0; i < threads; i++)
        cache_warm(cache, program_routine(i)->array_address, ARRAY_BYTES);
    for (unsigned i = 0; i < threads; i++)
        cache_warm(cache, program_routine(i)->heap_address, SMALL_HEAP_BYTES);
}

void pipeline_init(Pipeline *pipeline, const Options *options, Log *log)
{
    *pipeline = (Pipeline){
        .options = options,
        .log = log,
        .cycle = FIRST_CYCLE,
        .cache.memory_latency = options->memory_latency,
    };
    stall_init(&pipeline->stall, options->stall_op, options->stall_cycles);
    warm_cache(&pipeline->cache, options->threads);

    Random seeds = {options->seed};
    for (unsigned i = 0; i < options->threads; i++) {
        Thread *thread = &pipeline->threads[i];
        walker_init(&thread->path.walker, program_routine(i), random_next(&seeds));
        thread->oldest = 1;
        thread_restart_at(thread, thread->oldest);
    }
}

void pipeline_report(Pipeline *pipeline, const Event *event)
{
    pipeline->last_event_cycle = pipeline->cycle;
    pipeline->log->format->write(pipeline->log, pipeline->cycle, event);
}

void pipeline_enter_stage(Pipeline *pipeline, Op *op, Stage stage)
{
    if (op->stalled) {
        op->stalled = false;
        pipeline_report(pipeline, &(Event){.type = EVENT_RESUME, .op = op});
    }
    op->stage = stage;
    op->stage_cycles[stage] = pipeline->cycle;
    pipeline_report(pipeline, &(Event){.type = EVENT_STAGE, .op = op});
}

void pipeline_end_op(Pipeline *pipeline, const Op *op, Outcome outcome)
{
    if (pipeline_is_stuck(pipeline, op))
        outcome = OUTCOME_INCOMPLETE;
    pipeline_report(pipeline, &(Event){.type = EVENT_END, .op = op, .outcome = outcome});
    answers_count_op(&pipeline->log->answers, op, outcome);
}

bool pipeline_is_stuck(const Pipeline *pipeline, const Op *op)
{
    return op->id == 0 && pipeline->options->stuck_first_op;
}
