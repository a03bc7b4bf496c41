#include "answers.h"

#include <inttypes.h>

void answers_count_op(Answers *answers, const Op *op, Outcome outcome)
{
    answers->total.outcomes[outcome]++;
    answers->threads[op->thread].outcomes[outcome]++;
    if (op->planted) {
        answers->stall.op = op->id;
        answers->stall.cycle = op->stage_cycles[STAGE_EXECUTE];
        answers->stall.cycles = op->stage_cycles[STAGE_WRITEBACK] - answers->stall.cycle;
    }
}

static uint64_t count_ops(const Tally *tally)
{
    uint64_t ops = 0;
    for (unsigned outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        ops += tally->outcomes[outcome];
    return ops;
}

static void write_tally(const Tally *tally, FILE *file)
{
    fprintf(file, "\"ops\": %" PRIu64, count_ops(tally));
    fprintf(file, ", \"retired\": %" PRIu64, tally->outcomes[OUTCOME_RETIRED]);
    fprintf(file, ", \"flushed\": %" PRIu64, tally->outcomes[OUTCOME_FLUSHED]);
    fprintf(file, ", \"incomplete\": %" PRIu64, tally->outcomes[OUTCOME_INCOMPLETE]);
}

/* A thread that never fetched, as in a very short trace, is not in the log or the answers. */
static void write_threads(const Answers *answers, FILE *file)
{
    unsigned count = 0;
    fputs("  \"per_thread\": [", file);
    for (unsigned thread = 0; thread < MAX_THREADS; thread++) {
        if (count_ops(&answers->threads[thread]) == 0)
            continue;
        fprintf(file, "%s\n    {\"thread\": \"%u\", ", count > 0 ? "," : "", thread);
        write_tally(&answers->threads[thread], file);
        fputs("}", file);
        count++;
    }
    fprintf(file, "\n  ],\n  \"threads\": %u,\n", count);
}

static void write_stall(const Answers *answers, FILE *file)
{
    if (answers->stall.cycles == 0) {
        fputs("  \"stall\": null\n", file);
        return;
    }
    fprintf(file, "  \"stall\": {\"op\": \"%" PRIu64 "\"", answers->stall.op);
    fprintf(file, ", \"cycle\": \"%" PRIu64 "\"", answers->stall.cycle);
    fprintf(file, ", \"cycles\": \"%" PRIu64 "\"}\n", answers->stall.cycles);
}

/* Cycles and ids are strings because a JSON number is a double to most readers. */
void answers_write(const Answers *answers, FILE *file)
{
    fputs("{\n  ", file);
    write_tally(&answers->total, file);
    fputs(",\n", file);
    write_threads(answers, file);
    fprintf(file, "  \"phases\": %" PRIu64 ",\n", answers->phases);
    fprintf(file, "  \"first_cycle\": \"%d\",\n", FIRST_CYCLE);
    fprintf(file, "  \"last_cycle\": \"%" PRIu64 "\",\n", answers->last_cycle);
    write_stall(answers, file);
    fputs("}\n", file);
}
