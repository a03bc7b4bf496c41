#include "text/csv.h"

/* Text that has been through a web page or a word processor has spaces that do not break. */
static Str trim(Str text)
{
    const Str unbreaking = STR("\xC2\xA0");
    do
        text = str_trim(text);
    while (str_take_prefix(&text, unbreaking) || str_take_suffix(&text, unbreaking));
    return text;
}

/* `text` follows an opening quote. STR_NOT_FOUND when it is never closed. */
static size_t find_closing_quote(Str text)
{
    for (size_t at = 0; at < text.size; at++) {
        if (text.data[at] != '"')
            continue;
        if (at + 1 == text.size || text.data[at + 1] != '"')
            return at;
        at++;
    }
    return STR_NOT_FOUND;
}

CsvCell csv_take(Fields *fields)
{
    Str rest = fields_rest(fields);
    while (rest.size && is_blank(rest.data[0]) && rest.data[0] != fields->separator)
        rest = str_skip(rest, 1);
    size_t size = str_take_prefix(&rest, STR("\"")) ? find_closing_quote(rest) : STR_NOT_FOUND;
    if (size != STR_NOT_FOUND) {
        Fields after = {rest.data + size + 1, fields->end, fields->separator};
        if (!trim(fields_take(&after)).size) {
            *fields = after;
            return (CsvCell){trim(str_head(rest, size)), true};
        }
    }
    return (CsvCell){trim(fields_take(fields)), false};
}

void csv_append(CsvCell cell, Buffer *out)
{
    for (size_t at = 0; at < cell.text.size;
         at += cell.is_quoted && cell.text.data[at] == '"' ? 2 : 1)
        buffer_append_byte(out, cell.text.data[at]);
}

Str csv_unescape(CsvCell cell, Buffer *scratch)
{
    if (!cell.is_quoted || str_find_byte(cell.text, '"') == STR_NOT_FOUND)
        return cell.text;
    scratch->size = 0;
    csv_append(cell, scratch);
    return buffer_str(scratch);
}
