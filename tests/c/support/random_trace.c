#include "support/random_trace.h"

#include <ctype.h>
#include <stdio.h>

enum {
    IN_FLIGHT_LIMIT = 12
};

static const char *const labels[] = {"lw a0", "LW a1", "add a0", "bne t0", "sw a0 miss", "nop", ""};
static const char *const stage_names[] = {"F", "Dc", "X", "x2", "Wb", "stl"};
static const char *const texts[] = {"dcache miss", "hit", "way=3\nMiss queue", "lw\n\nway=36", "X"};

typedef struct Writer {
    RandomTrace *trace;
    Dice dice;
    Buffer log;
    TrueOp *in_flight[IN_FLIGHT_LIMIT];
    uint64_t next_rid;
} Writer;

static void write_text(Writer *writer, const TrueOp *op, int type, const char *text)
{
    buffer_printf(&writer->log, "L\t%" PRIu64 "\t%d\t", op->id, type);
    for (; *text; text++)
        buffer_append(&writer->log, *text == '\n' ? STR("\\n") : (Str){text, 1});
    buffer_append_byte(&writer->log, '\n');
}

static TrueOp *fetch(Writer *writer)
{
    static const uint64_t threads[] = {0, 0, 0, 1, 1, 7};
    size_t row = writer->trace->count++;
    TrueOp *op = &writer->trace->ops[row];
    *op = (TrueOp){.id = 2 * row + 1, .status = "incomplete", .fetch = writer->trace->last_cycle};
    op->global = row + dice_below(&writer->dice, 9);
    op->thread = DICE_PICK(&writer->dice, threads);
    op->label = DICE_PICK(&writer->dice, labels);
    op->metadata = dice_below(&writer->dice, 2) ? DICE_PICK(&writer->dice, texts) : "";
    buffer_printf(&writer->log, "I\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\n", op->id, op->global,
                  op->thread);
    if (op->label[0])
        write_text(writer, op, 0, op->label);
    if (op->metadata[0])
        write_text(writer, op, 1, op->metadata);
    return op;
}

/* With no lane, in all of them. */
static void close_phases(const Writer *writer, TrueOp *op, const char *lane)
{
    for (TruePhase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        if (phase->is_open && (!lane || strcmp(phase->lane, lane) == 0)) {
            phase->is_open = false;
            phase->end = writer->trace->last_cycle;
        }
    }
}

static void start_phase(Writer *writer, TrueOp *op)
{
    const char *lane = dice_below(&writer->dice, 4) ? "0" : "side";
    close_phases(writer, op, lane);
    TruePhase *phase = &op->phases[op->phase_count++];
    *phase = (TruePhase){lane, DICE_PICK(&writer->dice, stage_names), writer->trace->last_cycle,
                         .is_open = true};
    buffer_printf(&writer->log, "S\t%" PRIu64 "\t%s\t%s\n", op->id, lane, phase->name);
    for (int i = 0; i < 2 && !dice_below(&writer->dice, 3); i++) {
        const char *text = DICE_PICK(&writer->dice, texts);
        size_t size = strlen(phase->metadata);
        snprintf(phase->metadata + size, TRUE_TEXT_SIZE - size, "%s%s", size ? "\n" : "", text);
        write_text(writer, op, 2, text);
    }
}

static void end_latest_phase(Writer *writer, TrueOp *op)
{
    const TruePhase *phase = op->phase_count ? &op->phases[op->phase_count - 1] : NULL;
    if (!phase || !phase->is_open)
        return;
    buffer_printf(&writer->log, "E\t%" PRIu64 "\t%s\t%s\n", op->id, phase->lane, phase->name);
    close_phases(writer, op, phase->lane);
}

