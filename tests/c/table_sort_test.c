/* table_sort_test.c: the sort on disk gives every row once, in order, and stably. */
#include <stdio.h>

#include "store/stored_table.h"
#include "store/table_sort.h"
#include "support/check.h"
#include "support/dice.h"
#include "support/faulty_host.h"

enum {
    NUMBER,
    TIME,
    REAL,
    TEXT,
    COLUMN_COUNT,
    TEXT_SIZE = 8
};

static const Column columns[COLUMN_COUNT] = {
    {"number", "Number", VALUE_COUNT, NULL},
    {"time", "Time", VALUE_TIME, NULL},
    {"real", "Real", VALUE_REAL, NULL},
    {"text", "Text", VALUE_TEXT, NULL},
};

/* Each column of a row rises with this, so that the right order is known without comparing them.
 * Many rows share one; 0 makes their values unknown. */
static int64_t rank_of(uint64_t number)
{
    return (int64_t)dice_below(&(Dice){number}, 500);
}

static void make_row(uint64_t number, char text[TEXT_SIZE], Value row[COLUMN_COUNT])
{
    int64_t rank = rank_of(number);
    snprintf(text, TEXT_SIZE, "%03d", (int)rank);
    row[NUMBER] = value_whole(number);
    row[TIME] = value_if(rank, value_time((rank - 250) * (INT64_MAX / 250)));
    row[REAL] = value_if(rank, value_ratio((double)rank - 250, 7));
    row[TEXT] = value_if(rank, value_text(str_from_c(text)));
}

typedef struct Walk {
    bool descending;
    uint64_t count;
    int64_t last_place;
    uint64_t last_number;
} Walk;

static Status check_row(void *context, const Value *row)
{
    Walk *walk = context;
    uint64_t number = row[NUMBER].whole;
    char text[TEXT_SIZE];
    Value expected[COLUMN_COUNT];
    make_row(number, text, expected);
    CHECK_EQUAL(row[TIME].known, expected[TIME].known);
    if (row[TIME].known) {
        CHECK(row[TIME].time == expected[TIME].time && row[REAL].real == expected[REAL].real);
        CHECK_SAME(row[TEXT].text, expected[TEXT].text);
    }

    int64_t rank = rank_of(number);
    int64_t place = !rank ? INT64_MAX : walk->descending ? -rank : rank;
    CHECK(place > walk->last_place || (place == walk->last_place && number > walk->last_number));
    *walk = (Walk){walk->descending, walk->count + 1, place, number};
    return STATUS_OK;
}

static void check_sort(uint64_t row_count, SortOrder order, size_t cache_size)
{
    check_context("%" PRIu64 " rows by column %zu", row_count, order.column);
    FaultyHost host;
    faulty_host_init(&host, 1);
    Cache cache = cache_make(&host.native.host, cache_size);
    StoredTable *source = stored_table_create(&cache, columns, COLUMN_COUNT);
    for (uint64_t number = 0; number < row_count; number++) {
        char text[TEXT_SIZE];
        Value row[COLUMN_COUNT];
        make_row(number, text, row);
        CHECK_OK(stored_table_append(source, row));
    }

    TableSort *sort = table_sort_create(&cache, &source->table, order);
    while (!table_sort_result(sort))
        CHECK_OK(table_sort_step(sort));
    Walk walk = {.descending = order.descending, .last_place = INT64_MIN};
    for (uint64_t offset = 0; offset < row_count; offset += 5003)
        CHECK_OK(table_slice_visit(table_slice(table_sort_result(sort), offset, 5003), check_row,
                                   &walk));
    CHECK_EQUAL(walk.count, row_count);

    table_sort_destroy(sort);
    table_destroy(&source->table);
    cache_free(&cache);
    faulty_host_free(&host);
}

TEST(a_table_of_one_run)
{
    static const uint64_t row_counts[] = {0, 1, 2, 3000};
    for (size_t i = 0; i < COUNT_OF(row_counts); i++) {
        for (size_t column = TIME; column < COLUMN_COUNT; column++) {
            check_sort(row_counts[i], (SortOrder){.column = column}, 1 << 20);
            check_sort(row_counts[i], (SortOrder){column, .descending = true}, 0);
        }
    }
}

TEST(a_table_of_several_runs)
{
    check_sort(32769, (SortOrder){.column = TIME}, 1 << 20);
    check_sort(140000, (SortOrder){TEXT, .descending = true}, 0);
}

/* More runs than are merged at once, the last of them alone in its merge. */
TEST(a_table_that_takes_two_merges)
{
    check_sort(128 * 32768 + 1, (SortOrder){.column = TIME}, 1 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_table_of_one_run),
        cmocka_unit_test(a_table_of_several_runs),
        cmocka_unit_test(a_table_that_takes_two_merges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
