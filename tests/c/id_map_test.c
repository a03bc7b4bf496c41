/* id_map_test.c: the hash map and the interner, against plain arrays. */
#include <stdio.h>

#include "base/id_map.h"
#include "base/intern.h"
#include "support/check.h"
#include "support/dice.h"

enum {
    KEY_COUNT = 700
};

static void check_against_an_array(uint64_t key_step)
{
    check_context("keys %" PRIu64 " apart", key_step);
    uint64_t values[KEY_COUNT] = {0};
    size_t count = 0;
    IdMap map = id_map_make(plain_host());
    Dice dice = {key_step};
    for (int round = 0; round < 60000; round++) {
        size_t index = dice_below(&dice, KEY_COUNT);
        CHECK_EQUAL(id_map_get(&map, index * key_step), values[index]);
        /* The map fills and drains in turn. */
        bool removes = dice_below(&dice, 10) < (round / 10000 % 2 ? 9U : 1U);
        count -= values[index] != 0;
        values[index] = removes ? 0 : dice_roll(&dice) | 1;
        count += !removes;
        if (removes)
            id_map_remove(&map, index * key_step);
        else
            CHECK_OK(id_map_set(&map, index * key_step, values[index]));
        CHECK_EQUAL(map.count, count);
    }
    id_map_free(&map);
}

TEST(a_map_holds_what_an_array_does)
{
    static const uint64_t key_steps[] = {1, 1024, UINT64_C(0x100000001), UINT64_C(1) << 54,
                                         UINT64_MAX};
    for (size_t i = 0; i < COUNT_OF(key_steps); i++)
        check_against_an_array(key_steps[i]);
}

TEST(an_interner_numbers_strings_as_they_first_come)
{
    Interner interner = interner_make(plain_host());
    for (uint32_t round = 0; round < 2 * KEY_COUNT; round++) {
        char text[32];
        snprintf(text, sizeof text, "%.*" PRIu32, (int)(round % KEY_COUNT % 20), round % KEY_COUNT);
        uint32_t number = 0;
        CHECK_EQUAL(interner_find(&interner, str_from_c(text), &number), round >= KEY_COUNT);
        CHECK_OK(interner_add(&interner, str_from_c(text), &number));
        CHECK_EQUAL(number, round % KEY_COUNT);
        CHECK_TEXT(interner_text(&interner, number), text);
    }
    interner_free(&interner);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_holds_what_an_array_does),
        cmocka_unit_test(an_interner_numbers_strings_as_they_first_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
