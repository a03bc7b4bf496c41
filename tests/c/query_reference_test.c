/* query_reference_test.c: on random traces, a random query gives what the plain rules give. */
#include <stdlib.h>

#include "support/members.h"
#include "support/plain_query.h"

static const char *params_for(Fixture *fixture, const PlainAnswer *answer, const char *members)
{
    return PARAMS(fixture, "{'query':%s,%s}", quoted(fixture, buffer_str(&answer->query)), members);
}

static void append_end(Buffer *csv, PlainEnd end)
{
    buffer_printf(csv, "%" PRIu64 ",%s,%" PRId64 ",%s,", end.op->id, end.phase->name, end.cycle,
                  end.op->label);
}

static void append_result(Buffer *csv, const PlainResult *result)
{
    buffer_printf(csv, "%" PRIu64 ",%" PRIu64 ",%" PRId64 ",", result->index, result->index + 1,
                  result->elapsed);
    append_end(csv, result->source);
    if (result->target.op)
        append_end(csv, result->target);
    bool is_open = !result->target.op && result->source.phase->is_open;
    buffer_append_c(csv, result->elapsed < 0 ? "overlap\n" : is_open ? "open\n" : "\n");
}

/* The results from `low` to `high`, in the order that the answer has them now. */
static void check_list(Fixture *fixture, const PlainAnswer *answer, const char *members,
                       int64_t low, int64_t high)
{
    /* Without a cache, every row that is spelt out decodes a page. */
    size_t limit = fixture->setup.cache_size ? 40 : 100000;
    Buffer expected = plain_buffer();
    for (size_t i = 0, left = limit; i < answer->results.count && left; i++) {
        const PlainResult *result = &answer->results.items[i];
        if (result->elapsed < low || result->elapsed > high)
            continue;
        append_result(&expected, result);
        left--;
    }
    members =
        PARAMS(fixture, "'format':'csv','header':false,'brief':true,'limit':%zu%s", limit, members);
    CHECK_SAME(fixture_ask(fixture, "trace.query", params_for(fixture, answer, members)),
               buffer_str(&expected));
    buffer_free(&expected);
}

static int shortest_first(const void *left_result, const void *right_result)
{
    const PlainResult *left = left_result;
    const PlainResult *right = right_result;
    int order = ORDER(left->elapsed, right->elapsed);
    return order ? order : ORDER(left->index, right->index);
}

static int longest_first(const void *left_result, const void *right_result)
{
    const PlainResult *left = left_result;
    const PlainResult *right = right_result;
    int order = ORDER(right->elapsed, left->elapsed);
    return order ? order : ORDER(left->index, right->index);
}

static int64_t member_time(const Json *object, const char *name)
{
    int64_t time = 0;
    CHECK(number_parse_i64(str_from_c(member_or(object, name, "")), &time));
    return time;
}

/* These three need the results sorted, shortest first. */
static int64_t percentile(const PlainAnswer *answer, size_t percent)
{
    size_t rank = 1;
    while (rank * 100 < answer->results.count * percent)
        rank++;
    return answer->results.items[rank - 1].elapsed;
}

static void check_histogram(const Json *statistics, const PlainAnswer *answer)
{
    int64_t low = percentile(answer, 0);
    size_t next = 0;
    for (const Json *bar = member_elements(statistics, "histogram"); bar; bar = bar->next) {
        int64_t high = member_time(bar, "high");
        size_t first = next;
        while (next < answer->results.count && answer->results.items[next].elapsed <= high)
            next++;
        CHECK_EQUAL(member_time(bar, "low"), low);
        CHECK_EQUAL(member_number(bar, "count"), next - first);
        low = high + 1;
    }
    CHECK_EQUAL(low - 1, percentile(answer, 100));
}

static void check_statistics(const Json *statistics, const PlainAnswer *answer)
{
    CHECK_EQUAL(member_number(statistics, "count"), answer->results.count);
    CHECK_EQUAL(member_time(statistics, "minimum"), percentile(answer, 0));
    CHECK_EQUAL(member_time(statistics, "median"), percentile(answer, 50));
    CHECK_EQUAL(member_time(statistics, "p99"), percentile(answer, 99));
    CHECK_EQUAL(member_time(statistics, "maximum"), percentile(answer, 100));
    check_histogram(statistics, answer);
}

static void check_answer(Dice *dice, Fixture *fixture, PlainAnswer *answer)
{
    size_t count = answer->results.count;
    const Json *reply =
        fixture_json(fixture, "trace.query", params_for(fixture, answer, "'limit':0"));
    check_list(fixture, answer, "", INT64_MIN, INT64_MAX);
    check_members(reply, PARAMS(fixture, "count=%zu skipped=%" PRIu64, count, answer->skipped));
    if (!count) {
        check_members(reply,
                      "statistics.count=0 statistics.median=null statistics.histogram.0=null");
        return;
    }
    int64_t low = answer->results.items[dice_below(dice, count)].elapsed;
    int64_t high = low + (int64_t)dice_below(dice, 6);
    const char *narrowing =
        PARAMS(fixture, ",'at_least':%" PRId64 ",'at_most':%" PRId64, low, high);
    check_list(fixture, answer, narrowing, low, high);

    qsort(answer->results.items, count, sizeof(PlainResult), longest_first);
    check_list(fixture, answer, PARAMS(fixture, ",'sort':'longest'%s", narrowing), low, high);
    qsort(answer->results.items, count, sizeof(PlainResult), shortest_first);
    check_list(fixture, answer, ",'sort':'shortest'", INT64_MIN, INT64_MAX);
    check_statistics(json_member(reply, "statistics"), answer);
}

static void check_traces(uint64_t trace_count, size_t op_count, size_t queries_each)
{
    size_t telling_count = 0;
    for (uint64_t seed = 0; seed < trace_count; seed++) {
        RandomTrace trace = random_trace_load(seed, op_count);
        Dice dice = {seed + op_count};
        for (size_t i = 0; i < queries_each; i++) {
            PlainAnswer answer = answer_random_query(&dice, &trace);
            check_context("seed %" PRIu64 ": %s", seed, buffer_c_str(&answer.query));
            check_answer(&dice, trace.fixture, &answer);
            telling_count += answer.results.count && answer.excluded;
            plain_answer_free(&answer);
        }
        random_trace_free(&trace);
    }
    CHECK_THAT(telling_count * 20 > trace_count * queries_each, "few exclusions decided anything");
}

TEST(on_short_traces)
{
    check_traces(60, 60, 50);
}

TEST(on_traces_of_several_pages)
{
    check_traces(6, 3300, 25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_short_traces),
        cmocka_unit_test(on_traces_of_several_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
