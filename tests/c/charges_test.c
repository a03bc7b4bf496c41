/* charges_test.c: where the cycles went, against the rules applied to one cycle after another. */
#include "pipeline/explain/instruction.h"
#include "support/logs.h"
#include "support/members.h"
#include "support/random_trace.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SEED_COUNT = 12,
    NAME_SIZE = 64,
    NAME_LIMIT = 512,
};

typedef struct Ledger {
    char names[NAME_LIMIT][NAME_SIZE];
    double cycles[NAME_LIMIT];
    size_t count;
    uint64_t span;
} Ledger;

static double *account_named(Ledger *ledger, const char *name)
{
    size_t place = 0;
    while (place < ledger->count && strcmp(ledger->names[place], name) != 0)
        place++;
    if (place == ledger->count)
        snprintf(ledger->names[ledger->count++], NAME_SIZE, "%s", name);
    return &ledger->cycles[place];
}

static void charge(Ledger *ledger, const TrueOp *op, const char *reason, double cycles)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%s %s", op->label[0] ? op->label : "(no label)", reason);
    *account_named(ledger, name) += cycles;
}

static bool is(const TrueOp *op, const char *status)
{
    return strcmp(op->status, status) == 0;
}

/* One thread's ops, and the first stage of lane 0 to appear: with that as the dispatch stage, an op
 * has reached it, or a later one, with its first phase in that lane. */
typedef struct Program {
    const TrueOp **ops;
    size_t count;
    const char *dispatch;
} Program;

static const TruePhase *stage_at(const Program *program, const TrueOp *op, int64_t cycle)
{
    const TruePhase *stage = NULL;
    for (const TruePhase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        if (strcmp(phase->lane, "0") == 0 && phase->start <= cycle)
            stage = phase;
    }
    for (const TruePhase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        if (strcmp(phase->lane, "0") == 0 && strcmp(phase->name, program->dispatch) == 0)
            return phase->start <= cycle ? stage : NULL;
    }
    return stage;
}

static void charge_head(Ledger *ledger, const Program *program, size_t head, int64_t cycle)
{
    const TrueOp *op = program->ops[head];
    const TruePhase *stage = stage_at(program, op, cycle);
    char reason[NAME_SIZE / 2];
    snprintf(reason, sizeof reason, "%s", stage ? stage->name : "front end");
    for (const TruePhase *phase = op->phases; stage && phase < op->phases + op->phase_count;
         phase++) {
        if (strcmp(phase->lane, "0") != 0 && phase->start <= cycle && cycle < phase->end)
            snprintf(reason, sizeof reason, "%s+%s", stage->name, phase->name);
    }
    for (size_t i = head; !stage && i && is(program->ops[head - 1], "flushed"); i--) {
        if (is(program->ops[i - 1], "retired")) {
            charge(ledger, program->ops[i - 1], "flush", 1);
            return;
        }
    }
    charge(ledger, op, reason, 1);
}

/* The random trace's long pauses would take too long op by op. */
typedef struct Moment {
    size_t retiring_count;
    size_t head; /* or the count of ops */
    int64_t next_retirement;
} Moment;

static Moment moment_at(const Program *program, int64_t cycle)
{
    Moment moment = {0, program->count, INT64_MAX};
    size_t incomplete = program->count;
    for (size_t i = program->count; i--;) {
        const TrueOp *op = program->ops[i];
        incomplete = op->has_ended ? incomplete : i;
        if (op->end < cycle || !is(op, "retired"))
            continue;
        moment.retiring_count += op->end == cycle;
        moment.head = i;
        moment.next_retirement = MIN(moment.next_retirement, op->end);
    }
    moment.head = moment.head < program->count ? moment.head : incomplete;
    return moment;
}

static void charge_thread(Ledger *ledger, const Program *program, Range cycles)
{
    for (int64_t cycle = MAX(cycles.first, program->ops[0]->fetch); cycle < cycles.end;) {
        Moment moment = moment_at(program, cycle);
        if (moment.head == program->count)
            return;
        for (size_t i = 0; moment.retiring_count && i < program->count; i++) {
            if (program->ops[i]->end == cycle && is(program->ops[i], "retired"))
                charge(ledger, program->ops[i], "retiring", 1.0 / (double)moment.retiring_count);
        }
        int64_t end = moment.retiring_count ? cycle + 1 : MIN(moment.next_retirement, cycles.end);
        for (; cycle < end; cycle++, ledger->span++) {
            if (!moment.retiring_count)
                charge_head(ledger, program, moment.head, cycle);
        }
    }
}

