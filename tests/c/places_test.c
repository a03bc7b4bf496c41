/* places_test.c: jumps, and anchors that lead back to what they were made from. */
#include "support/logs.h"
#include "support/members.h"

static const char jump_log[] = KANATA "C=|10\nI|5|0|0\nS|5|0|F\nC|2\nR|5|40|0\n"
                                      "I|6|0|0\nC|1\nS|6|0|F\nC|1\nR|6|41|1\nC|6\n"
                                      "I|8|0|0\nS|8|0|F\nC|1\nS|8|0|F\nC|1\nR|8|41|0\n";

TEST(jumps_lead_to_their_row)
{
    static const struct {
        const char *params;
        const char *place; /* NULL when there is none */
    } cases[] = {
        {"{'op':6}", "anchor.op=6 row=1 time=13 start=12 end=14 hidden=false"},
        {"{'op':6,'hide_flushed':true}", "row=1 hidden=true"},
        {"{'op':7}", NULL},
        {"{'rid':41}", "anchor.op=8 row=2"},
        {"{'rid':42}", NULL},
        {"{'row':1,'hide_flushed':true}", "anchor.op=8 row=1"},
        {"{'row':3}", NULL},
        {"{'cycle':11}", "anchor.op=5 time=11"},
        {"{'cycle':16}", "anchor.op=8 time=16"},
        {"{'cycle':22}", "anchor.op=8"},
        {"{'cycle':9}", NULL},
        {"{'cycle':23}", NULL},
        {"{'anchor':{'op':'8','cycle':'21','stage':'F'}}", "start=21 end=22"},
        {"{'anchor':{'op':'8','stage':'F','lane':'0'}}", "start=20 end=21"},
        {"{'anchor':{'op':'8','stage':'gone'}}", "start=20 end=22"},
    };
    Fixture *fixture = load_written(jump_log, (Setup){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("%s", cases[i].params);
        if (cases[i].place)
            check_reply(fixture, "trace.locate", cases[i].params, cases[i].place);
        else
            CHECK_EQUAL(fixture_try(fixture, "trace.locate", cases[i].params), STATUS_NOT_FOUND);
    }
    fixture_close(fixture);
}

static void check_hits_come_back(const char *log)
{
    check_context("%s", log);
    Fixture *fixture = load_written(log, (Setup){0});
    Str bytes = fixture_ask(fixture, "ui.scene", "{'x_scale':32,'y_scale':24,'time':-2}");
    PackedScene scene = scene_unpack(arena_copy(&fixture->arena, bytes));
    size_t hit_count = 0;
    for (uint32_t i = 0; i < scene.header.item_count; i++) {
        uint64_t hit = scene.items[i].hit;
        if (hit)
            check_reply(fixture, "trace.locate",
                        PARAMS(fixture, "{'ui':true,'hit':%" PRIu64 "}", hit),
                        PARAMS(fixture, "hit=%" PRIu64, hit));
        hit_count += hit != 0;
    }
    CHECK(hit_count >= 4);
    fixture_close(fixture);
}

TEST(a_click_finds_what_was_drawn)
{
    check_hits_come_back(varied_kanata_log);
    check_hits_come_back(varied_o3_log);
}

TEST(a_click_finds_a_phase_whose_id_was_reused_in_that_cycle)
{
    check_hits_come_back(KANATA "I|0|0|0\nS|0|0|F\nC|1\nS|0|0|Cm\nR|0|0|0\n"
                                "I|0|0|0\nS|0|0|F\nC|1\nS|0|0|Cm\nC|1\nR|0|0|0\n");
}

TEST(the_ops_table_sorts_with_unknown_values_last)
{
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    check_reply(fixture, "trace.table", "{'sort':'sim_id'}", "results.*.sim_id=10,12,13,null");
    check_reply(fixture, "trace.table", "{'sort':'sim_id','descending':true}",
                "results.*.sim_id=13,12,10,null");
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_lead_to_their_row),
        cmocka_unit_test(a_click_finds_what_was_drawn),
        cmocka_unit_test(a_click_finds_a_phase_whose_id_was_reused_in_that_cycle),
        cmocka_unit_test(the_ops_table_sorts_with_unknown_values_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
