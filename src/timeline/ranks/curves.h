/* curves.h: a formula's value in each step of each party that has counters.
 *
 * A rank's step lies between two of its samples, and has its counters' differences. In any other
 * timeline a counter is a level, and a step lasts until one that the formula uses changes. */
#ifndef FERMATA_TIMELINE_RANKS_CURVES_H
#define FERMATA_TIMELINE_RANKS_CURVES_H

#include "timeline/ranks/focus.h"
#include "timeline/ranks/parties.h"
#include "timeline/ranks/recipe.h"

enum {
    CURVE_BLOCK = 128 /* steps that are evaluated together */
};

typedef struct Curve {
    const Party *party;
    Readings readings;
    float *values;    /* by step, once it has been drawn; NaN where there is none */
    ZoomIndex *index; /* of crests */
} Curve;

struct Curves {
    Timeline *timeline;
    Arena arena;
    Str asked; /* the formula as it was given */
    Recipe recipe;
    Focus focus; /* steps outside it have no value */
    ARRAY_OF(Curve) list;
    double *scratch;
};

/* It takes over the focus. After a failure `made` may still have to be destroyed. */
Status curves_create(Timeline *timeline, Str formula, Focus focus, Error *error, Curves **made);
/* `curves` may be NULL. */
void curves_destroy(Curves *curves);

/* Reads `formula`; and with `is_focused` a focus, and gives NULL if that holds everything. Each of
 * the two lasts until the next of its sort is asked for. */
Status curves_get(Timeline *timeline, Params *params, bool is_focused, Curves **curves);

/* Needs count <= CURVE_BLOCK. */
void curve_evaluate(const Curves *curves, const Curve *curve, size_t first, size_t count,
                    double *results);

/* Some neighbouring steps, or one. Zeroed means none that has a value. */
typedef struct Crest {
    float low;
    float high;
    float value;  /* of the longest */
    float length; /* its nanoseconds, plus one */
} Crest;

/* Fills `values` and `index`, unless that has been done. */
Status curve_prepare(const Curves *curves, Curve *curve);

Crest curve_crest(const Curve *curve, size_t first, size_t end);

/* Its colour, in the plot and beside its check box. */
Slot curve_color(const Curves *curves, const Curve *curve);

#endif
