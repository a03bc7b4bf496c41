/* zoom_index_test.c: the summary of a run of leaves, against a plain scan. */
#include "store/zoom_index.h"
#include "support/check.h"
#include "support/dice.h"
#include "support/faulty_host.h"

enum {
    LEAF_LIMIT = 1200
};

/* The function x -> scale * x + shift. Composing such is associative, and shows any disorder. */
typedef struct Line {
    uint64_t scale;
    uint64_t shift;
} Line;

static void compose(void *into, const void *later)
{
    Line *first = into;
    const Line *second = later;
    *first = (Line){second->scale * first->scale, second->scale * first->shift + second->shift};
}

static void check_random_run(Dice *dice, const ZoomIndex *index, const Line *leaves, size_t count)
{
    CHECK_EQUAL(index->leaf_count, count);
    size_t first = dice_below(dice, 4) ? dice_below(dice, count + 1) : 0;
    size_t end = first + dice_below(dice, count - first + 1);
    Line expected = {1, 0};
    for (size_t leaf = first; leaf < end; leaf++)
        compose(&expected, &leaves[leaf]);
    Line merged = {1, 0};
    zoom_index_merge(index, first, end, &merged);
    CHECK_EQUAL(merged.scale, expected.scale);
    CHECK_EQUAL(merged.shift, expected.shift);
}

TEST(runs_are_right_between_appends_changes_cuts_and_failures)
{
    FaultyHost host;
    faulty_host_init(&host, 1);
    ZoomIndex index;
    zoom_index_init(&index, &host.native.host, sizeof(Line), compose);
    Line leaves[LEAF_LIMIT];
    size_t count = 0;
    Dice dice = {1};
    for (int round = 0; round < 10000; round++) {
        check_context("round %d", round);
        if (count == LEAF_LIMIT) {
            count = dice_below(&dice, count);
            zoom_index_truncate(&index, count);
        }
        size_t leaf = dice_below(&dice, 3) ? count : dice_below(&dice, count);
        Line line = {dice_roll(&dice) | 1, dice_roll(&dice)};
        faulty_host_arm(&host, FAULT_ALLOCATION, (int64_t)dice_below(&dice, 3));
        Status status = zoom_index_set(&index, leaf, &line);
        CHECK_EQUAL(status, faulty_host_disarm(&host) ? STATUS_NO_MEMORY : STATUS_OK);
        if (status == STATUS_OK) {
            leaves[leaf] = line;
            count += leaf == count;
        }
        check_random_run(&dice, &index, leaves, count);
    }
    zoom_index_free(&index);
    faulty_host_free(&host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_are_right_between_appends_changes_cuts_and_failures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
