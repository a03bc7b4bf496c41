/* window_test.c: how far back sorting and late lines reach, and ops that outlive their page. */
#include "support/logs.h"
#include "support/sketch.h"

enum {
    REACH = 16384,
    LONG_AFTER = 20000, /* ops; by then the first page has been sealed */
};

static Buffer begin_log(const char *written)
{
    Buffer log = plain_buffer();
    append_written(&log, written);
    return log;
}

static Fixture *load_with_ops_between(const char *before, uint64_t count, const char *after)
{
    Buffer log = begin_log(before);
    append_brief_ops(&log, 10, 10 + count);
    append_written(&log, after);
    return load_and_free(&log);
}

TEST(an_op_is_sorted_back_through_the_window)
{
    Fixture *fixture = load_with_ops_between(KANATA, REACH, "I|0|0|0\n");
    check_row(fixture, 0, "0 incomplete 0..");
    check_warnings(fixture, "");
    fixture_close(fixture);
}

TEST(an_op_from_further_back_opens_a_lap)
{
    static const uint64_t counts[] = {REACH + 1, LONG_AFTER};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Fixture *fixture = load_with_ops_between(KANATA, counts[i], "I|5|0|0\nI|4|0|0\n");
        check_row(fixture, counts[i], "4 incomplete 0..");
        check_row(fixture, counts[i] + 1, "5 incomplete 0..");
        check_warnings(fixture, PARAMS(fixture, "late-op:%" PRIu64, 2 * counts[i] + 2));
        fixture_close(fixture);
    }
}

TEST(an_ended_op_takes_lines_through_the_window)
{
    Fixture *fixture = load_with_ops_between(KANATA "I|0|0|0\nR|0|0|0\n", REACH, "L|0|0|late\n");
    check_row(fixture, 0, "0 retired 0..0 'late'");
    check_warnings(fixture, "");
    fixture_close(fixture);
}

TEST(a_line_from_further_back_is_skipped)
{
    static const uint64_t counts[] = {REACH + 1, LONG_AFTER};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Fixture *fixture =
            load_with_ops_between(KANATA "I|0|0|0\nR|0|0|0\n", counts[i], "L|0|0|late\n");
        check_row(fixture, 0, "0 retired 0..0");
        check_warnings(fixture, PARAMS(fixture, "late-line:%" PRIu64, 2 * counts[i] + 4));
        fixture_close(fixture);
    }
}

TEST(an_op_that_never_ends_stays)
{
    Fixture *fixture =
        load_with_ops_between(KANATA "I|0|0|0\nS|0|0|F\n", LONG_AFTER, "C|9\nI|0|0|0\n");
    check_row(fixture, 0, "0 incomplete 0.. F=0..");
    check_summary(fixture, "ops=20001 incomplete=1");
    check_warnings(fixture, "duplicate-op:40005");
    fixture_close(fixture);
}

TEST(an_op_in_flight_takes_every_line_however_old_it_is)
{
    Fixture *fixture = load_with_ops_between(
        KANATA "I|0|7|3\nL|0|0|x beq\\\nL|0|1|m\nS|0|0|F\nL|0|2|m\nS|0|1|stl\nW|0|1|0\n"
               "I|1|0|0\nL|1|0|by\\nstander\nL|1|1|kept\nS|1|0|F\nR|1|0|1\n",
        LONG_AFTER, "C|5\nL|0|0|nz\nL|0|1|n\nS|0|0|X\nL|0|2|o\nW|0|20009|0\nC|1\nR|0|77|0\n");
    check_row(fixture, 0,
              "0 retired 0..6 thread=3 'x beq\nz' {mn} F=0..5{m} 1/stl=0..6 X=5..6{o} <-1@0 "
              "<-20009@5");
    check_row(fixture, 1, "1 flushed 0..0 'by\nstander' {kept} F=0..0");
    check_summary(fixture, "incomplete=0 flush_causes.0.misses=1 flush_causes.0.retired=1");
    check_reply(fixture, "trace.locate", "{'rid':77}", "anchor.op=0");
    check_warnings(fixture, "");
    fixture_close(fixture);
}

TEST(the_window_is_counted_from_an_ops_end)
{
    Buffer log = begin_log(KANATA "I|0|0|0\n");
    append_brief_ops(&log, 1, 10000);
    append_written(&log, "R|0|0|0\n");
    append_brief_ops(&log, 10000, 10000 + REACH);
    append_written(&log, "L|0|0|late\nC|1\nI|0|0|0\nL|0|0|new\n");
    Fixture *fixture = load_and_free(&log);
    check_row(fixture, 0, "0 retired 0..0 'late'");
    check_row(fixture, 10000 + REACH, "0 incomplete 1.. 'new'");
    fixture_close(fixture);
}

