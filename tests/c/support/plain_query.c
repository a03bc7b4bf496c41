#include "support/plain_query.h"

#include <stdio.h>

enum {
    CONDITION_LIMIT = 3,
    WILDCARDS_SIZE = 32,
};

static const char *const signs[] = {"=", "!=", "!=", "<", "<=", ">", ">=", ">="};

typedef struct Condition {
    const char *field; /* without _contains or _re; NULL for none */
    const char *sign;  /* NULL for a text */
    int64_t number;
    char wildcards[WILDCARDS_SIZE];
} Condition;

typedef struct PlainEndpoint {
    const char *phase; /* NULL when the query has no such endpoint */
    Condition conditions[CONDITION_LIMIT];
    bool is_at_end;
} PlainEndpoint;

typedef struct PlainQuery {
    PlainEndpoint source;
    PlainEndpoint target;
    PlainEndpoint exclusion;
    Condition limits[CONDITION_LIMIT];
    bool excludes_in_all_rows;
    bool is_within_op;
    size_t skip;
} PlainQuery;

typedef ARRAY_OF(PlainEnd) Ends;

static bool is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

/* Making a query */

static Condition random_comparison(Dice *dice, const char *field, int64_t low, int64_t high,
                                   Buffer *text)
{
    Condition condition = {field, .sign = DICE_PICK(dice, signs)};
    condition.number = low + (int64_t)dice_below(dice, (size_t)(high - low + 1));
    buffer_printf(text, "%s%s%" PRId64, field, condition.sign, condition.number);
    return condition;
}

static Condition random_text_condition(Dice *dice, Buffer *text)
{
    static const char *const fields[] = {"instr", "meta", "op_meta", "phase_meta"};
    static const char *const values[] = {"miss",  "HIT", "lw", "a0", "way=3",
                                         "w*=3?", "*e",  "?",  "x"};
    Condition condition = {.field = DICE_PICK(dice, fields)};
    const char *value = DICE_PICK(dice, values);
    size_t form = dice_below(dice, 3);
    bool is_label = is(condition.field, "instr");
    if (form == 0) {
        Synonyms synonyms = random_synonyms(dice);
        snprintf(condition.wildcards, WILDCARDS_SIZE, "%s", synonyms.wildcards);
        buffer_printf(text, "%s_re=%s", condition.field, synonyms.regex);
    } else if (form == 1 || is_label) {
        snprintf(condition.wildcards, WILDCARDS_SIZE, "*%s*", value);
        buffer_printf(text, "%s%s=%s", condition.field, is_label ? "" : "_contains", value);
    } else {
        snprintf(condition.wildcards, WILDCARDS_SIZE, "%s", value);
        buffer_printf(text, "%s = %s", condition.field, value);
    }
    return condition;
}

static Condition random_word_condition(const char *field, const char *word, Buffer *text)
{
    Condition condition = {.field = field};
    snprintf(condition.wildcards, WILDCARDS_SIZE, "%s", is(word, "all") ? "*" : word);
    buffer_printf(text, "%s=%s", field, word);
    return condition;
}

static Condition random_condition(Dice *dice, const RandomTrace *trace, Buffer *text)
{
    static const char *const numbers[] = {"op", "global", "rid"};
    static const char *const lanes[] = {"0", "SIDE", "s*"};
    static const char *const statuses[] = {"all", "retired", "flushed", "incomplete"};
    switch (dice_below(dice, 10)) {
    case 0:
        return random_comparison(dice, DICE_PICK(dice, numbers), 0, (int64_t)trace->count, text);
    case 1:
        return random_comparison(dice, "thread", 0, 2, text);
    case 2:
        return random_comparison(dice, "duration", 0, 5, text);
    case 3:
        return random_comparison(dice, "cycle", 0, MAX(trace->last_cycle, 0), text);
    case 4:
        return random_word_condition("lane", DICE_PICK(dice, lanes), text);
    case 5:
        return random_word_condition("status", DICE_PICK(dice, statuses), text);
    default:
        return random_text_condition(dice, text);
    }
}

