/* o3_test.c: the rules of gem5's O3PipeView format, and the quirks of those that write it. */
#include "support/logs.h"
#include "support/sketch.h"

#define FETCH O3 "fetch:1000:0x10:0:1:add\n"
#define SQUASHED(tick, number) O3 "fetch:" #tick ":pc:0:" #number ":a\n" O3 "retire:0\n"

/* clang-format off */
static const LogCase record_cases[] = {
    {"every stage, and a store off the clock's edge",
     O3 "fetch:5000:0x00000100:0:17:  sw a0, 0(a1) \n" O3 "decode:5500\n" O3 "rename:6000\n"
     O3 "dispatch:7000\n" O3 "issue:7000\n" O3 "complete:8000\n" O3 "retire:9000:store:20001\n",
     .ops = "0 retired 10..19 '0x00000100: sw a0, 0(a1)' F=10..11 Dc=11..12 Rn=12..14 Ds=14..14 "
            "Is=14..16 Cm=16..18 Rt=18..19 1/St=18..40",
     .summary = "format=o3pipeview ticks_per_cycle=500 phases=8 first_cycle=10 last_cycle=40",
     .table = "results.0.sim_id=17 results.0.rid=0"},
    {"a store before its retirement", FETCH O3 "retire:1500:store:3\n",
     .ops = "0 retired 2..4 '0x10: add' F=2..3 Rt=3..4 1/St=3..3", .summary = "last_cycle=3"},
    {"a store on a flushed op", FETCH O3 "decode:1500\n" O3 "retire:0:store:9000\n",
     .ops = "0 flushed 2..4 '0x10: add' F=2..3 Dc=3..4", .summary = "phases=2 last_cycle=3"},
    {"squashed straight after fetch", FETCH O3 "decode:0\n" O3 "retire:0:store:0\n",
     .ops = "0 flushed 1000..1001 '0x10: add' F=1000..1001", .summary = "ticks_per_cycle=1"},
    {"no retire line", FETCH O3 "decode:1500\n",
     .ops = "0 incomplete 2.. '0x10: add' F=2..3 Dc=3.."},
    {"a fetch at tick 0", O3 "fetch:0:0x10:0:1:add\n" O3 "retire:500\n",
     .ops = "0 retired 0..2 '0x10: add' F=0..1 Rt=1..2"},
    {"middle ticks 0", FETCH O3 "decode:0\n" O3 "issue:1500\n" O3 "complete:0\n" O3 "retire:2500\n",
     .ops = "0 retired 2..6 '0x10: add' F=2..3 Is=3..5 Rt=5..6"},
    {"issue after complete", FETCH O3 "issue:3000\n" O3 "complete:1500\n" O3 "retire:3500\n",
     .ops = "0 retired 2..8 '0x10: add' F=2..6 Is=6..6 Cm=6..7 Rt=7..8"},
    {"stage lines out of order", FETCH O3 "issue:2500\n" O3 "decode:1500\n",
     .ops = "0 incomplete 2.. '0x10: add' F=2..3 Dc=3..5 Is=5.."},
    {"empty ticks, two a cycle",
     O3 "fetch:4:10:0:1:a\n" O3 "issue:\n" O3 "retire:6:store:\n"
     O3 "fetch:6:14:0:2:b\n" O3 "retire::store:\n",
     .ops = "0 retired 2..4 '10: a' F=2..3 Rt=3..4; 1 flushed 3..4 '14: b' F=3..4"},
    {"a prefix, colons in the disassembly, and CRLF",
     "O3PipeView: " O3 "fetch:2:0x10:0:1:MOV_R_M : ld rax, DS:[rbx]:IntAlu\r\n"
     "  2: cpu: " O3 "retire:3\r\n",
     .ops = "0 retired 2..4 '0x10: MOV_R_M : ld rax, DS:[rbx]:IntAlu' F=2..3 Rt=3..4"},
    {"the divisor is of differences, and cycles round down",
     O3 "fetch:1100:0x10:0:1:a\n" O3 "decode:2100\n" O3 "retire:3600\n",
     .ops = "0 retired 2..8 '0x10: a' F=2..4 Dc=4..7 Rt=7..8", .summary = "ticks_per_cycle=500"},
    {"the largest tick",
     O3 "fetch:9223372036854775806:0:0:18446744073709551615:a\n" O3 "retire:9223372036854775807\n",
     .summary = "retired=1 last_cycle=9223372036854775807",
     .table = "results.0.sim_id=18446744073709551615"},
    {"a Kanata header after a record", FETCH KANATA, .summary = "format=o3pipeview ops=1"},
};

