#include "text/params.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "text/spelling.h"

enum {
    WANTED_SIZE = 200
};

void params_refuse(Params *params, const char *name, const char *wanted)
{
    if (params->failed)
        return;
    params->failed = true;
    const Json *value = json_member(params->object, name);
    if (value && value->text.size)
        error_word(params->error, "%s must be %s, not \"%.*s\"", name, wanted,
                   STR_QUOTE(value->text));
    else
        error_word(params->error, "%s must be %s", name, wanted);
}

bool params_are_from_page(const Params *params)
{
    const Json *mark = json_member(params->object, "ui");
    return mark && mark->type == JSON_TRUE;
}

static void consider_names(Spelling *spelling, const char *const *names)
{
    for (; names && *names; names++)
        spelling_consider(spelling, *names);
}

static void list_names(char list[ERROR_MESSAGE_SIZE], const char *opening, const char *const *names)
{
    for (size_t i = 0; names && names[i]; i++) {
        size_t used = strlen(list);
        snprintf(list + used, ERROR_MESSAGE_SIZE - used, "%s%s", i ? ", " : opening, names[i]);
    }
}

static Status refuse_name(Params *params, Str name, Accepted accepted)
{
    Spelling spelling = {.word = name};
    consider_names(&spelling, accepted.own);
    consider_names(&spelling, accepted.method);
    consider_names(&spelling, accepted.common);
    params->failed = true;
    if (spelling.nearest)
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "%.*s does not apply to %s; did you mean %s?", STR_QUOTE(name),
                    accepted.subject, spelling.nearest);
    char list[ERROR_MESSAGE_SIZE] = "";
    list_names(list, "; it takes ", accepted.own);
    list_names(list, "; the method takes ", accepted.method);
    return FAIL(params->error, STATUS_BAD_REQUEST, "%.*s does not apply to %s%s", STR_QUOTE(name),
                accepted.subject, list[0] ? list : "; leave it out");
}

Status params_check_names(Params *params, Accepted accepted)
{
    TRY(params_status(params));
    if (!params->object || params_are_from_page(params))
        return STATUS_OK;
    for (const Json *given = params->object->first_child; given; given = given->next) {
        if (given->type != JSON_NULL && !str_is_among(given->name, accepted.own) &&
            !str_is_among(given->name, accepted.method) &&
            !str_is_among(given->name, accepted.common))
            return refuse_name(params, given->name, accepted);
    }
    return STATUS_OK;
}

void params_exclude(Params *params, const char *name, const char *subject)
{
    if (params->failed || !params_has(params, name) || params_are_from_page(params))
        return;
    params->failed = true;
    error_word(params->error, "%s does not apply to %s; leave it out", name, subject);
}

bool params_has(const Params *params, const char *name)
{
    return json_member(params->object, name) != NULL;
}

bool params_bool(Params *params, const char *name, bool fallback)
{
    const Json *value = json_member(params->object, name);
    if (value && (value->type == JSON_TRUE || value->type == JSON_FALSE))
        return value->type == JSON_TRUE;
    if (value)
        params_refuse(params, name, "true or false");
    return fallback;
}

uint64_t params_u64(Params *params, const char *name, uint64_t fallback)
{
    const Json *value = json_member(params->object, name);
    uint64_t number;
    if (value && number_parse_u64(value->text, &number))
        return number;
    if (value)
        params_refuse(params, name, "a whole number, 0 or more");
    return fallback;
}

int64_t params_i64(Params *params, const char *name, int64_t fallback)
{
    const Json *value = json_member(params->object, name);
    int64_t number;
    if (value && number_parse_i64(value->text, &number))
        return number;
    if (value)
        params_refuse(params, name, "a whole number");
    return fallback;
}

uint64_t params_address(Params *params, const char *name, uint64_t fallback)
{
    const Json *value = json_member(params->object, name);
    uint64_t address;
    if (!value || value->type == JSON_NUMBER)
        return params_u64(params, name, fallback);
    if (number_parse_hex(value->text, &address))
        return address;
    params_refuse(params, name, "an address in hex, such as 0x1b8");
    return fallback;
}

Str params_text(Params *params, const char *name, Str fallback)
{
    const Json *value = json_member(params->object, name);
    if (value && (value->type == JSON_STRING || value->type == JSON_NUMBER))
        return value->text;
    if (value)
        params_refuse(params, name, "text");
    return fallback;
}

const Json *params_array(Params *params, const char *name)
{
    const Json *value = json_member(params->object, name);
    if (value && value->type != JSON_ARRAY)
        params_refuse(params, name, "an array");
    return value && value->type == JSON_ARRAY ? value->first_child : NULL;
}

double params_real(Params *params, const char *name, double fallback, double low, double high)
{
    const Json *value = json_member(params->object, name);
    if (!value)
        return fallback;
    if (value->text.size) {
        char *end;
        double number = strtod(value->text.data, &end);
        if (end == value->text.data + value->text.size && number >= low && number <= high)
            return number;
    }
    char wanted[WANTED_SIZE];
    snprintf(wanted, sizeof wanted, "a number from %g to %g", low, high);
    params_refuse(params, name, wanted);
    return fallback;
}

static bool parse_range(Str text, Range *range)
{
    if (str_find_byte(text, ':') == STR_NOT_FOUND)
        return false;
    Str first = str_take_until(&text, ':');
    if (first.size && !number_parse_i64(first, &range->first))
        return false;
    if (text.size && !number_parse_i64(text, &range->end))
        return false;
    return range->first < range->end;
}

Range params_range(Params *params, const char *name, Range fallback)
{
    const Json *value = json_member(params->object, name);
    Range range = fallback;
    if (!value || parse_range(value->text, &range))
        return range;
    params_refuse(params, name, "a range A:B with A below B");
    return fallback;
}

size_t params_choice(Params *params, const char *name, const char *const *choices)
{
    const Json *value = json_member(params->object, name);
    if (!value)
        return 0;
    char wanted[WANTED_SIZE] = "";
    for (size_t i = 0; choices[i]; i++) {
        if (str_is(value->text, choices[i]))
            return i;
        const char *joint = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s%s", joint, choices[i]);
    }
    params_refuse(params, name, wanted);
    return 0;
}
