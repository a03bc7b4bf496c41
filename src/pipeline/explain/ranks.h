/* ranks.h: the costs of one run, or of two, as rows: the largest, or the largest change, first. */
#ifndef FERMATA_PIPELINE_EXPLAIN_RANKS_H
#define FERMATA_PIPELINE_EXPLAIN_RANKS_H

#include "pipeline/explain/costs.h"
#include "trace/report.h"

typedef enum Side {
    SIDE_BEFORE,
    SIDE_AFTER,
    SIDE_COUNT
} Side;

static inline Side other_side(Side side)
{
    return side == SIDE_BEFORE ? SIDE_AFTER : SIDE_BEFORE;
}

typedef enum Grain {
    GRAIN_INSTRUCTION,
    GRAIN_REASON,
    GRAIN_INSTRUCTION_AND_REASON,
    GRAIN_OP, /* these are not made here */
    GRAIN_COUNT
} Grain;

#define NO_INSTRUCTION UINT32_MAX

typedef struct Rank {
    uint32_t instruction; /* or NO_INSTRUCTION */
    uint32_t reason;      /* or NO_REASON */
    uint64_t amounts[SIDE_COUNT];
    double change; /* in cycles */
} Rank;

typedef ARRAY_OF(Rank) Ranks;

/* Reads `by`, for which "address" and "stage" are other words. */
Grain grain_from_params(Params *params);

/* For one run alone, `before` is NULL. What has not changed is left out. The caller frees the
 * items, also after a failure. */
Status ranks_gather(Ranks *ranks, const Costs *before, const Costs *after, Grain grain);

/* Its text may be in `scratch`. */
Value rank_name(const Glossary *glossary, const Rank *rank, Buffer *scratch);

#endif
