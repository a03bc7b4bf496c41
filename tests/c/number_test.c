/* number_test.c: the fast number reader against the plain one, and arithmetic at the extremes. */
#include <stdio.h>

#include "base/varint.h"
#include "support/check.h"
#include "support/dice.h"
#include "text/fields.h"
#include "text/lines.h"

TEST(the_fast_path_reads_what_the_plain_one_does)
{
    static const char odd_bytes[] = {' ', '\t', '/', ':', '-', '\0', '\xB5', '\xFF'};
    Dice dice = {1};
    for (int round = 0; round < 100000; round++) {
        char line[24 + LINE_PADDING];
        size_t size = dice_below(&dice, 25);
        for (size_t i = 0; i < sizeof line; i++)
            line[i] = (char)('0' + dice_below(&dice, 10));
        line[dice_below(&dice, sizeof line)] = DICE_PICK(&dice, odd_bytes);
        line[size] = '\n';

        Fields fast = fields_of((Str){line, size}, '\t');
        Fields plain = fast;
        uint64_t value = 0;
        uint64_t expected = 0;
        bool is_number = fields_take_u64(&fast, &value);
        CHECK_EQUAL(is_number, number_parse_field_u64(fields_take(&plain), &expected));
        CHECK(!is_number || value == expected);
        CHECK(fast.next == plain.next);
    }
}

TEST(numbers_survive_text_and_varints)
{
    Dice dice = {2};
    for (int round = 0; round < 20000; round++) {
        uint64_t value = round < 64 ? UINT64_MAX >> round : dice_roll(&dice) >> round % 64;
        char text[32];
        int64_t parsed = 0;
        snprintf(text, sizeof text, "%" PRId64, (int64_t)~value);
        CHECK(number_parse_i64(str_from_c(text), &parsed));
        CHECK_EQUAL(parsed, ~value);

        uint64_t base = dice_roll(&dice);
        const char *end = varint_put_step(varint_put(text, value), base, value);
        const char *in = text;
        CHECK_EQUAL(varint_get(&in), value);
        CHECK_EQUAL(varint_get_step(&in, base), value);
        CHECK(in == end);
    }
}

TEST(arithmetic_on_times_is_held_in_range)
{
    CHECK_EQUAL(number_distance(INT64_MIN, INT64_MAX), UINT64_MAX);
    CHECK_EQUAL(number_distance(1, 0), 0);
    CHECK(number_offset(INT64_MAX, INT64_MAX - 3) == -3);
    CHECK_EQUAL(number_add_saturating(INT64_MIN, -1), INT64_MIN);
    CHECK_EQUAL(number_add_real(INT64_MAX - 2, 1.9), INT64_MAX - 1);
    CHECK_EQUAL(number_add_real(INT64_MIN, 0x1p63), 0);
    CHECK_EQUAL(number_add_real(-5, 1e30), INT64_MAX);
    CHECK_EQUAL(number_add_real(5, -1e30), INT64_MIN);
    CHECK_EQUAL(number_add_real(0, -0.5), -1);
    CHECK_EQUAL(number_divide_down(-1, 500), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fast_path_reads_what_the_plain_one_does),
        cmocka_unit_test(numbers_survive_text_and_varints),
        cmocka_unit_test(arithmetic_on_times_is_held_in_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
