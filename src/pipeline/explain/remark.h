/* remark.h: what a reader of some costs must be told first. */
#ifndef FERMATA_PIPELINE_EXPLAIN_REMARK_H
#define FERMATA_PIPELINE_EXPLAIN_REMARK_H

#include "pipeline/explain/charger.h"

/* The gap at the end of the trace, if no other is longer: as in a deadlock. Or NULL. */
static inline const Gap *pipeline_standstill(const Pipeline *pipeline)
{
    const Census *census = &pipeline->census;
    return census->gap_count && census->gaps[0].is_open ? census->gaps : NULL;
}

static inline bool pipeline_thread_is_stuck(const Pipeline *pipeline, uint16_t thread)
{
    const Gap *gap = pipeline_standstill(pipeline);
    return gap && gap->row == pipeline->census.threads[thread].first_incomplete_row;
}

/* A sentence on what cannot be computed, or on an op that is stuck; else NULL. */
Status charges_remark(Pipeline *pipeline, const Terms *terms, const Costs *costs, Arena *arena,
                      const char **remark);

/* As the title, which people read first, and as a field. `remark` may be NULL. */
void report_remark(Report *report, const char *remark);

#endif
