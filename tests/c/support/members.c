#include "support/members.h"

const char *member_or(const Json *object, const char *name, const char *absent)
{
    const Json *member = json_member(object, name);
    return member ? member->text.data : absent;
}

uint64_t member_number(const Json *object, const char *name)
{
    uint64_t number = 0;
    CHECK_THAT(number_parse_u64(str_from_c(member_or(object, name, "")), &number),
               "%s is not a whole number", name);
    return number;
}

const Json *member_elements(const Json *object, const char *name)
{
    const Json *array = json_member(object, name);
    CHECK_THAT(array && array->type == JSON_ARRAY, "%s is not an array", name);
    return array->first_child;
}

static const Json *child_named(const Json *parent, Str name)
{
    uint64_t index = UINT64_MAX;
    number_parse_u64(name, &index);
    const Json *child = parent->first_child;
    for (; child && index && !str_equal(child->name, name); index--)
        child = child->next;
    return child;
}

static void append_picked(Buffer *out, const Json *value, Str path)
{
    if (!value || value->type == JSON_NULL) {
        buffer_append_c(out, "null");
    } else if (value->type == JSON_TRUE || value->type == JSON_FALSE) {
        buffer_append_c(out, value->type == JSON_TRUE ? "true" : "false");
    } else if (!path.size) {
        buffer_append(out, value->text);
    } else if (str_take_prefix(&path, STR("*."))) {
        for (const Json *element = value->first_child; element; element = element->next) {
            append_picked(out, element, path);
            buffer_append_c(out, element->next ? "," : "");
        }
    } else {
        Str name = str_take_until(&path, '.');
        append_picked(out, child_named(value, name), path);
    }
}

void check_members(const Json *root, const char *expected)
{
    Buffer actual = plain_buffer();
    for (Str rest = str_from_c(expected); rest.size;) {
        Str pair = str_take_until(&rest, ' ');
        Str path = str_take_until(&pair, '=');
        buffer_append(&actual, path);
        buffer_append_byte(&actual, '=');
        append_picked(&actual, root, path);
        buffer_append_c(&actual, rest.size ? " " : "");
    }
    CHECK_TEXT(buffer_str(&actual), expected);
    buffer_free(&actual);
}

void check_reply(Fixture *fixture, const char *method, const char *params, const char *expected)
{
    check_members(fixture_json(fixture, method, params), expected);
}

void check_summary(Fixture *fixture, const char *expected)
{
    check_reply(fixture, "trace.summary", "", expected);
}
