/* spread.h: the exact median and 99th percentile of some times, and its histogram.
 *
 * It works in steps and in fixed memory. Each pass over the table narrows a percentile down to one
 * of SPREAD_BUCKETS parts, so one pass is enough unless values are thousands apart. Percentiles are
 * by nearest rank: always one of the values. */
#ifndef FERMATA_STORE_SPREAD_H
#define FERMATA_STORE_SPREAD_H

#include "store/table.h"

enum {
    SPREAD_COLUMN_COUNT = 2,
    SPREAD_BUCKETS = 4096,
    USUAL_BAR_LIMIT = 48,
    BAR_LIMIT = 130, /* an octave each, of 64 bits on either side of 0 */
};

/* From `low` to `high`, both included. */
typedef struct Interval {
    int64_t low;
    int64_t high;
} Interval;

typedef struct Percentile {
    Interval within;
    uint64_t rank;  /* among the values within, from 0 */
    unsigned shift; /* from a value's distance above within.low to its bucket */
    uint64_t counts[SPREAD_BUCKETS];
} Percentile;

typedef struct Spread {
    Table *table;
    uint64_t count; /* of the times */
    Interval extent;
    uint64_t next_row;
    bool has_bars;
    bool done;
    Percentile median;
    Percentile p99;
    /* Bars widen away from the value nearest 0, since latencies have long tails. */
    int64_t origin;
    unsigned precision; /* 2 to this power is the number of bars in an octave */
    size_t bars_below;
    uint64_t bars[BAR_LIMIT];
} Spread;

/* A time, and how many times it counts. The same one may come in several rows. */
extern const Column spread_columns[SPREAD_COLUMN_COUNT];

/* `table` has those columns, and must not change any more. `count` and `extent` are its times'. */
void spread_init(Spread *spread, Table *table, uint64_t count, Interval extent);
Status spread_step(Spread *spread);

/* These need `done`. An object called `name`; and a few words for people. */
void spread_write_json(const Spread *spread, const char *name, Buffer *out);
void spread_write_text(const Spread *spread, Buffer *out);

#endif
