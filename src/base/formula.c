/* formula.c: from text to steps, by precedence climbing. */
#include "base/formula_step.h"
#include "base/number.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct Parser {
    Str text;       /* ends in a NUL */
    const char *at; /* the end of what has been taken */
    const Str *names;
    size_t name_count;
    FormulaStep *steps; /* each takes a byte of text or more, so there is room */
    size_t step_count;
    size_t pending;
    size_t depth;
    size_t nesting;
    Error *error;
    Str *unknown_name;
} Parser;

/* Where a part of the formula begins. */
typedef struct Start {
    const char *text;
    size_t step;
} Start;

#define FAIL_HERE(parser, where, ...)                                                              \
    FAIL_AT((parser)->error, "formula", (size_t)((where) - (parser)->text.data), __VA_ARGS__)

static Str rest_of(const Parser *parser)
{
    const char *next = parser->at;
    while (is_space(*next))
        next++;
    return str_between(next, parser->text.data + parser->text.size);
}

static bool take(Parser *parser, const char *symbol)
{
    Str rest = rest_of(parser);
    if (!str_take_prefix(&rest, str_from_c(symbol)))
        return false;
    parser->at = rest.data;
    return true;
}

static const Operation *operation_at(Str rest, const Operation *list)
{
    for (; list->symbol; list++) {
        if (str_starts_with(rest, str_from_c(list->symbol)))
            return list;
    }
    return NULL;
}

static bool starts_name(char byte)
{
    return byte == '_' || is_letter(byte);
}

/* Dots are for fields within fields, as in threads.0.ipc. */
static Str name_at(const char *first)
{
    const char *end = first;
    while (starts_name(*end) || is_digit(*end) || *end == '.')
        end++;
    return str_between(first, end);
}

static Status refuse_next(const Parser *parser, const char *wanted)
{
    Str rest = rest_of(parser);
    if (!rest.size)
        return FAIL_HERE(parser, rest.data, "expected %s, but the formula ends", wanted);
    if (rest.data[0] <= ' ' || rest.data[0] > '~')
        return FAIL_HERE(parser, rest.data, "expected %s", wanted);
    Str found = str_head(rest, MAX(name_at(rest.data).size, 1));
    return FAIL_HERE(parser, rest.data, "expected %s, not \"%.*s\"", wanted, STR_QUOTE(found));
}

/* After a value, `symbol` must come. */
static Status expect(Parser *parser, const char *symbol, const char *wanted)
{
    if (symbol[0] ? take(parser, symbol) : !rest_of(parser).size)
        return STATUS_OK;
    const char *next = rest_of(parser).data;
    if (*next == '=' || *next == '&' || *next == '|')
        return FAIL_HERE(parser, next, "write %c%c, not %c", *next, *next, *next);
    return refuse_next(parser, wanted);
}

static Status refuse_name(const Parser *parser, Str name)
{
    Status status = FAIL_HERE(parser, name.data, "unknown name \"%.*s\"", STR_QUOTE(name));
    *parser->unknown_name = name;
    char *message = parser->error->message;
    size_t used = strlen(message);
    for (size_t i = 0; i < parser->name_count; i++) {
        size_t room = ERROR_MESSAGE_SIZE - used;
        const char *lead = i ? ", " : "; the names are ";
        Str known = parser->names[i];
        if (strlen(lead) + MIN(known.size, STR_QUOTE_LIMIT) + sizeof ", ..." > room) {
            snprintf(message + used, room, ", ...");
            break;
        }
        used += (size_t)snprintf(message + used, room, "%s%.*s", lead, STR_QUOTE(known));
    }
    return status;
}

static Start start_here(const Parser *parser)
{
    return (Start){rest_of(parser).data, parser->step_count};
}

static Status emit(Parser *parser, Start start, FormulaStep step)
{
    if (step.kind == STEP_NUMBER || step.kind == STEP_NAME)
        parser->pending++;
    else if (step.kind != STEP_UNARY)
        parser->pending--;
    parser->depth = MAX(parser->depth, parser->pending);
    step.step_count = parser->step_count + 1 - start.step;
    step.text = str_between(start.text, parser->at);
    parser->steps[parser->step_count++] = step;
    return STATUS_OK;
}

static Status emit_operation(Parser *parser, Start start, const Operation *operation)
{
    return emit(parser, start,
                (FormulaStep){operation->kind, operation, .number = operation->number});
}

static Status parse_operand(Parser *parser);

/* Operands, joined by operators that bind at least so tightly. */
static Status parse_operations(Parser *parser, Binding loosest)
{
    Start start = start_here(parser);
    TRY(parse_operand(parser));
    for (Binding previous = BINDING_NONE;;) {
        Str rest = rest_of(parser);
        const Operation *infix = operation_at(rest, formula_infixes);
        if (!infix || infix->binding < loosest)
            return STATUS_OK;
        if (infix->binding == BINDING_COMPARISON && previous == BINDING_COMPARISON)
            return FAIL_HERE(parser, rest.data, "comparisons do not chain; join two with &&");
        take(parser, infix->symbol);
        TRY(parse_operations(parser, (Binding)(infix->binding + 1)));
        TRY(emit_operation(parser, start, infix));
        previous = infix->binding;
    }
}

