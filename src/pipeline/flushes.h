/* flushes.h: counts by thread, and flushes by their estimated cause.
 *
 * A flush is a run of consecutive flushed rows, and the label of the row just before the run
 * gives its cause, as in Konata. The whole trace is walked ignoring threads, and each thread is
 * walked on its own, so with several threads their flushes need not add up to the whole's. */
#ifndef FERMATA_PIPELINE_FLUSHES_H
#define FERMATA_PIPELINE_FLUSHES_H

#include "pipeline/pages.h"

/* A cause is an OpClass, or none of them. */
enum {
    CAUSE_OTHER = CLASS_COUNT,
    CAUSE_COUNT
};

typedef struct FlushCounts {
    uint64_t by_status[OP_STATUS_COUNT];
    uint64_t flushes;
    uint64_t misses[CAUSE_COUNT];      /* every class that matches gains one */
    uint64_t flushed_ops[CAUSE_COUNT]; /* only the first that matches gains these */
    uint64_t retired[CLASS_COUNT];
    uint8_t last_classes; /* of the last row that was not flushed */
    bool in_flush;
} FlushCounts;

typedef struct Flushes {
    FlushCounts whole;
    FlushCounts *by_thread;
    bool x86;
} Flushes;

/* Takes the next row, and says whether a flush of its thread begins with it. A row that is not
 * counted can still be the cause of what follows. */
bool flushes_take_row(Flushes *flushes, RowFacts facts, bool is_counted);

static inline uint64_t flush_counts_ops(const FlushCounts *counts)
{
    return counts->by_status[OP_RETIRED] + counts->by_status[OP_FLUSHED] +
           counts->by_status[OP_INCOMPLETE];
}

#endif
