#include "text/scan.h"

#include "base/hints.h"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

enum {
    STRIDE = 64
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

#if defined(__x86_64__) || defined(__wasm_simd128__)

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
        scanners[count++] = (Scanner){"AVX2", find_newlines_avx2};
    scanners[count++] = (Scanner){"SSE2", find_newlines_128};
#elif defined(__wasm_simd128__)
    scanners[count++] = (Scanner){"SIMD128", find_newlines_128};
#endif
    scanners[count++] = (Scanner){"portable", find_newlines_portable};
    return count;
}
