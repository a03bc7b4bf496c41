/* number.h: reading integers, and arithmetic on 64-bit times that cannot overflow. */
#ifndef FERMATA_BASE_NUMBER_H
#define FERMATA_BASE_NUMBER_H

#include "base/str.h"

#define MIN(left, right) ((left) < (right) ? (left) : (right))
#define MAX(left, right) ((left) > (right) ? (left) : (right))
#define ORDER(left, right) (((left) > (right)) - ((left) < (right)))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* One more than a hex digit's value; 0 for any other byte. */
extern const uint8_t hex_digit_values[UINT8_MAX + 1];

/* Takes the digits at the start of `str`. False, taking nothing, without any or on overflow. */
bool number_take_u64(Str *str, uint64_t *value);
bool number_take_i64(Str *str, int64_t *value);

/* The whole of `str` must be the number. */
bool number_parse_u64(Str str, uint64_t *value);
bool number_parse_i64(Str str, int64_t *value);

/* Hex digits of either case, without a prefix. As number_take_u64 otherwise. */
static inline bool number_take_hex(Str *str, uint64_t *value)
{
    uint64_t sum = 0;
    size_t count = 0;
    for (; count < str->size && hex_digit_values[(unsigned char)str->data[count]]; count++) {
        if (sum >> 60)
            return false;
        sum = sum << 4 | (hex_digit_values[(unsigned char)str->data[count]] - 1U);
    }
    if (!count)
        return false;
    *str = (Str){str->data + count, str->size - count};
    *value = sum;
    return true;
}

/* The whole of `str` must be hex, with or without 0x or 0X. */
bool number_parse_hex(Str str, uint64_t *value);

/* A field of a log: spaces may lead, and a space ends the number whatever follows. */
bool number_parse_field_u64(Str field, uint64_t *value);
bool number_parse_field_i64(Str field, int64_t *value);

/* Reads the digits among the eight bytes at `text` without a loop, and returns how many. */
static inline unsigned number_read_word(const char *text, uint64_t *value)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word;
    memcpy(&word, text, sizeof word);
    word ^= '0' * ones;
    uint64_t not_digits = ((word + 0x76 * ones) | word) & (0x80 * ones);
    unsigned count = not_digits ? (unsigned)__builtin_ctzll(not_digits) / 8 : 8;

    /* With the digits moved to the top, each step joins neighbours: pairs, fours, then all. */
    word = count ? word << (64 - 8 * count) : 0;
    word = (word * 10 + (word >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
    word = (word * 100 + (word >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    *value = (word * 10000 + (word >> 32)) & UINT32_MAX;
    return count;
}

/* Reads up to 16 digits at `text` and returns how many. 16 bytes must be readable there. */
static inline unsigned number_read_padded(const char *text, uint64_t *value)
{
    static const uint32_t powers[] = {1,      10,      100,      1000,     10000,
                                      100000, 1000000, 10000000, 100000000};
    unsigned count = number_read_word(text, value);
    if (count < 8)
        return count;
    uint64_t low;
    count = number_read_word(text + 8, &low);
    *value = *value * powers[count] + low;
    return 8 + count;
}

/* `later - earlier`, or 0 when they are the other way round. */
static inline uint64_t number_distance(int64_t earlier, int64_t later)
{
    return later > earlier ? (uint64_t)later - (uint64_t)earlier : 0;
}

static inline uint64_t number_magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

/* `value - origin`, rounded only after the exact subtraction. */
static inline double number_offset(int64_t origin, int64_t value)
{
    if (value >= origin)
        return (double)number_distance(origin, value);
    return -(double)number_distance(value, origin);
}

static inline int64_t number_subtract_saturating(int64_t left, int64_t right)
{
    int64_t difference;
    if (__builtin_sub_overflow(left, right, &difference))
        return right < 0 ? INT64_MAX : INT64_MIN;
    return difference;
}

static inline int64_t number_add_saturating(int64_t left, int64_t right)
{
    int64_t sum;
    if (__builtin_add_overflow(left, right, &sum))
        return right > 0 ? INT64_MAX : INT64_MIN;
    return sum;
}

static inline uint64_t number_sum_saturating(uint64_t left, uint64_t right)
{
    uint64_t sum;
    return __builtin_add_overflow(left, right, &sum) ? UINT64_MAX : sum;
}

/* `origin + offset`, with the offset rounded down and the sum held in range. */
int64_t number_add_real(int64_t origin, double offset);

/* Rounds towards minus infinity. Needs divisor > 0. */
static inline int64_t number_divide_down(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

#endif
