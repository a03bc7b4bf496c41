#include "front_end.h"

/* How far the trace has come and has to go, in whichever unit its length was given. */
typedef struct Progress {
    uint64_t done;
    uint64_t goal;
} Progress;

static Progress measure_progress(const Pipeline *pipeline)
{
    if (pipeline->options->ops > 0)
        return (Progress){pipeline->fetched, pipeline->options->ops};
    return (Progress){output_size(&pipeline->log->output), pipeline->options->bytes};
}

bool front_end_is_done(const Pipeline *pipeline)
{
    Progress progress = measure_progress(pipeline);
    return progress.done >= progress.goal;
}

/* The story of every trace: halfway through, the data outgrows the caches. */
static uint32_t heap_bytes(const Pipeline *pipeline)
{
    Progress progress = measure_progress(pipeline);
    return progress.done < progress.goal / 2 ? SMALL_HEAP_BYTES : LARGE_HEAP_BYTES;
}

/* One past the youngest op in a front-end stage. */
static Position stage_end(const Thread *thread, Stage stage)
{
    return stage == STAGE_FETCH ? thread->end : thread->next[stage - 1];
}

static bool stage_is_full(const Thread *thread, Stage stage)
{
    return stage_end(thread, stage) - thread->next[stage] == WIDTH;
}

/* Marks the ops that a stage could not pass on. */
static void stall_stage(Pipeline *pipeline, Thread *thread, Stage stage, const char *reason)
{
    for (Position position = thread->next[stage]; position < stage_end(thread, stage); position++) {
        Op *op = thread_op(thread, position);
        if (op->stalled)
            continue;
        op->stalled = true;
        pipeline_report(pipeline, &(Event){.type = EVENT_STALL, .op = op, .reason = reason});
    }
}

static void report_dependencies(Pipeline *pipeline, Thread *thread, const Op *op)
{
    for (unsigned source = 0; source < MAX_SOURCES; source++) {
        Event event = {
            .type = EVENT_DEPENDENCY,
            .op = op,
            .producer = thread_producer(thread, op, source),
        };
        if (event.producer)
            pipeline_report(pipeline, &event);
    }
}

/* Why the thread cannot dispatch another op, or NULL if it can. */
static const char *dispatch_obstacle(const Pipeline *pipeline, const Thread *thread, unsigned slots)
{
    unsigned reorder_entries = (unsigned)(thread->next[STAGE_RENAME] - thread->oldest);
    if (reorder_entries * pipeline->options->threads >= REORDER_BUFFER_SIZE)
        return "reorder buffer full";
    if (pipeline->issue_queue.count == ISSUE_QUEUE_SIZE)
        return "issue queue full";
    if (slots == 0)
        return "the other thread is dispatching";
    return NULL;
}

/* Returns how many of the cycle's `slots` are left for the other thread. */
static unsigned dispatch(Pipeline *pipeline, Thread *thread, unsigned slots)
{
    for (; thread->next[STAGE_RENAME] < stage_end(thread, STAGE_RENAME); slots--) {
        const char *obstacle = dispatch_obstacle(pipeline, thread, slots);
        if (obstacle) {
            stall_stage(pipeline, thread, STAGE_RENAME, obstacle);
            break;
        }
        Op *op = thread_op(thread, thread->next[STAGE_RENAME]++);
        pipeline->issue_queue.ops[pipeline->issue_queue.count++] = op;
        pipeline_enter_stage(pipeline, op, STAGE_DISPATCH);
        report_dependencies(pipeline, thread, op);
    }
    return slots;
}

static void advance(Pipeline *pipeline, Thread *thread, Stage from, Stage to)
{
    while (thread->next[from] < stage_end(thread, from) && !stage_is_full(thread, to))
        pipeline_enter_stage(pipeline, thread_op(thread, thread->next[from]++), to);
    stall_stage(pipeline, thread, from, "next stage full");
}

/* Done at fetch rather than at rename, so that one checkpoint covers the walker and the map. */
static void link_registers(Path *path, Op *op, Position position)
{
    const Instruction *instruction = op->step.instruction;
    for (unsigned source = 0; source < MAX_SOURCES; source++)
        op->producers[source] = path->writers[instruction->sources[source]];
    if (instruction->destination != ZERO)
        path->writers[instruction->destination] = position;
}

static const Op *fetch_op(Pipeline *pipeline, Thread *thread)
{
    Position position = thread->end++;
    Op *op = thread_op(thread, position);
    *op = (Op){
        .id = pipeline->fetched,
        .step = walker_step(&thread->path.walker, heap_bytes(pipeline)),
        .thread = (unsigned)(thread - pipeline->threads),
        .doomed = thread->culprit != 0,
        .result_cycle = UINT64_MAX,
    };
    pipeline->fetched++;
    if (op->step.pc == pipeline->options->mispredict.address)
        step_mispredict(&op->step, thread->path.walker.pc);
    link_registers(&thread->path, op, position);

    if (!op->doomed) {
        pipeline->useful_in_flight++;
        if (!pipeline_is_stuck(pipeline, op))
            stall_offer(&pipeline->stall, op);
        if (op->step.surprise != SURPRISE_NONE) {
            thread->culprit = position;
            thread->path_after_culprit = thread->path;
        }
    }
    thread->path.walker.pc = op->step.predicted_pc;
    pipeline_enter_stage(pipeline, op, STAGE_FETCH);
    return op;
}

static bool can_fetch(const Pipeline *pipeline, const Thread *thread)
{
    return !stage_is_full(thread, STAGE_FETCH) && pipeline->cycle >= pipeline->stall.fetch_cycle &&
           pipeline->cycle >= thread->fetch_cycle && !front_end_is_done(pipeline);
}

/* One thread fetches in a cycle, and only as far as a branch it predicts taken. */
static void fetch(Pipeline *pipeline)
{
    Thread *thread = pipeline_thread_in_turn(pipeline, 0);
    if (!can_fetch(pipeline, thread))
        thread = pipeline_thread_in_turn(pipeline, 1);
    while (can_fetch(pipeline, thread)) {
        const Op *op = fetch_op(pipeline, thread);
        if (op->step.predicted_pc != op->step.pc + INSTRUCTION_BYTES)
            break;
    }
}

void front_end_cycle(Pipeline *pipeline)
{
    unsigned slots = WIDTH;
    for (unsigned turn = 0; turn < pipeline->options->threads; turn++) {
        Thread *thread = pipeline_thread_in_turn(pipeline, turn);
        slots = dispatch(pipeline, thread, slots);
        advance(pipeline, thread, STAGE_DECODE, STAGE_RENAME);
        advance(pipeline, thread, STAGE_FETCH, STAGE_DECODE);
    }
    fetch(pipeline);
}
