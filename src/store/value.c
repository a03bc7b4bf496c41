#include "store/value.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/number.h"
#include "base/number_text.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    ADDRESS_TEXT_SIZE = sizeof "0x" + 16
};

static bool is_real(ValueType type)
{
    return type == VALUE_REAL || type == VALUE_SHARE || type == VALUE_AMOUNT ||
           type == VALUE_CHANGE;
}

double value_as_real(ValueType type, Value value)
{
    if (!value.known)
        return 0;
    if (is_real(type))
        return value.real;
    return type == VALUE_TIME ? (double)value.time : (double)value.whole;
}

int value_compare(ValueType type, Value left, Value right)
{
    switch (type) {
    case VALUE_COUNT:
    case VALUE_ID:
    case VALUE_SPAN:
    case VALUE_ADDRESS:
        return ORDER(left.whole, right.whole);
    case VALUE_TIME:
        return ORDER(left.time, right.time);
    case VALUE_REAL:
    case VALUE_SHARE:
    case VALUE_AMOUNT:
    case VALUE_CHANGE:
        return ORDER(left.real, right.real);
    case VALUE_TEXT:
    case VALUE_LINK:
        break;
    }
    return str_compare(left.text, right.text);
}

static void put_address(Buffer *out, const char *name, uint64_t address)
{
    char text[ADDRESS_TEXT_SIZE];
    snprintf(text, sizeof text, "0x%" PRIx64, address);
    json_put_c(out, name, text);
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
    case VALUE_AMOUNT:
    case VALUE_CHANGE:
        json_put_real(out, column->name, value.real);
        break;
    case VALUE_ADDRESS:
        put_address(out, column->name, value.whole);
        break;
    case VALUE_TEXT:
        json_put_text(out, column->name, value.text);
        break;
    case VALUE_LINK:
        json_put_raw(out, column->name, value.text);
        break;
    }
}

/* With one decimal, unless it is whole. */
static void append_amount(Buffer *out, double amount, bool with_plus)
{
    if (amount < 0 || (amount > 0 && with_plus))
        buffer_append_byte(out, amount < 0 ? '-' : '+');
    double whole;
    double fraction = modf(fabs(amount), &whole);
    int tenths = (int)round(fraction * 10);
    append_grouped(out, whole < 0x1p64 ? (uint64_t)whole + (tenths == 10) : UINT64_MAX);
    if (fraction > 0)
        buffer_printf(out, ".%d", tenths % 10);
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
    else if (type == VALUE_AMOUNT || type == VALUE_CHANGE)
        append_amount(out, value.real, type == VALUE_CHANGE);
    else if (value_type_has_text(type))
        utf8_append_printable(out, value.text);
    else
        value_write_csv(out, type, value);
}

static bool looks_like_formula(Str text)
{
    while (text.size && (unsigned char)text.data[0] <= ' ')
        text = str_skip(text, 1);
    return str_starts_with_one_of(text, "=+-@");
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
    else if (is_real(type))
        append_shortest_real(out, value.real);
    else if (type == VALUE_ADDRESS)
        buffer_printf(out, "0x%" PRIx64, value.whole);
    else
        buffer_printf(out, "%" PRIu64, value.whole);
}

void value_write_tsv(Buffer *out, ValueType type, Value value)
{
    if (!value.known || !value_type_has_text(type)) {
        value_write_csv(out, type, value);
        return;
    }
    /* A spreadsheet would take a leading quote off, and read on to the next. */
    if (looks_like_formula(value.text) || str_starts_with(value.text, STR("\"")))
        buffer_append_byte(out, '\'');
    utf8_append_printable(out, value.text);
}

void column_write_json(Buffer *out, const Column *column)
{
    static const char *const type_names[] = {
        [VALUE_COUNT] = "count",   [VALUE_ID] = "id",           [VALUE_SPAN] = "span",
        [VALUE_TIME] = "time",     [VALUE_REAL] = "real",       [VALUE_SHARE] = "share",
        [VALUE_TEXT] = "text",     [VALUE_LINK] = "link",       [VALUE_AMOUNT] = "amount",
        [VALUE_CHANGE] = "change", [VALUE_ADDRESS] = "address",
    };
    json_put_c(out, "name", column->name);
    json_put_c(out, "title", column->title);
    json_put_c(out, "type", type_names[column->type]);
    json_put_c(out, "unit", column->unit);
}
