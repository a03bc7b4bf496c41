/* mutation_test.c: seeded damage to logs and requests gets a sound answer or a refusal. */
#include <math.h>

#include "support/answers.h"
#include "support/dice.h"
#include "support/logs.h"
#include "support/members.h"

static const char *const whole_numbers[] = {
    "0",
    "1",
    "2",
    "-1",
    "1024",
    "2097153",
    "4294967296",
    "9007199254740993",
    "4611686018427387904",
    "9223372036854775806",
    "9223372036854775807",
    "9223372036854775808",
    "-9223372036854775808",
    "18446744073709551615",
    "18446744073709551616",
};

static Str random_line(Dice *dice, Str log)
{
    Str rest = str_skip(log, dice_below(dice, log.size));
    str_take_until(&rest, '\n');
    return str_head(rest, str_find_byte(rest, '\n') + 1);
}

/* Writes what takes the place of the start of `rest`, and returns how much of that it replaces. */
static size_t append_damage(Dice *dice, Buffer *out, Str rest, Str log)
{
    static const char bytes[] = {'\t', ' ', ':', ';', '\n', '\r', '\0', '\\', '-', '\xFF'};
    size_t digits = 0;
    while (digits < rest.size && is_digit(rest.data[digits]))
        digits++;
    if (digits) {
        buffer_append_c(out, DICE_PICK(dice, whole_numbers));
        return digits;
    }
    if (rest.data[0] == '\n') {
        buffer_append_byte(out, '\n');
        buffer_append(out, random_line(dice, log));
        return 1;
    }
    buffer_append_byte(out, DICE_PICK(dice, bytes));
    return dice_below(dice, 12);
}

static Buffer mutate(Dice *dice, Str log)
{
    Buffer out = plain_buffer();
    size_t rarity = 8 + dice_below(dice, 60);
    buffer_append(&out, str_head(log, STR(KANATA).size));
    for (Str rest = str_skip(log, out.size); rest.size;) {
        bool is_telling = is_digit(rest.data[0]) || rest.data[0] == '\n';
        if (dice_below(dice, is_telling ? rarity : 8 * rarity)) {
            buffer_append_byte(&out, rest.data[0]);
            rest = str_skip(rest, 1);
        } else {
            rest = str_skip(rest, append_damage(dice, &out, rest, log));
        }
    }
    return out;
}

static void check_sound_scene(PackedScene scene)
{
    CHECK_THAT(scene.header.item_count < 200000, "%" PRIu32 " items", scene.header.item_count);
    for (const SceneItem *item = scene.items; item < scene.items + scene.header.item_count;
         item++) {
        CHECK(isfinite(item->x + item->y + item->width + item->height));
        CHECK(item->slot < SLOT_COUNT);
        CHECK(item->shape != SHAPE_TEXT || item->text_offset < scene.header.text_size);
    }
}

static void check_sound_reply(Fixture *fixture, const char *method, const char *params)
{
    Status status = fixture_try(fixture, method, params);
    CHECK_THAT(status == STATUS_OK || status == STATUS_BAD_REQUEST || status == STATUS_NOT_FOUND,
               "%s %s: %s", method, params, status_code(status));
    Str body = reply_bytes(&fixture->reply);
    if (fixture->reply.media == MEDIA_SCENE)
        check_sound_scene(scene_unpack(body));
    if (fixture->reply.media != MEDIA_JSON)
        return;
    Arena arena = arena_make(plain_host());
    const Json *root = NULL;
    CHECK_OK(json_parse(&arena, body, &root, &(Error){0}));
    arena_free(&arena);
}

