/* readers.c: any bytes of a format give a trace that can be shown, or a refusal; the same however
 * they are cut into chunks. */
#include "targets.h"

#include "support/members.h"

unsigned request_stride = 4;

static Fixture *load_bundle(Str input, size_t chunk_size)
{
    Fixture *fixture = fixture_open_repeatable(chunk_size);
    keep_notes_in_memory(fixture);
    fixture_load_bundle(fixture, input);
    return fixture;
}

/* Many of them name a place that this trace lacks, and are refused. */
static void run_errands(Fixture *fixture, Str input)
{
    const char *kind = trace_kind(fixture->trace)->name;
    uint64_t turn = str_hash(input);
    /* A run to compare it with. */
    fixture_load_bundle(fixture, str_head(input, input.size - input.size / 4));
    for (Str lines = errand_lines(); lines.size;) {
        Errand errand = errand_parse(str_take_until(&lines, '\n'));
        if (strcmp(errand.subject->kind, kind) == 0 && turn++ % request_stride == 0)
            check_any_reply(fixture, errand.method, errand.params);
    }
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
    Fixture *copy = load_bundle(fixture_ask(fixture, "trace.document", ""), 0);
    const Json *found = fixture_json(copy, "trace.summary", "");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        CHECK_TEXT(str_from_c(member_or(found, names[i], "")), member_or(summary, names[i], ""));
    fixture_close(copy);
}

static void check_trace(Fixture *fixture, Fixture *in_chunks, Str input)
{
    CHECK_SAME(fixture_ask(in_chunks, "trace.summary", ""),
               fixture_ask(fixture, "trace.summary", ""));
    check_any_reply(fixture, STR("trace.warnings"), STR(""));
    check_tables(fixture);
    if (strcmp(trace_kind(fixture->trace)->name, "pipeline") == 0)
        check_round_trip(fixture, fixture_json(fixture, "trace.summary", ""));
    run_errands(fixture, input);
}

void fuzz_files(Str input)
{
    Fixture *fixture = load_bundle(input, 0);
    Fixture *in_chunks = load_bundle(input, 1 + (size_t)(str_hash(input) % 97));
    CHECK_EQUAL(in_chunks->trace->state, fixture->trace->state);
    if (fixture->trace->state == TRACE_READY)
        check_trace(fixture, in_chunks, input);
    else
        CHECK(fixture->trace->failure == STATUS_UNREADABLE ||
              fixture->trace->failure == STATUS_UNKNOWN_FORMAT);
    fixture_close(in_chunks);
    fixture_close(fixture);
}

void fuzz_reader(const Format *format, Str input)
{
    if (is_of_format(input, format))
        fuzz_files(input);
}
