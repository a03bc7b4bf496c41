/* search_reference_test.c: on random traces, a random search finds what a plain walk finds. */
#include "support/members.h"
#include "support/random_trace.h"

enum {
    OP,
    GLOBAL,
    THREAD,
    RID,
    CYCLES,
    RANGE_COUNT
};

typedef struct PlainSearch {
    const char *literal;   /* with its case; or else */
    const char *wildcards; /* or, for an empty pattern, neither */
    const char *status;
    const char *stage;
    bool has_range[RANGE_COUNT];
    Range ranges[RANGE_COUNT];
} PlainSearch;

static void choose_pattern(Dice *dice, Fixture *fixture, PlainSearch *search, Buffer *params)
{
    static const char *const literals[] = {"miss", "Miss", "LW", "x", "X", "way=3", "n", "stl"};
    const char *literal = DICE_PICK(dice, literals);
    Synonyms synonyms = random_synonyms(dice);
    switch (dice_below(dice, 4)) {
    case 0:
        search->wildcards = PARAMS(fixture, "*%s*", literal);
        buffer_printf(params, ",'pattern':'%s'", literal);
        break;
    case 1:
        search->literal = dice_below(dice, 8) ? literal : "3\nM";
        buffer_printf(params, ",'case':true,'pattern':%s",
                      quoted(fixture, str_from_c(search->literal)));
        break;
    case 2:
        search->wildcards = synonyms.wildcards;
        buffer_printf(params, ",'regex':true,'pattern':'%s'", synonyms.regex);
        break;
    default:
        break;
    }
}

static void choose_range(Dice *dice, const char *name, size_t reach, Range *range, Buffer *params)
{
    range->first = (int64_t)dice_below(dice, reach);
    range->end = range->first + 1 + (int64_t)dice_below(dice, dice_below(dice, 3) ? reach : 3);
    size_t form = dice_below(dice, 4);
    buffer_printf(params, ",'%s':'", name);
    if (form == 0)
        range->first = INT64_MIN;
    else
        buffer_printf(params, "%" PRId64, range->first);
    if (form == 1)
        range->end = INT64_MAX;
    buffer_printf(params, form == 1 ? ":'" : ":%" PRId64 "'", range->end);
}

static void choose_filters(Dice *dice, const RandomTrace *trace, PlainSearch *search,
                           Buffer *params)
{
    static const char *const names[] = {"op", "global", "thread", "rid", "cycles"};
    static const char *const statuses[] = {"retired", "flushed", "incomplete"};
    static const char *const stages[] = {"x", "STL", "W", "f"};
    size_t reaches[] = {2 * trace->count, trace->count, 3, trace->count,
                        (size_t)MAX(trace->last_cycle, 1)};
    for (size_t i = 0; i < RANGE_COUNT; i++) {
        search->has_range[i] = !dice_below(dice, 5);
        if (search->has_range[i])
            choose_range(dice, names[i], reaches[i], &search->ranges[i], params);
    }
    search->status = dice_below(dice, 4) ? NULL : DICE_PICK(dice, statuses);
    search->stage = dice_below(dice, 4) ? NULL : DICE_PICK(dice, stages);
    if (search->status)
        buffer_printf(params, ",'status':'%s'", search->status);
    if (search->stage)
        buffer_printf(params, ",'stage':'%s'", search->stage);
}

static bool meets(const PlainSearch *search, size_t which, int64_t low, int64_t high)
{
    Range range = search->ranges[which];
    return !search->has_range[which] || (low < range.end && high >= range.first);
}

static bool passes_filters(const PlainSearch *search, const TrueOp *op)
{
    const uint64_t numbers[] = {op->id, op->global, op->thread, op->rid};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!meets(search, i, (int64_t)numbers[i], (int64_t)numbers[i]))
            return false;
    }
    bool has_stage = !search->stage;
    for (size_t i = 0; i < op->phase_count && !has_stage; i++)
        has_stage = has_line_like(op->phases[i].name, search->stage);
    return has_stage && meets(search, CYCLES, op->fetch, op->end) &&
           (op->has_ended || !search->has_range[RID]) &&
           (!search->status || strcmp(search->status, op->status) == 0);
}

static void try_field(const PlainSearch *search, const char *field, const char *text,
                      Buffer *fields)
{
    if ((search->literal && strstr(text, search->literal)) ||
        (search->wildcards && has_line_like(text, search->wildcards)))
        buffer_printf(fields, " %s", field);
}

static void append_if_hit(const PlainSearch *search, const TrueOp *op, Buffer *hits)
{
    Buffer fields = plain_buffer();
    try_field(search, "label", op->label, &fields);
    for (size_t i = 0; i < op->phase_count; i++)
        try_field(search, "stage", op->phases[i].name, &fields);
    try_field(search, "metadata", op->metadata, &fields);
    for (size_t i = 0; i < op->phase_count; i++)
        try_field(search, "phase_metadata", op->phases[i].metadata, &fields);
    if (fields.size || !(search->literal || search->wildcards))
        buffer_printf(hits, "%" PRIu64 " at %" PRId64 "%s\n", op->id,
                      op->phase_count ? op->phases[0].start : op->fetch, buffer_c_str(&fields));
    buffer_free(&fields);
}

static Buffer hits_of(const Json *reply)
{
    Buffer hits = plain_buffer();
    for (const Json *hit = member_elements(reply, "results"); hit; hit = hit->next) {
        buffer_printf(&hits, "%s at %s", member_or(hit, "op", ""), member_or(hit, "cycle", ""));
        for (const Json *each = member_elements(hit, "snippets"); each; each = each->next)
            buffer_printf(&hits, " %s", member_or(each, "field", ""));
        buffer_append_byte(&hits, '\n');
    }
    return hits;
}

/* Returns whether it found anything. */
static bool check_random_search(Dice *dice, const RandomTrace *trace)
{
    PlainSearch search = {0};
    Buffer params = plain_buffer();
    buffer_append_c(&params, "{'limit':100000");
    choose_pattern(dice, trace->fixture, &search, &params);
    choose_filters(dice, trace, &search, &params);
    buffer_append_byte(&params, '}');
    check_context("%zu ops: %s", trace->count, buffer_c_str(&params));

    Buffer expected = plain_buffer();
    for (const TrueOp *op = trace->ops; op < trace->ops + trace->count; op++) {
        if (passes_filters(&search, op))
            append_if_hit(&search, op, &expected);
    }
    Buffer actual = hits_of(fixture_json(trace->fixture, "trace.search", buffer_c_str(&params)));
    CHECK_SAME(buffer_str(&actual), buffer_str(&expected));
    bool has_hits = expected.size;
    buffer_free(&actual);
    buffer_free(&expected);
    buffer_free(&params);
    return has_hits;
}

static void check_trace(uint64_t seed, size_t op_count)
{
    RandomTrace trace = random_trace_load(seed, op_count);
    Dice dice = {seed};
    size_t fruitful_count = 0;
    for (int i = 0; i < 40; i++)
        fruitful_count += check_random_search(&dice, &trace);
    CHECK(fruitful_count > 10);
    random_trace_free(&trace);
}

TEST(on_short_traces)
{
    for (uint64_t seed = 0; seed < 36; seed++)
        check_trace(seed, 60);
}

/* These seeds have a cache, without which spelling thousands of hits out is slow. */
TEST(on_traces_of_several_pages)
{
    check_trace(0, 2500);
    check_trace(3, 9500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_short_traces),
        cmocka_unit_test(on_traces_of_several_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
