/* o3.c: writes events as gem5's O3PipeView debug output.
 *
 * Like gem5, it prints an op whole when the op is freed, so a squashed op
 * comes before older ones that are still in flight. */
#include "log.h"

enum {
    TICKS_PER_CYCLE = 500,
    STORE_TICK_SKEW = 1, /* gem5's memory system answers just after the clock edge */
};

static void reach_cycle(Answers *answers, uint64_t cycle)
{
    if (cycle > answers->last_cycle)
        answers->last_cycle = cycle;
}

/* Each tick that is not 0 is one phase to a reader. */
static void write_tick(Log *log, uint64_t cycle, uint64_t skew)
{
    if (cycle == 0) {
        output_text(&log->output, "0");
        return;
    }
    output_decimal(&log->output, cycle * TICKS_PER_CYCLE + skew);
    log->answers.phases++;
    reach_cycle(&log->answers, cycle);
}

static void write_fetch(Log *log, const Op *op)
{
    Output *output = &log->output;
    output_text(output, "O3PipeView:fetch:");
    write_tick(log, op->stage_cycles[STAGE_FETCH], 0);
    output_text(output, ":0x");
    output_hex(output, op->step.pc);
    output_text(output, ":0:");
    output_decimal(output, op->id + 1); /* gem5 counts from 1 */
    output_text(output, ":");
    if (!log->bare)
        output_text(output, op->step.instruction->text);
    output_text(output, "\n");
}

static void write_thread(Output *output, const Op *op)
{
    output_text(output, "O3PipeView:thread:");
    output_decimal(output, op->stage_cycles[STAGE_FETCH] * TICKS_PER_CYCLE);
    output_text(output, ":");
    output_decimal(output, op->thread);
    output_text(output, "\n");
}

static void write_stage(Log *log, const char *prefix, uint64_t cycle)
{
    output_text(&log->output, prefix);
    write_tick(log, cycle, 0);
    output_text(&log->output, "\n");
}

static void write_retire(Log *log, uint64_t cycle, uint64_t store_cycle)
{
    output_text(&log->output, "O3PipeView:retire:");
    write_tick(log, cycle, 0);
    output_text(&log->output, ":store:");
    write_tick(log, store_cycle, STORE_TICK_SKEW);
    output_text(&log->output, "\n");
}

static void o3_write(Log *log, uint64_t cycle, const Event *event)
{
    if (event->type != EVENT_END)
        return;

    const Op *op = event->op;
    write_fetch(log, op);
    if (log->threaded)
        write_thread(&log->output, op);
    write_stage(log, "O3PipeView:decode:", op->stage_cycles[STAGE_DECODE]);
    write_stage(log, "O3PipeView:rename:", op->stage_cycles[STAGE_RENAME]);
    write_stage(log, "O3PipeView:dispatch:", op->stage_cycles[STAGE_DISPATCH]);
    /* gem5 has no execute stage: an op executes from its issue to its completion. */
    write_stage(log, "O3PipeView:issue:", op->stage_cycles[STAGE_EXECUTE]);
    write_stage(log, "O3PipeView:complete:", op->stage_cycles[STAGE_WRITEBACK]);
    if (event->outcome == OUTCOME_RETIRED)
        write_retire(log, cycle, op->store_cycle);
    else if (event->outcome == OUTCOME_FLUSHED)
        write_retire(log, 0, 0);
}

const Format o3_format = {.name = "o3", .write = o3_write};
