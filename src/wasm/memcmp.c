/* memcmp.c: takes the place of wasi-libc's, which goes a byte at a time. */
#include <stdint.h>
#include <string.h>

static uint64_t word_at(const unsigned char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int memcmp(const void *left, const void *right, size_t size)
{
    const unsigned char *one = left;
    const unsigned char *other = right;
    size_t at = 0;
    while (size - at >= sizeof(uint64_t) && word_at(one + at) == word_at(other + at))
        at += sizeof(uint64_t);
    while (at < size && one[at] == other[at])
        at++;
    return at < size ? one[at] - other[at] : 0;
}
