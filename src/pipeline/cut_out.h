/* cut_out.h: the part of a trace that the parameters `rows` and `cycles` choose.
 *
 * It holds whole ops: those in the rows that were alive in any of the cycles. Most pages are known
 * from the directory to lie wholly inside or outside, so only those at its edges are read. */
#ifndef FERMATA_PIPELINE_CUT_OUT_H
#define FERMATA_PIPELINE_CUT_OUT_H

#include "pipeline/pipeline.h"
#include "pipeline/rows.h"

typedef struct CutOut {
    Pipeline *pipeline;
    Range rows; /* all of which exist */
    Range cycles;
    int64_t horizon;
    size_t first_page; /* no op lies outside these */
    size_t end_page;
} CutOut;

typedef struct CutCounts {
    uint64_t ops;
    uint64_t phases;
} CutCounts;

/* Whether the parameters leave anything out, as far as can be told without a trace. */
bool cut_out_is_asked_for(const Params *params);

/* It is good until the pipeline next changes. */
Status cut_out_from_params(CutOut *cut, Pipeline *pipeline, Params *params);

bool cut_out_holds(const CutOut *cut, const Op *op, uint64_t row);

/* Of the ops that it holds in one page. */
Status cut_out_count_page(const CutOut *cut, size_t page, CutCounts *counts);
Status cut_out_visit_page(const CutOut *cut, size_t page, OpVisitor *visitor, void *context);

#endif
