#include "text/csv.h"

#include "base/memory.h"
#include "base/number.h"

enum {
    GROUP_SIZE = 3 /* digits */
};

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

static bool is_zero_fraction(Str text)
{
    if (!str_starts_with_one_of(text, ".,") || text.size == 1)
        return false;
    text = str_skip(text, 1);
    while (str_take_prefix(&text, STR("0")))
        continue;
    return !text.size;
}

/* `text` starts at the first mark, which is the same before each group. */
static bool add_groups(Str text, uint64_t *count)
{
    static const char *const marks[] = {",", ".", "'", " ", "\xC2\xA0", "\xE2\x80\xAF"};
    Str mark = {0};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (str_starts_with(text, str_from_c(marks[i])))
            mark = str_from_c(marks[i]);
    }
    for (; text.size; text = str_skip(text, GROUP_SIZE)) {
        uint64_t group;
        if (!mark.size || !str_take_prefix(&text, mark) || text.size < GROUP_SIZE ||
            !number_parse_u64(str_head(text, GROUP_SIZE), &group) ||
            *count > (UINT64_MAX - group) / 1000)
            return false;
        *count = *count * 1000 + group;
    }
    return true;
}

bool csv_parse_count(Str text, uint64_t *count)
{
    if (number_parse_u64(text, count))
        return true;
    Str rest = text;
    while (rest.size && is_digit(rest.data[0]))
        rest = str_skip(rest, 1);
    Str first = str_head(text, text.size - rest.size);
    if (!number_parse_u64(first, count))
        return false;
    bool may_be_grouped = first.size <= GROUP_SIZE && first.data[0] != '0';
    if (is_zero_fraction(rest))
        return !may_be_grouped || rest.size != 1 + GROUP_SIZE;
    return may_be_grouped && add_groups(rest, count);
}
