/* safe_text_test.c: a trace's text stays text in JSON, SVG, CSV and a terminal. */
#include "support/answers.h"
#include "support/logs.h"
#include "support/members.h"
#include "text/utf8.h"

/* Markup, quotes, a terminal's escapes in 7 and 8 bits, and what is not UTF-8 or not XML. */
#define AWKWARD "<b>&\"\x1B[2J\xC2\x9B\x7F\x07\r\xFF\xED\xA0\x80\xC0\x80\xEF\xBF\xBF."

static Fixture *load_awkward(void)
{
    return load_written(KANATA "I|0|0|0\nL|0|0|" AWKWARD "\nL|0|1|" AWKWARD "\n"
                               "S|0|" AWKWARD "|" AWKWARD "\nL|0|2|" AWKWARD "\n"
                               "I|1|0|0\nW|1|0|0\nI|2|0|0\nC|30\nR|0|0|0\n" AWKWARD "\n",
                        (Setup){0});
}

static void check_printable(Str text)
{
    while (text.size) {
        bool is_real_replacement = str_starts_with(text, STR("\xEF\xBF\xBD"));
        uint32_t character = utf8_take(&text);
        CHECK(character != UTF8_REPLACEMENT || is_real_replacement);
        CHECK_THAT(character == '\n' || (character >= ' ' && character < 0x7F) || character >= 0xA0,
                   "U+%04" PRIX32 " was written", character);
    }
}

TEST(no_reply_holds_a_control_character_or_bad_utf8)
{
    static const Question more[] = {
        {"trace.inspect", "{'anchor':{'op':0,'stage':'x'},'format':'text'}"},
        {"trace.inspect", "{'ui':true,'hit':2097153,'format':'text'}"},
        {"trace.inspect", "{'ui':true,'hit':2097153,'format':'csv'}"},
        {"trace.table", "{'format':'text'}"},
        {"ui.view", ""},
    };
    Fixture *fixture = load_awkward();
    for (size_t i = 0; i < question_count + COUNT_OF(more); i++) {
        Question question = i < question_count ? questions[i] : more[i - question_count];
        check_context("%s %s", question.method, question.params);
        Str body = fixture_ask(fixture, question.method, question.params);
        if (fixture->reply.media != MEDIA_SCENE)
            check_printable(body);
    }
    fixture_close(fixture);
}

TEST(a_figure_escapes_markup)
{
    Fixture *fixture = load_awkward();
    Str svg = fixture_ask(fixture, "trace.figure", "");
    CHECK(str_contains(svg, STR(">&lt;b&gt;&amp;\"")));
    CHECK(!str_contains(svg, STR("<b>")));
    CHECK(!str_contains(svg, STR("\xEF\xBF\xBF")));
    fixture_close(fixture);
}

TEST(json_gives_back_every_valid_character)
{
    Fixture *fixture =
        load_written(KANATA "I|0|0|0\nL|0|0|\"},\\u\x1B\x7F\xF0\x9F\x8E\xB5\\\n", (Setup){0});
    check_reply(fixture, "trace.table", "", "results.0.label=\"},\\u\x1B\x7F\xF0\x9F\x8E\xB5\\");
    fixture_close(fixture);
}

TEST(a_csv_cell_is_one_cell_and_no_formula)
{
    static const struct {
        const char *label;
        const char *cell;
    } cases[] = {
        {"add a0", "add a0"},    {"=1+1", "'=1+1"},         {"+1", "'+1"},
        {"-1", "'-1"},           {"@A1", "'@A1"},           {"| =1", "'  =1"},
        {"a,=1", "\"a,=1\""},    {"a;=1", "\"a;=1\""},      {"\"=1\"", "\"\"\"=1\"\"\""},
        {"a\\n=1", "\"a\n=1\""}, {"=A1,B1", "\"'=A1,B1\""}, {"a\r=1", "a =1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("%s", cases[i].label);
        Buffer log = plain_buffer();
        append_written(&log, KANATA "I|0|0|0\nL|0|0|");
        append_written(&log, cases[i].label);
        Fixture *fixture = load_and_free(&log);
        CHECK_TEXT(fixture_ask(fixture, "trace.table", "{'format':'csv','header':false}"),
                   PARAMS(fixture, "0,%s,incomplete,0,0,,1,0,,0,2\n", cases[i].cell));
        fixture_close(fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_reply_holds_a_control_character_or_bad_utf8),
        cmocka_unit_test(a_figure_escapes_markup),
        cmocka_unit_test(json_gives_back_every_valid_character),
        cmocka_unit_test(a_csv_cell_is_one_cell_and_no_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
