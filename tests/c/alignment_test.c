/* alignment_test.c: two runs realign after whatever sets them apart, and agree on the rest. */
#include "support/dice.h"
#include "support/logs.h"
#include "support/members.h"

enum {
    HANDLER_ADDRESS = 0x8000,
    LOOP_LENGTH = 6,
};

/* A run retires an op a cycle: some of the program's, and now and then some of a handler's. */
typedef struct Script {
    int first;
    int end;
    int interrupts[2]; /* before these ops of the program, or 0 */
    int handler_length;
    int replaced;         /* this op of the program has another address, or 0 */
    int renamed;          /* and this one another mnemonic */
    int slow;             /* and this one takes 50 cycles longer */
    int turn;             /* the length of the loop, if it is not the usual */
    bool has_retired_ids; /* which count from the program's start */
    bool has_true_cycles; /* and so do the cycles and the ids */
} Script;

typedef struct Writer {
    Buffer log;
    int id;
    int rid;
} Writer;

static void write_op(Writer *writer, int address, const char *mnemonic, int cycles)
{
    int id = writer->id++;
    buffer_printf(&writer->log,
                  "I\t%d\t0\t0\nL\t%d\t0\t0x%x: %s\nS\t%d\t0\tX\nC\t%d\nR\t%d\t%d\t0\n", id, id,
                  address, mnemonic, id, cycles, id, writer->rid);
}

/* A loop. With a seed, one turn in ten takes another path. */
static Buffer write_run(Script script, uint64_t seed)
{
    Writer writer = {plain_buffer(), .id = script.has_true_cycles ? script.first : 0};
    Dice dice = {seed};
    append_written(&writer.log, KANATA);
    buffer_printf(&writer.log, "C=\t%d\n", writer.id);
    int turn = script.turn ? script.turn : LOOP_LENGTH;
    for (int i = 0, path = 0; i < script.end; i++) {
        writer.rid = script.has_retired_ids ? i : 0;
        if (seed && i % LOOP_LENGTH == 0)
            path = dice_below(&dice, 10) ? 0 : 0x100;
        bool is_interrupted = i && (i == script.interrupts[0] || i == script.interrupts[1]);
        for (int j = 0; is_interrupted && j < script.handler_length; j++)
            write_op(&writer, HANDLER_ADDRESS + 4 * (j % 40), "nop", 1);
        int address = i && i == script.replaced ? 0x7000 : 0x1000 + path + 4 * (i % turn);
        if (i >= script.first)
            write_op(&writer, address, i && i == script.renamed ? "sub" : "add",
                     i && i == script.slow ? 51 : 1);
    }
    return writer.log;
}

static Fixture *load_runs(Script before, Script after, uint64_t seed)
{
    Buffer log = write_run(before, seed);
    Fixture *fixture = fixture_load(buffer_str(&log), (Setup){.cache_size = NO_CACHE});
    buffer_free(&log);
    log = write_run(after, seed);
    fixture_load_another(fixture, buffer_str(&log));
    buffer_free(&log);
    return fixture;
}

#define SAME_TIMING " timing_differences=0 change=0 count=0"

