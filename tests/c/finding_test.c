/* finding_test.c: searches as jobs: filling, being cancelled, and sharing the engine. */
#include "support/logs.h"
#include "support/members.h"

enum {
    TICK_NANOSECONDS = 3 * 1000 * 1000
};

/* Every look at this clock takes longer than a task's turn, so steps are short on any machine. */
static uint64_t hurried_clock(Host *host)
{
    static _Atomic uint64_t now;
    (void)host;
    return atomic_fetch_add(&now, TICK_NANOSECONDS);
}

static Fixture *load_hurried(Buffer log, size_t thread_count)
{
    Fixture *fixture = fixture_load(buffer_str(&log), (Setup){.thread_count = thread_count});
    fixture->host.native.host.nanoseconds = hurried_clock;
    buffer_free(&log);
    return fixture;
}

static Fixture *load_model(size_t thread_count)
{
    return load_hurried(model_log("--ops 3000"), thread_count);
}

static void finish_jobs(Fixture *fixture)
{
    while (engine_step(fixture->engine))
        continue;
}

static void check_filling(Fixture *fixture, const char *method, const char *members)
{
    const char *listing = PARAMS(fixture, "{%s,'wait':false,'format':'csv','limit':9999}", members);
    const char *progress = PARAMS(fixture, "{%s,'wait':false,'limit':0}", members);
    check_reply(fixture, method, progress, "done=false count=0 progress=0");
    Str earlier = STR("");
    size_t growth_count = 0;
    while (engine_step(fixture->engine)) {
        Str list = fixture_ask(fixture, method, listing);
        CHECK(str_starts_with(list, earlier));
        growth_count += list.size > earlier.size;
        earlier = arena_copy(&fixture->arena, list);
    }
    CHECK(growth_count > 3);
    check_reply(fixture, method, progress, "done=true progress=1");
}

TEST(a_list_fills_while_the_scan_runs)
{
    Fixture *fixture = load_model(3);
    check_filling(fixture, "trace.search", "'pattern':'lw'");
    check_filling(fixture, "trace.query", "'query':'phase=M'");
    fixture_close(fixture);
}

TEST(a_sorted_list_is_empty_until_it_is_whole)
{
    Fixture *fixture = load_model(1);
    const char *params = "{'query':'phase=M','sort':'longest','wait':false,'limit':0}";
    check_reply(fixture, "trace.query", params, "done=false sorting=false count=0 statistics=null");
    finish_jobs(fixture);
    check_reply(fixture, "trace.query", params, "done=false sorting=true count=0");
    finish_jobs(fixture);
    const Json *reply = fixture_json(fixture, "trace.query", params);
    check_members(reply, "done=true sorting=false");
    CHECK_EQUAL(member_number(reply, "count"), member_number(reply, "total"));
    fixture_close(fixture);
}

TEST(a_new_search_cancels_only_its_owners)
{
    Fixture *fixture = load_model(3);
    fixture_ask(fixture, "trace.search", "{'pattern':'old','owner':'a','wait':false}");
    fixture_ask(fixture, "trace.search", "{'pattern':'other','owner':'b','wait':false}");
    fixture_ask(fixture, "trace.search", "{'pattern':'ownerless','wait':false}");
    engine_step(fixture->engine);
    fixture_ask(fixture, "trace.search", "{'pattern':'new','owner':'a','wait':false}");
    finish_jobs(fixture);
    check_reply(fixture, "trace.search", "{'pattern':'new','wait':false}", "done=true");
    check_reply(fixture, "trace.search", "{'pattern':'other','wait':false}", "done=true");
    check_reply(fixture, "trace.search", "{'pattern':'ownerless','wait':false}", "done=true");
    check_reply(fixture, "trace.search", "{'pattern':'old','wait':false}", "done=false");
    fixture_close(fixture);
}

