/* readers.c: any bytes of a format give a trace that can be shown, or a refusal; the same however
 * they are cut into chunks. */
#include "targets.h"

#include "engine/detect.h"
#include "support/members.h"

/* A kind that lacks one refuses it. */
static const char *const requests[][2] = {
    {"trace.warnings", "{}"},
    {"ui.view", "{}"},
    {"ui.scene", "{}"},
    {"trace.figure", "{\"width\":320,\"height\":200}"},
    {"trace.top", "{\"limit\":5}"},
    {"trace.diff", "{\"after\":\"1\",\"limit\":5}"},
    {"trace.search", "{\"pattern\":\"a\",\"limit\":5}"},
    {"trace.inspect", "{\"row\":0}"},
    {"trace.document", "{\"limit\":1000}"},
};

bool is_of_format(Str input, const Format *format)
{
    Sniff sniff;
    return detect_format((Head){input, true}, true, FILE_WHOLE, &sniff) == format;
}

static void check_tables(Fixture *fixture)
{
    const Json *tables = member_elements(fixture_json(fixture, "trace.tables", ""), "tables");
    for (; tables; tables = tables->next) {
        const char *params =
            PARAMS(fixture, "{\"table\":\"%s\",\"limit\":20}", member_or(tables, "name", ""));
        check_any_reply(fixture, STR("trace.table"), str_from_c(params));
    }
}

/* A pipeline that is written as a Kanata log reads back with nothing lost. */
static void check_round_trip(Fixture *fixture, const Json *summary)
{
    static const char *const names[] = {"ops",    "retired",     "flushed",
                                        "phases", "first_cycle", "last_cycle"};
    Fixture *copy = load_repeatably(fixture_ask(fixture, "trace.document", ""), 0);
    const Json *found = fixture_json(copy, "trace.summary", "");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        CHECK_TEXT(str_from_c(member_or(found, names[i], "")), member_or(summary, names[i], ""));
    fixture_close(copy);
}

static void check_trace(Fixture *fixture, Fixture *in_chunks)
{
    CHECK_SAME(fixture_ask(in_chunks, "trace.summary", ""),
               fixture_ask(fixture, "trace.summary", ""));
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        check_any_reply(fixture, str_from_c(requests[i][0]), str_from_c(requests[i][1]));
    check_tables(fixture);
    if (strcmp(trace_kind(fixture->trace)->name, "pipeline") == 0)
        check_round_trip(fixture, fixture_json(fixture, "trace.summary", ""));
}

void fuzz_reader(const Format *format, Str input)
{
    if (!is_of_format(input, format))
        return;
    Fixture *fixture = load_repeatably(input, 0);
    size_t chunk_size = 1 + (size_t)(str_hash(input) % 97);
    Fixture *in_chunks = load_repeatably(input, chunk_size);
    CHECK_EQUAL(in_chunks->trace->state, fixture->trace->state);
    if (fixture->trace->state == TRACE_READY)
        check_trace(fixture, in_chunks);
    else
        CHECK(fixture->trace->failure == STATUS_UNREADABLE ||
              fixture->trace->failure == STATUS_UNKNOWN_FORMAT);
    fixture_close(in_chunks);
    fixture_close(fixture);
}
