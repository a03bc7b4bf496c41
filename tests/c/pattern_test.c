/* pattern_test.c: what patterns match, and that no shortcut changes it. */
#include "support/check.h"
#include "support/dice.h"
#include "support/faulty_host.h"
#include "text/pattern.h"

#define TEN "0123456789"
#define SEVENTY TEN TEN TEN TEN TEN TEN TEN

typedef struct PatternCase {
    Syntax syntax;
    const char *pattern;
    const char *text;
    const char *match; /* NULL for none */
    bool minds_case;
} PatternCase;

static const PatternCase cases[] = {
    {SYNTAX_LITERAL, "A.b*", "xa.B*y", .match = "a.B*"},
    {SYNTAX_LITERAL, "a.b", "axb", .match = NULL},
    {SYNTAX_LITERAL, "Ab", "ab AB Ab", "Ab", true},
    {SYNTAX_LITERAL, "[@", "{`", .match = NULL},
    {SYNTAX_LITERAL, SEVENTY "(", SEVENTY ")" SEVENTY "(", .match = SEVENTY "("},
    {SYNTAX_LITERAL, "a\nb", "a\nb", .match = "a\nb"},
    {SYNTAX_LITERAL, "ÉCOLE ΣΩ", "l'école σω", .match = "école σω"},
    {SYNTAX_LITERAL, "É", "é", NULL, true},
    {SYNTAX_LITERAL, "é", "\xFF\xC3é", .match = "é"},
    {SYNTAX_LITERAL, "a\xEF\xBF\xBDz", "xa\xFFz", .match = "a\xFFz"},
    {SYNTAX_LITERAL, "a\xEF\xBF\xBD", "a\xEF\xBF\xBD", .match = "a\xEF\xBF\xBD"},
    {SYNTAX_NAME, "x", "X", .match = "X"},
    {SYNTAX_NAME, "x", "X2", .match = NULL},
    {SYNTAX_NAME, "x*", "X2", .match = NULL},
    {SYNTAX_NAME, "é", "éé", .match = NULL},
    {SYNTAX_CONTAINS, "rqu *=36", "FREE RQU entries=360", .match = "RQU entries=36"},
    {SYNTAX_CONTAINS, "a?z", "aéz", .match = "aéz"},
    {SYNTAX_CONTAINS, "a?z", "az", .match = NULL},
    {SYNTAX_CONTAINS, "a?z", "a\xE2z", .match = "a\xE2z"},
    {SYNTAX_CONTAINS, "a*z", "a\nz", .match = NULL},
    {SYNTAX_CONTAINS, "a?z", "a\nz", .match = NULL},
    {SYNTAX_CONTAINS, "a\\*", "a*", .match = NULL},
    {SYNTAX_CONTAINS, "(a+)*[", "(a+), [", .match = "(a+), ["},
    {SYNTAX_WHOLE, "*rqu *=36", "FREE RQU entries=360", .match = NULL},
    {SYNTAX_WHOLE, "*", "", .match = ""},
    {SYNTAX_REGEX, "l[wd] a\\d+", "é LD a12,", .match = "LD a12"},
    {SYNTAX_REGEX, "(?i)ab", "AB", "AB", true},
    {SYNTAX_REGEX, "ab", "AB", NULL, true},
    {SYNTAX_REGEX, "^.{3}$", "\xF0\x9F\x8E", .match = "\xF0\x9F\x8E"},
    {SYNTAX_REGEX, "ab+(?i)*", "a", .match = "a"},
    {SYNTAX_REGEX, "ab[[:]|c", "c", .match = "c"},
};

TEST(each_syntax)
{
    FaultyHost host;
    faulty_host_init(&host, 1);
    Buffer scratch = plain_buffer();
    for (const PatternCase *one = cases; one < cases + COUNT_OF(cases); one++) {
        check_context("%s in %s", one->pattern, one->text);
        Pattern pattern;
        Str match;
        CHECK_OK(pattern_compile(&pattern, &host.native.host, str_from_c(one->pattern), one->syntax,
                                 !one->minds_case, &(Error){0}));
        CHECK_EQUAL(pattern_find(&pattern, str_from_c(one->text), &scratch, &match),
                    one->match != NULL);
        if (one->match)
            CHECK_TEXT(match, one->match);
        pattern_free(&pattern);
    }
    buffer_free(&scratch);
    faulty_host_free(&host);
}