static void append_parameter(Dice *dice, Buffer *out)
{
    static const char *const integers[] = {"time",       "cycle",    "op",    "rid",
                                           "row",        "hit",      "limit", "offset",
                                           "text_limit", "selected", "time",  "ticks_per_cycle"};
    static const char *const reals[] = {"x_scale", "y_scale", "x_scale", "y_scale", "time_offset",
                                        "row",     "width",   "height",  "margin"};
    static const char *const real_values[] = {"1e-20", "1e-17", "1e-9",  "0.01",   "0.999", "1",
                                              "2",     "40",    "1e5",   "9.3e18", "1e20",  "-1e20",
                                              "-3.5",  "0",     "1e999", "'nan'"};
    static const char *const others[] = {
        "'hide_flushed':true", "'split_lanes':true", "'color_by':'thread'", "'view':'overview'",
        "'format':'text'",     "'format':'csv'",     "'sort':'label'",      "'sort':'end_cycle'",
        "'brief':true",        "'anchor':[]",        "'rows':{}",           "'op':null",
    };
    const char *number = DICE_PICK(dice, whole_numbers);
    const char *other_number = DICE_PICK(dice, whole_numbers);
    size_t kind = dice_below(dice, 10);
    const char *real = DICE_PICK(dice, real_values);
    if (kind < 3)
        buffer_printf(out, "'%s':%s", DICE_PICK(dice, integers), number);
    else if (kind < 6)
        buffer_printf(out, "'%s':%s", DICE_PICK(dice, reals), real);
    else if (kind < 7)
        buffer_printf(out, "'%s':'%s:%s'", dice_below(dice, 2) ? "rows" : "cycles", number,
                      other_number);
    else if (kind < 8)
        buffer_printf(out, "'anchor':{'op':%s,'cycle':%s,'stage':'F'}", number, other_number);
    else
        buffer_append_c(out, DICE_PICK(dice, others));
}

static void check_random_requests(Dice *dice, Fixture *fixture, int count)
{
    static const char *const methods[] = {
        "ui.scene",     "ui.scene",      "ui.scene",    "ui.figure",       "ui.view",
        "trace.locate", "trace.inspect", "trace.table", "trace.configure", "trace.summary",
    };
    for (int i = 0; i < count; i++) {
        Buffer params = plain_buffer();
        buffer_append_c(&params, "{'ui':true");
        for (size_t left = dice_below(dice, 5); left; left--) {
            buffer_append_byte(&params, ',');
            append_parameter(dice, &params);
        }
        buffer_append_byte(&params, '}');
        check_sound_reply(fixture, DICE_PICK(dice, methods), buffer_c_str(&params));
        buffer_free(&params);
    }
}

/* Each # becomes an extreme number. */
static const char *const finding_requests[][2] = {
    {"trace.search", "{'pattern':'#','op':'#:#','rid':#,'limit':#}"},
    {"trace.search", "{'pattern':'.|a{#}','regex':true,'cycles':'#:#','sort':'match'}"},
    {"trace.search", "{'pattern':'f','thread':':#','stage':'F','offset':#,'format':'text'}"},
    {"trace.query", "{'query':'phase=* & duration<=# & meta_re=.','at_least':#,'at_most':#}"},
    {"trace.query", "{'query':'phase=* & cycle!=# & phase_pos=END','sort':'shortest'}"},
    {"trace.query", "{'query':'from=* -> to=*; skip=#; gap!=#','sort':'label','format':'csv'}"},
    {"trace.query", "{'query':'from=* -> to=*; exclude=phase=F; exclude_scope=all; gap<#'}"},
    {"trace.query", "{'query':'from=* -> to=*; same_op; row_distance<#','format':'text'}"},
    {"trace.suggest", "{'field':'meta','text':'?','sort':'value','limit':#}"},
    {"ui.query", "{'query':'from=\\'\\\\u00e9\\' -> to=X; exclude=\\'phase=F & op=#\\''}"},
    {"ui.scene", "{'query':'from=* -> to=*; row_pad=#','result':#,'time':#,'hide_flushed':true}"},
    {"ui.scene", "{'query':'phase=*','search':{'op':'#:'},'split_lanes':true,'y_scale':#}"},
    {"ui.scene", "{'query':'phase=*','search':'f','view':'overview','result':#}"},
    {"ui.scene", "{'notes':true,'span':'#:#','moving':{'id':#,'time':#,'anchor':{'op':#}}}"},
    {"ui.figure", "{'notes':true,'query':'from=F -> to=*; span=all','rows':'#:#'}"},
    {"notes.change", "{'put':[{'type':'marker','anchor':{'op':#},'time':#}],'remove':[#]}"},
    {"notes.change", "{'put':[{'id':#,'type':'comment','anchor':{'op':0,'cycle':#},'text':'#'}]}"},
    {"notes.import", "{'document':{'version':1,'next_id':#,'notes':[{'id':#,'type':'query',"
                     "'name':'#','text':'a'}]}}"},
    {"notes.export", "{}"},
};

