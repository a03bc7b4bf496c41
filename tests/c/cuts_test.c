/* cuts_test.c: a log cut short opens to its last whole record, and reads alike however encoded. */
#include "support/answers.h"
#include "support/logs.h"
#include "support/sketch.h"
#include "text/utf8.h"

static const char *const logs[] = {varied_kanata_log, varied_o3_log};

static Str whole_lines(Str text)
{
    while (text.size && text.data[text.size - 1] != '\n')
        text.size--;
    return text;
}

static Str table_of(Fixture *fixture)
{
    return fixture_ask(fixture, "trace.table", "{'format':'csv'}");
}

static uint64_t figure_of(Fixture *fixture, const char *name)
{
    return member_number(fixture_json(fixture, "trace.summary", ""), name);
}

static void check_known_cut(Str prefix, Fixture *whole)
{
    Fixture *cut = fixture_load(prefix, (Setup){.damage = "the data is cut short"});
    if (whole->trace->state == TRACE_FAILED) {
        CHECK_EQUAL(fixture_try(cut, "trace.summary", ""), STATUS_UNREADABLE);
        CHECK(strstr(cut->reply.error.message, "cut short"));
    } else {
        CHECK_SAME(table_of(cut), table_of(whole));
        CHECK_EQUAL(figure_of(cut, "phases"), figure_of(whole, "phases"));
        check_summary(cut, "warnings.*.code=truncated");
    }
    fixture_close(cut);
}

/* The last line is then read like any other, so it may count or be warned of. */
static void check_unknown_cut(Str prefix, Fixture *whole)
{
    static const char *const names[] = {"ops", "retired", "flushed", "phases", "warning_count"};
    Fixture *cut = fixture_load(prefix, (Setup){0});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        CHECK(figure_of(cut, names[i]) - figure_of(whole, names[i]) <= 2);
    fixture_close(cut);
}

TEST(every_prefix_opens_to_its_last_whole_record)
{
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Buffer log = plain_buffer();
        append_written(&log, logs[i]);
        for (size_t size = 0; size <= log.size; size++) {
            check_context("log %zu, cut at %zu", i, size);
            Str prefix = str_head(buffer_str(&log), size);
            Fixture *whole = fixture_load(whole_lines(prefix), (Setup){0});
            check_known_cut(prefix, whole);
            if (whole->trace->state == TRACE_READY)
                check_unknown_cut(prefix, whole);
            fixture_close(whole);
        }
        buffer_free(&log);
    }
}

TEST(a_cut_tick_does_not_spoil_the_clock)
{
    const Str log = STR(O3 "fetch:122500:pc:0:1:a\n" O3 "decode:123000\n" O3 "complete:123500");
    for (size_t cut = 1; cut <= STR("123500").size; cut++) {
        check_context("without its last %zu digits", cut);
        Fixture *fixture = fixture_load(str_head(log, log.size - cut), (Setup){0});
        check_summary(fixture, "ticks_per_cycle=500 warnings.*.code=truncated");
        fixture_close(fixture);
    }
}

TEST(cancelling_keeps_what_was_read)
{
    Fixture *fixture = fixture_open((Setup){0});
    fixture_feed(fixture, STR("Kanata\t0004\nI\t0\t0\t0\nI\t1\t0\t0"));
    fixture_ask(fixture, "trace.cancel", "");
    fixture_feed(fixture, STR("\nI\t2\t0\t0\n"));
    check_ops(fixture, "0 incomplete 0..");
    check_warnings(fixture, "cancelled:2");
    check_summary(fixture, "complete=false");
    fixture_close(fixture);
}

typedef enum Form {
    FORM_MARKED,
    FORM_CRLF,
    FORM_CR,
    FORM_UTF16_LITTLE,
    FORM_UTF16_BIG,
    FORM_COUNT
} Form;

static void append_unit(Buffer *out, uint32_t unit, Form form)
{
    buffer_append_byte(out, (char)(form == FORM_UTF16_BIG ? unit >> 8 : unit));
    buffer_append_byte(out, (char)(form == FORM_UTF16_BIG ? unit : unit >> 8));
}

static void append_character(Buffer *out, uint32_t character, Form form)
{
    if (form < FORM_UTF16_LITTLE) {
        utf8_append(out, character);
    } else if (character < 0x10000) {
        append_unit(out, character, form);
    } else {
        append_unit(out, 0xD800 + ((character - 0x10000) >> 10), form);
        append_unit(out, 0xDC00 + (character & 0x3FF), form);
    }
}

static Buffer encode(const char *written, Form form)
{
    Buffer log = plain_buffer();
    if (form != FORM_CRLF)
        append_character(&log, 0xFEFF, form);
    for (Str rest = str_from_c(written); rest.size;) {
        uint32_t character = utf8_take(&rest);
        if (character == '\n' && form != FORM_MARKED)
            append_character(&log, '\r', form);
        if (character != '\n' || form != FORM_CR)
            append_character(&log, character == '|' ? '\t' : character, form);
    }
    return log;
}

static void check_form(const char *written, Form form, const Buffer *expected)
{
    Buffer log = encode(written, form);
    for (size_t chunk_size = 0; chunk_size <= 3; chunk_size++) {
        check_context("form %d, in chunks of %zu", (int)form, chunk_size);
        Fixture *fixture = fixture_load(buffer_str(&log), (Setup){.chunk_size = chunk_size});
        check_answers(fixture, expected);
        fixture_close(fixture);
    }
    buffer_free(&log);
}

TEST(marks_line_ends_and_utf16_change_no_answer)
{
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        Fixture *plain = load_written(logs[i], (Setup){0});
        check_warnings(plain, "");
        Buffer expected = answers_of(plain);
        fixture_close(plain);
        for (Form form = 0; form < FORM_COUNT; form++)
            check_form(logs[i], form, &expected);
        buffer_free(&expected);
    }
}

TEST(half_a_utf16_character_reads_as_a_replacement)
{
    Buffer log = encode(KANATA "I|0|0|0\nL|0|0|", FORM_UTF16_LITTLE);
    append_unit(&log, 0xD83C, FORM_UTF16_LITTLE);
    append_unit(&log, '.', FORM_UTF16_LITTLE);
    append_unit(&log, 0xDFB5, FORM_UTF16_LITTLE);
    Fixture *fixture = load_and_free(&log);
    check_ops(fixture, "0 incomplete 0.. '\xEF\xBF\xBD.\xEF\xBF\xBD'");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_prefix_opens_to_its_last_whole_record),
        cmocka_unit_test(a_cut_tick_does_not_spoil_the_clock),
        cmocka_unit_test(cancelling_keeps_what_was_read),
        cmocka_unit_test(marks_line_ends_and_utf16_change_no_answer),
        cmocka_unit_test(half_a_utf16_character_reads_as_a_replacement),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
