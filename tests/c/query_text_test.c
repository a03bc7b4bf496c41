/* query_text_test.c: how a query is taken apart, and where each fault is said to be. */
#include "support/logs.h"
#include "support/members.h"

#define INTERVAL "from=F -> to=X; "
#define TEN "éééééééééé"

/* A ` stands before the byte that is blamed. */
static const char *const bad_queries[][2] = {
    {"`", "expected a field, as in phase=X"},
    {"phase=F & `", "expected a field"},
    {"phase=F -> `; gap>0", "expected a field"},
    {"phase=F & `colour=red", "\"colour\" is no field here"},
    {"`to=F", "\"to\" is no field here"},
    {"from=F -> `from=F", "\"from\" is no field here"},
    {"phase `F", "expected = after phase"},
    {"phase=F & op`", "expected =, !=, <, <=, > or >= after op"},
    {"phase`!=F", "phase takes only ="},
    {"phase= `& op=1", "expected a value"},
    {"phase=a`\"b\"", "quote the whole value"},
    {"phase=`\"F\\\"", "this quote is never closed"},
    {"phase=`\"\\d\"", "a quoted value is a JSON string"},
    {"phase=\"F\" `x", "expected ; or the end"},
    {"from=F -> to=X `-> to=X", "expected ; or the end"},
    {" `instr=lw", "this endpoint needs a phase"},
    {"phase=F -> `instr=lw", "this endpoint needs a phase"},
    {"phase=F & duration>=`-1", "duration must be a whole number, 0 or more, not \"-1\""},
    {"phase=F & op=`18446744073709551616", "op must be a whole number"},
    {"phase=F & status=`done", "status must be all, retired, flushed or incomplete"},
    {"phase=F & phase_pos=`middle", "phase_pos must be START or END"},
    {"phase=F & phase_pos=END & `phase_pos=END", "phase_pos is given twice"},
    {"phase=F; `colour=red", "expected an option"},
    {"phase=F; `gap>0", "gap needs an interval"},
    {"phase=F; `row_distance>0", "row_distance needs an interval"},
    {"phase=F; `exclude=\"phase=X\"", "exclude needs an interval"},
    {"phase=F; `exclude_scope=all", "exclude_scope needs an interval"},
    {"phase=F; `skip=1", "skip needs an interval"},
    {"phase=F; `same_op", "same_op needs an interval"},
    {"phase=F; span=`wide", "span must be both, source, target or all"},
    {"phase=F; row_pad=`x", "row_pad must be a whole number"},
    {"phase=F; label=`" TEN TEN TEN TEN TEN TEN TEN TEN "e", "label must be at most 80"},
    {INTERVAL "gap<`1.5", "gap must be a whole number"},
    {INTERVAL "row_distance>`-1", "row_distance must be a whole number, 0 or more"},
    {INTERVAL "skip`>1", "skip takes only ="},
    {INTERVAL "skip=1; `skip=2", "skip is given twice"},
    {INTERVAL "same_op=`yes", "same_op must be alone, or true or false"},
    {INTERVAL "exclude_scope=`some", "exclude_scope must be rows or all"},
    {INTERVAL "exclude=`op=1", "this endpoint needs a phase"},
    {INTERVAL "exclude=\"`\"", "expected a field"},
    {INTERVAL "exclude=\"phase=F `-> to=X\"", "an exclusion is one endpoint"},
    {INTERVAL "exclude=\"phase=\\\"F\\\" & op=`x\"", "op must be a whole number"},
    {INTERVAL "exclude=\"phase=\\u00e9\\ud83c\\udfb5 & op=`x\"", "op must be a whole number"},
    {"phase=F & instr_re=a`(b", "in instr_re, missing )"},
    {"phase=F & meta_re=\"\\\\d\\\\d`[a\"", "in meta_re, missing ]"},
    {INTERVAL "exclude=\"phase=F & op_meta_re=\\\"\\\\\\\\d`(\\\"\"", "in op_meta_re, missing )"},
};