TEST(thousands_of_sealed_ops_take_lines_in_turn)
{
    enum {
        STUCK = 5000
    };
    Buffer log = begin_log(KANATA);
    for (int id = 0; id < STUCK; id++)
        buffer_printf(&log, "I\t%d\t0\t0\n", id);
    append_brief_ops(&log, STUCK, STUCK + LONG_AFTER);
    for (int id = 0; id < STUCK; id++)
        buffer_printf(&log, "L\t%d\t0\ta\n", id);
    for (int id = 0; id < STUCK; id++)
        buffer_printf(&log, "R\t%d\t0\t%d\n", id, id % 2);
    for (int id = 0; id < STUCK; id++)
        buffer_printf(&log, "L\t%d\t0\t%d\n", id, id);
    Fixture *fixture = load_and_free(&log);

    for (uint64_t id = 0; id < STUCK; id += 97)
        check_row(fixture, id,
                  PARAMS(fixture, "%" PRIu64 " %s 0..0 'a%" PRIu64 "'", id,
                         id % 2 ? "flushed" : "retired", id));
    check_summary(fixture, "flushed=2500 flushes=2500 incomplete=0 warning_count=0");
    check_reply(fixture, "trace.table", "{'hide_flushed':true,'offset':2499,'limit':2}",
                "count=22500 results.*.op=4998,5000");
    fixture_close(fixture);
}

TEST(ids_that_wrap_round_keep_their_order)
{
    Buffer log = begin_log(KANATA);
    for (int lap = 0; lap < 300; lap++) {
        append_brief_ops(&log, 0, 100);
        append_written(&log, "C|1\n");
    }
    Fixture *fixture = load_and_free(&log);
    for (uint64_t row = 0; row < 30000; row += 1023)
        check_row(fixture, row,
                  PARAMS(fixture, "%" PRIu64 " retired %" PRIu64 "..%" PRIu64, row % 100, row / 100,
                         row / 100));
    check_warnings(fixture, "");
    fixture_close(fixture);
}

TEST(a_sealed_producer_is_found_from_many_laps_on)
{
    Buffer log = begin_log(KANATA "I|500|0|0\nL|500|0|stuck\n");
    for (int lap = 0; lap < 200; lap++)
        append_brief_ops(&log, 0, 100);
    append_written(&log, "C|1\nI|501|0|0\nW|501|500|0\n");
    Fixture *fixture = load_and_free(&log);
    check_reply(fixture, "trace.inspect", "{'op':501}", "dependencies.*.label=stuck");
    fixture_close(fixture);
}

TEST(a_late_gem5_op_is_kept_with_a_warning)
{
    Buffer log = plain_buffer();
    for (int number = 2; number < LONG_AFTER + 2; number++)
        buffer_printf(&log, O3 "fetch:10:pc:0:%d:a\n" O3 "retire:20\n", number);
    append_written(&log, O3 "fetch:10:pc:0:1:late\n" O3 "retire:30\n");
    Fixture *fixture = load_and_free(&log);
    check_row(fixture, LONG_AFTER, "20000 retired 1..4 'pc: late' F=1..3 Rt=3..4");
    check_warnings(fixture, "late-op:40001");
    fixture_close(fixture);
}

TEST(sealed_boom_ops_are_decided_by_later_lines)
{
    Buffer log = plain_buffer();
    for (int number = 1; number <= LONG_AFTER; number++)
        buffer_printf(&log, "%d; " O3 "fetch:1000:pc:0:%d:a\n", number, number);
    append_written(&log, "2; " O3 "retire:1500\n3000; " O3 "retire:2000\n");
    Fixture *fixture = load_and_free(&log);
    check_row(fixture, 0, "0 flushed 2..3 'pc: a' F=2..3");
    check_row(fixture, 1, "1 retired 2..4 'pc: a' F=2..3 Rt=3..4");
    check_reply(fixture, "trace.locate", "{'rid':1}", "anchor.op=2999");
    check_summary(fixture, "retired=2 flushed=2998 incomplete=17000 warning_count=0");
    fixture_close(fixture);
}

TEST(a_sealed_op_stops_taking_lines_in_the_end)
{
    Buffer log = begin_log(KANATA "I|0|0|0\n");
    append_brief_ops(&log, 1, 5000);
    append_written(&log, "R|0|0|0\n");
    append_brief_ops(&log, 5000, 5000 + LONG_AFTER);
    append_written(&log, "L|0|0|late\n");
    Fixture *fixture = load_and_free(&log);
    check_row(fixture, 0, "0 retired 0..0");
    check_warnings(fixture, "late-line:50002");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_op_is_sorted_back_through_the_window),
        cmocka_unit_test(an_op_from_further_back_opens_a_lap),
        cmocka_unit_test(an_ended_op_takes_lines_through_the_window),
        cmocka_unit_test(a_line_from_further_back_is_skipped),
        cmocka_unit_test(an_op_that_never_ends_stays),
        cmocka_unit_test(an_op_in_flight_takes_every_line_however_old_it_is),
        cmocka_unit_test(the_window_is_counted_from_an_ops_end),
        cmocka_unit_test(thousands_of_sealed_ops_take_lines_in_turn),
        cmocka_unit_test(ids_that_wrap_round_keep_their_order),
        cmocka_unit_test(a_sealed_producer_is_found_from_many_laps_on),
        cmocka_unit_test(a_late_gem5_op_is_kept_with_a_warning),
        cmocka_unit_test(sealed_boom_ops_are_decided_by_later_lines),
        cmocka_unit_test(a_sealed_op_stops_taking_lines_in_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