static Program program_of(const RandomTrace *trace, uint64_t thread)
{
    Program program = {.ops = arena_allocate(&trace->fixture->arena, trace->count, sizeof(void *))};
    for (const TrueOp *op = trace->ops; op < trace->ops + trace->count; op++) {
        if (op->thread == thread)
            program.ops[program.count++] = op;
    }
    const Json *job = fixture_json(trace->fixture, "ui.view", "{'hot_spots':true,'part':'job'}");
    program.dispatch = member_elements(job, "stages")->text.data;
    return program;
}

static void check_thread(const RandomTrace *trace, uint64_t thread, Range cycles)
{
    Fixture *fixture = trace->fixture;
    Program program = program_of(trace, thread);
    Ledger *ledger = ARENA_NEW(&fixture->arena, Ledger);
    charge_thread(ledger, &program, (Range){cycles.first, MIN(cycles.end, trace->last_cycle + 1)});
    const Json *top =
        fixture_json(fixture, "trace.top",
                     PARAMS(fixture,
                            "{'by':'instruction-reason','limit':1000,'thread':'%" PRIu64
                            "','dispatch_stage':'%s','cycles':'%" PRId64 ":%" PRId64 "'}",
                            thread, program.dispatch, cycles.first, cycles.end));
    CHECK_TEXT(str_from_c(member_or(top, "charged", "")),
               PARAMS(fixture, "%" PRIu64, ledger->span));
    CHECK_EQUAL(member_number(top, "count"), ledger->count);
    for (const Json *row = member_elements(top, "results"); row; row = row->next) {
        const char *name = member_or(row, "name", "");
        double cost = strtod(member_or(row, "cost", ""), NULL);
        CHECK_THAT(fabs(cost - *account_named(ledger, name)) < 1e-6, "%s costs %f, not %f", name,
                   cost, *account_named(ledger, name));
    }
}

/* These traces retire out of order, abandon ops, and have phases in two lanes. */
TEST(charged_cycles_follow_the_rules_and_add_up_to_each_span)
{
    static const uint64_t threads[] = {0, 1, 7};
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        RandomTrace trace = random_trace_load(seed, seed % 4 ? 200 : 2200);
        Dice dice = {seed};
        for (size_t i = 0; i < COUNT_OF(threads); i++) {
            check_context("seed %" PRIu64 ", thread %" PRIu64, seed, threads[i]);
            int64_t first = trace.ops[dice_below(&dice, trace.count)].fetch;
            check_thread(&trace, threads[i], (Range){INT64_MIN, INT64_MAX});
            check_thread(&trace, threads[i], (Range){first, first + 300});
        }
        random_trace_free(&trace);
    }
}

/* Seventeen does not divide a cycle's parts, and 2^62 cycles leave room for few. */
TEST(totals_are_exact_whatever_the_shares)
{
    const char *const pauses[] = {"3", "4611686018427387903"};
    const char *const totals[] = {"charged=4", "charged=4.611686018427388e+18"};
    for (size_t i = 0; i < COUNT_OF(pauses); i++) {
        Buffer log = plain_buffer();
        append_written(&log, KANATA);
        for (int id = 0; id < 17; id++)
            buffer_printf(&log, "I\t%d\t0\t0\nL\t%d\t0\t0x%x\n", id, id, 4 * id);
        buffer_printf(&log, "C\t%s\n", pauses[i]);
        for (int id = 0; id < 17; id++)
            buffer_printf(&log, "R\t%d\t0\t0\n", id);
        Fixture *fixture = load_and_free(&log);
        check_reply(fixture, "trace.top", "{}", totals[i]);
        check_reply(fixture, "trace.top", "{'reason':'retiring'}", "charged=1");
        fixture_close(fixture);
    }
}

TEST(an_address_is_told_from_a_mnemonic_and_an_operand)
{
    static const char *const with_address[] = {
        "000021dc: bne a3",  "0x21dc bne",        "21dc:bne",  "  0X21DC",
        "000021dc r4 = r3",  "[0x21dc] bne",      "(21dc): j", "pc=21dc: bne",
        "PC: 0x21dc bne a3", "core0 0x21dc: bne", "21dc\tbne",
    };
    static const char *const without[] = {"add a0",      "fadd f0",   "jal 0x21dc",
                                          "12 add",      "add: r1",   "0x21dcz",
                                          "lw a0, 21dc", "dead beef", "121dc000000000000: j"};
    for (size_t i = 0; i < COUNT_OF(with_address); i++) {
        check_context("%s", with_address[i]);
        CHECK_EQUAL(instruction_key(str_from_c(with_address[i])), 0x21dc);
    }
    for (size_t i = 0; i < COUNT_OF(without); i++) {
        check_context("%s", without[i]);
        CHECK_EQUAL(instruction_key(str_from_c(without[i])), str_hash(str_from_c(without[i])));
    }
}

