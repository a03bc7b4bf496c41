#include "base/str.h"

bool str_is_among(Str str, const char *const *words)
{
    while (words && *words && !str_is(str, *words))
        words++;
    return words && *words;
}

bool str_take_prefix(Str *str, Str prefix)
{
    if (!str_starts_with(*str, prefix))
        return false;
    *str = str_skip(*str, prefix.size);
    return true;
}

bool str_take_suffix(Str *str, Str suffix)
{
    if (str->size < suffix.size || !str_equal(str_skip(*str, str->size - suffix.size), suffix))
        return false;
    str->size -= suffix.size;
    return true;
}

Str str_take_until(Str *str, char separator)
{
    Str taken = str_head(*str, str_find_byte(*str, separator));
    *str = str_skip(*str, taken.size + 1);
    return taken;
}

Str str_trim_start(Str str)
{
    while (str.size && is_blank(str.data[0]))
        str = str_skip(str, 1);
    return str;
}

Str str_trim(Str str)
{
    str = str_trim_start(str);
    while (str.size && is_blank(str.data[str.size - 1]))
        str.size--;
    return str;
}

Str str_skip_space(Str str)
{
    while (str.size && is_space(str.data[0]))
        str = str_skip(str, 1);
    return str;
}

bool str_equal_ignoring_case(Str left, Str right)
{
    if (left.size != right.size)
        return false;
    for (size_t i = 0; i < left.size; i++) {
        if (ascii_lower(left.data[i]) != ascii_lower(right.data[i]))
            return false;
    }
    return true;
}

int str_compare(Str left, Str right)
{
    size_t shared = left.size < right.size ? left.size : right.size;
    int order = shared ? memcmp(left.data, right.data, shared) : 0;
    return order ? order : (left.size > right.size) - (left.size < right.size);
}

/* Without its leading zeros. */
static Str take_digits(Str *str)
{
    while (str->size && str->data[0] == '0')
        *str = str_skip(*str, 1);
    size_t size = 0;
    while (size < str->size && is_digit(str->data[size]))
        size++;
    Str digits = str_head(*str, size);
    *str = str_skip(*str, size);
    return digits;
}

int str_compare_naturally(Str left, Str right)
{
    while (left.size && right.size) {
        Str one = str_head(left, 1);
        Str other = str_head(right, 1);
        if (is_digit(left.data[0]) && is_digit(right.data[0])) {
            one = take_digits(&left);
            other = take_digits(&right);
        } else {
            left = str_skip(left, 1);
            right = str_skip(right, 1);
        }
        if (one.size != other.size)
            return one.size < other.size ? -1 : 1;
        if (!str_equal(one, other))
            return str_compare(one, other);
    }
    return str_compare(left, right);
}

size_t str_find_byte(Str str, char byte)
{
    const char *found = str.size ? memchr(str.data, byte, str.size) : NULL;
    return found ? (size_t)(found - str.data) : STR_NOT_FOUND;
}

size_t str_after_last(Str str, char byte)
{
    while (str.size && str.data[str.size - 1] != byte)
        str.size--;
    return str.size;
}

size_t str_find(Str str, Str needle)
{
    if (!needle.size)
        return 0;
    for (size_t at = 0; at + needle.size <= str.size; at++) {
        size_t skipped = str_find_byte(str_skip(str, at), needle.data[0]);
        if (skipped == STR_NOT_FOUND)
            break;
        at += skipped;
        if (str_starts_with(str_skip(str, at), needle))
            return at;
    }
    return STR_NOT_FOUND;
}

bool str_contains(Str str, Str needle)
{
    return str_find(str, needle) != STR_NOT_FOUND;
}

bool str_contains_ignoring_case(Str str, Str needle)
{
    for (; str.size >= needle.size; str = str_skip(str, 1)) {
        if (str_equal_ignoring_case(str_head(str, needle.size), needle))
            return true;
    }
    return false;
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 29);
}

uint64_t str_hash(Str str)
{
    uint64_t hash = str.size;
    uint64_t word;
    size_t at = 0;
    for (; at + sizeof word <= str.size; at += sizeof word) {
        memcpy(&word, str.data + at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; at < str.size; at++)
        word = word << 8 | (unsigned char)str.data[at];
    return mix(mix(hash, word), 0);
}
