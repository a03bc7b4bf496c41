/* formula_step.h: a compiled formula is steps in postfix order, so each part of it is one too. */
#ifndef FERMATA_BASE_FORMULA_STEP_H
#define FERMATA_BASE_FORMULA_STEP_H

#include "base/formula.h"

typedef enum StepKind {
    STEP_NUMBER,
    STEP_NAME,
    STEP_UNARY,
    STEP_BINARY,
    /* Binary too, and common enough to have loops of their own, which the compiler vectorises. */
    STEP_ADD,
    STEP_SUBTRACT,
    STEP_MULTIPLY,
    STEP_DIVIDE,
} StepKind;

/* How tightly an infix operator binds. */
typedef enum Binding {
    BINDING_NONE,
    BINDING_LIST,
    BINDING_OR,
    BINDING_AND,
    BINDING_COMPARISON,
    BINDING_SUM,
    BINDING_PRODUCT,
    BINDING_POWER,
} Binding;

/* An operator, a function or a constant. */
typedef struct Operation {
    const char *symbol;
    StepKind kind;
    Binding binding;
    double (*unary)(double);
    double (*binary)(double, double);
    double number;
} Operation;

/* Each list ends with a NULL symbol. */
extern const Operation formula_infixes[], formula_prefixes[], formula_builtins[];

struct FormulaStep {
    StepKind kind;
    const Operation *operation; /* NULL for a name, or a number that was written out */
    double number;
    size_t name;
    /* The part of the formula that ends with this step. */
    size_t step_count;
    Str text;
};

#endif
