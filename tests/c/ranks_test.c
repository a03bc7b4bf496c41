/* Vftrace's files: however they are cut, read or damaged. */
#include <stdio.h>

#include "support/answers.h"
#include "support/dice.h"
#include "support/members.h"

static const char *const run[] = {"counters-2/counters_0.vfd", "counters-2/counters_1.vfd"};

static const Question asked[] = {
    {"trace.summary", ""},
    {"ui.view", ""},
    {"trace.top", "{'by':'imbalance','format':'csv'}"},
    {"trace.table",
     "{'table':'tree','formula':'','span':'100ms:200ms','search':'c','format':'csv'}"},
    {"trace.table",
     "{'ui':true,'table':'tree','per_rank':true,'selected':'8589934593','format':'csv'}"},
    {"trace.table", "{'table':'calls','format':'csv'}"},
    {"trace.table", "{'table':'counters','format':'csv'}"},
    {"trace.table", "{'table':'steps','limit':9,'format':'csv'}"},
    {"trace.table", "{'table':'messages','senders':'1:2','format':'csv'}"},
    {"trace.table", "{'table':'matrix','quantity':'wait','format':'csv'}"},
    {"trace.table", "{'table':'ranks','format':'csv'}"},
    {"trace.inspect", "{'ui':true,'hit':'12884901888'}"},
    {"trace.figure", "{'ui':true,'selected':'12884901888','upturned':true}"},
    {"trace.figure", "{'ui':true,'fold_tracks':true,'search':'crunch'}"},
    {"trace.figure", "{'view':'matrix','direction':'both','scale':'log'}"},
    {"trace.figure", "{'ui':true,'view':'counters','highlight':'8589934593'}"},
    {"ui.cell", "{'cell':'33'}"},
};

static Buffer read_sample(const char *name)
{
    Buffer bytes = plain_buffer();
    buffer_printf(&bytes, "%s/timeline/vfd/%s", DATA_FOLDER, name);
    FILE *file = fopen(buffer_c_str(&bytes), "rb");
    CHECK_THAT(file, "cannot open %s", bytes.data);
    enum {
        SIZE_LIMIT = 1 << 16
    };
    bytes.size = 0;
    bytes.size = fread(buffer_reserve(&bytes, SIZE_LIMIT), 1, SIZE_LIMIT, file);
    fclose(file);
    return bytes;
}

/* Makes the fixture's trace a set of these files. */
static void load_files(Fixture *fixture, const Buffer *files, size_t count)
{
    engine_close(fixture->engine, fixture->trace);
    Source source = {.name = STR("run"), .is_set = true};
    CHECK_OK(engine_open(fixture->engine, source, &fixture->trace, &fixture->reply.error));
    for (size_t i = 0; i < count; i++) {
        Str name = str_from_c(run[i]);
        trace_begin_file(fixture->trace, member_make(name, name.size, files[i].size));
        fixture_feed(fixture, buffer_str(&files[i]));
    }
    fixture_end(fixture);
}

static Fixture *load_run(Setup setup)
{
    Buffer files[] = {read_sample(run[0]), read_sample(run[1])};
    Fixture *fixture = fixture_open(setup);
    load_files(fixture, files, COUNT_OF(files));
    buffer_free(&files[0]);
    buffer_free(&files[1]);
    return fixture;
}

static void check_same_answers(Fixture *fixture, Fixture *sound)
{
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        if (strcmp(asked[i].method, "ui.view") != 0)
            CHECK_SAME(fixture_ask(fixture, asked[i].method, asked[i].params),
                       fixture_ask(sound, asked[i].method, asked[i].params));
    }
}

TEST(chunks_threads_and_undone_settings_change_nothing)
{
    Fixture *sound = load_run((Setup){0});
    check_summary(sound, "ranks=2 messages=24 counters=2");
    Fixture *fixture = load_run((Setup){.chunk_size = 7, .thread_count = 3});
    check_same_answers(fixture, sound);
    fixture_ask(fixture, "trace.configure", "{'align':false,'without':'0'}");
    check_summary(fixture, "ranks=1 messages=12");
    fixture_ask(fixture, "trace.configure", "{'align':true,'without':''}");
    check_same_answers(fixture, sound);
    fixture_close(fixture);
    fixture_close(sound);
}

static void ask_everything(Fixture *fixture)
{
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        const char *rest = asked[i].params[0] ? asked[i].params + 1 : "'ui':true}";
        Status status =
            fixture_try(fixture, asked[i].method, PARAMS(fixture, "{'wait':false,%s", rest));
        CHECK(status == STATUS_OK || status == STATUS_BUSY || status == STATUS_NOT_FOUND ||
              status == STATUS_BAD_REQUEST);
    }
}

TEST(requests_may_come_while_a_task_reads)
{
    Buffer file = read_sample(run[0]);
    Fixture *fixture = fixture_open((Setup){.thread_count = 2});
    fixture_feed(fixture, buffer_str(&file));
    ask_everything(fixture);
    trace_end(fixture->trace, NULL);
    ask_everything(fixture);
    fixture_end(fixture);
    check_summary(fixture, "ranks=1 function_samples=55");
    fixture_close(fixture);
    buffer_free(&file);
}

TEST(a_damaged_rank_never_harms_the_other)
{
    static const char *const victims[] = {
        "counters-2/counters_1.vfd", "counters-2-v2/counters_1.vfd", "oddities-3/oddities_1.vfd"};
    static const uint32_t words[] = {0, 1, 2, 3, 40, INT32_MAX, UINT32_MAX, 1U << 31};
    for (uint64_t seed = 1; seed <= 300; seed++) {
        check_context("seed %" PRIu64, seed);
        Dice dice = {seed};
        Buffer files[] = {read_sample(run[0]), read_sample(victims[seed % COUNT_OF(victims)])};
        Buffer *victim = &files[1];
        for (uint64_t blows = 1 + dice_below(&dice, 3); blows; blows--) {
            size_t reach = dice_below(&dice, 2) ? 160 : victim->size - sizeof *words;
            memcpy(victim->data + dice_below(&dice, reach),
                   &words[dice_below(&dice, COUNT_OF(words))], sizeof *words);
        }
        victim->size =
            dice_below(&dice, 5) ? victim->size : (size_t)dice_below(&dice, victim->size);
        Fixture *fixture = fixture_open((Setup){0});
        load_files(fixture, files, COUNT_OF(files));
        check_reply(fixture, "trace.table",
                    "{'table':'calls','domain':'rank 0','function':'touch','limit':1}",
                    "results.0.calls=6");
        ask_everything(fixture);
        fixture_close(fixture);
        buffer_free(&files[0]);
        buffer_free(victim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_threads_and_undone_settings_change_nothing),
        cmocka_unit_test(requests_may_come_while_a_task_reads),
        cmocka_unit_test(a_damaged_rank_never_harms_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
