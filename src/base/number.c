#include "base/number.h"

#include <math.h>

const uint8_t hex_digit_values[UINT8_MAX + 1] = {
    ['0'] = 1, 2,  3,  4,  5,  6,          7,  8,  9,  10, ['A'] = 11,
    12,        13, 14, 15, 16, ['a'] = 11, 12, 13, 14, 15, 16,
};

bool number_parse_hex(Str str, uint64_t *value)
{
    if (str.size > 2 && str.data[0] == '0' && ascii_lower(str.data[1]) == 'x')
        str = str_skip(str, 2);
    return number_take_hex(&str, value) && !str.size;
}

bool number_take_u64(Str *str, uint64_t *value)
{
    uint64_t total = 0;
    size_t count = 0;
    for (; count < str->size && is_digit(str->data[count]); count++) {
        if (__builtin_mul_overflow(total, 10, &total) ||
            __builtin_add_overflow(total, (uint64_t)(str->data[count] - '0'), &total))
            return false;
    }
    if (!count)
        return false;
    *str = str_skip(*str, count);
    *value = total;
    return true;
}

bool number_take_i64(Str *str, int64_t *value)
{
    Str rest = *str;
    bool negative = str_take_prefix(&rest, STR("-"));
    uint64_t magnitude;
    if (!number_take_u64(&rest, &magnitude) || magnitude > (uint64_t)INT64_MAX + negative)
        return false;
    *str = rest;
    *value = (int64_t)(negative ? 0 - magnitude : magnitude);
    return true;
}

bool number_parse_u64(Str str, uint64_t *value)
{
    return number_take_u64(&str, value) && !str.size;
}

bool number_parse_i64(Str str, int64_t *value)
{
    return number_take_i64(&str, value) && !str.size;
}

static bool ends_field(Str rest)
{
    return !rest.size || is_blank(rest.data[0]);
}

bool number_parse_field_u64(Str field, uint64_t *value)
{
    field = str_trim_start(field);
    return number_take_u64(&field, value) && ends_field(field);
}

bool number_parse_field_i64(Str field, int64_t *value)
{
    field = str_trim_start(field);
    return number_take_i64(&field, value) && ends_field(field);
}

int64_t number_add_real(int64_t origin, double offset)
{
    offset = floor(offset);
    if (offset >= number_offset(origin, INT64_MAX))
        return INT64_MAX;
    if (!(offset > number_offset(origin, INT64_MIN)))
        return INT64_MIN;
    uint64_t magnitude = (uint64_t)fabs(offset);
    return (int64_t)((uint64_t)origin + (offset < 0 ? 0 - magnitude : magnitude));
}
