/* listing_test.c: blame against a plain walk; and that no fault or damage breaks a listing. */
#include "support/answers.h"
#include "support/dice.h"
#include "support/members.h"
#include "support/profiles.h"

enum {
    LINE_COUNT = 40,
    TOKEN_COUNT = 3,
    NONE = -1,
};

typedef struct Instruction {
    int sets;
    int awaits;
    int target;
    bool stops;
} Instruction;

static int perhaps(Dice *dice, size_t end)
{
    return dice_below(dice, 3) ? NONE : (int)dice_below(dice, end);
}

static void write_shader(Dice *dice, Instruction *code, Buffer *out)
{
    for (int i = 0; i < LINE_COUNT; i++) {
        Instruction *each = &code[i];
        each->sets = perhaps(dice, TOKEN_COUNT);
        each->awaits = perhaps(dice, TOKEN_COUNT);
        each->target = perhaps(dice, LINE_COUNT);
        each->stops = !dice_below(dice, 6);
        buffer_printf(out, "L%d:\n0x%x: ", i, i * 16);
        if (each->target == NONE)
            buffer_printf(out, "send (8) r1\n    ugm MsgDesc: (load) { align1 %s",
                          each->stops ? "EOT" : "");
        else
            buffer_printf(out, "%s jmpi (1) jip:L%d {I@1", each->stops ? "(W)" : "(W&f0.0)",
                          each->target);
        if (each->sets != NONE)
            buffer_printf(out, " $%d", each->sets);
        if (each->awaits != NONE)
            buffer_printf(out, ",$%d.dst", each->awaits);
        buffer_append_c(out, "} // $0 L0\n");
    }
}

static void walk_back(const Instruction *code, int from, int token, bool *reached)
{
    for (int i = 0; i < LINE_COUNT; i++) {
        bool leads_there = code[i].target == from || (i + 1 == from && !code[i].stops);
        if (!leads_there || reached[i])
            continue;
        reached[i] = true;
        if (code[i].sets != token)
            walk_back(code, i, token, reached);
    }
}

static void write_producers(const Instruction *code, int wait, Buffer *out)
{
    bool reached[LINE_COUNT] = {0};
    walk_back(code, wait, code[wait].awaits, reached);
    buffer_printf(out, "a\t0x%x\t$%d.dst\t", wait * 16, code[wait].awaits);
    const char *separator = "";
    for (int i = 0; i < LINE_COUNT; i++) {
        if (!reached[i] || code[i].sets != code[wait].awaits)
            continue;
        buffer_printf(out, "%s0x%x", separator, i * 16);
        separator = ",";
    }
    buffer_append_c(out, "\t0\n");
}

TEST(producers_are_those_of_a_plain_walk)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        check_context("seed %" PRIu64, seed);
        Instruction code[LINE_COUNT];
        Buffer text = plain_buffer();
        Buffer expected = plain_buffer();
        write_shader(&(Dice){seed}, code, &text);
        for (int i = 0; i < LINE_COUNT; i++) {
            if (code[i].awaits != NONE)
                write_producers(code, i, &expected);
        }
        Fixture *fixture =
            fixture_load_files(FILES({"t", "ip,sbid\n"}, {"a", buffer_c_str(&text)}), (Setup){0});
        CHECK_SAME(
            fixture_ask(fixture, "trace.table", "{'table':'waits','format':'tsv','header':false}"),
            buffer_str(&expected));
        fixture_close(fixture);
        buffer_free(&expected);
        buffer_free(&text);
    }
}

static const char loop[] =
    "0x0: send (8) r1 {$1}\nL0:\n0x10: sync.nop (1) {$1.dst}\n0x20: send (8) r1\n"
    "  MsgDesc: {$1}\n0x30: while (8) L0\n0x40: send (8) {EOT}\n";
static const char stalls[] =
    "kernel,offset,sbid,active\n,10,61,1\n,30,0,7\n,20,0,7\nk,0,1,1\n\"x\"\"\",999,3,0\n";
