/* recipe.h: the names that a timeline's formulas can use, and one formula over them. */
#ifndef FERMATA_TIMELINE_RANKS_RECIPE_H
#define FERMATA_TIMELINE_RANKS_RECIPE_H

#include "base/formula.h"
#include "timeline/ranks/readings.h"
#include "timeline/timeline.h"

/* The built-in ones. The counters' symbols follow. */
typedef enum Variable {
    VARIABLE_SECONDS,
    VARIABLE_RUNTIME,
    VARIABLE_CALLS,
    VARIABLE_CYCLES,
    VARIABLE_CYCLE_TIME,
    VARIABLE_MOMENT,
    VARIABLE_FIRST_SYMBOL,
} Variable;

/* One that comes with the trace. */
typedef struct NamedFormula {
    Str name;
    Str text;
    Str unit;
} NamedFormula;

struct Vocabulary {
    Arena arena;
    Interner symbols;
    ARRAY_OF(Str) names; /* by variable; empty for a built-in one that a symbol hides */
    ARRAY_OF(Str) meanings;
    ARRAY_OF(NamedFormula) formulas;
    bool has_cycles;
    uint32_t *track_variables; /* by track, where the counters are tracks */
};

/* It lasts until the timeline changes. Each rank's readings are told their variables. */
Status vocabulary_get(Timeline *timeline, const Vocabulary **vocabulary);
/* `vocabulary` may be NULL. */
void vocabulary_destroy(Vocabulary *vocabulary);

/* The members `variables`, `formulas` and `functions`, into an open object. */
void vocabulary_write_json(const Vocabulary *vocabulary, Buffer *out);

static inline bool vocabulary_has_counters(const Vocabulary *vocabulary)
{
    return vocabulary->names.count > VARIABLE_FIRST_SYMBOL;
}

typedef struct Recipe {
    const Vocabulary *vocabulary;
    Formula formula;
    Str title;
} Recipe;

/* `text` is a formula, or the name of one of the trace's; empty for the first of those. The recipe
 * is the arena's. */
Status recipe_compile(Recipe *recipe, const Vocabulary *vocabulary, Arena *arena, Str text,
                      Error *error);

/* Fills in the built-in variables that follow from the others. */
static inline void recipe_complete(double *values)
{
    values[VARIABLE_RUNTIME] = values[VARIABLE_SECONDS];
    values[VARIABLE_CYCLE_TIME] = values[VARIABLE_SECONDS] / values[VARIABLE_CYCLES];
}

/* What is not finite is unknown. */
Value finite_value(double value);

#endif
