/* timeline_faults_test.c: a failed allocation or spill is an error, and never a crash, a leak or a
 * lie. */
#include "support/faults.h"
#include "support/timelines.h"

/* Enough for a lane to have an index, and for arguments to be spilled. */
static Buffer longer_trace(void)
{
    Buffer text = requoted(varied_chrome_trace);
    buffer_append_c(&text, "[");
    for (int i = 100; i > 0; i--)
        buffer_printf(
            &text, "{\"ph\":\"X\",\"name\":\"n\",\"ts\":%d,\"dur\":1,\"args\":\"%0800d\"},", i, i);
    buffer_append_c(&text, "]");
    return text;
}

TEST(while_loading)
{
    fail_loads(longer_trace(), FAULT_ALLOCATION);
    fail_loads(longer_trace(), FAULT_SPILL_WRITE);
    fail_loads(timeline_sample("contract/events.ndjson"), FAULT_ALLOCATION);
    fail_loads(timeline_sample("quirks/nsys-event-types.sqlite"), FAULT_ALLOCATION);
    fail_loads(timeline_sample("quirks/nsys-two-processes.sqlite"), FAULT_ALLOCATION);
}

#define STEP "{'lane':'nvtx:1:thread:1:depth:0','time':'1000','name':'step, op_id = 1'}"

static const Question asked[] = {
    {"trace.summary", ""},
    {"nvtx.catalog", ""},
    {"nvtx.viewport", "{'viewport':{'start':0,'end':1},'max_items':9,'selections':"
                      "[{'domain_id':'1','category_ids':[2],'include_uncategorized':true}]}"},
    {"trace.table", "{'format':'csv','limit':3}"},
    {"trace.table", "{'table':'statistics','fold_names':true,'sort':'self','format':'csv'}"},
    {"trace.table",
     "{'ui':true,'table':'tree','shape':'bottom-up','toggled':['5'],'format':'csv'}"},
    {"trace.table", "{'ui':true,'table':'lanes','folded':['nvtx:0'],'format':'csv'}"},
    {"trace.top", "{'by':'self','format':'csv'}"},
    {"trace.search", "{'pattern':'07','in':'arguments','format':'csv'}"},
    {"trace.inspect", "{'anchor':" STEP "}"},
    {"trace.locate", "{'row':1,'time':'2us','way':'down'}"},
    {"trace.document", "{'span':':3us'}"},
    {"trace.figure", "{'ui':true,'hidden':['1:2'],'pinned':['nvtx:1:marks'],'search':'n'}"},
    {"trace.figure", "{'ui':true,'highlight':'4294967296','fold_names':true}"},
    {"trace.figure", "{'view':'flame'}"},
    {"ui.scene", "{'view':'overview'}"},
    {"ui.view", ""},
};

TEST(while_answering)
{
    Buffer trace = longer_trace();
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        fail_requests(buffer_str(&trace), asked[i], FAULT_ALLOCATION);
        fail_requests(buffer_str(&trace), asked[i], FAULT_SPILL_READ);
    }
    buffer_free(&trace);
}

TEST(requests_may_come_at_any_moment_of_a_load)
{
    Buffer trace = longer_trace();
    buffer_append_c(&trace, "[");
    for (int i = 0; i < 40000; i++)
        buffer_printf(&trace, "{\"ph\":\"X\",\"ts\":%d,\"dur\":2,\"tid\":%d},", i, i % 3);
    Fixture *fixture = fixture_open((Setup){0});
    fixture_feed(fixture, buffer_str(&trace));
    for (int turn = 0; trace_is_loading(fixture->trace); turn++) {
        for (size_t i = 0; i < COUNT_OF(asked); i++) {
            const char *rest = asked[i].params[0] ? asked[i].params + 1 : "'ui':true}";
            Status status =
                fixture_try(fixture, asked[i].method, PARAMS(fixture, "{'wait':false,%s", rest));
            CHECK(status == STATUS_OK || status == STATUS_BUSY || status == STATUS_NOT_FOUND);
        }
        if (turn)
            trace_step(fixture->trace);
        else
            trace_end(fixture->trace, NULL);
    }
    Fixture *undisturbed = fixture_load(buffer_str(&trace), (Setup){0});
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        CHECK_SAME(fixture_ask(fixture, asked[i].method, asked[i].params),
                   fixture_ask(undisturbed, asked[i].method, asked[i].params));
    fixture_close(undisturbed);
    fixture_close(fixture);
    buffer_free(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_loading),
        cmocka_unit_test(while_answering),
        cmocka_unit_test(requests_may_come_at_any_moment_of_a_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