static const LogCase damage_cases[] = {
    {"lines with no owner", O3 "decode:500\n" FETCH O3 "retire:1500\n" O3 "issue:1501\n",
     .ops = "0 retired 2..4 '0x10: add' F=2..3 Rt=3..4", .warnings = "unknown-op:1,4"},
    {"a fetch short of fields owns nothing", FETCH O3 "fetch:1500:0x14:0:2\n" O3 "retire:2000\n",
     .warnings = "missing-field:2 unknown-op:3", .summary = "ops=1 incomplete=1"},
    {"bad numbers",
     FETCH O3 "decode:x\n" O3 "issue:-5\n" O3 "retire:2000:store:x\n" O3 "thread:0:x\n"
     O3 "rename:9223372036854775808\n" O3 "fetch:1:0:0:x:a\n" O3 "fetch:x:0:0:2:a\n",
     .warnings = "bad-number:2,3,4,5,6,7,8", .summary = "ops=1 incomplete=1 phases=1"},
    {"an unknown stage, and a repeated one",
     FETCH O3 "wait:1\n" O3 "decode:1500\n" O3 "decode:1501\n",
     .ops = "0 incomplete 2.. '0x10: add' F=2..3 Dc=3..",
     .warnings = "unknown-command:2 repeated-stage:4"},
    {"a last line with no ending", FETCH O3 "retire:1500", .summary = "retired=1"},
    {"a last tick cut short", FETCH O3 "decode:1500\n" O3 "retire:20", .warnings = "truncated:3",
     .summary = "incomplete=1 ticks_per_cycle=500"},
    {"a last line cut in its marker", FETCH "O3Pipe", .warnings = "truncated:2"},
};

static const LogCase order_cases[] = {
    {"rows sort by sequence number, and are packed",
     O3 "fetch:30:pc:0:907:a\n" O3 "retire:40\n" SQUASHED(20, 905)
     O3 "fetch:10:pc:0:900:a\n" O3 "retire:30\n",
     .summary = "first_cycle=1",
     .table = "results.*.op=0,1,2 results.*.sim_id=900,905,907 results.*.rid=0,null,1"},
    {"two cores", SQUASHED(1, 1) SQUASHED(2, 2) SQUASHED(3, 1) SQUASHED(4, 2),
     .warnings = "mixed-cores:5,7",
     .table = "results.*.sim_id=1,1,2,2 results.*.fetch_cycle=1,3,2,4"},
    {"BOOM's tagged lines",
     "  1; " O3 "fetch:  10:0x10:0:  1:a\n" "  2; " O3 "fetch:  10:0x14:0:  2:b\n"
     "  3; " O3 "fetch:  20:0x18:0:  3:c\n" "  4; " O3 "fetch:  20:0x1c:0:  4:d\n"
     "  2; " O3 "decode:  20\n" "  1; " O3 "retire:  30:store: 0\n"
     "  3; " O3 "retire:  40:store: 0\n" "  9; " O3 "decode:  40\n",
     .ops = "0 retired 1..4 '0x10: a' F=1..3 Rt=3..4; 1 flushed 1..3 '0x14: b' F=1..2 Dc=2..3; "
            "2 retired 2..5 '0x18: c' F=2..4 Rt=4..5; 3 incomplete 2.. '0x1c: d' F=2..",
     .warnings = "unknown-op:8"},
    {"without tags, no retire line is never a flush",
     FETCH O3 "fetch:1500:0x14:0:2:b\n" O3 "retire:2000\n",
     .table = "results.*.status=incomplete,retired"},
};

static const LogCase debug_cases[] = {
    {"a thread line wins", "5: [tid:1] [sn:1]\n" FETCH O3 "thread:1000:7\n" O3 "retire:1500\n",
     .summary = "threads=1", .table = "results.0.thread=7"},
    {"else the first line with both, before or after the record",
     "5: [sn:1]\n5: [tid:9]\n5: [tid:2] [sn:1]\n5: [tid:3] [sn:1]\n"
     SQUASHED(1, 1) SQUASHED(2, 2) SQUASHED(3, 3) "5: [sn:2] [tid:4]\n5: [tid:5] [sn:1]\n",
     .summary = "threads=3", .table = "results.*.thread=2,4,0"},
    {"lines go to the phase running at their tick",
     "gem5 starts\n900: no op yet\n 1000: [sn:1] a\\n\n1700: b\nno tick\n1700: [sn:8] c\n"
     FETCH O3 "decode:1500\n" O3 "retire:2000:store:4001\n" "2000: [sn:1] d\n3000: e\n",
     .ops = "0 retired 2..5 '0x10: add' F=2..3{1000: [sn:1] a\\n} Dc=3..4{1700: b} "
            "Rt=4..5{2000: [sn:1] d} 1/St=4..8{3000: e}",
     .summary = "ops=1 phases=4 ticks_per_cycle=500"},
};

