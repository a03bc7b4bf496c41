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
        Source source = {STR("name"), .settings = STR("{}")};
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
    notebook_free(&fixture->trace->notebook);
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

TEST(while_finding)
{
    static const Question searches[] = {
        {"trace.search", "{'pattern':'MISS','stage':'m','format':'jsonl','limit':2}"},
        {"trace.search", "{'pattern':'l[wd]|é','regex':true,'format':'text','limit':2}"},
        {"trace.search", "{'op':'5:9','sort':'label','format':'csv'}"},
        {"trace.query", "{'query':'phase=? & meta_re=m.ss','format':'jsonl','limit':2}"},
        {"trace.query", "{'query':'phase=*','sort':'longest','format':'text','limit':2}"},
        {"trace.query", "{'query':'from=X -> to=F; exclude=phase=Rn; exclude_scope=all',"
                        "'format':'jsonl','limit':2}"},
        {"trace.suggest", "{'field':'phase','format':'csv'}"},
        {"trace.suggest", "{'field':'meta','text':'m?ss','format':'csv'}"},
        {"ui.query", "{'query':'from=X -> to=F; exclude=phase=Rn'}"},
        {"ui.scene", "{'query':'phase=F','search':'lw','result':2,'split_lanes':true}"},
    };
    Buffer log = model_log("--ops 1100");
    Fixture *fixture = load_and_free(&log);
    for (size_t i = 0; i < COUNT_OF(faults) * COUNT_OF(searches); i++)
        fail_requests(fixture, searches[i / COUNT_OF(faults)], faults[i % COUNT_OF(faults)]);
    fixture_close(fixture);
}

TEST(while_explaining)
{
    static const Question requests[] = {
        {"trace.top", "{'format':'text','limit':2}"},
        {"trace.top", "{'by':'op','reason':'M','format':'csv','limit':2}"},
        {"trace.summary", "{'cycles':'100:300'}"},
        {"trace.table", "{'table':'activity','cycles':'100:300','format':'csv','parts':2}"},
        {"trace.inspect", "{'op':500,'thorough':true}"},
        {"trace.figure", "{'view':'hot-spots'}"},
        {"trace.diff", "{'format':'text','limit':2}"},
        {"ui.scene", "{'diff':{},'overlaid':true,'x_scale':8,'y_scale':90}"},
    };
    Buffer log = model_log("--ops 1200 --threads 1");
    Fixture *fixture = load_and_free(&log);
    log = model_log("--ops 1300 --threads 1 --stall 500:400");
    fixture_load_another(fixture, buffer_str(&log));
    buffer_free(&log);
    for (size_t i = 0; i < COUNT_OF(faults) * COUNT_OF(requests); i++)
        fail_requests(fixture, requests[i / COUNT_OF(faults)], faults[i % COUNT_OF(faults)]);
    fixture_close(fixture);
}

/* A change may be stored although its answer cannot be made; but never a part of it. */
static void fail_changes(Fixture *fixture, Question change)
{
    for (int64_t skipped = 0, struck = true; struck; skipped++) {
        check_context("%s, call %" PRId64, change.method, skipped);
        forget_notes();
        fixture_ask(fixture, "notes.change", "{'put':[{'type':'query','name':'a','text':'1'}]}");
        forget_earlier_work(fixture);
        faulty_host_arm(&fixture->host, FAULT_ALLOCATION, skipped);
        Status status = fixture_try(fixture, change.method, change.params);
        struck = faulty_host_disarm(&fixture->host);
        CHECK(status == STATUS_OK || (struck && status == STATUS_NO_MEMORY));
        const Json *list = fixture_json(fixture, "notes.list", "");
        bool is_stored = status == STATUS_OK || member_elements(list, "notes")->next;
        check_members(list, is_stored ? "notes.*.text=1,2,null" : "notes.*.text=1");
    }
}

#define NEW_NOTES                                                                                  \
    "[{'id':7,'type':'comment','anchor':{'op':2},'text':'2'},{'id':8,'type':'marker','anchor':{'"  \
    "op':0}}]"

TEST(while_keeping_notes)
{
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    fail_changes(fixture, (Question){"notes.change", "{'put':" NEW_NOTES "}"});
    fail_changes(fixture,
                 (Question){"notes.import", "{'document':{'version':1,'notes':" NEW_NOTES "}}"});
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        fail_requests(fixture, (Question){"notes.list", ""}, faults[i]);
        fail_requests(fixture, (Question){"notes.export", ""}, faults[i]);
        fail_requests(fixture, (Question){"trace.figure", "{'notes':true}"}, faults[i]);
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
        cmocka_unit_test(while_finding),
        cmocka_unit_test(while_explaining),
        cmocka_unit_test(while_keeping_notes),
        cmocka_unit_test(a_failed_preview_does_not_harm_the_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
