/* mutations.c: two changes that libFuzzer seldom makes by itself, and that keep text well formed:
 * a number becomes an extreme one, and a line or a member of an object moves between inputs. */
#include "support/check.h"
#include "support/dice.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed);

static const char *const extremes[] = {
    "0",
    "1",
    "2",
    "-1",
    "65536",
    "2147483647",
    "2147483648",
    "4294967295",
    "4294967296",
    "9223372036854775",
    "-9223372036854775",
    "4611686018427387904",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551615",
    "ffffffffffffffff",
    "1e-19",
    "1e19",
    "1e308",
};

/* Puts `piece` in the place of the `old_size` bytes at `at`, if there is room. */
static size_t splice(uint8_t *data, size_t size, size_t capacity, size_t at, size_t old_size,
                     Str piece)
{
    if (size - old_size + piece.size > capacity || !piece.size)
        return size;
    memmove(data + at + piece.size, data + at + old_size, size - at - old_size);
    memcpy(data + at, piece.data, piece.size);
    return size - old_size + piece.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    Dice dice = {seed};
    size_t first = dice_below(&dice, 3) ? size : dice_below(&dice, size + 1);
    while (first < size && !is_digit((char)data[first]))
        first++;
    if (first == size)
        return LLVMFuzzerMutate(data, size, capacity);
    while (first && is_digit((char)data[first - 1]))
        first--;
    size_t end = first;
    while (end < size && is_digit((char)data[end]))
        end++;
    return splice(data, size, capacity, first, end - first, str_from_c(DICE_PICK(&dice, extremes)));
}

/* From a separator, chosen at random, to the end. */
static Str from_separator(Dice *dice, Str text, char separator)
{
    text = str_skip(text, dice_below(dice, text.size + 1));
    return str_skip(text, str_find_byte(text, separator));
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t capacity, unsigned seed)
{
    Dice dice = {seed};
    char separator = dice_below(&dice, 2) ? ',' : '\n';
    size = MIN(size, capacity);
    memcpy(out, data, size);
    Str piece = from_separator(&dice, (Str){(const char *)other, other_size}, separator);
    Str after = str_skip(piece, 1);
    str_take_until(&after, separator);
    piece.size -= after.size + (after.size > 0);
    size_t at = size - from_separator(&dice, (Str){(const char *)data, size}, separator).size;
    return splice(out, size, capacity, at, 0, piece);
}
