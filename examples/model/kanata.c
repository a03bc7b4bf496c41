/* kanata.c: writes events as a Kanata log, version 4.
 *
 * Lane 0 holds the stages and needs no E lines, as each stage ends the one
 * before. Lane 1 holds stalls. The log's cycle counter is `answers.last_cycle`. */
#include "log.h"

static const char *const stage_names[STAGE_COUNT] = {
    [STAGE_FETCH] = "F",     [STAGE_DECODE] = "Dc",    [STAGE_RENAME] = "Rn",
    [STAGE_DISPATCH] = "Ds", [STAGE_ISSUE] = "Is",     [STAGE_EXECUTE] = "X",
    [STAGE_MEMORY] = "M",    [STAGE_WRITEBACK] = "Wb", [STAGE_COMMIT] = "Cm",
};

static const char *const kind_notes[] = {
    [KIND_INTEGER] = "integer", [KIND_MULTIPLY] = "multiply", [KIND_LOAD] = "load",
    [KIND_STORE] = "store",     [KIND_BRANCH] = "branch",     [KIND_JUMP] = "jump",
};

static const char *const surprise_notes[] = {
    [SURPRISE_NONE] = "",
    [SURPRISE_DIRECTION] = "\\nmispredicted direction",
    [SURPRISE_TARGET] = "\\nmispredicted target",
    [SURPRISE_MEMORY_ORDER] = "\\nmemory-order violation",
};

static const char *const cache_notes[] = {
    [CACHE_L1_HIT] = "L1 hit",
    [CACHE_L1_FILLING] = "L1 miss, line on its way",
    [CACHE_L2_HIT] = "L1 miss, L2 hit",
    [CACHE_L2_MISS] = "L2 miss",
};

/* Every line about an op starts with a command letter and the op's id. */
static void begin_line(Output *output, char command, const Op *op)
{
    const char start[] = {command, '\t'};
    output_bytes(output, start, sizeof start);
    output_decimal(output, op->id);
}

static void advance_counter(Log *log, uint64_t cycle)
{
    Output *output = &log->output;
    uint64_t counter = log->answers.last_cycle;
    if (cycle == counter)
        return;
    output_text(output, counter == 0 ? "Kanata\t0004\nC=\t" : "C\t");
    output_decimal(output, cycle - counter);
    output_text(output, "\n");
    log->answers.last_cycle = cycle;
}

static void write_label(Output *output, const Op *op)
{
    begin_line(output, 'L', op);
    output_text(output, "\t0\t");
    output_hex(output, op->step.pc);
    output_text(output, ": ");
    output_text(output, op->step.instruction->text);
    output_text(output, "\n");
}

static void write_address(Output *output, const Op *op)
{
    output_text(output, ", address 0x");
    output_hex(output, op->step.address);
}

static void write_op_note(Output *output, const Op *op)
{
    const Instruction *instruction = op->step.instruction;
    begin_line(output, 'L', op);
    output_text(output, "\t1\t");
    output_text(output, kind_notes[instruction->kind]);
    if (instruction->access != ACCESS_NONE)
        write_address(output, op);
    output_text(output, op->doomed ? "\\nfetched in the shadow of a flush"
                                   : surprise_notes[op->step.surprise]);
    output_text(output, "\n");
}

static void write_phase_note(Output *output, const Op *op, const char *note)
{
    begin_line(output, 'L', op);
    output_text(output, "\t2\t");
    output_text(output, note);
    if (op->stage == STAGE_MEMORY)
        write_address(output, op);
    output_text(output, "\n");
}

static void write_new_op(Log *log, const Op *op)
{
    Output *output = &log->output;
    begin_line(output, 'I', op);
    output_text(output, "\t");
    output_decimal(output, op->id);
    output_text(output, "\t");
    output_decimal(output, op->thread);
    output_text(output, "\n");
    if (log->bare)
        return;
    write_label(output, op);
    write_op_note(output, op);
}

static void write_stage(Log *log, const Op *op)
{
    Output *output = &log->output;
    if (op->stage == STAGE_FETCH)
        write_new_op(log, op);

    begin_line(output, 'S', op);
    output_text(output, "\t0\t");
    output_text(output, stage_names[op->stage]);
    output_text(output, "\n");
    log->answers.phases++;

    if (log->bare)
        return;
    if (op->stage == STAGE_MEMORY)
        write_phase_note(output, op, cache_notes[op->cache_result]);
    else if (op->stage == STAGE_EXECUTE && op->planted)
        write_phase_note(output, op, "planted stall");
}

static void write_stall(Log *log, const Op *op, const char *reason)
{
    begin_line(&log->output, 'S', op);
    output_text(&log->output, "\t1\tstl\n");
    log->answers.phases++;
    if (!log->bare)
        write_phase_note(&log->output, op, reason);
}

static void write_resume(Output *output, const Op *op)
{
    begin_line(output, 'E', op);
    output_text(output, "\t1\tstl\n");
}

static void write_dependency(Output *output, const Op *consumer, const Op *producer)
{
    begin_line(output, 'W', consumer);
    output_text(output, "\t");
    output_decimal(output, producer->id);
    output_text(output, "\t0\n");
}

static void write_end(Log *log, const Op *op, Outcome outcome)
{
    Output *output = &log->output;
    if (outcome == OUTCOME_INCOMPLETE)
        return;
    begin_line(output, 'R', op);
    output_text(output, "\t");
    output_decimal(output, log->answers.total.outcomes[OUTCOME_RETIRED]);
    output_text(output, outcome == OUTCOME_FLUSHED ? "\t1\n" : "\t0\n");
}

static void kanata_write(Log *log, uint64_t cycle, const Event *event)
{
    advance_counter(log, cycle);
    switch (event->type) {
    case EVENT_STAGE:
        write_stage(log, event->op);
        break;
    case EVENT_STALL:
        write_stall(log, event->op, event->reason);
        break;
    case EVENT_RESUME:
        write_resume(&log->output, event->op);
        break;
    case EVENT_DEPENDENCY:
        write_dependency(&log->output, event->op, event->producer);
        break;
    case EVENT_END:
        write_end(log, event->op, event->outcome);
        break;
    }
}

const Format kanata_format = {.name = "kanata", .write = kanata_write};
