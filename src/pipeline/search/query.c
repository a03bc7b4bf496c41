#include "pipeline/search/query.h"

#include "pipeline/search/query_tokens.h"
#include "text/json_writer.h"
#include "text/utf8.h"

typedef struct FieldRule {
    const char *name;
    Subject subject;
    Syntax syntax;
} FieldRule;

static const FieldRule fields[] = {
    {"phase", SUBJECT_PHASE, SYNTAX_WHOLE},
    {"lane", SUBJECT_LANE, SYNTAX_WHOLE},
    {"instr", SUBJECT_LABEL, SYNTAX_CONTAINS},
    {"instr_re", SUBJECT_LABEL, SYNTAX_REGEX},
    {"meta", SUBJECT_METADATA, SYNTAX_WHOLE},
    {"meta_contains", SUBJECT_METADATA, SYNTAX_CONTAINS},
    {"meta_re", SUBJECT_METADATA, SYNTAX_REGEX},
    {"op_meta", SUBJECT_OP_METADATA, SYNTAX_WHOLE},
    {"op_meta_contains", SUBJECT_OP_METADATA, SYNTAX_CONTAINS},
    {"op_meta_re", SUBJECT_OP_METADATA, SYNTAX_REGEX},
    {"phase_meta", SUBJECT_PHASE_METADATA, SYNTAX_WHOLE},
    {"phase_meta_contains", SUBJECT_PHASE_METADATA, SYNTAX_CONTAINS},
    {"phase_meta_re", SUBJECT_PHASE_METADATA, SYNTAX_REGEX},
    {.name = "status", .subject = SUBJECT_STATUS},
    {.name = "op", .subject = (Subject)NUMBER_OP},
    {.name = "global", .subject = (Subject)NUMBER_GLOBAL},
    {.name = "thread", .subject = (Subject)NUMBER_THREAD},
    {.name = "rid", .subject = (Subject)NUMBER_RID},
    {.name = "duration", .subject = SUBJECT_DURATION},
    {.name = "cycle", .subject = SUBJECT_CYCLE},
    {.name = "phase_pos", .subject = SUBJECT_BOUNDARY},
};

/* Each is another name for `phase`, on its own side. */
static const char *const role_words[ROLE_COUNT] = {"from", "to", "exclude"};

/* The index of the value in `words`, which ends with NULL; else that of the NULL. */
static size_t word_index(Str value, const char *const *words)
{
    size_t index = 0;
    while (words[index] && !str_equal_ignoring_case(value, str_from_c(words[index])))
        index++;
    return index;
}

static bool is_numeric(Subject subject)
{
    return subject <= SUBJECT_CYCLE || subject == SUBJECT_GAP || subject == SUBJECT_ROW_DISTANCE;
}

static Status take_comparison_and_value(Tokens *tokens, Clause *clause)
{
    size_t offset = tokens_offset(tokens);
    clause->comparison = tokens_take_comparison(tokens);
    if (!clause->comparison)
        return TOKENS_FAIL(tokens, offset, "expected %s after %s",
                           is_numeric(clause->subject) ? "=, !=, <, <=, > or >=" : "=",
                           clause->field);
    if (clause->comparison != PASSES_EQUAL && !is_numeric(clause->subject))
        return TOKENS_FAIL(tokens, offset, "%s takes only =", clause->field);
    clause->place = (TypedPlace){tokens->text, tokens_offset(tokens), tokens->place};
    return tokens_take_value(tokens, &clause->value);
}

static Status refuse_value(const Tokens *tokens, const Clause *clause, const char *wanted)
{
    return TOKENS_FAIL(tokens, clause->place.offset, "%s must be %s, not \"%.*s\"", clause->field,
                       wanted, STR_QUOTE(clause->value));
}

static Status read_whole_number(const Tokens *tokens, const Clause *clause, uint64_t *number)
{
    if (number_parse_u64(clause->value, number))
        return STATUS_OK;
    return refuse_value(tokens, clause, "a whole number, 0 or more");
}

/* Endpoints */

static const FieldRule *field_named(Str name, Role role)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (str_equal_ignoring_case(name, str_from_c(fields[i].name)))
            return &fields[i];
    }
    return str_equal_ignoring_case(name, str_from_c(role_words[role])) ? &fields[0] : NULL;
}

static bool has_subject(const Clause *clauses, Subject subject)
{
    while (clauses && clauses->subject != subject)
        clauses = clauses->next;
    return clauses != NULL;
}

static Status read_clause_value(const Tokens *tokens, Endpoint *endpoint, Clause *clause)
{
    if (is_numeric(clause->subject))
        return read_whole_number(tokens, clause, &clause->number);
    if (clause->subject == SUBJECT_STATUS) {
        clause->number = statuses_named(clause->value);
        if (!clause->number)
            return refuse_value(tokens, clause, "all, retired, flushed or incomplete");
    }
    if (clause->subject == SUBJECT_BOUNDARY) {
        size_t index = word_index(clause->value, (const char *const[]){"START", "END", NULL});
        if (index > 1)
            return refuse_value(tokens, clause, "START or END");
        endpoint->is_at_end = index;
    }
    return STATUS_OK;
}

