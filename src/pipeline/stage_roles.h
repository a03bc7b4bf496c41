/* stage_roles.h: what a stage does, guessed from its name, since a log does not say. */
#ifndef FERMATA_PIPELINE_STAGE_ROLES_H
#define FERMATA_PIPELINE_STAGE_ROLES_H

#include "pipeline/pipeline.h"

#define NO_STAGE UINT32_MAX

/* The stage of the main lane from which on an op is in the back end: the one that the parameter
 * `dispatch_stage` names, else the trace's setting, else a guess. NO_STAGE without any stage.
 * A name that the trace lacks is a failure, which lists those that it has. */
Status dispatch_stage_from_params(const Pipeline *pipeline, Params *params, uint32_t *stage);

/* The same without a parameter, and NO_STAGE for a setting that names none. */
uint32_t dispatch_stage_of(const Pipeline *pipeline);

/* Unknown for NO_STAGE. */
Value stage_name_value(const Stages *stages, uint32_t stage);

/* The index of the phase with which the op reaches dispatch, or phase_count. One that skips that
 * stage reaches it with any that first appears later in the trace. */
uint32_t op_dispatch_phase(const Op *op, const Stages *stages, uint32_t dispatch);

/* When its result is there for others: as it starts to write back or to commit, else as it ends. */
int64_t op_result_cycle(const Op *op, const Stages *stages, int64_t horizon);

#endif