/* Now and then an op is abandoned instead, with whatever it has open. */
static void finish(Writer *writer, TrueOp *op)
{
    if (!dice_below(&writer->dice, 25))
        return;
    bool is_flushed = !dice_below(&writer->dice, 5);
    close_phases(writer, op, NULL);
    op->has_ended = true;
    op->status = is_flushed ? "flushed" : "retired";
    op->end = writer->trace->last_cycle;
    op->rid = writer->next_rid;
    writer->next_rid += !is_flushed;
    buffer_printf(&writer->log, "R\t%" PRIu64 "\t%" PRIu64 "\t%d\n", op->id, op->rid, is_flushed);
}

static void pass_time(Writer *writer)
{
    int cycles = dice_below(&writer->dice, 300) ? 1 : 9000;
    writer->trace->last_cycle += cycles;
    buffer_printf(&writer->log, "C\t%d\n", cycles);
}

/* The last places are seldom visited, so their ops outlast hundreds of others. */
static void write_event(Writer *writer)
{
    Dice *dice = &writer->dice;
    size_t reach = dice_below(dice, 100) ? IN_FLIGHT_LIMIT / 2 : IN_FLIGHT_LIMIT;
    TrueOp **place = &writer->in_flight[dice_below(dice, reach)];
    size_t event = dice_below(dice, 10);
    if (!dice_below(dice, 3))
        pass_time(writer);
    if (!*place) {
        *place = fetch(writer);
    } else if (event < 7 && (*place)->phase_count < TRUE_PHASE_LIMIT) {
        start_phase(writer, *place);
    } else if (event == 7) {
        end_latest_phase(writer, *place);
    } else {
        finish(writer, *place);
        *place = NULL;
    }
}

static void end_what_is_open(RandomTrace *trace)
{
    for (TrueOp *op = trace->ops; op < trace->ops + trace->count; op++) {
        op->end = op->has_ended ? op->end : trace->last_cycle + 1;
        for (TruePhase *phase = op->phases; phase < op->phases + op->phase_count; phase++)
            phase->end = phase->is_open ? trace->last_cycle + 1 : phase->end;
    }
}

RandomTrace random_trace_load(uint64_t seed, size_t op_count)
{
    static const int64_t cache_sizes[] = {0, NO_CACHE, 1 << 19};
    RandomTrace trace = {memory_allocate(plain_host(), op_count, sizeof(TrueOp)), .last_cycle = -9};
    Writer writer = {&trace, {seed}, .log = plain_buffer()};
    buffer_append_c(&writer.log, "Kanata\t0004\nC=\t-9\n");
    while (trace.count < op_count)
        write_event(&writer);
    end_what_is_open(&trace);
    Setup setup = {.thread_count = 1 + seed % 4, .cache_size = cache_sizes[seed % 3]};
    trace.fixture = fixture_load(buffer_str(&writer.log), setup);
    buffer_free(&writer.log);
    return trace;
}

void random_trace_free(RandomTrace *trace)
{
    fixture_close(trace->fixture);
    memory_free(plain_host(), trace->ops);
}

Synonyms random_synonyms(Dice *dice)
{
    static const Synonyms synonyms[] = {
        {"mis+", "*mis*"}, {"(?m)^lw", "lw*"},     {"(?m)a0$", "*a0"},   {"way=[0-9]", "*way=?*"},
        {"w.*a", "*w*a*"}, {"(?m)^(x|xyz)$", "x"}, {"hit|hot", "*hit*"}, {"wb?", "*w*"},
    };
    return DICE_PICK(dice, synonyms);
}

static bool is_line_like(const char *line, const char *wildcards)
{
    bool has_ended = !*line || *line == '\n';
    if (*wildcards == '*')
        return is_line_like(line, wildcards + 1) ||
               (!has_ended && is_line_like(line + 1, wildcards));
    if (has_ended || !*wildcards)
        return has_ended && !*wildcards;
    return (*wildcards == '?' || tolower(*wildcards) == tolower(*line)) &&
           is_line_like(line + 1, wildcards + 1);
}

bool has_line_like(const char *text, const char *wildcards)
{
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == '\n') && is_line_like(at, wildcards))
            return true;
    }
    return false;
}
