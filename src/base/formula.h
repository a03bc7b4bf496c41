/* formula.h: arithmetic that users type, for counter plots and for assertions.
 *
 * The language is Vftrace's, with comparisons and logic. From loosest to tightest:
 *
 *     ,    ||    &&    == != < <= > >=    + -    * / %    ^    signs, ! and functions
 *
 * All group from the left, but comparisons do not chain. Truth is 1 and falsehood 0. NaN stands
 * for "not known": comparing it gives NaN, and so does logic that the other side does not decide.
 *
 * A formula is compiled once against a list of names, and then takes a value for each name, in
 * that order. It never changes, so tasks may share it. It belongs to the arena. */
#ifndef FERMATA_BASE_FORMULA_H
#define FERMATA_BASE_FORMULA_H

#include "base/arena.h"

enum {
    FORMULA_SIZE_LIMIT = 4096, /* bytes of text */
    FORMULA_NESTING_LIMIT = 64,
};

typedef struct FormulaStep FormulaStep;

typedef struct Formula {
    Str text;
    const FormulaStep *steps;
    size_t step_count;
    size_t depth;     /* the most values that are pending at once */
    Str unknown_name; /* set where compiling fails for one */
} Formula;

/* Wrong text is STATUS_BAD_REQUEST, with its position in `error`. A name hides a built-in one, and
 * of two equal names the first counts. */
Status formula_compile(Arena *arena, Str text, const Str *names, size_t name_count,
                       Formula *formula, Error *error);

double formula_evaluate(const Formula *formula, const double *values);

/* Many rows, each `row_size` values after the last. Each step runs over a block of rows, so this
 * is several times as fast as a call for each. */
void formula_evaluate_rows(const Formula *formula, const double *rows, size_t row_size,
                           size_t row_count, double *results);

/* Whether it reads the value of `names[name]`. */
bool formula_uses(const Formula *formula, size_t name);

/* Neither 0 nor NaN. */
bool formula_is_true(double value);

/* If its last operation is the binary `symbol`, such as "&&", gives the two sides. */
bool formula_split(const Formula *formula, const char *symbol, Formula *left, Formula *right);

/* The built-in constants and functions, for completion. NULL after the last. */
const char *formula_builtin_name(size_t index);

#endif
