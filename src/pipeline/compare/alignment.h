/* alignment.h: the aligned ops of two runs, and how their timing differs.
 *
 * An op's *step* is how much longer it took the later run to retire it, counted from the aligned op
 * before it, or from the first fetch where the runs begin together. Steps add up to the curve of
 * the accumulated difference. */
#ifndef FERMATA_PIPELINE_COMPARE_ALIGNMENT_H
#define FERMATA_PIPELINE_COMPARE_ALIGNMENT_H

#include "pipeline/compare/aligner.h"
#include "pipeline/pipeline.h"
#include "store/records.h"

enum {
    LISTED_STRETCH_LIMIT = 10
};

#define NO_ROW UINT64_MAX

/* An op of each run, or NO_ROW. */
typedef struct Step {
    uint64_t rows[SIDE_COUNT];
    double cycles[SIDE_COUNT]; /* since the aligned op before */
} Step;

static inline double step_change(const Step *step)
{
    return step->cycles[SIDE_AFTER] - step->cycles[SIDE_BEFORE];
}

typedef enum StretchPlace {
    STRETCH_AT_START,
    STRETCH_IN_MIDDLE,
    STRETCH_AT_END,
} StretchPlace;

/* Ops that are not aligned. A run that has none there gives the row of its next, or NO_ROW. */
typedef struct Stretch {
    uint64_t thread;
    StretchPlace place;
    uint64_t rows[SIDE_COUNT];
    uint64_t counts[SIDE_COUNT];
} Stretch;

typedef struct ThreadPair {
    uint16_t threads[SIDE_COUNT];
    uint64_t first_agreement;
    uint64_t agreement_count;
    Range compared[SIDE_COUNT]; /* the cycles from the first aligned op to the last */
    bool programs_differ;
    bool timings_differ;
    Step first_program_difference;
    Step first_timing_difference;
} ThreadPair;

typedef struct Curve {
    Binning binning;
    double *changes; /* in each bin */
} Curve;

typedef struct Alignment {
    Pipeline *runs[SIDE_COUNT];
    Sequences sequences[SIDE_COUNT];
    ARRAY_OF(ThreadPair) pairs;
    Records agreements;
    Curve curves[SIDE_COUNT]; /* along the cycles of each run */
    Step *largest_steps;      /* of each bin of the earlier run's curve */
    double largest_change;    /* of any step, up or down */
    uint64_t aligned_count;
    uint64_t alignable_count;  /* the ops of each pair's shorter thread */
    uint64_t other_code_count; /* aligned ops whose mnemonics differ */
    uint64_t program_difference_count;
    uint64_t timing_difference_count;
    Stretch stretches[LISTED_STRETCH_LIMIT];
    size_t stretch_count;

    /* Of the pair that is being aligned. */
    size_t next_pair;
    Aligner aligner;
    Agreement latest; /* which may still grow */
    int64_t last_cycles[SIDE_COUNT];
} Alignment;

/* `alignment` must be zeroed. The caller frees it, also after a failure, and then fills the
 * sequences. Threads are paired by their numbers; or, where each run has only one, those two. */
Status alignment_init(Alignment *alignment, Pipeline *const runs[SIDE_COUNT], NumberRange threads);
void alignment_free(Alignment *alignment);

static inline bool alignment_is_done(const Alignment *alignment)
{
    return alignment->next_pair == alignment->pairs.count;
}

static inline bool alignment_goes_by_order(const Alignment *alignment)
{
    return !alignment->sequences[SIDE_BEFORE].has_labels ||
           !alignment->sequences[SIDE_AFTER].has_labels;
}

Status alignment_step(Alignment *alignment);

/* At least a quarter of the largest. */
bool alignment_step_is_big(const Alignment *alignment, const Step *step);

/* counterparts.c */

/* The rows of the aligned pair that has this row of a thread of that run, or else of the thread's
 * next pair, or else of its last. NO_ROW where it has none. */
Status alignment_find_pair(Alignment *alignment, Side side, uint16_t thread, uint64_t row,
                           uint64_t rows[SIDE_COUNT]);

/* For Search.align. */
Status alignment_answer(Alignment *alignment, Params *params, Buffer *out);

#endif
