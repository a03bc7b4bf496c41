/* head.h: what an op is doing in each cycle of its wait as the oldest, run by run. */
#ifndef FERMATA_PIPELINE_EXPLAIN_HEAD_H
#define FERMATA_PIPELINE_EXPLAIN_HEAD_H

#include "pipeline/stage_roles.h"

/* Some cycles in one stage, with the same phase beside it in another lane, or none. */
typedef struct HeadRun {
    Range cycles;
    uint32_t stage;  /* NO_STAGE before dispatch */
    uint32_t beside; /* or NO_STAGE */
} HeadRun;

/* It meets each phase once. Between two phases, an op counts as still in the earlier one. */
typedef struct HeadWalk {
    const Op *op;
    const Stages *stages;
    Range rest;
    uint32_t dispatch_phase;
    uint32_t next_phase;
    uint32_t stage;
    uint32_t beside;
    int64_t beside_end;
} HeadWalk;

HeadWalk head_walk_make(const Op *op, const Stages *stages, uint32_t dispatch, Range cycles);

/* False after the last. */
bool head_walk_next(HeadWalk *walk, HeadRun *run);

#endif
