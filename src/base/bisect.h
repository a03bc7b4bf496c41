/* bisect.h: binary search, for a test that is an expression and so costs no call. */
#ifndef FERMATA_BASE_BISECT_H
#define FERMATA_BASE_BISECT_H

#include <stddef.h>

/* Sets `index`, a size_t, to the first from `first` up to `end` at which `is_before` is false, or
 * else to `end`. `is_before` is a test of `index` that holds up to some place and not after it:
 *
 *     size_t sample;
 *     BISECT(sample, 0, count, samples[sample].time < time); */
#define BISECT(index, first, end, is_before)                                                       \
    do {                                                                                           \
        size_t bisect_low = (first);                                                               \
        for (size_t bisect_high = (end); bisect_low < bisect_high;) {                              \
            (index) = bisect_low + (bisect_high - bisect_low) / 2;                                 \
            if (is_before)                                                                         \
                bisect_low = (index) + 1;                                                          \
            else                                                                                   \
                bisect_high = (index);                                                             \
        }                                                                                          \
        (index) = bisect_low;                                                                      \
    } while (0)

#endif