static void count_span(const RandomTrace *trace, Range span, uint64_t *retired, uint64_t *op_cycles)
{
    for (const TrueOp *op = trace->ops; op < trace->ops + trace->count; op++) {
        *retired += is(op, "retired") && op->end >= span.first && op->end < span.end;
        *op_cycles += number_distance(MAX(op->fetch, span.first), MIN(op->end, span.end));
    }
}

static uint64_t longest_gap(const RandomTrace *trace, Range span)
{
    uint64_t longest = 0;
    for (const TrueOp *op = trace->ops; op < trace->ops + trace->count; op++) {
        if (op->end < span.first || op->end >= span.end || !is(op, "retired"))
            continue;
        int64_t next = span.end;
        for (const TrueOp *other = trace->ops; other < trace->ops + trace->count; other++) {
            if (other->thread == op->thread && other->end > op->end && is(other, "retired"))
                next = MIN(next, other->end);
        }
        longest = MAX(longest, next < span.end ? number_distance(op->end, next) : 0);
    }
    return longest;
}

TEST(a_span_has_its_own_statistics_gaps_and_activity)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        check_context("seed %" PRIu64, seed);
        RandomTrace trace = random_trace_load(seed, 3500);
        Fixture *fixture = trace.fixture;
        Range span = {trace.ops[2300].fetch, trace.ops[2300 + 150 * seed].fetch};
        uint64_t retired = 0;
        uint64_t op_cycles = 0;
        count_span(&trace, span, &retired, &op_cycles);
        const char *params =
            PARAMS(fixture, "{'cycles':'%" PRId64 ":%" PRId64 "','table':'activity','parts':1}",
                   span.first, span.end);
        check_reply(fixture, "trace.summary",
                    PARAMS(fixture, "{'cycles':'%" PRId64 ":%" PRId64 "'}", span.first, span.end),
                    PARAMS(fixture, "retired=%" PRIu64 " retirement_gaps.0.cycles=%" PRIu64,
                           retired, longest_gap(&trace, span)));
        const Json *part = member_elements(fixture_json(fixture, "trace.table", params), "results");
        CHECK_EQUAL(member_number(part, "retired"), retired);
        double in_flight = strtod(member_or(part, "in_flight", ""), NULL);
        CHECK_EQUAL(llround(in_flight * (double)(span.end - span.first)), op_cycles);
        random_trace_free(&trace);
    }
}

/* A load that is slow the third time, an add that needs it, and a branch that needs the add. */
static Fixture *load_chain(void)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA);
    for (int id = 0; id < 15; id += 5) {
        static const char *const labels[] = {"10: lw", "14: add", "18: bne", "1c: nop", "20: nop"};
        for (int i = 0; i < 5; i++)
            buffer_printf(&log, "I\t%d\t0\t%d\nL\t%d\t0\t%s\nS\t%d\t0\tDs\n", id + i, i == 3,
                          id + i, labels[i], id + i);
        buffer_printf(&log, "W\t%d\t%d\t0\nW\t%d\t%d\t0\nW\t%d\t%d\t0\n", id + 1, id, id + 2, id,
                      id + 2, id + 1);
        for (int i = 0; i < 3; i++)
            buffer_printf(&log, "S\t%d\t0\tX\nC\t1\nS\t%d\t0\tX\nC\t%d\nS\t%d\t0\tWb\n", id + i,
                          id + i, id + i == 10 ? 30 : 1, id + i);
        for (int i = 0; i < 5; i++)
            buffer_printf(&log, "R\t%d\t0\t%d\n", id + i, i == 4);
    }
    return load_and_free(&log);
}

TEST(an_op_is_held_against_its_medians_its_producers_and_its_flush)
{
    Fixture *fixture = load_chain();
    check_reply(fixture, "trace.inspect", "{'op':10,'thorough':true}",
                "executions=3 phases.*.stage=Ds,X,X,Wb phases.*.median=0,2,null,4 "
                "phases.*.excess=0,29,null,0 flushed_by.0=null waited_for.0=null");
    check_reply(fixture, "trace.inspect", "{'op':12}",
                "waited_for.*.op=11,10 waited_for.*.wait=33,31 phases.0.median=null");
    check_reply(fixture, "trace.inspect", "{'op':14}", "flushed_by.*.op=12");
    check_reply(fixture, "trace.top", "{'instruction':'0x10'}", "results.*.op=10,0,5");
    check_reply(fixture, "trace.top", "{'thread':'0'}",
                "results.0.name=0x10 results.0.reason=X results.0.op=10 results.0.executions=3");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(charged_cycles_follow_the_rules_and_add_up_to_each_span),
        cmocka_unit_test(totals_are_exact_whatever_the_shares),
        cmocka_unit_test(an_address_is_told_from_a_mnemonic_and_an_operand),
        cmocka_unit_test(a_span_has_its_own_statistics_gaps_and_activity),
        cmocka_unit_test(an_op_is_held_against_its_medians_its_producers_and_its_flush),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