static Status parse_arguments(Parser *parser, const Operation *builtin)
{
    if (builtin->kind == STEP_UNARY)
        return parse_operand(parser);
    if (builtin->kind == STEP_NUMBER)
        return take(parser, "(") ? expect(parser, ")", "\")\"") : STATUS_OK;
    if (!take(parser, "("))
        return refuse_next(parser, "two arguments in brackets");
    TRY(parse_operations(parser, BINDING_OR));
    TRY(expect(parser, ",", "a comma and a second argument"));
    TRY(parse_operations(parser, BINDING_OR));
    return expect(parser, ")", "\")\"");
}

static Status parse_name(Parser *parser, Start start)
{
    Str name = name_at(start.text);
    parser->at = name.data + name.size;
    for (size_t i = 0; i < parser->name_count; i++) {
        if (str_equal(name, parser->names[i]))
            return emit(parser, start, (FormulaStep){STEP_NAME, .name = i});
    }
    for (const Operation *builtin = formula_builtins; builtin->symbol; builtin++) {
        if (str_is(name, builtin->symbol)) {
            TRY(parse_arguments(parser, builtin));
            return emit_operation(parser, start, builtin);
        }
    }
    return refuse_name(parser, name);
}

static Status parse_number(Parser *parser, Start start)
{
    char *end;
    double number = strtod(start.text, &end);
    parser->at = end;
    return emit(parser, start, (FormulaStep){STEP_NUMBER, .number = number});
}

static Status parse_bare_operand(Parser *parser)
{
    Start start = start_here(parser);
    if (is_digit(start.text[0]) || (start.text[0] == '.' && is_digit(start.text[1])))
        return parse_number(parser, start);
    if (starts_name(start.text[0]))
        return parse_name(parser, start);
    if (take(parser, "(")) {
        TRY(parse_operations(parser, BINDING_LIST));
        return expect(parser, ")", "an operator or \")\"");
    }
    const Operation *prefix = operation_at(rest_of(parser), formula_prefixes);
    if (!prefix)
        return refuse_next(parser, "a number or a name");
    take(parser, prefix->symbol);
    TRY(parse_operand(parser));
    return emit_operation(parser, start, prefix);
}

/* All recursion that the text can make deep passes through here. */
static Status parse_operand(Parser *parser)
{
    if (parser->nesting > FORMULA_NESTING_LIMIT)
        return FAIL_HERE(parser, rest_of(parser).data, "nested more than %d deep",
                         FORMULA_NESTING_LIMIT);
    parser->nesting++;
    Status status = parse_bare_operand(parser);
    parser->nesting--;
    return status;
}

static Formula part_ending_at(const FormulaStep *last, size_t depth)
{
    return (Formula){last->text, last + 1 - last->step_count, last->step_count, .depth = depth};
}

Status formula_compile(Arena *arena, Str text, const Str *names, size_t name_count,
                       Formula *formula, Error *error)
{
    if (text.size > FORMULA_SIZE_LIMIT)
        return FAIL_AT(error, "formula", FORMULA_SIZE_LIMIT, "longer than %d bytes",
                       FORMULA_SIZE_LIMIT);
    Parser parser = {
        .text = arena_copy(arena, text),
        .names = names,
        .name_count = name_count,
        .steps = arena_allocate(arena, text.size + 1, sizeof(FormulaStep)),
        .error = error,
        .unknown_name = &formula->unknown_name,
    };
    TRY(arena_status(arena));
    parser.at = parser.text.data;
    TRY(parse_operations(&parser, BINDING_LIST));
    TRY(expect(&parser, "", "an operator"));
    *formula = part_ending_at(&parser.steps[parser.step_count - 1], parser.depth);
    return STATUS_OK;
}

bool formula_uses(const Formula *formula, size_t name)
{
    for (size_t i = 0; i < formula->step_count; i++) {
        if (formula->steps[i].kind == STEP_NAME && formula->steps[i].name == name)
            return true;
    }
    return false;
}

bool formula_split(const Formula *formula, const char *symbol, Formula *left, Formula *right)
{
    const FormulaStep *last = &formula->steps[formula->step_count - 1];
    size_t depth = formula->depth;
    if (!last->operation || !last->operation->binding ||
        strcmp(last->operation->symbol, symbol) != 0)
        return false;
    *right = part_ending_at(last - 1, depth);
    *left = part_ending_at(right->steps - 1, depth);
    return true;
}

const char *formula_builtin_name(size_t index)
{
    const Operation *builtin = formula_builtins;
    for (; index && builtin->symbol; index--)
        builtin++;
    return builtin->symbol;
}
