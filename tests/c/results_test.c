/* results_test.c: what is said of each result: snippets, ends, suggestions and statistics. */
#include "support/logs.h"
#include "support/members.h"

#define TEN "0123456789"
#define FORTY TEN TEN TEN TEN
#define ACCENTS "éééééééééé"

static void check_label_snippet(const char *label, const char *params, const char *expected)
{
    check_context("%s in %s", params, label);
    Buffer log = plain_buffer();
    buffer_printf(&log, "Kanata\t0004\nI\t0\t0\t0\nL\t0\t0\t%s\n", label);
    Fixture *fixture = load_and_free(&log);
    const Json *hit = member_elements(fixture_json(fixture, "trace.search", params), "results");
    CHECK(hit);
    check_members(member_elements(hit, "snippets"), expected);
    fixture_close(fixture);
}

TEST(a_snippet_has_40_bytes_before_its_first_match_and_60_after)
{
    const char *params = "{'pattern':'x'}";
    check_label_snippet("aXbxc", params, "field=label before=a match=X after=bxc");
    check_label_snippet("ab" FORTY "x" FORTY TEN TEN "cd", params,
                        "before=" FORTY " after=" FORTY TEN TEN);
    check_label_snippet(ACCENTS ACCENTS "-x-" ACCENTS ACCENTS ACCENTS, params,
                        "before=ééééééééé" ACCENTS "- after=-" ACCENTS ACCENTS "ééééééééé");
    check_label_snippet("\xFF-É-\xC3", "{'pattern':'é'}",
                        "before=\xEF\xBF\xBD- match=É after=-\xEF\xBF\xBD");
    check_label_snippet("ab", "{'pattern':'$','regex':true}", "before=ab match= after=");
}

TEST(each_matching_field_has_a_snippet)
{
    Fixture *fixture = load_written(KANATA "I|0|0|0\nL|0|0|x1\nL|0|1|a\\nx2\nS|0|0|F\nL|0|2|b\n"
                                           "L|0|2|x3\nS|0|0|X4\nL|0|2|c\n",
                                    (Setup){0});
    check_reply(fixture, "trace.search", "{'pattern':'x'}",
                "results.0.snippets.*.field=label,stage,metadata,phase_metadata "
                "results.0.snippets.*.stage=null,X4,null,F results.0.snippets.*.before=,,a\n,b\n "
                "results.0.snippets.*.after=1,4,2,3");
    check_reply(fixture, "trace.search", "{'pattern':'\\\\n'}", "count=0");
    fixture_close(fixture);
}

TEST(the_ends_of_a_result_are_described)
{
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    const Json *reply = fixture_json(fixture, "trace.query", "{'query':'from=stl -> to=F & op=0'}");
    const Json *result = member_elements(reply, "results");
    check_members(result, "index=0 number=1 elapsed=3 anchor.op=0 anchor.stage=stl");
    check_members(json_member(result, "source"),
                  "op=0 row=0 thread=0 stage=2 lane_index=1 lane_count=2 cycle=12 start=0 end=12 "
                  "open=false phase=stl lane=1 metadata=taken\nlate");
    check_members(json_member(result, "target"), "op=0 row=3 cycle=15 end=17 open=true");
    check_reply(fixture, "trace.query", "{'query':'phase=F','limit':1}",
                "results.0.source.metadata=miss\ntaken\nlate results.0.target=null");
    fixture_close(fixture);
}

TEST(results_sort_by_any_column)
{
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    check_reply(fixture, "trace.query", "{'query':'phase=*','sort':'phase','descending':true}",
                "results.*.phase=stl,X,X,F,F,F,F results.*.number=3,2,5,1,4,6,7");
    check_reply(fixture, "trace.query", "{'query':'phase=*','sort':'phase','at_least':12}",
                "results.*.number=6,2,3 count=3 total=7");
    check_reply(fixture, "trace.search", "{'sort':'number','descending':true}",
                "results.*.row=3,2,1,0");
    CHECK_EQUAL(fixture_try(fixture, "trace.search", "{'sort':'longest'}"), STATUS_BAD_REQUEST);
    fixture_close(fixture);
}

static void check_suggestions(Fixture *fixture, const char *field, const char *text,
                              const char *values)
{
    check_context("%s for %s", field, text);
    check_reply(fixture, "trace.suggest",
                PARAMS(fixture, "{'field':'%s','text':'%s'}", field, text),
                PARAMS(fixture, "done=true results.*.value=%s", values));
}

TEST(suggestions_for_each_field)
{
    Fixture *fixture = load_written(
        KANATA "I|0|0|0\nL|0|0|sw\\nsecond\nL|0|1|own\\n\\nboth\nS|0|0|Wb\nL|0|2|both\nS|0|side|F\n"
               "L|0|2|note\nI|1|1|0\nL|1|0|lw\nL|1|1|" FORTY FORTY FORTY FORTY
               "!\nS|1|0|F\nI|2|2|0\n",
        (Setup){0});
    check_suggestions(fixture, "phase", "", "F,Wb");
    check_suggestions(fixture, "phase", "B", "Wb");
    check_suggestions(fixture, "phase", "none", "");
    check_suggestions(fixture, "lane", "", "0,side");
    check_suggestions(fixture, "instr", "", "lw,sw");
    check_suggestions(fixture, "meta", "", "both,note,own");
    check_suggestions(fixture, "meta", "?o*e", "note");
    check_suggestions(fixture, "op_meta", "", "both,own");
    check_suggestions(fixture, "phase_meta", "", "both,note");
    fixture_close(fixture);
}

TEST(suggestions_are_the_first_sixteen_in_row_order)
{
    Buffer log = plain_buffer();
    append_written(&log, KANATA);
    for (int id = 0; id < 2600; id++) {
        char name = (char)('z' - id / 100);
        buffer_printf(&log, "I\t%d\t0\t0\nL\t%d\t0\t%c\nS\t%d\t0\t%c\n", id, id, name, id, name);
    }
    Fixture *fixture = load_and_free(&log);
    check_suggestions(fixture, "instr", "", "k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z");
    check_suggestions(fixture, "phase", "?", "k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z");
    check_suggestions(fixture, "instr", "A", "a");
    fixture_close(fixture);
}

TEST(statistics_are_exact_across_64_bits)
{
    Fixture *fixture = load_written(KANATA "I|0|0|0\nI|1|1|0\nI|2|2|0\nI|3|3|0\n"
                                           "S|1|0|X\nS|2|0|X\nC|9000000000000000001\nS|0|0|X\n"
                                           "C|2\nS|3|0|X\n",
                                    (Setup){0});
    check_reply(fixture, "trace.query", "{'query':'from=X & phase_pos=START -> to=X'}",
                "statistics.minimum=-9000000000000000001 statistics.median=0 "
                "statistics.p99=9000000000000000003 statistics.maximum=9000000000000000003 "
                "statistics.histogram.0.low=-9000000000000000001 statistics.histogram.0.count=1");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snippet_has_40_bytes_before_its_first_match_and_60_after),
        cmocka_unit_test(each_matching_field_has_a_snippet),
        cmocka_unit_test(the_ends_of_a_result_are_described),
        cmocka_unit_test(results_sort_by_any_column),
        cmocka_unit_test(suggestions_for_each_field),
        cmocka_unit_test(suggestions_are_the_first_sixteen_in_row_order),
        cmocka_unit_test(statistics_are_exact_across_64_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