static const char objdump[] =
    "w: file format elf64-x86-64\n0010 <f>:\nw.c:1\n 10:\t90 \tjne 11 <f+0x1>\n"
    " 11:\t90 \tcall 20 <g>\n0020 <g>:\n 20:\t90 \tret\n0030 <g>:\n 30:\t90 \tret\n";
static const NamedText gpu_files[] = {
    {"t.csv", stalls},
    {"loop", loop},
    {"d/loop", "Dumping shader asm for FS (src_hash 0x1):\n0x0: nop (1)\n"},
    {"k.asm", "//.kernel k\n// File: k.cl\n// Line 1: x\nL0:\n(W) jmpi L0\n"},
    {0},
};
static const NamedText cpu_files[] = {
    {"p", "a:      5574672d9011 f+0x1 (/w)\nb:      5574672d9020 g+0x0 (/w)\n"},
    {"w.txt", objdump},
    {0}};

static const Question listing_questions[] = {
    {"trace.summary", ""},
    {"trace.top", "{'by':'instruction','sort':'label'}"},
    {"trace.diff", "{'after':2,'by':'shader-reason'}"},
    {"trace.table", "{'table':'waits'}"},
    {"trace.table", "{'table':'unmatched'}"},
    {"trace.table", "{'shader':'-x'}"},
    {"trace.search", "{'pattern':'d ('}"},
    {"trace.inspect", ""},
    {"trace.document", ""},
    {"trace.figure", ""},
    {"trace.figure", "{'view':'shaders'}"},
    {"ui.view", "{'part':'routines','count':9}"},
    {"ui.view", "{'part':'outline'}"},
    {"ui.view", "{'part':'lines','count':9,'search':{'pattern':'r1 {'}}"},
};

TEST(hot_spots_and_blocks)
{
    Fixture *fixture = fixture_load_files(FILES({"t.csv", stalls}, {"loop", loop}), (Setup){0});
    check_reply(fixture, "trace.locate", "{'move':'cooler'}", "anchor.offset=0x20 line=3");
    check_reply(fixture, "trace.locate", "{'offset':'0x20','move':'cooler'}", "anchor.offset=0x30");
    check_reply(fixture, "trace.locate", "{'offset':'0x30','move':'cooler'}", "anchor.offset=0x30");
    check_reply(fixture, "trace.locate", "{'offset':'30','move':'hotter','reason':'active'}",
                "anchor.offset=0x20");
    check_reply(fixture, "trace.locate", "{'offset':32,'move':'down'}", "anchor.offset=0x30");
    check_reply(fixture, "trace.locate", "{'line':4}", "anchor.offset=0x20");
    check_reply(fixture, "trace.inspect", "{'offset':'0x20'}",
                "block_samples=76 blame=30.5 waiters.*.offset=0x10");
    CHECK_EQUAL(fixture_try(fixture, "trace.locate", "{'offset':'0x18'}"), STATUS_NOT_FOUND);
    fixture_close(fixture);
}

static void feed_somehow(Fixture *fixture, size_t way)
{
    const NamedText *files = way % 2 ? cpu_files : gpu_files;
    if (way < 2) {
        fixture_feed_files(fixture, files);
        return;
    }
    Buffer tar = tar_of(files);
    trace_begin_file(fixture->trace, (Member){STR("a.tar"), STR("a.tar"), .size = 0});
    fixture_feed(fixture, buffer_str(&tar));
    fixture_end(fixture);
    buffer_free(&tar);
}

TEST(a_failed_allocation_while_loading_is_an_error)
{
    for (size_t way = 0; way < 4; way++) {
        for (int64_t skipped = 0, struck = true; struck; skipped++) {
            check_context("way %zu, allocation %" PRId64, way, skipped);
            Fixture *fixture = fixture_open_set((Setup){.chunk_size = 40});
            faulty_host_arm(&fixture->host, FAULT_ALLOCATION, skipped);
            feed_somehow(fixture, way);
            struck = faulty_host_disarm(&fixture->host);
            CHECK_EQUAL(fixture_try(fixture, "trace.summary", ""),
                        struck ? STATUS_NO_MEMORY : STATUS_OK);
            fixture_close(fixture);
        }
    }
}