static const struct {
    const char *name;
    uint64_t seed;
    Script before;
    Script after;
    const char *expected;
} cases[] = {
    {"the same",
     1,
     {.end = 3000},
     {.end = 3000},
     "aligned=3000 program_differences=0 unaligned.0=null" SAME_TIMING},
    {"a later start",
     1,
     {.end = 16000},
     {.first = 7001, .end = 16000},
     "aligned=8999 program_differences=0 unaligned.*.place=start only_before=7001" SAME_TIMING},
    {"an earlier start and end",
     2,
     {.first = 1001, .end = 4000},
     {.end = 3000},
     "aligned=1999 unaligned.*.only_after=1001,0 unaligned.*.only_before=0,1000" SAME_TIMING},
    {"a later start in a long loop, whose first turn is not like the others",
     0,
     {.end = 4000, .turn = 300, .replaced = 250},
     {.first = 500, .end = 2500, .turn = 300},
     "aligned=2000 program_differences=0 unaligned.*.only_before=500,1500" SAME_TIMING},
    {"a later start in a plain loop, told by retired ids",
     0,
     {.end = 900, .has_retired_ids = true},
     {.first = 300, .end = 900, .slow = 500, .has_retired_ids = true},
     "aligned=600 change=50 first_timing_difference.*.before_op=500"},
    {"an earlier start in a plain loop, told by cycles",
     0,
     {.first = 300, .end = 600, .has_true_cycles = true},
     {.end = 900, .has_true_cycles = true},
     "unaligned.*.only_after=300,300" SAME_TIMING},
    {"an interrupt in a plain loop",
     0,
     {.end = 800},
     {.end = 800, .interrupts = {96}, .handler_length = 12},
     "aligned=800 change=12 first_program_difference.*.after_op=96 unaligned.*.only_after=12"},
    {"two interrupts close together",
     0,
     {.end = 9000},
     {.end = 9000, .interrupts = {100, 200}, .handler_length = 50},
     "aligned=9000 change=100 unaligned.*.before_op=100,200 unaligned.*.place=middle,middle"},
    {"a long interrupt in the earlier run",
     3,
     {.end = 9000, .interrupts = {2000}, .handler_length = 20000},
     {.end = 9000},
     "aligned=9000 change=-20000 only_before=20000 results.0.after=0"},
    {"interrupts in both",
     4,
     {.end = 2000, .interrupts = {500}, .handler_length = 30},
     {.end = 2000, .interrupts = {1500}, .handler_length = 30},
     "aligned=2000 change=0 program_differences=2 timing_differences=2"},
    {"another address",
     0,
     {.end = 6000},
     {.end = 6000, .replaced = 1000},
     "aligned=5999 first_program_difference.*.before_op=1000 program_differences=1"},
    {"other code at an address",
     0,
     {.end = 100},
     {.end = 100, .renamed = 40},
     "aligned=100 first_program_difference.*.before_op=40" SAME_TIMING},
    {"a few ops",
     0,
     {.end = 5},
     {.end = 5, .interrupts = {2}, .handler_length = 1},
     "aligned=5 unaligned.*.after_op=2"},
    {"a slow op after a later start",
     5,
     {.end = 6000},
     {.first = 301, .end = 6000, .slow = 4000},
     "change=50 first_timing_difference.*.before_op=4000 "
     "first_timing_difference.*.after_op=3699 "
     "stages.*.name=X count=1 results.0.change=50"},
};

TEST(runs_realign)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("%s", cases[i].name);
        Fixture *fixture = load_runs(cases[i].before, cases[i].after, cases[i].seed);
        check_reply(fixture, "trace.diff", "{}", cases[i].expected);
        fixture_close(fixture);
    }
}

TEST(ops_lead_to_their_counterparts_and_steps_to_each_other)
{
    Fixture *fixture = load_runs(
        (Script){.end = 4000},
        (Script){.end = 4000, .interrupts = {1000}, .handler_length = 30, .slow = 2500}, 1);
    check_reply(fixture, "trace.align", "{'op':999}", "exact=true after.row=999");
    check_reply(fixture, "trace.align", "{'op':3000}", "after.anchor.op=3030");
    check_reply(fixture, "trace.align", "{'side':'after','op':1010}",
                "exact=false before.row=1000 after.row=1030");
    check_reply(fixture, "trace.align", "{'op':0,'step':'next'}", "before.row=1000 change=30");
    check_reply(fixture, "trace.align", "{'op':1000,'step':'next'}", "before.row=2500 change=50");
    check_reply(fixture, "trace.align", "{'op':2500,'step':'previous'}", "before.row=1000");
    CHECK_EQUAL(fixture_try(fixture, "trace.align", "{'op':2500,'step':'next'}"), STATUS_NOT_FOUND);
    check_reply(fixture, "trace.diff", "{'by':'op'}", "results.*.change=50,30");

    /* Either run may go while the two are being compared. */
    fixture_ask(fixture, "trace.diff", "{'thread':'0','wait':false}");
    engine_step(fixture->engine);
    fixture_ask(fixture, "trace.close", "{'trace':2}");
    CHECK_EQUAL(fixture_try(fixture, "trace.align", "{'op':0}"), STATUS_NOT_FOUND);
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_realign),
        cmocka_unit_test(ops_lead_to_their_counterparts_and_steps_to_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