static void append_mutated_params(Dice *dice, Buffer *out, const char *pattern)
{
    static const char bytes[] = "'&;=>([*\\ 0\xFF";
    size_t damaged = dice_below(dice, 3 * strlen(pattern));
    for (size_t i = 0; pattern[i]; i++) {
        if (pattern[i] == '#')
            buffer_append_c(
                out,
                whole_numbers[dice_below(dice, dice_below(dice, 2) ? 3 : COUNT_OF(whole_numbers))]);
        else if (i == damaged)
            buffer_append_byte(out, bytes[dice_below(dice, sizeof bytes - 1)]);
        else
            buffer_append_byte(out, pattern[i]);
    }
}

static void check_finding_requests(Dice *dice, Fixture *fixture, int count)
{
    for (int i = 0; i < count; i++) {
        const char *const *request = DICE_PICK(dice, finding_requests);
        Buffer params = plain_buffer();
        append_mutated_params(dice, &params, request[1]);
        check_sound_reply(fixture, request[0], buffer_c_str(&params));
        buffer_free(&params);
    }
    forget_notes();
}

static void check_counts_agree(Fixture *fixture)
{
    const Json *summary = fixture_json(fixture, "trace.summary", "");
    uint64_t ops = member_number(summary, "ops");
    uint64_t flushed = member_number(summary, "flushed");
    CHECK_EQUAL(member_number(summary, "retired") + flushed + member_number(summary, "incomplete"),
                ops);
    CHECK_EQUAL(member_number(fixture_json(fixture, "ui.view", "{'hide_flushed':true}"), "rows"),
                ops - flushed);
}

static void check_damaged_log(Dice *dice, Str log)
{
    Fixture *fixture = fixture_load(log, (Setup){0});
    Fixture *in_chunks = fixture_load(log, (Setup){.chunk_size = 1 + dice_below(dice, 90)});
    Buffer answers = answers_of(in_chunks);
    check_answers(fixture, &answers);
    buffer_free(&answers);
    fixture_close(in_chunks);

    if (fixture->trace->state == TRACE_READY) {
        check_counts_agree(fixture);
        for (const Question *each = questions; each < questions + question_count; each++)
            check_sound_reply(fixture, each->method, each->params);
        check_random_requests(dice, fixture, 30);
        check_finding_requests(dice, fixture, 30);
    }
    fixture_close(fixture);
}

TEST(damaged_logs)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        check_context("seed %" PRIu64, seed);
        Dice dice = {seed};
        Buffer log = plain_buffer();
        append_written(&log, seed % 2 ? varied_o3_log : varied_kanata_log);
        Buffer damaged = mutate(&dice, buffer_str(&log));
        check_damaged_log(&dice, buffer_str(&damaged));
        buffer_free(&damaged);
        buffer_free(&log);
    }
}

TEST(extreme_requests)
{
    static const char *const options[] = {"--ops 2100 --stall 5:1000000000000000",
                                          "--ops 2100 --format o3 --stuck-first-op"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        check_context("%s", options[i]);
        Buffer log = model_log(options[i]);
        Fixture *fixture = load_and_free(&log);
        check_random_requests(&(Dice){i}, fixture, 1500);
        check_finding_requests(&(Dice){i}, fixture, 300);
        fixture_close(fixture);
    }
}

TEST(a_refusal_names_the_parameter)
{
    static const char *const cases[][3] = {
        {"ui.scene", "{'arrows':1}", "arrows must be true or false, not \"1\""},
        {"ui.scene", "{'view':[]}", "view must be text"},
        {"ui.scene", "{'color_by':'op'}", "color_by must be stage or thread, not \"op\""},
        {"ui.scene", "{'width':0}", "width must be a number from 1 to 16384, not \"0\""},
        {"ui.figure", "{'rows':'2:1'}", "rows must be a range A:B with A below B, not \"2:1\""},
        {"trace.locate", "{'op':-1}", "op must be a whole number, 0 or more, not \"-1\""},
        {"trace.locate", "{'anchor':{}}", "the anchor needs an op, as in {\"op\": \"12\"}"},
    };
    Fixture *fixture = load_written(varied_kanata_log, (Setup){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_context("%s", cases[i][1]);
        CHECK_EQUAL(fixture_try(fixture, cases[i][0], cases[i][1]), STATUS_BAD_REQUEST);
        CHECK_TEXT(str_from_c(fixture->reply.error.message), cases[i][2]);
    }
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_logs),
        cmocka_unit_test(extreme_requests),
        cmocka_unit_test(a_refusal_names_the_parameter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