static void fail_answers(const NamedText *files, Question question)
{
    Fixture *sound = fixture_load_files(files, (Setup){0});
    Str expected = fixture_ask(sound, question.method, question.params);
    for (int64_t skipped = 0, struck = true; struck; skipped++) {
        check_context("%s %s, allocation %" PRId64, question.method, question.params, skipped);
        Fixture *fixture = fixture_load_files(files, (Setup){0});
        faulty_host_arm(&fixture->host, FAULT_ALLOCATION, skipped);
        Status status = fixture_try(fixture, question.method, question.params);
        struck = faulty_host_disarm(&fixture->host);
        /* A request that waits is made again, and may then come through. */
        if (status == STATUS_OK)
            CHECK_SAME(reply_bytes(&fixture->reply), expected);
        else
            CHECK(struck && status == STATUS_NO_MEMORY);
        CHECK_SAME(fixture_ask(fixture, question.method, question.params), expected);
        fixture_close(fixture);
    }
    fixture_close(sound);
}

TEST(a_failed_allocation_while_answering_is_an_error_and_leaves_no_mark)
{
    for (size_t i = 0; i < COUNT_OF(listing_questions); i++)
        fail_answers(gpu_files, listing_questions[i]);
    fail_answers(gpu_files, (Question){"trace.top", "{'blame':true}"});
    fail_answers(cpu_files, (Question){"ui.view", "{'part':'lines','count':9}"});
}

static void damage(Dice *dice, char *text)
{
    static const char bytes[] = "\n\n\t ,;\"!:(){}<>$#/0xfL+-\xFF\x1B";
    for (size_t count = dice_below(dice, 6); count; count--)
        text[dice_below(dice, strlen(text))] = bytes[dice_below(dice, sizeof bytes - 1)];
    if (!dice_below(dice, 4))
        text[dice_below(dice, strlen(text))] = '\0';
}

static void check_totals(Fixture *fixture)
{
    const Json *summary = fixture_json(fixture, "trace.summary", "");
    const Json *top = fixture_json(fixture, "trace.top", "{'by':'instruction'}");
    uint64_t sum = member_number(summary, "unmatched_samples");
    for (const Json *row = member_elements(top, "results"); row; row = row->next)
        sum += member_number(row, "cost");
    CHECK_EQUAL(sum, member_number(summary, "samples"));
}

TEST(damaged_files_still_add_up)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        check_context("seed %" PRIu64, seed);
        Dice dice = {seed};
        Fixture *fixture = fixture_open_set((Setup){.chunk_size = dice_below(&dice, 9)});
        NamedText files[COUNT_OF(gpu_files)] = {0};
        const NamedText *sound = seed % 2 ? cpu_files : gpu_files;
        for (size_t i = 0; sound[i].name; i++) {
            files[i] = (NamedText){sound[i].name,
                                   arena_copy(&fixture->arena, str_from_c(sound[i].text)).data};
            damage(&dice, (char *)files[i].text);
        }
        fixture_feed_files(fixture, files);
        for (size_t i = 0; fixture->trace->model && i < COUNT_OF(listing_questions); i++) {
            Status status =
                fixture_try(fixture, listing_questions[i].method, listing_questions[i].params);
            CHECK(status == STATUS_OK || status == STATUS_NOT_FOUND);
            CHECK(!str_contains(reply_bytes(&fixture->reply), STR("\x1B")));
        }
        if (fixture->trace->model)
            check_totals(fixture);
        fixture_close(fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(producers_are_those_of_a_plain_walk),
        cmocka_unit_test(hot_spots_and_blocks),
        cmocka_unit_test(a_failed_allocation_while_loading_is_an_error),
        cmocka_unit_test(a_failed_allocation_while_answering_is_an_error_and_leaves_no_mark),
        cmocka_unit_test(damaged_files_still_add_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