static PlainEndpoint random_endpoint(Dice *dice, const RandomTrace *trace, const char *role,
                                     Buffer *text)
{
    static const char *const phases[] = {"*", "*", "x", "X*", "F", "stl", "??", "wB"};
    PlainEndpoint endpoint = {DICE_PICK(dice, phases), .is_at_end = is(role, "from")};
    buffer_printf(text, "%s=%s", dice_below(dice, 2) ? role : "Phase", endpoint.phase);
    for (size_t i = 0; i < CONDITION_LIMIT && !dice_below(dice, 2); i++) {
        buffer_append_c(text, " & ");
        endpoint.conditions[i] = random_condition(dice, trace, text);
    }
    if (!dice_below(dice, 3)) {
        endpoint.is_at_end = dice_below(dice, 2);
        buffer_append_c(text, endpoint.is_at_end ? "&phase_pos=END" : "&phase_pos=start");
    }
    return endpoint;
}

static void add_random_options(Dice *dice, const RandomTrace *trace, PlainQuery *query,
                               Buffer *text)
{
    for (size_t i = 0; i < CONDITION_LIMIT && !dice_below(dice, 3); i++) {
        buffer_append_c(text, "; ");
        query->limits[i] = dice_below(dice, 2)
                               ? random_comparison(dice, "gap", -5, 5, text)
                               : random_comparison(dice, "row_distance", 0, 9, text);
    }
    query->is_within_op = !dice_below(dice, 4);
    buffer_append_c(text, query->is_within_op ? "; same_op" : "");
    if (!dice_below(dice, 2)) {
        bool goes_far = !query->is_within_op && dice_below(dice, 2);
        query->skip = dice_below(dice, goes_far ? trace->count / 8 : 3);
        buffer_printf(text, "; skip=%zu", query->skip);
    }
    if (!dice_below(dice, 3))
        return;
    buffer_append_c(text, "; exclude=\"");
    query->exclusion = random_endpoint(dice, trace, "exclude", text);
    query->excludes_in_all_rows = dice_below(dice, 2);
    buffer_append_c(text, query->excludes_in_all_rows ? "\"; exclude_scope=all" : "\"");
}

static PlainQuery random_query(Dice *dice, const RandomTrace *trace, Buffer *text)
{
    bool is_interval = dice_below(dice, 4);
    PlainQuery query = {.source =
                            random_endpoint(dice, trace, is_interval ? "from" : "phase", text)};
    if (!is_interval)
        return query;
    buffer_append_c(text, " -> ");
    query.target = random_endpoint(dice, trace, "to", text);
    add_random_options(dice, trace, &query, text);
    return query;
}

/* Answering it */

static bool compares(const Condition *condition, int64_t value)
{
    if (is(condition->sign, "!="))
        return value != condition->number;
    int outcome = value < condition->number ? '<' : value > condition->number ? '>' : '=';
    return strchr(condition->sign, outcome);
}

static bool number_holds(const Condition *condition, PlainEnd end)
{
    const char *field = condition->field;
    if (is(field, "rid"))
        return end.op->has_ended && compares(condition, (int64_t)end.op->rid);
    if (is(field, "duration"))
        return compares(condition, end.phase->end - end.phase->start);
    if (is(field, "cycle"))
        return compares(condition, end.cycle);
    if (is(field, "thread"))
        return compares(condition, (int64_t)end.op->thread);
    return compares(condition, (int64_t)(is(field, "op") ? end.op->id : end.op->global));
}

static bool text_holds(const Condition *condition, PlainEnd end)
{
    const char *field = condition->field;
    const char *wildcards = condition->wildcards;
    if (is(field, "lane"))
        return has_line_like(end.phase->lane, wildcards);
    if (is(field, "status"))
        return has_line_like(end.op->status, wildcards);
    if (is(field, "instr"))
        return has_line_like(end.op->label, wildcards);
    return (!is(field, "phase_meta") && has_line_like(end.op->metadata, wildcards)) ||
           (!is(field, "op_meta") && has_line_like(end.phase->metadata, wildcards));
}

static bool endpoint_holds(const PlainEndpoint *endpoint, PlainEnd end)
{
    for (size_t i = 0; i < CONDITION_LIMIT && endpoint->conditions[i].field; i++) {
        const Condition *condition = &endpoint->conditions[i];
        if (!(condition->sign ? number_holds : text_holds)(condition, end))
            return false;
    }
    return has_line_like(end.phase->name, endpoint->phase);
}

