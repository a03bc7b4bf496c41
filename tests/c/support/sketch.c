#include "support/sketch.h"

#include "support/logs.h"

/* Writes the member between `before` and `after`, unless it is absent, empty or `usual`. */
static void append_part(Buffer *out, const char *before, const Json *object, const char *name,
                        const char *after, const char *usual)
{
    const char *text = member_or(object, name, "");
    if (text[0] && strcmp(text, usual) != 0)
        buffer_printf(out, "%s%s%s", before, text, after);
}

static void append_phase(Buffer *out, const Json *phase)
{
    buffer_append_byte(out, ' ');
    append_part(out, "", phase, "lane", "/", "0");
    buffer_printf(out, "%s=%s..%s", member_or(phase, "stage", ""), member_or(phase, "start", ""),
                  member_or(phase, "end", ""));
    append_part(out, "{", phase, "metadata", "}", "");
}

static void append_dependency(Buffer *out, const Json *dependency)
{
    buffer_append_c(out, json_member(dependency, "anchor") ? " <-" : " <-?");
    append_part(out, "", dependency, "producer", "", "");
    append_part(out, ":", dependency, "type", "", "0");
    append_part(out, "@", dependency, "cycle", "", "");
}

static void append_row(Buffer *out, Fixture *fixture, uint64_t row)
{
    const Json *op =
        fixture_json(fixture, "trace.inspect", PARAMS(fixture, "{'row':%" PRIu64 "}", row));
    CHECK_EQUAL(member_number(op, "row"), row);
    buffer_printf(out, "%s %s %s..%s", member_or(op, "op", ""), member_or(op, "status", ""),
                  member_or(op, "fetch_cycle", ""), member_or(op, "end_cycle", ""));
    append_part(out, " thread=", op, "thread", "", "0");
    append_part(out, " '", op, "label", "'", "");
    append_part(out, " {", op, "metadata", "}", "");
    for (const Json *phase = member_elements(op, "phases"); phase; phase = phase->next)
        append_phase(out, phase);
    for (const Json *each = member_elements(op, "dependencies"); each; each = each->next)
        append_dependency(out, each);
}

void check_row(Fixture *fixture, uint64_t row, const char *expected)
{
    Buffer actual = plain_buffer();
    append_row(&actual, fixture, row);
    CHECK_TEXT(buffer_str(&actual), expected);
    buffer_free(&actual);
}

void check_ops(Fixture *fixture, const char *expected)
{
    Buffer actual = plain_buffer();
    uint64_t count = member_number(fixture_json(fixture, "trace.table", ""), "count");
    for (uint64_t row = 0; row < count; row++) {
        buffer_append_c(&actual, row ? "; " : "");
        append_row(&actual, fixture, row);
    }
    CHECK_TEXT(buffer_str(&actual), expected);
    buffer_free(&actual);
}

void check_warnings(Fixture *fixture, const char *expected)
{
    Buffer actual = plain_buffer();
    const Json *reply = fixture_json(fixture, "trace.warnings", "");
    for (const Json *each = member_elements(reply, "warnings"); each; each = each->next) {
        buffer_printf(&actual, "%s%s:", actual.size ? " " : "", member_or(each, "code", ""));
        for (const Json *one = member_elements(each, "examples"); one; one = one->next)
            buffer_printf(&actual, "%s%s", member_or(one, "line", "0"), one->next ? "," : "");
    }
    CHECK_TEXT(buffer_str(&actual), expected);
    buffer_free(&actual);
}

static void check_log_case(const LogCase *one, size_t chunk_size)
{
    check_context("%s, in chunks of %zu", one->name, chunk_size);
    Fixture *fixture = load_written(one->log, (Setup){.chunk_size = chunk_size});
    if (one->ops)
        check_ops(fixture, one->ops);
    check_warnings(fixture, one->warnings ? one->warnings : "");
    if (one->summary)
        check_summary(fixture, one->summary);
    if (one->table)
        check_reply(fixture, "trace.table", "", one->table);
    fixture_close(fixture);
}

void check_log_cases(const LogCase *cases, size_t count)
{
    static const size_t chunk_sizes[] = {1, 7, 0};
    for (const LogCase *one = cases; one < cases + count; one++) {
        for (size_t i = 0; i < COUNT_OF(chunk_sizes); i++)
            check_log_case(one, chunk_sizes[i]);
    }
}
