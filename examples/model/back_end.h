/* back_end.h: the out-of-order half of the core: issue, execute, flush, retire. */
#ifndef MODEL_BACK_END_H
#define MODEL_BACK_END_H

#include "pipeline.h"

void back_end_cycle(Pipeline *pipeline);

/* After a cycle in which nothing moved: the first cycle in which something here can. */
uint64_t back_end_wake_cycle(const Pipeline *pipeline);

#endif