static Ends find_ends(const RandomTrace *trace, const PlainEndpoint *endpoint, uint64_t *skipped)
{
    Ends ends = {0};
    for (const TrueOp *op = trace->ops; endpoint->phase && op < trace->ops + trace->count; op++) {
        for (const TruePhase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
            PlainEnd end = {op, phase, endpoint->is_at_end ? phase->end : phase->start};
            if (!endpoint_holds(endpoint, end))
                continue;
            if (endpoint->is_at_end && phase->is_open)
                ++*skipped;
            else
                CHECK_OK(ARRAY_APPEND(plain_host(), &ends, end));
        }
    }
    return ends;
}

static void keep_earliest_of_each_op(Ends *ends)
{
    size_t kept = 0;
    for (size_t i = 0; i < ends->count; i++) {
        if (!kept || ends->items[kept - 1].op != ends->items[i].op)
            ends->items[kept++] = ends->items[i];
        else if (ends->items[i].cycle < ends->items[kept - 1].cycle)
            ends->items[kept - 1] = ends->items[i];
    }
    ends->count = kept;
}

static const PlainEnd *find_target(const PlainQuery *query, PlainEnd source, const Ends *targets)
{
    size_t passed = 0;
    for (size_t i = 0; i < targets->count; i++) {
        const PlainEnd *target = &targets->items[i];
        bool follows = query->is_within_op
                           ? target->op == source.op && target->phase > source.phase
                           : target->op > source.op && target->op->thread == source.op->thread;
        if (follows && passed++ == query->skip)
            return target;
    }
    return NULL;
}

static bool is_within_limits(const PlainQuery *query, const PlainResult *pair)
{
    for (size_t i = 0; i < CONDITION_LIMIT && query->limits[i].field; i++) {
        bool is_gap = is(query->limits[i].field, "gap");
        if (!compares(&query->limits[i],
                      is_gap ? pair->elapsed : pair->target.op - pair->source.op))
            return false;
    }
    return true;
}

static bool is_excluded(const PlainQuery *query, const PlainResult *pair, const Ends *exclusions)
{
    int64_t low = MIN(pair->source.cycle, pair->target.cycle);
    int64_t high = MAX(pair->source.cycle, pair->target.cycle);
    for (size_t i = 0; i < exclusions->count; i++) {
        const PlainEnd *end = &exclusions->items[i];
        if (end->cycle <= low || end->cycle >= high)
            continue;
        if (query->excludes_in_all_rows || (query->is_within_op && end->op == pair->source.op) ||
            (end->op > pair->source.op && end->op < pair->target.op))
            return true;
    }
    return false;
}

static bool make_pair(const PlainQuery *query, const Ends *targets, PlainResult *result)
{
    const PlainEnd *target = find_target(query, result->source, targets);
    if (!target)
        return false;
    result->target = *target;
    result->elapsed = target->cycle - result->source.cycle;
    return is_within_limits(query, result);
}

PlainAnswer answer_random_query(Dice *dice, const RandomTrace *trace)
{
    PlainAnswer answer = {.query = plain_buffer()};
    PlainQuery query = random_query(dice, trace, &answer.query);
    Ends sources = find_ends(trace, &query.source, &answer.skipped);
    Ends targets = find_ends(trace, &query.target, &answer.skipped);
    Ends exclusions = find_ends(trace, &query.exclusion, &answer.skipped);
    if (!query.is_within_op)
        keep_earliest_of_each_op(&targets);
    for (size_t i = 0; i < sources.count; i++) {
        const TruePhase *phase = sources.items[i].phase;
        PlainResult result = {answer.results.count, phase->end - phase->start,
                              .source = sources.items[i]};
        if (query.target.phase && !make_pair(&query, &targets, &result))
            continue;
        if (is_excluded(&query, &result, &exclusions))
            answer.excluded++;
        else
            CHECK_OK(ARRAY_APPEND(plain_host(), &answer.results, result));
    }
    memory_free(plain_host(), sources.items);
    memory_free(plain_host(), targets.items);
    memory_free(plain_host(), exclusions.items);
    return answer;
}

void plain_answer_free(PlainAnswer *answer)
{
    buffer_free(&answer->query);
    memory_free(plain_host(), answer->results.items);
}
