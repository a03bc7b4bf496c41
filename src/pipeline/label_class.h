/* label_class.h: a guess, from its label, at whether an op is a branch, a jump or a store.
 *
 * These are Konata's tests, so that the figures can be compared with its own. They are crude:
 * `c_bnez` is no branch, and any `ret` inside a word is a jump. gem5's x86 micro-ops need other
 * tests, and which set applies is known only later, so a label gets the verdicts of both. */
#ifndef FERMATA_PIPELINE_LABEL_CLASS_H
#define FERMATA_PIPELINE_LABEL_CLASS_H

#include "base/str.h"

typedef enum OpClass {
    CLASS_BRANCH,
    CLASS_JUMP,
    CLASS_STORE,
    CLASS_COUNT
} OpClass;

/* A bit for each OpClass, then as many for x86, then whether the label looks like x86. */
typedef uint8_t LabelClasses;

LabelClasses label_classify(Str label);

static inline bool label_looks_x86(LabelClasses classes)
{
    return classes >> (2 * CLASS_COUNT);
}

/* A bit for each OpClass. */
static inline unsigned label_class_bits(LabelClasses classes, bool x86)
{
    return (unsigned)(x86 ? classes >> CLASS_COUNT : classes) & ((1U << CLASS_COUNT) - 1);
}

#endif
