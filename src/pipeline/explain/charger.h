/* charger.h: time-proportional profiling. Each cycle of each thread is charged, by the first rule
 * that fits, where the head is the oldest op that has not retired yet and will:
 *
 *   1. n ops retire in it: each pays 1/n, as `retiring`.
 *   2. The head has reached dispatch: it pays, under its stage and any stall lane.
 *   3. Flushed ops directly precede the head: the retired op before them pays, as `flush`.
 *   4. The head pays, as `front end`.
 *
 * After the last retirement the head is the oldest incomplete op. A thread's span runs from its
 * first fetch through its last retirement or, if it has such an op, through the trace's last cycle.
 *
 * An op's wait as the head is known as soon as its row is reached, and is queued. It is paid once
 * the calendar knows in which of those cycles younger ops retire. */
#ifndef FERMATA_PIPELINE_EXPLAIN_CHARGER_H
#define FERMATA_PIPELINE_EXPLAIN_CHARGER_H

#include "pipeline/explain/costs.h"
#include "pipeline/explain/page_stream.h"
#include "pipeline/pipeline.h"

/* Which cycles are charged, and how. */
typedef struct Terms {
    Range cycles;
    NumberRange threads;
    uint32_t dispatch;
    uint32_t reason; /* the only one that counts, or NO_REASON */
} Terms;

/* Reads `cycles`, `thread` and `dispatch_stage`. The trace must have loaded. */
Status terms_from_params(const Pipeline *pipeline, Params *params, Terms *terms);

/* Reads `reason`, which `glossary` gains. */
Status terms_read_reason(const Pipeline *pipeline, Params *params, Glossary *glossary,
                         Terms *terms);

typedef struct Charger Charger;

/* NULL when memory runs out. `costs` must be empty, and outlive it. */
Charger *charger_create(Pipeline *pipeline, const Terms *terms, Costs *costs);

/* `charger` may be NULL. */
void charger_destroy(Charger *charger);

/* Before the first step: that thread is charged, for those of the terms' cycles that lie in these.
 */
void charger_choose(Charger *charger, uint16_t thread, Range cycles);

/* A page's worth. After a failure it can only be destroyed. */
Status charger_step(Charger *charger, bool *done);
double charger_progress(const Charger *charger);

#endif
