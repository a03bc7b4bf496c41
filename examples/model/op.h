/* op.h: one fetched instruction on its way through the pipeline. */
#ifndef MODEL_OP_H
#define MODEL_OP_H

#include "cache.h"
#include "walker.h"

#include <stdbool.h>
#include <stdint.h>

/* Cycles count from 1, which leaves 0 to mean "never", as it does in O3PipeView. */
enum {
    FIRST_CYCLE = 1,
};

typedef enum Stage {
    STAGE_FETCH,
    STAGE_DECODE,
    STAGE_RENAME,
    STAGE_DISPATCH, /* waiting in the issue queue */
    STAGE_ISSUE,
    STAGE_EXECUTE,
    STAGE_MEMORY, /* loads only */
    STAGE_WRITEBACK,
    STAGE_COMMIT, /* waiting for older ops to retire */
    STAGE_COUNT,
} Stage;

typedef enum Outcome {
    OUTCOME_RETIRED,
    OUTCOME_FLUSHED,
    OUTCOME_INCOMPLETE,
    OUTCOME_COUNT,
} Outcome;

/* An op's place in its thread's program order. Counts from 1; a flush gives places back. */
typedef uint64_t Position;

typedef struct Op {
    uint64_t id;
    Step step;
    unsigned thread;
    Stage stage;
    CacheResult cache_result; /* of a load, once issued */
    bool doomed;              /* fetched after a surprise, so it will be flushed */
    bool stalled;             /* held in the front end */
    bool planted;             /* carries the phase that --stall asks for */
    Position producers[MAX_SOURCES];
    uint64_t result_cycle; /* when a consumer can start executing; UINT64_MAX until issued */
    uint64_t store_cycle;  /* when a retired store reaches the cache */
    uint64_t stage_cycles[STAGE_COUNT]; /* when each stage began */
} Op;

#endif
