/* statistics_test.c: flushes by estimated cause, and the figures of traces with known answers. */
#include "support/logs.h"
#include "support/sketch.h"

/* An op a cycle, from lines such as "1R label": its thread, then Retired, Flushed or In flight. */
static Fixture *load_rows(const char *rows)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA);
    int id = 0;
    for (Str rest = str_from_c(rows); rest.size; id++) {
        Str row = str_take_until(&rest, '\n');
        buffer_printf(&log, "I\t%d\t0\t%c\nL\t%d\t0\t%.*s\nC\t1\n", id, row.data[0], id,
                      STR_QUOTE(str_skip(row, 3)));
        if (row.data[1] != 'I')
            buffer_printf(&log, "R\t%d\t0\t%d\n", id, row.data[1] == 'F');
    }
    return load_and_free(&log);
}

#define X86 "0R ADD_R_R : add eax, ebx\n"

TEST(the_row_before_a_flush_gives_its_cause)
{
    static const struct {
        const char *rows;
        const char *misses; /* branch, jump, store, other */
    } cases[] = {
        {"0R 10: beq", "1,0,0,0"},
        {"0R 10:\tbne", "1,0,0,0"},
        {"0I 10: beq", "1,0,0,0"},
        {"0R beq", "0,0,0,1"},
        {"0R 10: c_bnez", "0,0,0,1"},
        {"0R 10: BEQ", "0,0,0,1"},
        {"0R 10: jal", "0,1,0,0"},
        {"0R 10: ecall", "0,1,0,0"},
        {"0R 10: mret", "0,1,0,0"},
        {"0R 10: str", "0,0,1,0"},
        {"0R 10: c_sw", "0,0,1,0"},
        {"0R 10: push", "0,0,1,0"},
        {"0R 10: isb", "0,0,1,0"},
        {"0R 10: test", "0,0,0,1"},
        {"0R 10: b ret sw", "1,1,1,0"},
        {"", "0,0,0,1"},
        {"0R JZ_I : wrip t1", "0,0,0,1"},
        {X86 "0R JZ_I : wrip t1", "1,0,0,0"},
        {X86 "0R JZ_I : rdip t1", "0,0,0,1"},
        {X86 "0R JMP_I : wripi t1", "0,1,0,0"},
        {X86 "0R CALL_NEAR_I : wrip t7", "0,1,0,0"},
        {X86 "0R RET_NEAR : wripi t1", "0,1,0,0"},
        {X86 "0R MOV_M_R : st rax", "0,0,1,0"},
        {X86 "0R 10: beq", "0,0,0,1"},
        {"0R maddf xmm0, ymm1\n0R JZ_I : wrip t1", "1,0,0,0"},
        {"0R mov rax, xmm1\n0R JZ_I : wrip t1", "0,0,0,1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("%s", cases[i].rows);
        Buffer rows = plain_buffer();
        buffer_printf(&rows, "%s%s0F", cases[i].rows, cases[i].rows[0] ? "\n" : "");
        Fixture *fixture = load_rows(buffer_c_str(&rows));
        check_summary(fixture, PARAMS(fixture, "flush_causes.*.misses=%s", cases[i].misses));
        fixture_close(fixture);
        buffer_free(&rows);
    }
}

TEST(rates_follow_from_the_counts)
{
    Fixture *fixture = load_rows("0R 1: b ret\n0F 2: jal\n0F\n0R 3: beq\n0R 4: add\n0F\n"
                                 "0R 5: jal\n0I 6: beq");
    check_summary(fixture, "ops=8 retired=4 flushed=3 incomplete=1 cycles=8 ipc=0.5 flushes=2");
    check_summary(fixture, "flush_causes.*.cause=branch,jump,store,other "
                           "flush_causes.*.misses=1,1,0,1 flush_causes.*.flushed_ops=2,0,0,1 "
                           "flush_causes.*.retired=2,2,0,null "
                           "flush_causes.*.miss_rate=0.5,0.5,null,null "
                           "flush_causes.*.mpki=250,250,0,250");
    fixture_close(fixture);
}

TEST(each_thread_is_also_walked_on_its_own)
{
    Fixture *fixture = load_rows("7R 1: beq\n2R 2: jal\n7F\n2R 3: sw\n7F\n2F\n7R\n7R");
    check_summary(fixture, "flushes=2 flush_causes.*.flushed_ops=0,1,2,0");
    check_summary(fixture, "per_thread.*.thread=2,7 per_thread.*.flushes=1,1 "
                           "per_thread.*.ipc=0.25,0.375 "
                           "per_thread_flush_causes.*.flushed_ops=0,0,1,0,2,0,0,0");
    fixture_close(fixture);
}

TEST(a_flush_runs_on_across_pages)
{
    Buffer rows = plain_buffer();
    buffer_append_c(&rows, "0R 1: beq");
    for (int row = 0; row < 2500; row++)
        buffer_append_c(&rows, "\n0F");
    Fixture *fixture = load_rows(buffer_c_str(&rows));
    check_summary(fixture, "flushes=1 flush_causes.0.flushed_ops=2500");
    fixture_close(fixture);
    buffer_free(&rows);
}

/* Every figure that the model knows must be in the summary, with the same value. */
static void check_known_members(const Json *summary, const Json *known)
{
    for (const Json *member = known->first_child; member; member = member->next) {
        if (member->text.size)
            CHECK_TEXT(member->text, member_or(summary, member->name.data, "absent"));
    }
}

TEST(the_figures_are_those_that_the_model_counted)
{
    static const char *const options[] = {
        "--ops 20000 --stuck-first-op",
        "--ops 20000 --stuck-first-op --format o3",
        "--ops 3000 --seed 2 --threads 1 --bare",
        "--ops 3000 --seed 3 --threads 1 --format o3 --stall 100:1000000000000",
    };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        check_context("%s", options[i]);
        Buffer log = model_log(options[i]);
        Fixture *fixture = load_and_free(&log);
        Buffer text = model_answers(options[i]);
        const Json *known = NULL;
        CHECK_OK(json_parse(&fixture->arena, buffer_str(&text), &known, &(Error){0}));
        const Json *summary = fixture_json(fixture, "trace.summary", "");
        check_known_members(summary, known);

        const Json *thread = member_elements(summary, "per_thread");
        for (const Json *each = member_elements(known, "per_thread"); each; each = each->next) {
            CHECK(thread);
            check_known_members(thread, each);
            thread = thread->next;
        }
        check_warnings(fixture, "");
        buffer_free(&text);
        fixture_close(fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_row_before_a_flush_gives_its_cause),
        cmocka_unit_test(rates_follow_from_the_counts),
        cmocka_unit_test(each_thread_is_also_walked_on_its_own),
        cmocka_unit_test(a_flush_runs_on_across_pages),
        cmocka_unit_test(the_figures_are_those_that_the_model_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
