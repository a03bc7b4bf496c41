/* graph_faults_test.c: a compiler trace that is cut into chunks, cut short, damaged, or read while
 * memory runs out. */
#include "support/dice.h"
#include "support/faults.h"
#include "support/samples.h"

enum {
    MUTATION_COUNT = 1500
};

#define PICKED "'selection':[{'what':'line','id':2}]"

static const Question asked[] = {
    {"trace.summary", ""},
    {"trace.warnings", ""},
    {"trace.figure", "{'ui':true,'types':true,'changes':true,'shifts':[[1,40,9]]," PICKED "}"},
    {"trace.figure", "{'show':'control'}"},
    {"trace.figure", "{'phase':1}"},
    {"trace.figure", "{'ui':true,'phase':2,'folded':'0'}"},
    {"trace.figure", "{'ui':true,'phase':5,'moves':true," PICKED "}"},
    {"trace.figure", "{'phase':5,'view':'ranges'}"},
    {"trace.figure", "{'view':'code'}"},
    {"graph.layout", ""},
    {"graph.follow", "{'phase':2," PICKED "}"},
    {"trace.inspect", "{'ui':true,'hit':'4294967297','history':true}"},
    {"trace.top", "{'by':'line','format':'csv'}"},
    {"trace.top", "{'by':'node','phase':0,'format':'csv'}"},
    {"trace.diff", "{'after':'1','phase':'0:2','format':'csv'}"},
    {"trace.search", "{'pattern':'a','format':'jsonl'}"},
    {"trace.table", "{'format':'csv'}"},
    {"trace.table", "{'table':'blocks','phase':1,'format':'csv'}"},
    {"trace.table", "{'table':'phases','format':'csv'}"},
    {"trace.table", "{'table':'instructions','format':'csv'}"},
    {"trace.document", "{'phase':1}"},
};

/* A little of everything, with each fault that is repaired. */
static Buffer whole_trace(void)
{
    return read_project_file("tests/fuzz/cases/turbofan/varied.turbo");
}

TEST(chunks_change_nothing)
{
    static const size_t chunk_sizes[] = {1, 2, 3, 7, 64, 1000};
    Buffer trace = whole_trace();
    Fixture *whole = fixture_load(buffer_str(&trace), (Setup){0});
    for (size_t i = 0; i < COUNT_OF(chunk_sizes); i++) {
        Fixture *chunked = fixture_load(buffer_str(&trace), (Setup){.chunk_size = chunk_sizes[i]});
        for (const Question *each = asked; each < asked + COUNT_OF(asked); each++) {
            check_context("%s %s in chunks of %zu", each->method, each->params, chunk_sizes[i]);
            CHECK_SAME(fixture_ask(chunked, each->method, each->params),
                       fixture_ask(whole, each->method, each->params));
        }
        fixture_close(chunked);
    }
    fixture_close(whole);
    buffer_free(&trace);
}

/* Each phase but the last ends its line. */
static uint64_t whole_phases_in(Str text)
{
    uint64_t count = 0;
    for (size_t line = 0; text.size; line++) {
        bool is_ended = str_find_byte(text, '\n') != STR_NOT_FOUND;
        Str own = str_take_until(&text, '\n');
        count += line >= 2 && line < 10 && is_ended && own.size;
    }
    return count;
}

TEST(a_cut_keeps_every_whole_phase_and_is_said)
{
    Buffer trace = whole_trace();
    for (size_t size = str_find(buffer_str(&trace), STR("{\"name")); size < trace.size - 1;
         size++) {
        check_context("cut at %zu", size);
        Str head = str_head(buffer_str(&trace), size);
        Fixture *fixture = fixture_load(head, (Setup){0});
        Params summary = {fixture_json(fixture, "trace.summary", ""), &fixture->reply.error, false};
        /* The line's last two or three bytes come after the phase's closing brace. */
        uint64_t count = params_u64(&summary, "compiler_phases", UINT64_MAX);
        CHECK(count >= whole_phases_in(head));
        CHECK(count <= whole_phases_in(str_head(buffer_str(&trace), size + 3)));
        CHECK(str_contains(reply_bytes(&fixture->reply), STR("\"truncated\"")));
        fixture_close(fixture);
    }
    buffer_free(&trace);
}

static void damage(Buffer *trace, Dice *dice)
{
    static const char others[] = "\"\\{}[],:-09 \xFF";
    size_t at = dice_below(dice, trace->size);
    bool wants_digit = dice_below(dice, 3);
    while (wants_digit && !is_digit(trace->data[at]))
        at = (at + 1) % trace->size;
    trace->data[at] =
        (char)(wants_digit ? '0' + (int)dice_below(dice, 10) : DICE_PICK(dice, others));
}

TEST(damage_is_an_error_at_worst)
{
    for (uint64_t seed = 0; seed < MUTATION_COUNT; seed++) {
        Dice dice = {seed};
        Buffer trace = whole_trace();
        for (size_t left = 1 + dice_below(&dice, 6); left; left--)
            damage(&trace, &dice);
        Fixture *fixture = fixture_load(buffer_str(&trace), (Setup){0});
        for (size_t i = seed % 3; i < COUNT_OF(asked); i += 3) {
            check_context("seed %" PRIu64 ", %s %s", seed, asked[i].method, asked[i].params);
            CHECK(fixture_try(fixture, asked[i].method, asked[i].params) != STATUS_NO_MEMORY);
        }
        fixture_close(fixture);
        buffer_free(&trace);
    }
}

TEST(memory_may_run_out_at_any_call)
{

    Buffer trace = whole_trace();
    for (size_t i = 0; i < COUNT_OF(asked); i++)
        fail_requests(buffer_str(&trace), asked[i], FAULT_ALLOCATION);
    buffer_free(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_change_nothing),
        cmocka_unit_test(a_cut_keeps_every_whole_phase_and_is_said),
        cmocka_unit_test(damage_is_an_error_at_worst),
        cmocka_unit_test(memory_may_run_out_at_any_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
