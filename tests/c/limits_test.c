/* limits_test.c: what passes a limit is cut or merged with a warning, and the rest loads. */
#include "pipeline/live_op.h"
#include "pipeline/stages.h"
#include "pipeline/threads.h"
#include "support/logs.h"
#include "support/sketch.h"

static Buffer log_with_one_op(void)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA "I|0|0|0\n");
    return log;
}

static void append_long_line(Buffer *log, const char *start, size_t size)
{
    append_written(log, start);
    buffer_append_repeated(log, 'x', size);
    buffer_append_byte(log, '\n');
}

static size_t size_of_member(Fixture *fixture, const char *params, const char *name)
{
    return strlen(member_or(fixture_json(fixture, "trace.inspect", params), name, ""));
}

TEST(a_50_mb_label_is_cut_short)
{
    Buffer log = log_with_one_op();
    append_long_line(&log, "L|0|0|", 50000000);
    append_written(&log, "R|0|0|0\nI|1|0|0\nL|1|0|next\n");
    static const size_t chunk_sizes[] = {4097, 0};
    for (size_t i = 0; i < COUNT_OF(chunk_sizes); i++) {
        Fixture *fixture = fixture_load(buffer_str(&log), (Setup){.chunk_size = chunk_sizes[i]});
        CHECK_EQUAL(size_of_member(fixture, "{'op':0}", "label"), OP_LABEL_LIMIT);
        check_row(fixture, 1, "1 incomplete 0.. 'next'");
        check_warnings(fixture, "long-line:3 long-text:3");
        fixture_close(fixture);
    }
    buffer_free(&log);
}

TEST(metadata_is_cut_short)
{
    Buffer log = log_with_one_op();
    append_written(&log, "S|0|0|F\n");
    for (int piece = 0; piece < 4; piece++)
        append_long_line(&log, "L|0|2|", OP_METADATA_LIMIT / 4 + 1);
    for (int piece = 0; piece < 4; piece++)
        append_long_line(&log, "L|0|1|", OP_METADATA_LIMIT / 4 + 1);
    Fixture *fixture = load_and_free(&log);
    check_warnings(fixture, "long-text:7,11");
    fixture_close(fixture);
}

TEST(ops_sealed_early_for_their_size_still_take_lines)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA "I|0|0|0\nR|0|0|0\n");
    for (int id = 1; id <= 40; id++) {
        buffer_printf(&log, "I\t%d\t0\t0\nL\t%d\t1\t", id, id);
        append_long_line(&log, "", 1 << 20);
    }
    append_written(&log, "L|0|0|late\nR|1|0|1\n");
    Fixture *fixture = load_and_free(&log);
    check_row(fixture, 0, "0 retired 0..0 'late'");
    check_reply(fixture, "trace.table", "{'limit':3}",
                "count=41 results.*.status=retired,flushed,incomplete");
    CHECK_EQUAL(size_of_member(fixture, "{'op':1}", "metadata"), 1 << 20);
    check_warnings(fixture, "");
    fixture_close(fixture);
}

/* With one lane open all along, a search for it from each new phase would take hours. */
TEST(an_op_stalled_a_million_times_keeps_its_limit_of_phases)
{
    Buffer log = log_with_one_op();
    append_written(&log, "S|0|0|F\n");
    for (int stall = 1; stall < OP_PHASE_LIMIT; stall++)
        buffer_append(&log, STR("S\t0\t1\ts\nE\t0\t1\ts\n"));
    append_written(&log, "S|0|1|s\nC|1\nR|0|0|0\n");
    Fixture *fixture = load_and_free(&log);
    check_summary(fixture, "phases=1048576 retired=1 warnings.*.code=too-many-phases");
    check_reply(fixture, "trace.inspect", "{'op':0}", "phase_count=1048576 phases.0.end=1");

    PackedScene scene = fixture_scene(fixture, "ui.scene", "{'x_scale':32,'y_scale':24}");
    CHECK_THAT(scene.header.item_count < 1280, "%" PRIu32 " items", scene.header.item_count);
    fixture_close(fixture);
}

TEST(dependencies_are_limited)
{
    Buffer log = log_with_one_op();
    for (int count = 0; count <= OP_DEPENDENCY_LIMIT; count++)
        append_written(&log, "W|0|0|0\n");
    Fixture *fixture = load_and_free(&log);
    check_warnings(fixture, "too-many-dependencies:65539");
    fixture_close(fixture);
}

TEST(threads_past_the_limit_are_merged)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA);
    for (int id = 0; id <= THREAD_LIMIT; id++)
        buffer_printf(&log, "I\t%d\t0\t%d\n", id, id);
    Fixture *fixture = load_and_free(&log);
    check_row(fixture, THREAD_LIMIT, "65536 incomplete 0.. thread=65535");
    check_warnings(fixture, "too-many-threads:65538");
    fixture_close(fixture);
}

TEST(stages_past_the_limit_are_merged)
{
    Buffer log = log_with_one_op();
    for (int stage = 0; stage < STAGE_LIMIT; stage++)
        buffer_printf(&log, "S\t0\t%d\tstl\nE\t0\t%d\tstl\n", stage, stage);
    append_written(&log, "I|1|0|0\nS|1|0|new\nC|1\nE|1|0|new\n");
    Fixture *fixture = load_and_free(&log);
    check_row(fixture, 1, "1 incomplete 0.. (other)/(other)=0..1");
    check_summary(fixture, "warnings.*.code=too-many-stages");
    fixture_close(fixture);
}

TEST(lines_cannot_keep_reaching_far_back)
{
    Buffer log = log_with_one_op();
    append_written(&log, "S|0|0|F\n");
    for (int stall = 0; stall < 10000; stall++)
        append_written(&log, "S|0|1|stl\n");
    for (int end = 0; end < 1000; end++)
        append_written(&log, "E|0|0|F\n");
    Fixture *fixture = fixture_load(buffer_str(&log), (Setup){0});
    check_warnings(fixture, "");
    fixture_close(fixture);

    for (int end = 0; end < 2000; end++)
        append_written(&log, "E|0|0|F\n");
    append_written(&log, "I|1|0|0\nS|1|0|F\nC|1\nE|1|0|F\n");
    fixture = load_and_free(&log);
    check_summary(fixture, "warnings.*.code=too-many-phases");
    check_row(fixture, 1, "1 incomplete 0.. F=0..1");
    fixture_close(fixture);
}

TEST(a_stage_name_is_cut_short)
{
    Buffer log = log_with_one_op();
    append_long_line(&log, "S|0|0|", 1000);
    append_long_line(&log, "C|1\nE|0|0|", 1000);
    Fixture *fixture = load_and_free(&log);
    const Json *op = fixture_json(fixture, "trace.inspect", "{'op':0}");
    CHECK_EQUAL(strlen(member_or(member_elements(op, "phases"), "stage", "")), STAGE_NAME_LIMIT);
    check_members(op, "phases.0.end=1");
    check_warnings(fixture, "long-text:3");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_50_mb_label_is_cut_short),
        cmocka_unit_test(metadata_is_cut_short),
        cmocka_unit_test(ops_sealed_early_for_their_size_still_take_lines),
        cmocka_unit_test(an_op_stalled_a_million_times_keeps_its_limit_of_phases),
        cmocka_unit_test(dependencies_are_limited),
        cmocka_unit_test(threads_past_the_limit_are_merged),
        cmocka_unit_test(stages_past_the_limit_are_merged),
        cmocka_unit_test(lines_cannot_keep_reaching_far_back),
        cmocka_unit_test(a_stage_name_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
