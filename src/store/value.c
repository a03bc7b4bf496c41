#include "store/value.h"

#include <inttypes.h>
#include <math.h>

#include "base/number.h"
#include "text/json_writer.h"
#include "text/utf8.h"

int value_compare(ValueType type, Value left, Value right)
{
    switch (type) {
    case VALUE_COUNT:
    case VALUE_ID:
    case VALUE_SPAN:
        return ORDER(left.whole, right.whole);
    case VALUE_TIME:
        return ORDER(left.time, right.time);
    case VALUE_REAL:
    case VALUE_SHARE:
        return ORDER(left.real, right.real);
    case VALUE_TEXT:
    case VALUE_LINK:
        break;
    }
    return str_compare(left.text, right.text);
}

void value_write_json(Buffer *out, const Column *column, Value value)
{
    if (!value.known) {
        json_put_null(out, column->name);
        return;
    }
    switch (column->type) {
    case VALUE_COUNT:
        json_put_count(out, column->name, value.whole);
        break;
    case VALUE_ID:
    case VALUE_SPAN:
        json_put_id(out, column->name, value.whole);
        break;
    case VALUE_TIME:
        json_put_time(out, column->name, value.time);
        break;
    case VALUE_REAL:
    case VALUE_SHARE:
        json_put_real(out, column->name, value.real);
        break;
    case VALUE_TEXT:
        json_put_text(out, column->name, value.text);
        break;
    case VALUE_LINK:
        json_put_raw(out, column->name, value.text);
        break;
    }
}

void value_write_text(Buffer *out, ValueType type, Value value)
{
    if (!value.known)
        buffer_append_byte(out, '-');
    else if (type == VALUE_COUNT || type == VALUE_SPAN)
        append_grouped(out, value.whole);
    else if (type == VALUE_REAL)
        buffer_printf(out, "%.4f", value.real);
    else if (type == VALUE_SHARE)
        buffer_printf(out, "%.2f%%", value.real * 100);
    else if (value_type_has_text(type))
        utf8_append_printable(out, value.text);
    else
        value_write_csv(out, type, value);
}

static bool looks_like_formula(Str text)
{
    while (text.size && (unsigned char)text.data[0] <= ' ')
        text = str_skip(text, 1);
    return text.size && str_find_byte(STR("=+-@"), text.data[0]) != STR_NOT_FOUND;
}

static void append_csv_text(Buffer *out, Str text)
{
    bool quoted = str_contains(text, STR(",")) || str_contains(text, STR(";")) ||
                  str_contains(text, STR("\"")) || str_contains(text, STR("\n"));
    if (quoted)
        buffer_append_byte(out, '"');
    if (looks_like_formula(text))
        buffer_append_byte(out, '\'');
    while (text.size) {
        Str character = utf8_head(text, 1);
        text = str_skip(text, character.size);
        if (character.data[0] == '"')
            buffer_append_c(out, "\"\"");
        else if (character.data[0] == '\n')
            buffer_append_byte(out, '\n');
        else
            utf8_append_printable(out, character);
    }
    if (quoted)
        buffer_append_byte(out, '"');
}

void value_write_csv(Buffer *out, ValueType type, Value value)
{
    if (!value.known)
        return;
    if (value_type_has_text(type))
        append_csv_text(out, value.text);
    else if (type == VALUE_TIME)
        buffer_printf(out, "%" PRId64, value.time);
    else if (type == VALUE_REAL || type == VALUE_SHARE)
        append_shortest_real(out, value.real);
    else
        buffer_printf(out, "%" PRIu64, value.whole);
}

void column_write_json(Buffer *out, const Column *column)
{
    static const char *const type_names[] = {
        [VALUE_COUNT] = "count", [VALUE_ID] = "id",     [VALUE_SPAN] = "span",
        [VALUE_TIME] = "time",   [VALUE_REAL] = "real", [VALUE_SHARE] = "share",
        [VALUE_TEXT] = "text",   [VALUE_LINK] = "link",
    };
    json_put_c(out, "name", column->name);
    json_put_c(out, "title", column->title);
    json_put_c(out, "type", type_names[column->type]);
    json_put_c(out, "unit", column->unit);
}
