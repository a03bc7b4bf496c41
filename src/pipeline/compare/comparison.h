/* comparison.h: all that is worked out about two runs, in three passes.
 *
 * Their retired ops are listed, then aligned, and then the cycles of each are charged, from its
 * first aligned op to its last. Searches that differ only in how they rank share one. */
#ifndef FERMATA_PIPELINE_COMPARE_COMPARISON_H
#define FERMATA_PIPELINE_COMPARE_COMPARISON_H

#include "pipeline/compare/alignment.h"
#include "pipeline/explain/charger.h"

typedef enum ComparisonPass {
    COMPARISON_LISTING,
    COMPARISON_ALIGNING,
    COMPARISON_CHARGING,
    COMPARISON_DONE,
} ComparisonPass;

typedef struct Comparison {
    Pipeline *runs[SIDE_COUNT];
    Terms terms[SIDE_COUNT];
    Glossary glossary;
    Alignment alignment;
    Costs costs[SIDE_COUNT];

    ComparisonPass pass;
    Side side; /* that is being listed or charged */
    PageStream *stream;
    Charger *charger;
    double progress;
    Status status;

    size_t holder_count;
    struct Comparison *next; /* of the earlier run */
} Comparison;

/* Reads `reason`, `thread` and `dispatch_stage`. If it sets `comparison`, the caller releases that,
 * also after a failure. */
Status comparison_hold(Pipeline *before, Pipeline *after, Params *params, Comparison **comparison);

/* `comparison` may be NULL. */
void comparison_release(Comparison *comparison);

/* Does nothing once it is done. Failure is sticky. */
Status comparison_step(Comparison *comparison);

/* diff.c */

/* Of a search that pipeline_start_diff has made. */
Comparison *comparison_of(const Search *search);

/* Which of its runs a trace is. False for neither. */
static inline bool comparison_side_of(const Comparison *comparison, const Pipeline *run, Side *side)
{
    *side = run == comparison->runs[SIDE_BEFORE] ? SIDE_BEFORE : SIDE_AFTER;
    return run == comparison->runs[*side];
}

/* report.c */

/* The totals, the first differences, and the change by stage. */
Status comparison_report(Comparison *comparison, bool lists_stages, Report *report);

#endif
