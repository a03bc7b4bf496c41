/* faults_test.c: a failed allocation or spill is an error, and never a crash, a leak or a lie. */
#include "pipeline/live_op.h"
#include "support/answers.h"
#include "support/logs.h"
#include "support/members.h"

static const Fault faults[] = {FAULT_ALLOCATION, FAULT_SPILL_WRITE, FAULT_SPILL_READ};

/* Fails call number 0, `stride`, and so on, until a load makes no more. */
static void fail_loads(Str log, Setup setup, Fault fault, int64_t stride)
{
    int64_t skipped = 0;
    for (bool struck = true; struck; skipped += stride) {
        check_context("fault %d at call %" PRId64, (int)fault, skipped);
        Fixture *fixture = fixture_open(setup);
        /* Ops would be nearly all of a long log's allocations, and short logs try those. */
        fixture->host.spared_size = stride > 1 ? sizeof(LiveOp) : 0;
        faulty_host_arm(&fixture->host, fault, skipped);
        fixture_feed(fixture, log);
        fixture_end(fixture);
        struck = faulty_host_disarm(&fixture->host);
        CHECK_EQUAL(fixture_try(fixture, "trace.summary", ""),
                    struck ? fault_status(fault) : STATUS_OK);
        fixture_close(fixture);
    }
    CHECK_THAT(skipped > stride, "no call was failed");
}

TEST(while_loading_a_short_log)
{
    const char *const logs[] = {varied_kanata_log, varied_o3_log, "I 0 0 0\nS 0 0 F\nR 0 0 0"};
    Setup setup = {.chunk_size = 50, .settings = "{\"ticks_per_cycle\":250}"};
    for (size_t i = 0; i < COUNT_OF(logs) * COUNT_OF(faults); i++) {
        Buffer log = plain_buffer();
        append_written(&log, logs[i / COUNT_OF(faults)]);
        fail_loads(buffer_str(&log), setup, faults[i % COUNT_OF(faults)], 1);
        buffer_free(&log);
    }
}

/* Its first op outgrows the room that an op starts with, is sealed, and then takes more lines. */
static Buffer patched_log(void)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA "I|0|0|0\nI|1|0|0\n");
    for (int i = 0; i < 40; i++)
        append_written(&log, "S|0|0|F\nL|0|0|label\nL|0|1|its metadata\nL|0|2|note\nW|0|1|0\n");
    append_brief_ops(&log, 2, 100);
    append_written(&log, "R|1|0|0\n");
    append_brief_ops(&log, 100, 18500);
    append_written(&log, "C|9\nS|0|0|X\nR|0|0|0\n");
    return log;
}

TEST(while_sealing_and_patching)
{
    Buffer log = patched_log();
    fail_loads(buffer_str(&log), (Setup){.thread_count = 1}, FAULT_ALLOCATION, 3);
    fail_loads(buffer_str(&log), (Setup){.thread_count = 3}, FAULT_SPILL_WRITE, 3);
    fail_loads(buffer_str(&log), (Setup){.cache_size = NO_CACHE}, FAULT_SPILL_READ, 1);
    buffer_free(&log);
}

TEST(while_opening)
{
    for (int64_t skipped = 0, struck = true; struck; skipped++) {
        FaultyHost host;
        faulty_host_init(&host, 1);
        faulty_host_arm(&host, FAULT_ALLOCATION, skipped);
        Engine *engine = engine_create(&host.native.host, 0);
        Trace *trace = NULL;
        Source source = {STR("name"), 0, STR("{}")};
        Status status =
            engine ? engine_open(engine, source, &trace, &(Error){0}) : STATUS_NO_MEMORY;
        struck = faulty_host_disarm(&host);
        CHECK_EQUAL(status, struck ? STATUS_NO_MEMORY : STATUS_OK);
        if (engine)
            engine_destroy(engine);
        faulty_host_free(&host);
    }
}

/* So that the request does all its work again. */
static void forget_earlier_work(Fixture *fixture)
{
    fixture_ask(fixture, "trace.configure", "");
    cache_evict_all(&fixture->engine->cache);
    reply_free(&fixture->reply);
}

static void fail_requests(Fixture *fixture, Question question, Fault fault)
{
    Str expected =
        arena_copy(&fixture->arena, fixture_ask(fixture, question.method, question.params));
    for (int64_t skipped = 0, struck = true; struck; skipped++) {
        check_context("%s %s, fault %d at call %" PRId64, question.method, question.params,
                      (int)fault, skipped);
        forget_earlier_work(fixture);
        faulty_host_arm(&fixture->host, fault, skipped);
        Status status = fixture_try(fixture, question.method, question.params);
        struck = faulty_host_disarm(&fixture->host);
        /* A request that waits for a job is made again, which may make up for the failure. */
        if (status == STATUS_OK)
            CHECK_SAME(reply_bytes(&fixture->reply), expected);
        else
            CHECK(struck && status == fault_status(fault));
    }
}

TEST(while_answering)
{
    Buffer log = model_log("--ops 1100 --stall 500:400");
    Fixture *fixture = load_and_free(&log);
    Question sorted = {"trace.table", "{'sort':'cycles','format':'csv','limit':3}"};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        for (const Question *each = questions; each < questions + question_count; each++)
            fail_requests(fixture, *each, faults[i]);
        fail_requests(fixture, sorted, faults[i]);
    }
    fixture_close(fixture);
}

TEST(a_failed_preview_does_not_harm_the_load)
{
    Fixture *usual = load_written(varied_kanata_log, (Setup){0});
    Buffer expected = answers_of(usual);
    fixture_close(usual);
    Buffer log = plain_buffer();
    append_written(&log, varied_kanata_log);

    for (int64_t skipped = 0, struck = true; struck; skipped++) {
        check_context("call %" PRId64, skipped);
        Fixture *fixture = fixture_open((Setup){0});
        fixture_feed(fixture, buffer_str(&log));
        faulty_host_arm(&fixture->host, FAULT_ALLOCATION, skipped);
        Status status = fixture_try(fixture, "ui.view", "{'wait':false}");
        struck = faulty_host_disarm(&fixture->host);
        CHECK_EQUAL(status, struck ? STATUS_NO_MEMORY : STATUS_OK);
        fixture_end(fixture);
        check_answers(fixture, &expected);
        fixture_close(fixture);
    }
    buffer_free(&log);
    buffer_free(&expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_loading_a_short_log),
        cmocka_unit_test(while_sealing_and_patching),
        cmocka_unit_test(while_opening),
        cmocka_unit_test(while_answering),
        cmocka_unit_test(a_failed_preview_does_not_harm_the_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
