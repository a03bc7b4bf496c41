#include "text/json.h"

#include "text/utf8.h"

typedef struct Parser {
    Arena *arena;
    Str whole;
    Str rest;
    Buffer string;
    Error *error;
} Parser;

static Status parse_value(Parser *parser, Json *value, int depth);

static Status expected(Parser *parser, const char *what)
{
    return FAIL(parser->error, STATUS_BAD_REQUEST, "bad JSON at byte %zu: expected %s",
                parser->whole.size - parser->rest.size + 1, what);
}

static bool take_one_of(Parser *parser, const char *bytes)
{
    if (!str_starts_with_one_of(parser->rest, bytes))
        return false;
    parser->rest = str_skip(parser->rest, 1);
    return true;
}

static bool take_run_of(Parser *parser, const char *bytes)
{
    bool any = false;
    while (take_one_of(parser, bytes))
        any = true;
    return any;
}

static void skip_space(Parser *parser)
{
    take_run_of(parser, " \t\r\n");
}

static bool take_token(Parser *parser, const char *token)
{
    skip_space(parser);
    return str_take_prefix(&parser->rest, str_from_c(token));
}

static bool take_code_unit(Str *text, uint32_t *unit)
{
    Str rest = *text;
    if (!str_take_prefix(&rest, STR("\\u")) || rest.size < 4)
        return false;
    *unit = 0;
    for (size_t i = 0; i < 4; i++) {
        size_t digit = str_find_byte(STR("0123456789abcdef"), ascii_lower(rest.data[i]));
        if (digit == STR_NOT_FOUND)
            return false;
        *unit = *unit << 4 | (uint32_t)digit;
    }
    *text = str_skip(rest, 4);
    return true;
}

bool json_take_escape(Str *text, uint32_t *character)
{
    if (take_code_unit(text, character)) {
        Str after = *text;
        uint32_t low;
        if (utf16_is_high(*character) && take_code_unit(&after, &low) && utf16_is_low(low)) {
            *character = utf16_join(*character, low);
            *text = after;
        }
        return true;
    }
    if (text->size < 2 || text->data[0] != '\\')
        return false;
    size_t which = str_find_byte(STR("\"\\/bfnrt"), text->data[1]);
    if (which == STR_NOT_FOUND)
        return false;
    *character = (uint32_t) "\"\\/\b\f\n\r\t"[which];
    *text = str_skip(*text, 2);
    return true;
}

static Status parse_escape(Parser *parser)
{
    uint32_t character;
    if (!json_take_escape(&parser->rest, &character))
        return expected(parser, "an escape");
    utf8_append(&parser->string, character);
    return STATUS_OK;
}

/* The opening quote has been taken. */
static Status parse_string(Parser *parser, Str *text)
{
    buffer_clear(&parser->string);
    while (!take_one_of(parser, "\"")) {
        if (!parser->rest.size || (unsigned char)parser->rest.data[0] < ' ')
            return expected(parser, "a closing quote");
        if (str_starts_with_one_of(parser->rest, "\\")) {
            TRY(parse_escape(parser));
            continue;
        }
        buffer_append_byte(&parser->string, parser->rest.data[0]);
        parser->rest = str_skip(parser->rest, 1);
    }
    TRY(buffer_status(&parser->string));
    *text = arena_copy(parser->arena, buffer_str(&parser->string));
    return arena_status(parser->arena);
}

static Status parse_number(Parser *parser, Json *value)
{
    const char *digits = "0123456789";
    Str start = parser->rest;
    take_one_of(parser, "-");
    if (!take_one_of(parser, "0") && !take_run_of(parser, digits))
        return expected(parser, "a value");
    if (take_one_of(parser, ".") && !take_run_of(parser, digits))
        return expected(parser, "a digit");
    if (take_one_of(parser, "eE")) {
        take_one_of(parser, "+-");
        if (!take_run_of(parser, digits))
            return expected(parser, "a digit");
    }
    value->type = JSON_NUMBER;
    value->text = arena_copy(parser->arena, str_head(start, start.size - parser->rest.size));
    return arena_status(parser->arena);
}

static Status parse_name(Parser *parser, Str *name)
{
    if (!take_token(parser, "\""))
        return expected(parser, "a name in quotes");
    TRY(parse_string(parser, name));
    return take_token(parser, ":") ? STATUS_OK : expected(parser, "a colon");
}

static Status parse_children(Parser *parser, Json *parent, JsonType type, int depth)
{
    const char *closer = type == JSON_OBJECT ? "}" : "]";
    parent->type = type;
    if (depth == JSON_DEPTH_LIMIT)
        return expected(parser, "less nesting");
    if (take_token(parser, closer))
        return STATUS_OK;
    Json **link = &parent->first_child;
    do {
        Json *child = ARENA_NEW(parser->arena, Json);
        if (!child)
            return STATUS_NO_MEMORY;
        if (type == JSON_OBJECT)
            TRY(parse_name(parser, &child->name));
        TRY(parse_value(parser, child, depth + 1));
        *link = child;
        link = &child->next;
    } while (take_token(parser, ","));
    return take_token(parser, closer) ? STATUS_OK : expected(parser, "a comma or the end");
}

static Status parse_value(Parser *parser, Json *value, int depth)
{
    if (take_token(parser, "{"))
        return parse_children(parser, value, JSON_OBJECT, depth);
    if (take_token(parser, "["))
        return parse_children(parser, value, JSON_ARRAY, depth);
    if (take_token(parser, "\"")) {
        value->type = JSON_STRING;
        return parse_string(parser, &value->text);
    }
    if (take_token(parser, "true"))
        value->type = JSON_TRUE;
    else if (take_token(parser, "false"))
        value->type = JSON_FALSE;
    else if (!take_token(parser, "null"))
        return parse_number(parser, value);
    return STATUS_OK;
}

Status json_parse(Arena *arena, Str text, const Json **root, Error *error)
{
    Json *value = ARENA_NEW(arena, Json);
    if (!value)
        return STATUS_NO_MEMORY;
    Parser parser = {arena, text, text, buffer_make(arena->host), error};
    Status status = parse_value(&parser, value, 0);
    buffer_free(&parser.string);
    TRY(status);
    skip_space(&parser);
    *root = value;
    return parser.rest.size ? expected(&parser, "nothing more") : STATUS_OK;
}

const Json *json_member(const Json *object, const char *name)
{
    if (!object || object->type != JSON_OBJECT)
        return NULL;
    for (const Json *member = object->first_child; member; member = member->next) {
        if (str_is(member->name, name))
            return member->type == JSON_NULL ? NULL : member;
    }
    return NULL;
}

void json_append_key(Buffer *key, const Json *value)
{
    buffer_printf(key, "(%d,%zu,%zu:", (int)value->type, value->name.size, value->text.size);
    buffer_append(key, value->name);
    buffer_append(key, value->text);
    for (const Json *child = value->first_child; child; child = child->next)
        json_append_key(key, child);
    buffer_append_byte(key, ')');
}
