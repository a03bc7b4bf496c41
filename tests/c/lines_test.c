/* lines_test.c: the SIMD scanners, and lines from chunks, against a plain split. */
#include "support/check.h"
#include "support/dice.h"
#include "text/lines.h"

/* One byte in `rarity` is a newline. The others include those that are nearly one. */
static char *random_text(Dice *dice, size_t size, size_t rarity)
{
    static const char others[] = {'a', '\r', '\t', '\v', '\0', '\x8A', '\xFF'};
    char *text = memory_allocate(plain_host(), size, 1);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(dice_below(dice, rarity) ? DICE_PICK(dice, others) : '\n');
    return text;
}

static void check_scanner(Scanner scanner, Str text)
{
    check_context("%s, %zu bytes", scanner.name, text.size);
    uint16_t *offsets = memory_allocate(plain_host(), text.size + SCAN_SLACK, sizeof *offsets);
    size_t count = scanner.find_newlines(text.data, text.size, offsets);
    size_t seen = 0;
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] == '\n')
            CHECK_EQUAL(offsets[seen++], at);
    }
    CHECK_EQUAL(count, seen);
    memory_free(plain_host(), offsets);
}

TEST(every_scanner_finds_every_newline)
{
    static const size_t rarities[] = {1, 2, 10, 100, 100000};
    Scanner scanners[SCANNER_LIMIT];
    size_t count = scanners_available(scanners);
    CHECK_TEXT(str_from_c(scanners[count - 1].name), "portable");
    Dice dice = {1};
    for (size_t round = 0; round < 1200; round++) {
        size_t size = round < 1000 ? round / 5 : SCAN_BLOCK_SIZE - dice_below(&dice, 3) * 31;
        char *text = random_text(&dice, size, rarities[round % COUNT_OF(rarities)]);
        for (size_t i = 0; i < count; i++)
            check_scanner(scanners[i], str_skip((Str){text, size}, round % 3));
        memory_free(plain_host(), text);
    }
}

static void check_line(Str line, Str *unread)
{
    CHECK_SAME(line, str_head(line_take(unread), LINE_SIZE_LIMIT));
    char padding[LINE_PADDING];
    memcpy(padding, line.data + line.size, sizeof padding);
    CHECK(padding[0] == '\n' || padding[0] == '\r');
}

/* Returns how many lines were too long. */
static uint64_t check_lines(Str text, size_t chunk_size)
{
    check_context("%zu bytes in chunks of %zu", text.size, chunk_size);
    Warnings *warnings = MEMORY_NEW(plain_host(), Warnings);
    Lines lines;
    lines_init(&lines, plain_host(), warnings);
    Str unread = text;
    Str line;
    for (; text.size; text = str_skip(text, chunk_size)) {
        size_t size = MIN(text.size, chunk_size);
        char *chunk = memcpy(memory_allocate(plain_host(), size, 1), text.data, size);
        lines_push(&lines, (Str){chunk, size});
        while (lines_next(&lines, &line))
            check_line(line, &unread);
        memory_free(plain_host(), chunk);
    }
    if (lines_take_unended(&lines, &line))
        check_line(line, &unread);
    CHECK_EQUAL(unread.size, 0);
    uint64_t cut_count = warnings->total;
    lines_free(&lines);
    memory_free(plain_host(), warnings);
    return cut_count;
}

TEST(lines_do_not_depend_on_chunks)
{
    static const size_t rarities[] = {1, 3, 40, 9000};
    static const size_t chunk_sizes[] = {1, 7, 32, 33, 100, 8192, 8225, 30000};
    Dice dice = {2};
    for (size_t i = 0; i < COUNT_OF(rarities) * COUNT_OF(chunk_sizes); i++) {
        char *text = random_text(&dice, 30000, rarities[i % COUNT_OF(rarities)]);
        CHECK_EQUAL(check_lines((Str){text, 30000}, chunk_sizes[i / COUNT_OF(rarities)]), 0);
        memory_free(plain_host(), text);
    }
}

TEST(only_a_line_past_the_limit_is_cut)
{
    Buffer text = plain_buffer();
    for (size_t size = LINE_SIZE_LIMIT - 1; size <= LINE_SIZE_LIMIT + 2; size++) {
        buffer_append_repeated(&text, 'a', size);
        buffer_append_c(&text, "\n");
        buffer_append_repeated(&text, 'b', size);
        buffer_append_c(&text, "\r\nshort\n");
    }
    CHECK_EQUAL(check_lines(buffer_str(&text), 5000), 4);
    CHECK_EQUAL(check_lines(buffer_str(&text), text.size), 4);
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_scanner_finds_every_newline),
        cmocka_unit_test(lines_do_not_depend_on_chunks),
        cmocka_unit_test(only_a_line_past_the_limit_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
