/* pattern_test.c: what patterns match, and that no shortcut changes it. */
#include "support/check.h"
#include "support/dice.h"
#include "support/faulty_host.h"
#include "text/pattern.h"

#define TEN "0123456789"
#define SEVENTY TEN TEN TEN TEN TEN TEN TEN

typedef struct PatternCase {
    const char *pattern;
    const char *text;
    const char *match; /* NULL for none */
    Syntax syntax;
    bool minds_case;
} PatternCase;

static const PatternCase cases[] = {
    {"A.b*", "xa.B*y", "a.B*", SYNTAX_LITERAL, false},
    {"a.b", "axb", NULL, SYNTAX_LITERAL, false},
    {"Ab", "ab AB Ab", "Ab", SYNTAX_LITERAL, true},
    {"[@", "{`", NULL, SYNTAX_LITERAL, false},
    {SEVENTY "(", SEVENTY ")" SEVENTY "(", SEVENTY "(", SYNTAX_LITERAL, false},
    {"a\nb", "a\nb", "a\nb", SYNTAX_LITERAL, false},
    {"ÉCOLE ΣΩ", "l'école σω", "école σω", SYNTAX_LITERAL, false},
    {"É", "é", NULL, SYNTAX_LITERAL, true},
    {"é", "\xFF\xC3é", "é", SYNTAX_LITERAL, false},
    {"a\xEF\xBF\xBDz", "xa\xFFz", "a\xFFz", SYNTAX_LITERAL, false},
    {"a\xEF\xBF\xBD", "a\xEF\xBF\xBD", "a\xEF\xBF\xBD", SYNTAX_LITERAL, false},
    {"x", "X", "X", SYNTAX_NAME, false},
    {"x", "X2", NULL, SYNTAX_NAME, false},
    {"x*", "X2", NULL, SYNTAX_NAME, false},
    {"é", "éé", NULL, SYNTAX_NAME, false},
    {"rqu *=36", "FREE RQU entries=360", "RQU entries=36", SYNTAX_CONTAINS, false},
    {"a?z", "aéz", "aéz", SYNTAX_CONTAINS, false},
    {"a?z", "az", NULL, SYNTAX_CONTAINS, false},
    {"a?z", "a\xE2z", "a\xE2z", SYNTAX_CONTAINS, false},
    {"a*z", "a\nz", NULL, SYNTAX_CONTAINS, false},
    {"a?z", "a\nz", NULL, SYNTAX_CONTAINS, false},
    {"a\\*", "a*", NULL, SYNTAX_CONTAINS, false},
    {"(a+)*[", "(a+), [", "(a+), [", SYNTAX_CONTAINS, false},
    {"*rqu *=36", "FREE RQU entries=360", NULL, SYNTAX_WHOLE, false},
    {"*", "", "", SYNTAX_WHOLE, false},
    {"l[wd] a\\d+", "é LD a12,", "LD a12", SYNTAX_REGEX, false},
    {"(?i)ab", "AB", "AB", SYNTAX_REGEX, true},
    {"ab", "AB", NULL, SYNTAX_REGEX, true},
    {"^.{3}$", "\xF0\x9F\x8E", "\xF0\x9F\x8E", SYNTAX_REGEX, false},
    {"ab+(?i)*", "a", "a", SYNTAX_REGEX, false},
    {"ab[[:]|c", "c", "c", SYNTAX_REGEX, false},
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