static const char renaming_log[] =
    "1: [sn:1] Renaming arch reg 1 (integer) to physical reg 70 (70).\n"
    "1: Renaming arch reg 0 (invalid) to physical reg 0 (0).\n"
    "2: [sn:2] Renaming arch reg 1 (floating_point) to physical reg 70 (70).\n"
    "3: [sn:3] Renaming arch reg 1 (integer) to physical reg 70 (70).\n"
    "3: Looking up integer arch reg 1, got phys reg 70 (integer)\n"
    "4: [sn:4] got phys reg 70 (integer)\n4: got phys reg 70 (integer)\n"
    "4: got phys reg 70 (floating_point)\n4: got phys reg 0 (invalid)\n4: got phys reg 70\n"
    SQUASHED(4, 4) SQUASHED(3, 3) SQUASHED(1, 1) SQUASHED(2, 2);
/* clang-format on */

TEST(reads_records)
{
    check_log_cases(record_cases, COUNT_OF(record_cases));
}

TEST(steps_over_damage)
{
    check_log_cases(damage_cases, COUNT_OF(damage_cases));
}

TEST(orders_rows)
{
    check_log_cases(order_cases, COUNT_OF(order_cases));
}

TEST(reads_debug_lines)
{
    check_log_cases(debug_cases, COUNT_OF(debug_cases));
}

TEST(finds_dependencies_in_row_order)
{
    Fixture *fixture = load_written(renaming_log, (Setup){.chunk_size = 7});
    check_reply(fixture, "trace.inspect", "{'op':1}", "dependencies.*.producer=");
    check_reply(fixture, "trace.inspect", "{'op':2}", "dependencies.*.producer=0");
    check_reply(fixture, "trace.inspect", "{'op':3}", "dependencies.*.producer=2,1");
    fixture_close(fixture);
}

TEST(looks_through_20000_debug_lines)
{
    Buffer log = plain_buffer();
    for (int line = 0; line < 20000; line++)
        buffer_printf(&log, "%d: system.cpu.fetch: waiting for the instruction cache\n", line);
    append_written(&log, FETCH);
    Fixture *fixture = load_and_free(&log);
    check_reply(fixture, "trace.table", "", "count=1 results.0.line=20001");
    check_warnings(fixture, "");
    fixture_close(fixture);
}

TEST(ticks_per_cycle_can_be_chosen_before_loading_or_after)
{
    Setup setup = {.settings = "{\"ticks_per_cycle\":250}"};
    Fixture *fixture = load_written(FETCH O3 "retire:2000\n", setup);
    check_ops(fixture, "0 retired 4..9 '0x10: add' F=4..8 Rt=8..9");

    fixture_ask(fixture, "trace.configure", "{'ticks_per_cycle':300}");
    check_ops(fixture, "0 retired 3..7 '0x10: add' F=3..6 Rt=6..7");
    check_summary(fixture, "ticks_per_cycle=300 first_cycle=3 last_cycle=6");

    CHECK_EQUAL(fixture_try(fixture, "trace.configure", "{'ticks_per_cycle':-1}"),
                STATUS_BAD_REQUEST);
    fixture_ask(fixture, "trace.configure", "{'ticks_per_cycle':0}");
    check_ops(fixture, "0 retired 1..3 '0x10: add' F=1..2 Rt=2..3");
    fixture_close(fixture);
}

TEST(lines_for_ops_that_never_come_give_way_to_newer_ones)
{
    Buffer log = plain_buffer();
    for (int number = 1; number <= 40000; number++)
        buffer_printf(&log, "1: [tid:3] [sn:%d]\n", number);
    append_written(&log, SQUASHED(1, 1) SQUASHED(2, 24000) SQUASHED(3, 40000));
    Fixture *fixture = load_and_free(&log);
    check_reply(fixture, "trace.table", "", "results.*.thread=0,3,3");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_records),
        cmocka_unit_test(steps_over_damage),
        cmocka_unit_test(orders_rows),
        cmocka_unit_test(reads_debug_lines),
        cmocka_unit_test(finds_dependencies_in_row_order),
        cmocka_unit_test(looks_through_20000_debug_lines),
        cmocka_unit_test(ticks_per_cycle_can_be_chosen_before_loading_or_after),
        cmocka_unit_test(lines_for_ops_that_never_come_give_way_to_newer_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
