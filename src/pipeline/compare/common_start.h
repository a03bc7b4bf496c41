/* common_start.h: where in one run the other begins, if the logs themselves tell.
 *
 * Addresses cannot tell the turns of a loop apart. Retired ids can, if both logs count from the
 * program's start; and so can cycles, if both are parts of one run. Neither is believed unless the
 * instructions bear it out. */
#ifndef FERMATA_PIPELINE_COMPARE_COMMON_START_H
#define FERMATA_PIPELINE_COMPARE_COMMON_START_H

#include "pipeline/compare/sequences.h"
#include "pipeline/explain/ranks.h"

/* If true, it has set the index at which the other run begins, for the run that begins earlier. */
bool find_common_start(SequenceCursor runs[SIDE_COUNT], bool goes_by_order,
                       uint64_t firsts[SIDE_COUNT]);

#endif
