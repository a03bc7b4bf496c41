/* binning.h: a span of cycles cut into a few thousand equal bins, for a curve along a trace. */
#ifndef FERMATA_PIPELINE_BINNING_H
#define FERMATA_PIPELINE_BINNING_H

#include "base/number.h"
#include "text/params.h"

enum {
    BIN_LIMIT = 8192
};

/* A bin is a power of two wide, but for the last. There is at least one. */
typedef struct Binning {
    Range cycles;
    unsigned shift;
    size_t count;
} Binning;

static inline bool range_holds(Range range, int64_t cycle)
{
    return cycle >= range.first && cycle < range.end;
}

static inline Range range_within(Range range, Range bounds)
{
    int64_t first = CLAMP(range.first, bounds.first, bounds.end);
    return (Range){first, CLAMP(range.end, first, bounds.end)};
}

static inline uint64_t range_length(Range range)
{
    return number_distance(range.first, range.end);
}

static inline Binning binning_make(Range cycles)
{
    uint64_t last = MAX(range_length(cycles), 1) - 1;
    unsigned shift = 0;
    while (last >> shift >= BIN_LIMIT)
        shift++;
    return (Binning){cycles, shift, (size_t)(last >> shift) + 1};
}

/* The nearest, for a cycle outside. */
static inline size_t binning_find(const Binning *binning, int64_t cycle)
{
    uint64_t bin = number_distance(binning->cycles.first, cycle) >> binning->shift;
    return (size_t)MIN(bin, binning->count - 1);
}

/* The first cycle of a bin, which may be `count`. */
static inline int64_t binning_edge(const Binning *binning, size_t bin)
{
    if (bin >= binning->count)
        return binning->cycles.end;
    return (int64_t)((uint64_t)binning->cycles.first + ((uint64_t)bin << binning->shift));
}

#endif
