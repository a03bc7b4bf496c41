/* medians.h: how long the retired ops of one instruction usually stay in each stage.
 *
 * An op's stay is the sum of its phases in that stage, since a stalled core may restart one in
 * every cycle. Medians are exact, by nearest rank, among the ops that have the stage. */
#ifndef FERMATA_PIPELINE_EXPLAIN_MEDIANS_H
#define FERMATA_PIPELINE_EXPLAIN_MEDIANS_H

#include "pipeline/pipeline.h"

typedef struct Medians Medians;

/* For the op's instruction. It takes a pass over the trace, and is STATUS_BUSY until then. They
 * last until another job is asked for. */
Status medians_get(Pipeline *pipeline, const Op *op, Params *params, const Medians **medians);

/* Unknown if none has that stage. */
Value medians_of_stage(const Medians *medians, uint32_t stage);
uint64_t medians_execution_count(const Medians *medians);

/* Fills an empty map: for each of the op's stages, its stay plus 1. */
Status op_sum_stays(const Op *op, int64_t horizon, IdMap *stays);

#endif