static bool is_pending(Fixture *fixture, const char *method, const char *params)
{
    engine_request(fixture->engine, str_from_c(method), str_from_c(params), &fixture->reply);
    return fixture->reply.is_pending;
}

TEST(two_waiting_requests_of_one_owner_are_both_answered)
{
    Fixture *fixture = load_model(1);
    for (int steps = 0, pending_count = 2; pending_count; steps++) {
        CHECK(steps < 1000);
        pending_count = is_pending(fixture, "trace.search", "{\"pattern\":\"lw\",\"owner\":\"a\"}");
        pending_count +=
            is_pending(fixture, "trace.search", "{\"pattern\":\"sw\",\"owner\":\"a\"}");
        engine_step(fixture->engine);
    }
    fixture_close(fixture);
}

enum {
    CALLER_COUNT = 2 * FINDING_LIMIT + 1 /* more than a trace keeps searches or jobs for */
};

/* As a server does: each is asked again after every step, until it has its answer. */
static void check_each_is_answered(Fixture *fixture, const char *method, const char *member)
{
    bool is_answered[CALLER_COUNT] = {false};
    for (int steps = 0, left = CALLER_COUNT; left; steps++) {
        CHECK(steps < 100 * CALLER_COUNT);
        for (int i = 0; i < CALLER_COUNT; i++) {
            const char *params = PARAMS(fixture, "{\"op\":%d,%s}", i, member);
            if (is_answered[i] || is_pending(fixture, method, params))
                continue;
            CHECK(steps > 0);
            CHECK_OK(fixture->reply.status);
            is_answered[i] = true;
            left--;
        }
        engine_step(fixture->engine);
    }
}

TEST(more_waiting_requests_than_jobs_are_all_answered)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA);
    for (int i = 0; i < CALLER_COUNT; i++)
        buffer_printf(&log, "I\t%d\t0\t0\nL\t%d\t0\tli a%d\nR\t%d\t0\t0\n", i, i, i, i);
    append_brief_ops(&log, CALLER_COUNT, 30000);
    Fixture *fixture = load_hurried(log, 1);
    check_each_is_answered(fixture, "trace.inspect", "\"thorough\":true");
    fixture_close(fixture);
}

TEST(more_waiting_sorts_than_searches_are_all_answered)
{
    Fixture *fixture = load_hurried(model_log("--ops 50"), 1);
    check_each_is_answered(fixture, "trace.search", "\"sort\":\"row\"");
    fixture_close(fixture);
}

TEST(a_page_that_polls_does_not_starve_a_waiting_sort)
{
    Fixture *fixture = load_model(1);
    for (int steps = 0; is_pending(fixture, "trace.table", "{\"sort\":\"cycles\"}"); steps++) {
        CHECK(steps < 1000);
        fixture_try(fixture, "trace.table", "{'sort':'op','wait':false}");
        engine_step(fixture->engine);
    }
    CHECK_OK(fixture->reply.status);
    fixture_try(fixture, "trace.table", "{'sort':'op','wait':false}");
    finish_jobs(fixture);
    CHECK_OK(fixture_try(fixture, "trace.table", "{'sort':'op','wait':false}"));
    fixture_close(fixture);
}

static Status start_numbered(Fixture *fixture, int number)
{
    return fixture_try(fixture, "trace.search", PARAMS(fixture, "{'op':%d,'wait':false}", number));
}

TEST(one_search_too_many_is_told_to_wait)
{
    Fixture *fixture = load_model(2);
    for (int i = 0; i < FINDING_LIMIT; i++)
        CHECK_OK(start_numbered(fixture, i));
    CHECK_EQUAL(start_numbered(fixture, FINDING_LIMIT), STATUS_BUSY);
    check_reply(fixture, "trace.search", "{'op':99}", "results.*.op=99");
    fixture_close(fixture);
}

