/* chrome_test.c: Chrome's trace JSON, sound and damaged, however it is cut into chunks. */
#include "support/dice.h"
#include "support/members.h"
#include "support/timelines.h"

#define X(name, rest) "{'ph':'X','name':'" name "'," rest "}"
#define WHOLE(name) X(name, "'ts':1,'dur':1")

static const struct {
    const char *json;
    const char *ranges; /* members of the table */
    const char *summary;
} cases[] = {
    {"[" X("a", "'ts':1712195495519689.047,'dur':0.0005") "]",
     "results.*.start=1712195495519689047 results.*.duration=1", "warning_count=0"},
    {"[" X("a", "'ts':-0.0005,'dur':'1e-3'") "," X("b", "'ts':0.12345E+2,'dur':0.00049999") "]",
     "results.*.start=-1,12345 results.*.duration=1,0", "start=-1 end=12345"},
    {"[" X("a", "'ts':9223372036854775.807,'dur':1") "," X("b", "'ts':9223372036854775.808") "," X(
         "c", "'ts':1e99999999999") "," X("d", "'ts':0e99999999999,'dur':0") "," X("e",
                                                                                   "'ts':[]") "]",
     "results.*.name=d,a results.*.duration=0,null", "warnings.*.code=bad-event warning_count=3"},
    {"[" X("\\ud83d\\ude00\\q\\ud83d", "'ts':1") "]",
     "results.*.name=\xF0\x9F\x98\x80\\q\xEF\xBF\xBD", "incomplete=1"},
    {"[" WHOLE("a'b") "," WHOLE("c'd'e") "," WHOLE("f") "]", "results.*.name=f",
     "warnings.*.code=bad-json warning_count=2"},
    {"[{'name':'a'b','args':{'name':'inner'},'ph':'X','ts':1}," WHOLE("c") "]", "results.*.name=c",
     "warning_count=1"},
    {"[{'ph':'X','ts':1,'args':{'a':[1}}," WHOLE("b") ",7,null," WHOLE("c") "]",
     "results.*.name=b,c", "warnings.*.code=bad-json warning_count=2"},
    {"[" WHOLE("a") "]\n[" WHOLE("b") "]", "results.*.name=a,b", "warning_count=0"},
    {"{'traceEvents':[" WHOLE("a") "],'other':{'cut", "results.*.name=a",
     "warnings.*.code=truncated"},
    {"[" X("a", "'ts':1,'dur':1,'args':{'x':NaN,'y':-Infinity,'z':007}") "]",
     "results.*.arguments={\"x\":null,\"y\":null,\"z\":7}", "warning_count=0"},
    {"[" X("a", "'ts':1,'dur':1,'args':'text'") "]", "results.*.arguments={\"payload\":\"text\"}",
     "warning_count=0"},
    {"[{'ph':'B','name':'a','ts':1,'args':{'x':1,'y':2}},{'ph':'E','ts':2,'args':{'y':3}}]",
     "results.*.arguments={\"x\":1,\"y\":3}", "anomalies=0"},
    /* An end closes the newest of its name, and one without a name the newest of all. */
    {"[{'ph':'b','name':'a','id':0,'ts':1},{'ph':'b','name':'b','id':0,'ts':2},"
     "{'ph':'b','name':'a','id':0,'ts':3},{'ph':'e','name':'b','id':0,'ts':4},"
     "{'ph':'e','id':0,'ts':5},{'ph':'e','name':'b','id':0,'ts':6},{'ph':'e','id':0,'ts':7}]",
     "results.*.name=a,b,a results.*.end=7000,4000,5000", "orphan_range_ends=1"},
    {"[" X("a", "'ts':0,'dur':10") "," X("b", "'ts':8,'dur':12") "," X(
         "c", "'ts':18,'dur':10") "," X("d", "'ts':18,'dur':1") "]",
     "results.*.name=a,c,b,d results.*.depth=0,0,1,2", "ranges=4"},
    {"[" X("a", "'ts':1,'pid':'x','tid':-1") "," X("b", "'ts':1,'pid':1,'tid':1") "," X(
         "c", "'ts':1,'pid':'','tid':'s'") "]",
     "results.*.name=c,b,a results.*.thread_id=3,1,2", "domains.*.domain_id=3,1,2"},
};

TEST(cases_read_the_same_in_any_chunks)
{
    const size_t chunk_sizes[] = {0, 1, 7};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(chunk_sizes); i++) {
        size_t which = i / COUNT_OF(chunk_sizes);
        Setup setup = {.chunk_size = chunk_sizes[i % COUNT_OF(chunk_sizes)]};
        check_context("%s in chunks of %zu", cases[which].json, setup.chunk_size);
        Fixture *fixture = load_requoted(cases[which].json, setup);
        check_reply(fixture, "trace.table", "", cases[which].ranges);
        check_summary(fixture, cases[which].summary);
        fixture_close(fixture);
    }
}

