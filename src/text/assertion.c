#include "text/assertion.h"

#include "base/formula.h"
#include "base/memory.h"
#include "base/number.h"
#include "text/json_writer.h"
#include "text/utf8.h"

#include <math.h>
#include <stdlib.h>

typedef struct Facts {
    Arena arena;
    ARRAY_OF(Str) names;
    ARRAY_OF(double) values;
} Facts;

/* Decimal or hex, and nothing else: strtod alone would take a function called "nan". */
static bool read_number(Str text, double *number)
{
    Str size = text;
    str_take_prefix(&size, STR("-"));
    if (!size.size || !is_digit(size.data[0]))
        return false;
    char *end;
    *number = strtod(text.data, &end);
    return end == text.data + text.size;
}

static bool read_value(const Json *json, double *value)
{
    if (json->type == JSON_NUMBER || json->type == JSON_STRING)
        return read_number(json->text, value);
    *value = json->type == JSON_NULL ? (double)NAN : (double)(json->type == JSON_TRUE);
    return json->type != JSON_ARRAY && json->type != JSON_OBJECT;
}

static Str join_name(Arena *arena, Str prefix, Str last)
{
    char *name = arena_allocate(arena, prefix.size + last.size + 2, 1);
    if (!name)
        return STR("");
    size_t size = prefix.size;
    memcpy(name, prefix.data, size);
    if (size)
        name[size++] = '.';
    for (size_t i = 0; i < last.size; i++) {
        char byte = last.data[i];
        name[size++] = (char)(is_letter_or_digit(byte) || byte == '.' ? byte : '_');
    }
    return (Str){name, size};
}

/* Empty unless it has text that could not be taken for an index. */
static Str nickname_of(const Json *element)
{
    uint64_t index;
    for (const Json *member = element->first_child; member; member = member->next) {
        if (member->type == JSON_STRING && !number_parse_u64(member->text, &index))
            return member->text;
    }
    return STR("");
}

static Status add_fact(Facts *facts, Str name, const Json *json)
{
    double value;
    if (!read_value(json, &value))
        return STATUS_OK;
    TRY(ARRAY_APPEND(facts->arena.host, &facts->names, name));
    return ARRAY_APPEND(facts->arena.host, &facts->values, value);
}

static bool holds_facts(const Json *member)
{
    return !str_is(member->name, "columns");
}

static Status gather(Facts *facts, Str name, const Json *json);

static Status gather_elements(Facts *facts, Str name, const Json *array)
{
    Arena *arena = &facts->arena;
    size_t index = 0;
    for (const Json *each = array->first_child; each; each = each->next, index++) {
        Str nickname = nickname_of(each);
        if (nickname.size)
            TRY(gather(facts, join_name(arena, name, nickname), each));
        TRY(gather(facts, join_name(arena, name, arena_printf(arena, "%zu", index)), each));
    }
    return STATUS_OK;
}

static Status gather(Facts *facts, Str name, const Json *json)
{
    if (json->type == JSON_ARRAY)
        return gather_elements(facts, name, json);
    if (json->type != JSON_OBJECT)
        return add_fact(facts, name, json);
    for (const Json *each = json->first_child; each; each = each->next) {
        if (holds_facts(each))
            TRY(gather(facts, join_name(&facts->arena, name, each->name), each));
    }
    return STATUS_OK;
}

static void list_members(const Json *object, Buffer *out)
{
    const char *joint = "";
    for (const Json *each = object->first_child; each; each = each->next) {
        if (!read_value(each, &(double){0}))
            continue;
        buffer_append_c(out, joint);
        utf8_append_printable(out, each->name);
        joint = ", ";
    }
}

/* A list stands for itself by its first row, or the names would run to thousands. */
static Status refuse_name(Host *host, Str name, const Json *object, Error *error)
{
    Buffer known = buffer_make(host);
    list_members(object, &known);
    for (const Json *each = object->first_child; each; each = each->next) {
        bool is_list = each->type == JSON_ARRAY;
        const Json *row = is_list ? each->first_child : each;
        if (!row || row->type != JSON_OBJECT || !holds_facts(each))
            continue;
        buffer_printf(&known, "; %.*s%s.{", STR_QUOTE(each->name), is_list ? ".0" : "");
        list_members(row, &known);
        buffer_append_byte(&known, '}');
    }
    const char *names = buffer_c_str(&known);
    if (names)
        error_word(error, "unknown name \"%.*s\"; the names are %s", STR_QUOTE(name), names);
    buffer_free(&known);
    return STATUS_BAD_REQUEST;
}

static void write_failure(const Facts *facts, const Formula *part, Buffer *out)
{
    for (size_t i = 0; i < part->text.size; i++)
        buffer_append_byte(out, (char)(is_space(part->text.data[i]) ? ' ' : part->text.data[i]));
    const char *joint = ", where ";
    for (size_t i = 0; i < facts->names.count; i++) {
        if (!formula_uses(part, i))
            continue;
        buffer_printf(out, "%s%s is ", joint, facts->names.items[i].data);
        if (isfinite(facts->values.items[i]))
            append_shortest_real(out, facts->values.items[i]);
        else
            buffer_append_c(out, "not known");
        joint = " and ";
    }
    buffer_append_byte(out, '\n');
}

static void judge(const Facts *facts, const Formula *formula, Buffer *failures)
{
    Formula left;
    Formula right;
    if (formula_split(formula, "&&", &left, &right)) {
        judge(facts, &left, failures);
        judge(facts, &right, failures);
    } else if (!formula_is_true(formula_evaluate(formula, facts->values.items))) {
        write_failure(facts, formula, failures);
    }
}

static Status check(Facts *facts, Str text, const Json *object, Buffer *failures, Error *error)
{
    TRY(gather(facts, STR(""), object));
    TRY(arena_status(&facts->arena));
    Formula formula = {0};
    Status status = formula_compile(&facts->arena, text, facts->names.items, facts->names.count,
                                    &formula, error);
    if (formula.unknown_name.size)
        return refuse_name(facts->arena.host, formula.unknown_name, object, error);
    TRY(status);
    /* A comma would keep only its right side, and so pass where its left one fails. */
    if (formula_split(&formula, ",", &(Formula){0}, &(Formula){0}))
        return FAIL(error, STATUS_BAD_REQUEST, "join two conditions with &&, not with a comma");
    judge(facts, &formula, failures);
    return buffer_status(failures);
}

Status assertion_check(Str formula, const Json *object, Buffer *failures, Error *error)
{
    Host *host = failures->host;
    Facts facts = {.arena = arena_make(host)};
    Status status = check(&facts, formula, object, failures, error);
    memory_free(host, facts.names.items);
    memory_free(host, facts.values.items);
    arena_free(&facts.arena);
    return status;
}
