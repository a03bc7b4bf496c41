/* str.h: a run of bytes that someone else owns. It need not be UTF-8 or end in a NUL. */
#ifndef FERMATA_BASE_STR_H
#define FERMATA_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct Str {
    const char *data;
    size_t size;
} Str;

#define STR(literal) ((Str){"" literal, sizeof(literal) - 1})

/* For "%.*s" in a message: only so much of a user's text is quoted. */
enum {
    STR_QUOTE_LIMIT = 60
};
#define STR_QUOTE(str) (int)str_head((str), STR_QUOTE_LIMIT).size, (str).data ? (str).data : ""

#define STR_NOT_FOUND SIZE_MAX

static inline Str str_from_c(const char *text)
{
    return (Str){text, strlen(text)};
}

static inline Str str_between(const char *first, const char *end)
{
    return (Str){first, (size_t)(end - first)};
}

static inline Str str_head(Str str, size_t size)
{
    return (Str){str.data, size < str.size ? size : str.size};
}

static inline Str str_skip(Str str, size_t size)
{
    if (size > str.size)
        size = str.size;
    return size ? (Str){str.data + size, str.size - size} : str;
}

static inline bool str_equal(Str left, Str right)
{
    return left.size == right.size && (!left.size || memcmp(left.data, right.data, left.size) == 0);
}

static inline bool str_is(Str str, const char *text)
{
    return str_equal(str, str_from_c(text));
}

static inline bool str_starts_with(Str str, Str prefix)
{
    return str_equal(str_head(str, prefix.size), prefix);
}

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_space(char byte)
{
    return is_blank(byte) || byte == '\n' || byte == '\r';
}

static inline char ascii_lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

static inline bool is_letter(char byte)
{
    return ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z';
}

static inline bool is_letter_or_digit(char byte)
{
    return is_letter(byte) || is_digit(byte);
}

/* Never true of a NUL, as it would be by strchr alone. */
static inline bool is_one_of(char byte, const char *bytes)
{
    return byte && strchr(bytes, byte);
}

static inline bool str_starts_with_one_of(Str str, const char *bytes)
{
    return str.size && is_one_of(str.data[0], bytes);
}

/* `words` ends with NULL, or is NULL for none. */
bool str_is_among(Str str, const char *const *words);

/* If `str` starts with `prefix`, drops it. */
bool str_take_prefix(Str *str, Str prefix);
bool str_take_suffix(Str *str, Str suffix);

/* Takes what precedes the first `separator`, and drops that too; without one, takes all. */
Str str_take_until(Str *str, char separator);

/* Without spaces and tabs at the start, or at both ends. */
Str str_trim_start(Str str);
Str str_trim(Str str);

/* Without spaces, tabs and line ends at the start. */
Str str_skip_space(Str str);

bool str_equal_ignoring_case(Str left, Str right);
int str_compare(Str left, Str right);
/* Runs of digits compare by value, so "rank 2" precedes "rank 10". */
int str_compare_naturally(Str left, Str right);
size_t str_find_byte(Str str, char byte);
/* One past the last such byte, or 0. */
size_t str_after_last(Str str, char byte);
size_t str_find(Str str, Str needle);
bool str_contains(Str str, Str needle);
bool str_contains_ignoring_case(Str str, Str needle);
uint64_t str_hash(Str str);

static inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    const uint64_t pair[] = {first, second};
    return str_hash((Str){(const char *)pair, sizeof pair});
}

static inline Str base_name(Str path)
{
    return str_skip(path, str_after_last(path, '/'));
}

#endif