TEST(launches_arrows_and_counters)
{
    Fixture *fixture = load_requoted(varied_chrome_trace, (Setup){0});
    check_summary(fixture, "ranges=6 marks=1 incomplete=1 counters=2 launch_kernel_pairs=1 "
                           "gpu_time=3500 arrows=1 warning_count=0");
    check_reply(fixture, "trace.table", "{'table':'arrows'}",
                "results.*.kind=flow,launch results.*.to=wait,gemm");
    check_reply(fixture, "trace.table", "{'table':'counters'}", "results.*.value=-2.5,4,9");
    check_reply(fixture, "trace.top", "{'by':'gpu','fold_names':true}",
                "results.*.name=launch,step results.*.cost=3500,3500");
    check_reply(fixture, "trace.search", "{'pattern':'SHAPE','in':'arguments'}", "count=1");
    check_reply(fixture, "trace.search", "{'pattern':':3}','in':'arguments'}",
                "results.*.name=wait");
    fixture_close(fixture);
}

TEST(a_file_cut_anywhere_keeps_every_whole_event)
{
    const Str start = STR("{\"traceEvents\":[");
    const Str event = STR("{\"ph\":\"X\",\"name\":\"a\\\"}\",\"ts\":1.5,\"args\":{\"b\":[true]}},");
    Buffer text = plain_buffer();
    buffer_append(&text, start);
    for (int i = 0; i < 3; i++)
        buffer_append(&text, event);
    for (size_t size = start.size; size <= text.size; size++) {
        check_context("%zu bytes", size);
        Fixture *fixture =
            fixture_load(str_head(buffer_str(&text), size), (Setup){.chunk_size = 5});
        check_summary(fixture,
                      PARAMS(fixture, "ranges=%zu warnings.*.code=truncated warning_count=1",
                             (size - start.size + 1) / event.size));
        fixture_close(fixture);
    }
    buffer_free(&text);
}

static void mutate(Buffer *text, Dice *dice)
{
    const Str signs = STR("{}[]\",:\\-.e09 \n\xFF");
    CHECK(text->data);
    for (size_t changes = 1 + dice_below(dice, 4); changes; changes--)
        text->data[dice_below(dice, text->size)] = signs.data[dice_below(dice, signs.size)];
}

TEST(damage_reads_the_same_in_any_chunks)
{
    Buffer samples[] = {requoted(varied_chrome_trace), timeline_sample("contract/events.ndjson"),
                        timeline_sample("quirks/nsys-event-types.sqlite")};
    Dice dice = {1};
    for (size_t turn = 0; turn < 450; turn++) {
        check_context("turn %zu", turn);
        Buffer text = plain_buffer();
        buffer_append(&text, buffer_str(&samples[turn % COUNT_OF(samples)]));
        mutate(&text, &dice);
        Fixture *whole = fixture_load(buffer_str(&text), (Setup){0});
        Fixture *cut =
            fixture_load(buffer_str(&text), (Setup){.chunk_size = 1 + dice_below(&dice, 200)});
        CHECK_SAME(timeline_contents(cut), timeline_contents(whole));
        if (whole->trace->state == TRACE_READY)
            fixture_ask(whole, "trace.figure", "");
        fixture_close(whole);
        fixture_close(cut);
        buffer_free(&text);
    }
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        buffer_free(&samples[i]);
}

enum {
    DEEP = 100000
};

static Fixture *load_repeated(const char *start, const char *opening, const char *closing,
                              const char *end)
{
    Buffer json = plain_buffer();
    buffer_append_c(&json, start);
    for (int i = 0; i < 2 * DEEP; i++)
        buffer_append_c(&json, i < DEEP ? opening : closing);
    buffer_append_c(&json, end);
    Fixture *fixture = load_requoted(buffer_c_str(&json), (Setup){.chunk_size = 1 << 16});
    buffer_free(&json);
    return fixture;
}

TEST(deep_arguments_are_kept_and_deep_damage_is_stepped_over)
{
    Fixture *fixture =
        load_repeated("[{'ph':'X','ts':1,'args':", "[{'k':[", "]}]", "}," WHOLE("b") "]");
    check_summary(fixture, "ranges=2 warning_count=0");
    CHECK(fixture_ask(fixture, "trace.document", "").size > 10 * DEEP);
    fixture_close(fixture);

    fixture = load_repeated("[{'ph':'X','ts':1,'args':", "{'k':", "", "?," WHOLE("b") "]");
    check_summary(fixture, "ranges=1 warnings.*.code=bad-json");
    fixture_close(fixture);
}

TEST(ranges_nest_deeply)
{
    Fixture *fixture =
        load_repeated("[", "{'ph':'B','name':'f','ts':1},", "{'ph':'E','ts':2},", "]");
    check_summary(fixture, "ranges=100000 anomalies=0");
    check_reply(fixture, "trace.table", "{'table':'tree','offset':99999}",
                "results.*.depth=99999 results.*.self=1000");
    check_reply(fixture, "trace.table", "{'table':'tree','shape':'flat'}",
                "results.*.total=1000 results.*.count=100000");
    fixture_ask(fixture, "trace.figure", "");
    fixture_ask(fixture, "trace.figure", "{'view':'flame'}");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_read_the_same_in_any_chunks),
        cmocka_unit_test(launches_arrows_and_counters),
        cmocka_unit_test(a_file_cut_anywhere_keeps_every_whole_event),
        cmocka_unit_test(damage_reads_the_same_in_any_chunks),
        cmocka_unit_test(deep_arguments_are_kept_and_deep_damage_is_stepped_over),
        cmocka_unit_test(ranges_nest_deeply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
