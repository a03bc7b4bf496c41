/* sealer.h: turns finished rows into spilled pages, in tasks, while reading goes on.
 *
 * Pages join the directory in the order they were submitted, on the engine's thread. */
#ifndef FERMATA_PIPELINE_SEALER_H
#define FERMATA_PIPELINE_SEALER_H

#include "pipeline/pages.h"

enum {
    SEAL_JOB_COUNT = 6
};

typedef struct SealJob {
    Task task;
    const Pages *pages;
    LiveOp *ops[PAGE_ROW_LIMIT];
    size_t op_count;
    uint64_t first_row;
    PageDraft draft;
    Blob blobs[PART_COUNT];
    Status status;
} SealJob;

typedef struct Sealer {
    Pages *pages;
    OpPool *pool;
    SealJob jobs[SEAL_JOB_COUNT]; /* a ring */
    size_t oldest;
    size_t busy_count;
    uint64_t row_count; /* submitted so far */
    Status status;      /* after one page is lost, no later one may take its place */
} Sealer;

void sealer_init(Sealer *sealer, Pages *pages, OpPool *pool);

/* Waits for its tasks, and frees its buffers. It can be used again. */
void sealer_free(Sealer *sealer);

/* Takes the ops, also when it fails, and later returns them to their pool. */
Status sealer_submit(Sealer *sealer, LiveOp *const *ops, size_t count);

/* Waits until every submitted page is in the directory. */
Status sealer_drain(Sealer *sealer);

#endif
