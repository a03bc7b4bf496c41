/* sameness_test.c: chunks, threads, the cache and requests during loading change no answer. */
#include "support/answers.h"
#include "support/logs.h"
#include "support/members.h"

/* Long enough to seal pages while loading, and with a line at the end for the first op. */
static Buffer long_log(bool is_kanata)
{
    Buffer log = model_log(is_kanata ? "--ops 21000 --stuck-first-op" : "--ops 21000 --format o3");
    append_written(&log, is_kanata ? "L|0|0| at last\nR|0|0|0\n" : "1: [sn:21000] [tid:1]\n");
    return log;
}

static Buffer usual_answers(Str log)
{
    Fixture *fixture = fixture_load(log, (Setup){0});
    for (const Question *each = questions; each < questions + question_count; each++)
        fixture_ask(fixture, each->method, each->params);
    Buffer answers = answers_of(fixture);
    fixture_close(fixture);
    return answers;
}

TEST(the_setup_changes_no_answer)
{
    static const Setup setups[] = {
        {.chunk_size = 61, .thread_count = 2, .cache_size = NO_CACHE},
        {.chunk_size = 8192 + 33, .thread_count = 6, .cache_size = 1 << 20},
    };
    for (int is_kanata = 0; is_kanata <= 1; is_kanata++) {
        Buffer log = long_log(is_kanata);
        Buffer expected = usual_answers(buffer_str(&log));
        for (size_t i = 0; i < COUNT_OF(setups); i++) {
            check_context("Kanata %d, setup %zu", is_kanata, i);
            Fixture *fixture = fixture_load(buffer_str(&log), setups[i]);
            check_answers(fixture, &expected);
            fixture_close(fixture);
        }
        buffer_free(&expected);
        buffer_free(&log);
    }
}

static void check_preview(Fixture *fixture)
{
    if (!fixture->trace->model)
        return;
    Buffer answers = answers_of(fixture);
    buffer_free(&answers);
    const Json *summary = fixture_json(fixture, "trace.summary", "{'wait':false}");
    const Json *table = fixture_json(fixture, "trace.table", "{'wait':false,'limit':0}");
    CHECK_EQUAL(member_number(table, "count"), member_number(summary, "ops"));
    check_members(summary, "complete=false flushes=null");
}

static void check_previewed_load(Str log, size_t step)
{
    Buffer expected = usual_answers(log);
    Fixture *fixture = fixture_open((Setup){.thread_count = 2, .cache_size = 4 << 20});
    for (; log.size; log = str_skip(log, step)) {
        fixture_feed(fixture, str_head(log, step));
        check_preview(fixture);
    }
    trace_end(fixture->trace, NULL);
    check_preview(fixture);
    fixture_end(fixture);
    check_answers(fixture, &expected);
    fixture_close(fixture);
    buffer_free(&expected);
}

TEST(previews_of_a_long_log_change_no_answer)
{
    for (int is_kanata = 0; is_kanata <= 1; is_kanata++) {
        check_context("Kanata %d", is_kanata);
        Buffer log = long_log(is_kanata);
        check_previewed_load(buffer_str(&log), log.size * 3 / 10);
        buffer_free(&log);
    }
}

TEST(previews_at_every_line_change_no_answer)
{
    const char *const logs[] = {varied_kanata_log, varied_o3_log};
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        check_context("log %zu", i);
        Buffer log = plain_buffer();
        append_written(&log, logs[i]);
        check_previewed_load(buffer_str(&log), 7);
        buffer_free(&log);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_setup_changes_no_answer),
        cmocka_unit_test(previews_of_a_long_log_change_no_answer),
        cmocka_unit_test(previews_at_every_line_change_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
