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
    size_t next_page;
    bool x86;
    bool done;
} Flushes;

void flushes_free(Flushes *flushes, Host *host);

/* Walks some more pages of a trace that has been read to its end, and sets `done` at the last. */
Status flushes_step(Flushes *flushes, Pages *pages, size_t thread_count);

static inline uint64_t flush_counts_ops(const FlushCounts *counts)
{
    return counts->by_status[OP_RETIRED] + counts->by_status[OP_FLUSHED] +
           counts->by_status[OP_INCOMPLETE];
}

#endif