static const char *const bad_regexes[][2] = {
    {"(a)`(b(c)", "missing )"},
    {"[)]a`)", "unexpected )"},
    {"ab`[c", "missing ]"},
    {"a[`z-a]", "invalid character class range"},
    {"`*a", "no argument for repetition operator"},
    {"a*b`**", "bad repetition operator"},
    {"a`{1001}", "invalid repetition size"},
    {"(a)`\\1", "invalid escape sequence"},
    {"a`(?=b)", "look-around is not supported"},
    {"ab`\\", "trailing \\"},
};

static void check_fault(Fixture *fixture, const char *method, const char *member, Str text,
                        size_t position, const char *reason)
{
    const char *params =
        PARAMS(fixture, "{'ui':true,'regex':true,'%s':%s}", member, quoted(fixture, text));
    CHECK_EQUAL(fixture_try(fixture, method, params), STATUS_BAD_REQUEST);
    const char *message = fixture->reply.error.message;
    CHECK_THAT(strstr(message, PARAMS(fixture, " at byte %zu: %s", position, reason)), "%s",
               message);
    CHECK(str_contains(reply_bytes(&fixture->reply),
                       arena_printf(&fixture->arena, "\"position\":%zu}", position)));
}

static void check_marked_fault(Fixture *fixture, const char *method, const char *member,
                               const char *const fault[2])
{
    check_context("%s", fault[0]);
    const char *mark = strchr(fault[0], '`');
    int offset = (int)(mark - fault[0]);
    Str text = arena_printf(&fixture->arena, "%.*s%s", offset, fault[0], mark + 1);
    check_fault(fixture, method, member, text, (size_t)offset + 1, fault[1]);
}

TEST(every_fault_has_its_position)
{
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    for (size_t i = 0; i < COUNT_OF(bad_queries); i++)
        check_marked_fault(fixture, "trace.query", "query", bad_queries[i]);
    for (size_t i = 0; i < COUNT_OF(bad_regexes); i++)
        check_marked_fault(fixture, "trace.search", "pattern", bad_regexes[i]);
    fixture_close(fixture);
}

TEST(what_is_too_long_is_refused)
{
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    Buffer text = plain_buffer();
    buffer_append_c(&text, "phase=F");
    for (int i = 1; i < 64; i++)
        buffer_append_c(&text, "&op<9");
    size_t size = text.size;
    buffer_append_repeated(&text, ' ', (16 << 10) - size);
    check_reply(fixture, "trace.query", PARAMS(fixture, "{'query':'%s'}", buffer_c_str(&text)),
                "count=4");
    buffer_append_byte(&text, ' ');
    check_fault(fixture, "trace.query", "query", buffer_str(&text), text.size,
                "it may have at most 16 KiB");
    check_fault(fixture, "trace.search", "pattern", buffer_str(&text), text.size,
                "it may have at most 16 KiB");
    text.size = size;
    buffer_append_c(&text, "&op<9");
    check_fault(fixture, "trace.query", "query", buffer_str(&text), size + 2,
                "an endpoint may have at most 64 clauses");
    buffer_free(&text);
    fixture_close(fixture);
}

TEST(the_parts_of_a_query_are_given_to_the_form)
{
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    Str text = STR(" FROM = F & Instr=\"a&b;->\\\"\" ->to=X&duration<=3;gap>-2;same_op;"
                   "exclude=\"exclude=stl & lane=1\";\n");
    check_reply(fixture, "ui.query", PARAMS(fixture, "{'query':%s}", quoted(fixture, text)),
                "source.*.field=phase,instr source.*.value=F,a&b;->\" target.*.comparison==,<= "
                "exclusion.*.value=stl,1 options.*.field=gap,same_op,exclude options.0.value=-2 "
                "options.1.value=true");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_fault_has_its_position),
        cmocka_unit_test(what_is_too_long_is_refused),
        cmocka_unit_test(the_parts_of_a_query_are_given_to_the_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