static Status parse_clause(Tokens *tokens, Role role, Endpoint *endpoint, Clause *clause)
{
    size_t offset = tokens_offset(tokens);
    Str name = tokens_take_name(tokens);
    const FieldRule *rule = field_named(name, role);
    if (!name.size)
        return TOKENS_FAIL(tokens, offset, "expected a field, as in phase=X");
    if (!rule)
        return TOKENS_FAIL(tokens, offset,
                           "\"%.*s\" is no field here; try phase, lane, instr, meta, status, op, "
                           "duration or cycle",
                           STR_QUOTE(name));
    if (rule->subject == SUBJECT_BOUNDARY && has_subject(endpoint->clauses, SUBJECT_BOUNDARY))
        return TOKENS_FAIL(tokens, offset, "phase_pos is given twice");
    *clause = (Clause){.field = rule->name, .subject = rule->subject, .syntax = rule->syntax};
    TRY(take_comparison_and_value(tokens, clause));
    return read_clause_value(tokens, endpoint, clause);
}

static Status parse_endpoint(Tokens *tokens, Role role, Endpoint *endpoint)
{
    size_t offset = tokens_offset(tokens);
    Clause **link = &endpoint->clauses;
    size_t count = 0;
    do {
        if (++count > CLAUSE_LIMIT)
            return TOKENS_FAIL(tokens, tokens_offset(tokens),
                               "an endpoint may have at most %d clauses", CLAUSE_LIMIT);
        Clause *clause = ARENA_NEW(tokens->arena, Clause);
        if (!clause)
            return STATUS_NO_MEMORY;
        TRY(parse_clause(tokens, role, endpoint, clause));
        *link = clause;
        link = &clause->next;
    } while (tokens_take(tokens, "&"));
    if (!has_subject(endpoint->clauses, SUBJECT_PHASE))
        return TOKENS_FAIL(tokens, offset, "this endpoint needs a phase; phase=* takes any");
    return STATUS_OK;
}

/* Options */

typedef Status OptionReader(Tokens *tokens, Clause *option, Query *query);

static Status read_gap(Tokens *tokens, Clause *option, Query *query)
{
    (void)query;
    int64_t gap;
    if (!number_parse_i64(option->value, &gap))
        return refuse_value(tokens, option, "a whole number");
    option->number = (uint64_t)gap;
    return STATUS_OK;
}

static Status read_row_distance(Tokens *tokens, Clause *option, Query *query)
{
    (void)query;
    return read_whole_number(tokens, option, &option->number);
}

static Status read_exclusion(Tokens *tokens, Clause *option, Query *query)
{
    Tokens inner = {option->value, 0, tokens->arena, tokens->error, &option->place};
    TRY(parse_endpoint(&inner, ROLE_EXCLUSION, &query->endpoints[ROLE_EXCLUSION]));
    if (!tokens_are_spent(&inner))
        return TOKENS_FAIL(&inner, inner.offset, "an exclusion is one endpoint");
    return STATUS_OK;
}

static Status read_exclusion_scope(Tokens *tokens, Clause *option, Query *query)
{
    size_t index = word_index(option->value, (const char *const[]){"rows", "all", NULL});
    query->excludes_in_all_rows = index;
    return index > 1 ? refuse_value(tokens, option, "rows or all") : STATUS_OK;
}

static Status read_skip(Tokens *tokens, Clause *option, Query *query)
{
    return read_whole_number(tokens, option, &query->skip);
}

static Status read_same_op(Tokens *tokens, Clause *option, Query *query)
{
    size_t index = word_index(option->value, (const char *const[]){"false", "true", NULL});
    query->is_within_op = index;
    option->value = index ? STR("true") : STR("false");
    return index > 1 ? refuse_value(tokens, option, "alone, or true or false") : STATUS_OK;
}

static Status read_label(Tokens *tokens, Clause *option, Query *query)
{
    query->drawing.label = option->value;
    bool fits = utf8_count(option->value) <= QUERY_LABEL_LIMIT;
    return fits ? STATUS_OK : refuse_value(tokens, option, "at most 80 characters");
}

static Status read_span(Tokens *tokens, Clause *option, Query *query)
{
    static const char *const names[] = {"both", "source", "target", "all", NULL};
    size_t index = word_index(option->value, names);
    query->drawing.span = (Span)index;
    return names[index] ? STATUS_OK : refuse_value(tokens, option, "both, source, target or all");
}

