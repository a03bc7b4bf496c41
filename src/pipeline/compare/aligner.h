/* aligner.h: which ops of two sequences are the same ops.
 *
 * Equal instructions are paired for as long as they last. At a difference, it looks for the nearest
 * place from which a long stretch agrees again: long, since any short stretch of a loop agrees with
 * every turn of it. What that skips is aligned in the same way by shorter stretches. There is no
 * limit to how far it looks, and each op is hashed twice for each length at most, so time is linear
 * and memory is fixed. */
#ifndef FERMATA_PIPELINE_COMPARE_ALIGNER_H
#define FERMATA_PIPELINE_COMPARE_ALIGNER_H

#include "pipeline/compare/sequences.h"
#include "pipeline/explain/ranks.h"

enum {
    ALIGNER_LEVEL_COUNT = 7
};

/* So many ops of each sequence, from these indexes on, are the same. */
typedef struct Agreement {
    uint64_t first[SIDE_COUNT];
    uint64_t length;
} Agreement;

/* What is left to align, up to `end`. */
typedef struct AlignerRegion {
    uint64_t end[SIDE_COUNT];
    size_t level; /* no stretch of an earlier level's length agrees in it */
    bool is_in_step;
} AlignerRegion;

/* The search for a stretch that both have. It goes equally far in both. */
typedef struct Hunt {
    bool is_on;
    bool is_for_start; /* only the first stretch of each is sought in the other */
    uint64_t distance;
    uint64_t leading_weight; /* of a stretch's first op in its hash */
    uint64_t hashes[SIDE_COUNT];
    IdMap seen[SIDE_COUNT]; /* the distance plus 1, by hash */
} Hunt;

typedef struct Aligner {
    SequenceCursor near[SIDE_COUNT];
    SequenceCursor far[SIDE_COUNT];
    bool goes_by_order; /* every op is taken to be like any other */
    uint64_t at[SIDE_COUNT];
    AlignerRegion regions[ALIGNER_LEVEL_COUNT + 1]; /* each lies in the one before */
    size_t region_count;
    size_t start_level; /* no run begins in the other, by the lengths of earlier levels */
    Hunt hunt;
} Aligner;

Aligner aligner_make(SequenceCursor before, SequenceCursor after, bool goes_by_order);

/* It may be zeroed. */
void aligner_free(Aligner *aligner);

static inline bool aligner_is_done(const Aligner *aligner)
{
    return !aligner->region_count;
}

/* A bounded amount of work. `found` may be empty, or go on from the one before. */
Status aligner_step(Aligner *aligner, Agreement *found);

#endif