static void make_random(Dice *dice, const char *const *pieces, size_t piece_count, size_t limit,
                        Buffer *out)
{
    out->size = 0;
    for (size_t left = dice_below(dice, limit + 1); left; left--)
        buffer_append_c(out, pieces[dice_below(dice, piece_count)]);
    buffer_c_str(out);
}

/* Returns how many texts matched. */
static size_t check_against_bare_regex(Dice *dice, const Pattern *pattern, const char *regex)
{
    static const char *const pieces[] = {"a", "a", "b", "B", "ab", ":",
                                         "]", "{", "2", "|", "\n", "é"};
    Buffer text = plain_buffer();
    Buffer scratch = plain_buffer();
    size_t count = 0;
    for (int i = 0; i < 24; i++) {
        make_random(dice, pieces, COUNT_OF(pieces), 5, &text);
        Host *host = pattern->host;
        bool matches = host->match_regex(host, pattern->regex, buffer_str(&text), NULL);
        CHECK_THAT(pattern_find(pattern, buffer_str(&text), &scratch, NULL) == matches, "%s in %s",
                   regex, text.data);
        count += matches;
    }
    buffer_free(&scratch);
    buffer_free(&text);
    return count;
}

TEST(the_required_literal_hides_no_match)
{
    static const char *const pieces[] = {
        "a",   "a",     "b",     "ab",  "B",    "é",    ".",   "*",     "+",      "?",
        "|",   "(",     ")",     "(a)", "(?:",  "(?i)", "(?)", "(?-i)", "[",      "]",
        "[^",  "[:",    ":]",    "[a]", "[[:]", "{",    "}",   "{2}",   "{0}",    "{0,1}",
        "{,",  "2",     ",",     "^",   "$",    "\\",   "\\b", "\\|",   "\\]",    "\\d",
        "\\n", "\\x61", "\\141", "\\Q", "\\E",  "\\pL", "\\z", "\\{",   "(?P<a>", "[[:alpha:]]",
    };
    FaultyHost host;
    faulty_host_init(&host, 1);
    Dice dice = {1};
    Buffer regex = plain_buffer();
    size_t shortened_count = 0;
    for (int i = 0; i < 60000; i++) {
        make_random(&dice, pieces, COUNT_OF(pieces), 6, &regex);
        Pattern pattern;
        Error error;
        if (pattern_compile(&pattern, &host.native.host, buffer_str(&regex), SYNTAX_REGEX, i % 2,
                            &error) != STATUS_OK) {
            CHECK_THAT(error.position && error.position <= regex.size, "%s", regex.data);
            continue;
        }
        if (pattern.needle_size)
            shortened_count += check_against_bare_regex(&dice, &pattern, regex.data);
        pattern_free(&pattern);
    }
    CHECK(shortened_count > 10000);
    buffer_free(&regex);
    faulty_host_free(&host);
}

TEST(every_scanner_finds_the_pairs_of_the_portable_one)
{
    static const char bytes[] = "aAbz@`\xE1\n........";
    Scanner scanners[SCANNER_LIMIT];
    size_t count = scanners_available(scanners);
    Dice dice = {2};
    for (int turn = 0; turn < 20000; turn++) {
        check_context("turn %d", turn);
        /* In a block of its own, so that the sanitizer sees any read beyond it. */
        size_t size = 1 + dice_below(&dice, 150);
        char *text = memory_allocate(plain_host(), size, 1);
        for (size_t i = 0; i < size; i++)
            text[i] = DICE_PICK(&dice, bytes);
        BytePair pair = {.distance = (uint16_t)dice_below(&dice, NEEDLE_LIMIT)};
        pair.first = DICE_PICK(&dice, bytes);
        pair.last = DICE_PICK(&dice, bytes);
        size_t expected = scanners[count - 1].find_pair(text, size, pair);
        for (size_t i = 0; i + 1 < count; i++)
            CHECK_EQUAL(scanners[i].find_pair(text, size, pair), expected);
        memory_free(plain_host(), text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_syntax),
        cmocka_unit_test(the_required_literal_hides_no_match),
        cmocka_unit_test(every_scanner_finds_the_pairs_of_the_portable_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
