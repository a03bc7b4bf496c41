/* sift.h: moving one column to where the fewest strands cross.
 *
 * It is tried in every gap among the columns that share a rank with it. Here a column's x stands
 * for nothing but its place in the order. */
#ifndef FERMATA_GRAPH_LAYOUT_SIFT_H
#define FERMATA_GRAPH_LAYOUT_SIFT_H

#include "graph/layout/plan.h"

/* Which strands count. */
typedef enum Heed {
    HEED_BOTH,
    HEED_ABOVE,
    HEED_BELOW,
} Heed;

/* Where a column goes when several gaps are equally good. */
typedef enum Drift {
    DRIFT_NONE,
    DRIFT_LEFT,
    DRIFT_RIGHT,
    DRIFT_COUNT
} Drift;

typedef struct Sifter {
    Plan *plan;
    Keyed *met;       /* the columns that share a rank with the one that moves */
    uint32_t *met_by; /* for each column, the number of the last move that met it */
    int64_t *tolls;   /* and how many crossings are added by passing it to the right */
    uint32_t move;
} Sifter;

Status sifter_init(Sifter *sifter, Plan *plan);

/* Returns how many crossings that saves. */
int64_t sift(Sifter *sifter, uint32_t mover, Heed heed, Drift drift);

/* In all rows that are not crowded. */
int64_t count_crossings(const Plan *plan);

static inline int compare(double left, double right)
{
    return (left > right) - (left < right);
}

#endif
