/* front_end.h: the in-order half of the core: fetch, decode, rename, dispatch. */
#ifndef MODEL_FRONT_END_H
#define MODEL_FRONT_END_H

#include "pipeline.h"

void front_end_cycle(Pipeline *pipeline);

/* Whether the trace has all the ops, or all the bytes, that were asked for. */
bool front_end_is_done(const Pipeline *pipeline);

#endif
