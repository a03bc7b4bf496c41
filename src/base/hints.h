/* hints.h: what the compiler cannot know about the few loops that run once for each line. */
#ifndef FERMATA_BASE_HINTS_H
#define FERMATA_BASE_HINTS_H

#include <stddef.h>
#include <stdint.h>

enum {
    CACHE_LINE = 64
};

#define ALWAYS_INLINE inline __attribute__((always_inline))

/* Keeps a slow path, and its use of registers, out of the loop that calls it. */
#define RARELY_RUN __attribute__((noinline))

/* The address need not be valid. */
static inline void prefetch_at(const void *base, size_t offset)
{
    __builtin_prefetch((const void *)((uintptr_t)base + offset)); /* NOLINT(performance-*) */
}

static inline void prefetch_range(const void *base, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        prefetch_at(base, offset);
}

#endif
