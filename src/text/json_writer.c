#include "text/json_writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "text/utf8.h"

static void append_character(Buffer *out, uint32_t character)
{
    if (character == '"' || character == '\\')
        buffer_printf(out, "\\%c", (char)character);
    else if (character == '\n')
        buffer_append_c(out, "\\n");
    else if (character == '\t')
        buffer_append_c(out, "\\t");
    else if (utf8_is_control(character))
        buffer_printf(out, "\\u%04" PRIx32, character);
    else
        utf8_append(out, character);
}

static bool needs_no_escape(char byte)
{
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

void json_append_string(Buffer *out, Str text)
{
    buffer_append_byte(out, '"');
    while (text.size) {
        size_t plain = 0;
        while (plain < text.size && needs_no_escape(text.data[plain]))
            plain++;
        buffer_append(out, str_head(text, plain));
        text = str_skip(text, plain);
        if (text.size)
            append_character(out, utf8_take(&text));
    }
    buffer_append_byte(out, '"');
}

static void begin_value(Buffer *out, const char *name)
{
    if (out->size && !strchr("[{\n", out->data[out->size - 1]))
        buffer_append_byte(out, ',');
    if (!name)
        return;
    json_append_string(out, str_from_c(name));
    buffer_append_byte(out, ':');
}

void json_put_raw(Buffer *out, const char *name, Str json)
{
    begin_value(out, name);
    buffer_append(out, json);
}

void json_begin_object(Buffer *out, const char *name)
{
    json_put_raw(out, name, STR("{"));
}

void json_end_object(Buffer *out)
{
    buffer_append_byte(out, '}');
}

void json_begin_array(Buffer *out, const char *name)
{
    json_put_raw(out, name, STR("["));
}

void json_end_array(Buffer *out)
{
    buffer_append_byte(out, ']');
}

void json_put_null(Buffer *out, const char *name)
{
    json_put_raw(out, name, STR("null"));
}

void json_put_bool(Buffer *out, const char *name, bool value)
{
    json_put_raw(out, name, value ? STR("true") : STR("false"));
}

void json_put_text(Buffer *out, const char *name, Str text)
{
    begin_value(out, name);
    json_append_string(out, text);
}

void json_put_c(Buffer *out, const char *name, const char *text)
{
    if (text)
        json_put_text(out, name, str_from_c(text));
    else
        json_put_null(out, name);
}

void json_put_count(Buffer *out, const char *name, uint64_t count)
{
    begin_value(out, name);
    buffer_printf(out, "%" PRIu64, count);
}

void json_put_real(Buffer *out, const char *name, double value)
{
    if (!isfinite(value)) {
        json_put_null(out, name);
        return;
    }
    begin_value(out, name);
    append_shortest_real(out, value);
}

void json_put_id(Buffer *out, const char *name, uint64_t id)
{
    begin_value(out, name);
    buffer_printf(out, "\"%" PRIu64 "\"", id);
}

void json_put_time(Buffer *out, const char *name, int64_t time)
{
    begin_value(out, name);
    buffer_printf(out, "\"%" PRId64 "\"", time);
}

void json_put_tree(Buffer *out, const char *name, const Json *value)
{
    bool is_object = value->type == JSON_OBJECT;
    if (value->type == JSON_STRING) {
        json_put_text(out, name, value->text);
    } else if (value->type == JSON_NUMBER) {
        json_put_raw(out, name, value->text);
    } else if (value->type == JSON_NULL) {
        json_put_null(out, name);
    } else if (!is_object && value->type != JSON_ARRAY) {
        json_put_bool(out, name, value->type == JSON_TRUE);
    } else {
        json_put_raw(out, name, is_object ? STR("{") : STR("["));
        for (const Json *child = value->first_child; child; child = child->next)
            json_put_tree(out, is_object ? child->name.data : NULL, child);
        buffer_append_byte(out, is_object ? '}' : ']');
    }
}

void append_shortest_real(Buffer *out, double value)
{
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtod(text, NULL) == value)
            break;
    }
    buffer_append_c(out, text);
}