static Status read_row_pad(Tokens *tokens, Clause *option, Query *query)
{
    return read_whole_number(tokens, option, &query->drawing.row_pad);
}

typedef struct OptionRule {
    const char *name;
    Subject subject;
    bool needs_target;
    OptionReader *read;
} OptionRule;

static const OptionRule options[] = {
    {"gap", SUBJECT_GAP, true, read_gap},
    {"row_distance", SUBJECT_ROW_DISTANCE, true, read_row_distance},
    {"exclude", SUBJECT_OTHER, true, read_exclusion},
    {"exclude_scope", SUBJECT_OTHER, true, read_exclusion_scope},
    {"skip", SUBJECT_OTHER, true, read_skip},
    {"same_op", SUBJECT_OTHER, true, read_same_op},
    {"label", SUBJECT_OTHER, false, read_label},
    {"span", SUBJECT_OTHER, false, read_span},
    {"row_pad", SUBJECT_OTHER, false, read_row_pad},
};

static Status take_option_name(Tokens *tokens, const Query *query, const OptionRule **rule)
{
    size_t offset = tokens_offset(tokens);
    Str name = tokens_take_name(tokens);
    for (*rule = options; !str_equal_ignoring_case(name, str_from_c((*rule)->name));) {
        if (++*rule == options + COUNT_OF(options))
            return TOKENS_FAIL(tokens, offset,
                               "expected an option: gap, row_distance, exclude, exclude_scope, "
                               "skip, same_op, label, span or row_pad");
    }
    if ((*rule)->needs_target && !query->endpoints[ROLE_TARGET].clauses)
        return TOKENS_FAIL(tokens, offset, "%s needs an interval, as in from=X -> to=X",
                           (*rule)->name);
    for (const Clause *earlier = query->options; earlier; earlier = earlier->next) {
        if (earlier->field == (*rule)->name && earlier->subject == SUBJECT_OTHER)
            return TOKENS_FAIL(tokens, offset, "%s is given twice", (*rule)->name);
    }
    return STATUS_OK;
}

static Status parse_option(Tokens *tokens, Query *query, Clause *option)
{
    const OptionRule *rule;
    TRY(take_option_name(tokens, query, &rule));
    *option = (Clause){rule->name, rule->subject, .comparison = PASSES_EQUAL, .value = STR("true")};
    Tokens ahead = *tokens;
    if (rule->read != read_same_op || tokens_take_comparison(&ahead))
        TRY(take_comparison_and_value(tokens, option));
    return rule->read(tokens, option, query);
}

static Status parse_options(Tokens *tokens, Query *query)
{
    for (Clause **link = &query->options; tokens_take(tokens, ";") && !tokens_are_spent(tokens);) {
        Clause *option = ARENA_NEW(tokens->arena, Clause);
        if (!option)
            return STATUS_NO_MEMORY;
        TRY(parse_option(tokens, query, option));
        *link = option;
        link = &option->next;
    }
    if (tokens_are_spent(tokens))
        return STATUS_OK;
    return TOKENS_FAIL(tokens, tokens->offset,
                       "expected ; or the end; quote a value that has & or ->");
}

Status query_parse(Query *query, Arena *arena, Str text, Error *error)
{
    *query = (Query){0};
    Tokens tokens = {.text = text, .arena = arena, .error = error};
    if (text.size > QUERY_SIZE_LIMIT)
        return TOKENS_FAIL(&tokens, QUERY_SIZE_LIMIT, "it may have at most %d KiB",
                           QUERY_SIZE_LIMIT >> 10);
    Endpoint *source = &query->endpoints[ROLE_SOURCE];
    TRY(parse_endpoint(&tokens, ROLE_SOURCE, source));
    query->drawing.is_of_phases = !tokens_take(&tokens, "->");
    if (!query->drawing.is_of_phases) {
        source->is_at_end |= !has_subject(source->clauses, SUBJECT_BOUNDARY);
        TRY(parse_endpoint(&tokens, ROLE_TARGET, &query->endpoints[ROLE_TARGET]));
    }
    return parse_options(&tokens, query);
}

static void write_clauses(const Clause *clauses, const char *name, Buffer *out)
{
    json_begin_array(out, name);
    for (const Clause *clause = clauses; clause; clause = clause->next) {
        json_begin_object(out, NULL);
        json_put_c(out, "field", clause->field);
        json_put_c(out, "comparison", comparison_sign(clause->comparison));
        json_put_text(out, "value", clause->value);
        json_end_object(out);
    }
    json_end_array(out);
}

void query_write_json(const Query *query, Buffer *out)
{
    write_clauses(query->endpoints[ROLE_SOURCE].clauses, "source", out);
    write_clauses(query->endpoints[ROLE_TARGET].clauses, "target", out);
    write_clauses(query->endpoints[ROLE_EXCLUSION].clauses, "exclusion", out);
    write_clauses(query->options, "options", out);
}
