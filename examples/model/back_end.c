#include "back_end.h"

enum {
    MULTIPLY_LATENCY = 3,
    MEMORY_PORTS = 1,
};

static bool can_retire(const Pipeline *pipeline, Thread *thread)
{
    const Op *op = thread_op(thread, thread->oldest);
    return thread->oldest < thread->end && op->stage == STAGE_COMMIT &&
           !stall_blocks_retirement(&pipeline->stall, op);
}

static void retire_oldest(Pipeline *pipeline, Thread *thread)
{
    Op *op = thread_op(thread, thread->oldest++);
    /* A store may change the cache only once it is sure to happen. */
    if (op->step.instruction->kind == KIND_STORE)
        op->store_cycle =
            cache_access(&pipeline->cache, op->step.address, pipeline->cycle).ready_cycle;
    if (op->planted)
        stall_end(&pipeline->stall);
    pipeline->useful_in_flight--;
    pipeline_end_op(pipeline, op, OUTCOME_RETIRED);
}

static void retire(Pipeline *pipeline)
{
    unsigned slots = WIDTH;
    for (unsigned turn = 0; turn < pipeline->options->threads; turn++) {
        Thread *thread = pipeline_thread_in_turn(pipeline, turn);
        for (; slots > 0 && can_retire(pipeline, thread); slots--)
            retire_oldest(pipeline, thread);
    }
}

/* A planted load spends all its time in the execute stage. */
static bool reads_cache(const Op *op)
{
    return op->step.instruction->kind == KIND_LOAD && !op->planted;
}

/* The stage that an issued op should be in at `cycle`. */
static Stage stage_at(const Op *op, uint64_t cycle)
{
    if (cycle > op->result_cycle)
        return STAGE_COMMIT;
    if (cycle == op->result_cycle)
        return STAGE_WRITEBACK;
    if (op->stage != STAGE_ISSUE && reads_cache(op))
        return STAGE_MEMORY;
    return STAGE_EXECUTE;
}

static void execute(Pipeline *pipeline)
{
    OpList *list = &pipeline->executing;
    unsigned kept = 0;
    for (unsigned i = 0; i < list->count; i++) {
        Op *op = list->ops[i];
        Stage stage = stage_at(op, pipeline->cycle);
        if (stage != op->stage)
            pipeline_enter_stage(pipeline, op, stage);
        if (stage != STAGE_COMMIT)
            list->ops[kept++] = op;
    }
    list->count = kept;
}

static void drop_doomed(OpList *list, unsigned thread)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < list->count; i++) {
        Op *op = list->ops[i];
        if (!op->doomed || op->thread != thread)
            list->ops[kept++] = op;
    }
    list->count = kept;
}

/* A surprise comes to light when its op has executed. */
static void flush_if_surprised(Pipeline *pipeline, Thread *thread)
{
    const Op *culprit = thread_op(thread, thread->culprit);
    if (thread->culprit == 0 || culprit->stage != STAGE_WRITEBACK)
        return;
    drop_doomed(&pipeline->issue_queue, culprit->thread);
    drop_doomed(&pipeline->executing, culprit->thread);
    for (Position position = thread->culprit + 1; position < thread->end; position++)
        pipeline_end_op(pipeline, thread_op(thread, position), OUTCOME_FLUSHED);
    if (culprit->step.pc == pipeline->options->mispredict.address)
        thread->fetch_cycle = pipeline->cycle + pipeline->options->mispredict.cycles;
    thread_restart_at(thread, thread->culprit + 1);
    thread->path = thread->path_after_culprit;
    thread->culprit = 0;
}

/* Results are forwarded, so an op issues one cycle before its last source arrives. */
static bool is_ready(Pipeline *pipeline, const Op *op)
{
    for (unsigned source = 0; source < MAX_SOURCES; source++) {
        const Op *producer = thread_producer(&pipeline->threads[op->thread], op, source);
        if (producer && producer->result_cycle > pipeline->cycle + 1)
            return false;
    }
    return true;
}

/* Settles when the op's result arrives, given that it starts executing at `cycle`. */
static void schedule(Pipeline *pipeline, Op *op, uint64_t cycle)
{
    if (op->planted) {
        op->result_cycle = stall_begin(&pipeline->stall, cycle);
    } else if (reads_cache(op)) {
        CacheReply reply = cache_access(&pipeline->cache, op->step.address, cycle + 1);
        op->cache_result = reply.result;
        op->result_cycle = reply.ready_cycle;
        if (op->step.pc == pipeline->options->slow_load.address)
            op->result_cycle += pipeline->options->slow_load.cycles;
    } else if (op->step.instruction->kind == KIND_MULTIPLY) {
        op->result_cycle = cycle + MULTIPLY_LATENCY;
    } else {
        op->result_cycle = cycle + 1;
    }
}

/* Oldest first, as far as the width and the memory ports allow. */
static void issue(Pipeline *pipeline)
{
    OpList *queue = &pipeline->issue_queue;
    unsigned slots = WIDTH;
    unsigned ports = MEMORY_PORTS;
    unsigned kept = 0;
    for (unsigned i = 0; i < queue->count; i++) {
        Op *op = queue->ops[i];
        unsigned ports_needed = op->step.instruction->access != ACCESS_NONE;
        if (slots == 0 || ports < ports_needed || !is_ready(pipeline, op)) {
            queue->ops[kept++] = op;
            continue;
        }
        slots--;
        ports -= ports_needed;
        schedule(pipeline, op, pipeline->cycle + 1);
        pipeline->executing.ops[pipeline->executing.count++] = op;
        pipeline_enter_stage(pipeline, op, STAGE_ISSUE);
    }
    queue->count = kept;
}

void back_end_cycle(Pipeline *pipeline)
{
    retire(pipeline);
    execute(pipeline);
    for (unsigned i = 0; i < pipeline->options->threads; i++)
        flush_if_surprised(pipeline, &pipeline->threads[i]);
    issue(pipeline);
}

uint64_t back_end_wake_cycle(const Pipeline *pipeline)
{
    uint64_t earliest = UINT64_MAX;
    for (unsigned i = 0; i < pipeline->executing.count; i++) {
        uint64_t consumers_issue = pipeline->executing.ops[i]->result_cycle - 1;
        if (consumers_issue < earliest)
            earliest = consumers_issue;
    }
    return earliest;
}
