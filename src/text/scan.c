#include "text/scan.h"

#include "base/hints.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

enum {
    STRIDE = 64,
    VECTOR_SIZE = 16,
    CASE_BIT = 0x20,
};

static size_t find_from(const char *text, size_t at, size_t size, uint16_t *offsets)
{
    size_t count = 0;
    for (; at < size; at++) {
        offsets[count] = (uint16_t)at;
        count += text[at] == '\n';
    }
    return count;
}

static size_t find_newlines_portable(const char *text, size_t size, uint16_t *offsets)
{
    return find_from(text, 0, size, offsets);
}

static size_t find_pair_portable(const char *text, size_t size, BytePair pair)
{
    for (size_t at = 0; at + pair.distance < size; at++) {
        if ((text[at] | CASE_BIT) == (pair.first | CASE_BIT) &&
            (text[at + pair.distance] | CASE_BIT) == (pair.last | CASE_BIT))
            return at;
    }
    return size;
}

#if defined(__x86_64__) || defined(__wasm_simd128__)

static ALWAYS_INLINE uint32_t caseless_mask_of_16(const char *bytes, char wanted)
{
#if defined(__x86_64__)
    __m128i folded = _mm_or_si128(_mm_loadu_si128((const __m128i *)bytes), _mm_set1_epi8(CASE_BIT));
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(folded, _mm_set1_epi8(wanted | CASE_BIT)));
#else
    v128_t folded = wasm_v128_or(wasm_v128_load(bytes), wasm_i8x16_splat(CASE_BIT));
    return (uint32_t)wasm_i8x16_bitmask(wasm_i8x16_eq(folded, wasm_i8x16_splat(wanted | CASE_BIT)));
#endif
}

static size_t find_pair_128(const char *text, size_t size, BytePair pair)
{
    if (size < (size_t)pair.distance + VECTOR_SIZE)
        return find_pair_portable(text, size, pair);
    /* The last vector overlaps the one before, so that nothing beyond the text is read. */
    size_t last = size - pair.distance - VECTOR_SIZE;
    for (size_t at = 0;; at = at + VECTOR_SIZE < last ? at + VECTOR_SIZE : last) {
        uint32_t mask = caseless_mask_of_16(text + at, pair.first) &
                        caseless_mask_of_16(text + at + pair.distance, pair.last);
        if (mask)
            return at + (size_t)__builtin_ctz(mask);
        if (at == last)
            return size;
    }
}

/* Writes six at a time whether or not there are so many: that is cheaper than a loop whose
 * length the processor must guess at every stride. */
static ALWAYS_INLINE size_t write_offsets(uint64_t mask, size_t base, uint16_t *offsets)
{
    size_t count = (size_t)__builtin_popcountll(mask);
    do {
#pragma GCC unroll 6
        for (int i = 0; i < 6; i++) {
            *offsets++ = (uint16_t)(base + (size_t)__builtin_ctzll(mask | UINT64_C(1) << 63));
            mask &= mask - 1;
        }
    } while (mask);
    return count;
}

static ALWAYS_INLINE size_t find_by_mask(const char *text, size_t size, uint16_t *offsets,
                                         uint64_t (*newline_mask)(const char *stride))
{
    size_t count = 0;
    size_t at = 0;
    for (; at + STRIDE <= size; at += STRIDE)
        count += write_offsets(newline_mask(text + at), at, offsets + count);
    return count + find_from(text, at, size, offsets + count);
}

static ALWAYS_INLINE uint64_t mask_of_16(const char *bytes)
{
#if defined(__x86_64__)
    __m128i loaded = _mm_loadu_si128((const __m128i *)bytes);
    return (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(loaded, _mm_set1_epi8('\n')));
#else
    return (uint32_t)wasm_i8x16_bitmask(
        wasm_i8x16_eq(wasm_v128_load(bytes), wasm_i8x16_splat('\n')));
#endif
}

static ALWAYS_INLINE uint64_t newline_mask_128(const char *stride)
{
    return mask_of_16(stride) | mask_of_16(stride + 16) << 16 | mask_of_16(stride + 32) << 32 |
           mask_of_16(stride + 48) << 48;
}

static size_t find_newlines_128(const char *text, size_t size, uint16_t *offsets)
{
    return find_by_mask(text, size, offsets, newline_mask_128);
}

#endif

#if defined(__x86_64__)

#define AVX2 __attribute__((target("avx2,bmi,popcnt")))

AVX2 static ALWAYS_INLINE uint64_t mask_of_32(const char *bytes)
{
    __m256i loaded = _mm256_loadu_si256((const __m256i *)bytes);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(loaded, _mm256_set1_epi8('\n')));
}

AVX2 static ALWAYS_INLINE uint64_t newline_mask_avx2(const char *stride)
{
    return mask_of_32(stride) | mask_of_32(stride + 32) << 32;
}

AVX2 static size_t find_newlines_avx2(const char *text, size_t size, uint16_t *offsets)
{
    return find_by_mask(text, size, offsets, newline_mask_avx2);
}

#endif

size_t scanners_available(Scanner scanners[SCANNER_LIMIT])
{
    size_t count = 0;
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
        scanners[count++] = (Scanner){"AVX2", find_newlines_avx2, find_pair_128};
    scanners[count++] = (Scanner){"SSE2", find_newlines_128, find_pair_128};
#elif defined(__wasm_simd128__)
    scanners[count++] = (Scanner){"SIMD128", find_newlines_128, find_pair_128};
#endif
    scanners[count++] = (Scanner){"portable", find_newlines_portable, find_pair_portable};
    return count;
}