TEST(the_query_of_a_scene_does_not_displace_its_search)
{
    Fixture *fixture = load_model(2);
    fixture_ask(fixture, "ui.scene",
                "{'wait':false,'search':{'pattern':'lw','owner':'a'},"
                "'query':{'query':'phase=M','owner':'a'}}");
    finish_jobs(fixture);
    check_reply(fixture, "trace.search", "{'pattern':'lw','wait':false}", "done=true");
    for (int i = 1; i < FINDING_LIMIT; i++)
        CHECK_OK(start_numbered(fixture, i));
    fixture_ask(fixture, "trace.search", "{'pattern':'lw','wait':false}");
    CHECK_EQUAL(fixture_try(fixture, "ui.scene", "{'wait':false,'search':'sw','query':'phase=X'}"),
                STATUS_BUSY);
    fixture_close(fixture);
}

static const char interval[] = "'query':'from=F -> to=X; exclude=\\'phase=Dc\\'; gap>2'";

TEST(a_trace_can_be_configured_or_closed_at_any_step)
{
    Buffer log = model_log("--ops 2100 --format o3");
    Fixture *usual =
        fixture_load(buffer_str(&log), (Setup){.settings = "{\"ticks_per_cycle\":250}"});
    const char *waiting = PARAMS(usual, "{%s,'format':'csv','sort':'longest'}", interval);
    const char *hasty = PARAMS(usual, "{%s,'wait':false}", interval);
    Str expected = fixture_ask(usual, "trace.query", waiting);
    for (int steps = 0; steps < 24; steps += 3) {
        check_context("after %d steps", steps);
        Buffer copy = plain_buffer();
        buffer_append(&copy, buffer_str(&log));
        Fixture *fixture = load_hurried(copy, 3);
        fixture_ask(fixture, "trace.query", hasty);
        for (int i = 0; i < steps; i++)
            engine_step(fixture->engine);
        fixture_ask(fixture, "trace.configure", "{'ticks_per_cycle':250}");
        CHECK_SAME(fixture_ask(fixture, "trace.query", waiting), expected);
        fixture_ask(fixture, "trace.suggest", "{'field':'instr','text':'zz','wait':false}");
        CHECK(engine_step(fixture->engine));
        fixture_ask(fixture, "trace.close", "");
        CHECK(!engine_step(fixture->engine));
        fixture_close(fixture);
    }
    fixture_close(usual);
    buffer_free(&log);
}

TEST(a_turn_can_end_after_any_row_with_long_text)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA);
    for (int id = 0; id < 30; id++) {
        buffer_printf(&log, "I\t%d\t0\t0\nL\t%d\t%d\t", id, id, id % 2);
        buffer_append_repeated(&log, 'a', 5000);
        buffer_append_byte(&log, '\n');
    }
    Fixture *fixture = load_hurried(log, 1);
    const char *params = "{'pattern':'(a+)+$','regex':true,'wait':false,'limit':0}";
    for (uint64_t count = 0; count < 30; engine_step(fixture->engine)) {
        uint64_t earlier = count;
        count = member_number(fixture_json(fixture, "trace.search", params), "count");
        CHECK(count - earlier <= 1);
    }
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_fills_while_the_scan_runs),
        cmocka_unit_test(a_sorted_list_is_empty_until_it_is_whole),
        cmocka_unit_test(a_new_search_cancels_only_its_owners),
        cmocka_unit_test(two_waiting_requests_of_one_owner_are_both_answered),
        cmocka_unit_test(more_waiting_requests_than_jobs_are_all_answered),
        cmocka_unit_test(more_waiting_sorts_than_searches_are_all_answered),
        cmocka_unit_test(a_page_that_polls_does_not_starve_a_waiting_sort),
        cmocka_unit_test(one_search_too_many_is_told_to_wait),
        cmocka_unit_test(the_query_of_a_scene_does_not_displace_its_search),
        cmocka_unit_test(a_trace_can_be_configured_or_closed_at_any_step),
        cmocka_unit_test(a_turn_can_end_after_any_row_with_long_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
