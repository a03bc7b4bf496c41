/* plain_query.h: random queries, and their answers by the rules as written, in quadratic time. */
#ifndef FERMATA_TESTS_PLAIN_QUERY_H
#define FERMATA_TESTS_PLAIN_QUERY_H

#include "support/random_trace.h"

typedef struct PlainEnd {
    const TrueOp *op;
    const TruePhase *phase;
    int64_t cycle;
} PlainEnd;

typedef struct PlainResult {
    uint64_t index;
    int64_t elapsed;
    PlainEnd source;
    PlainEnd target; /* zeroed for a single phase */
} PlainResult;

typedef struct PlainAnswer {
    Buffer query; /* its text */
    ARRAY_OF(PlainResult) results;
    uint64_t skipped;
    uint64_t excluded;
} PlainAnswer;

PlainAnswer answer_random_query(Dice *dice, const RandomTrace *trace);
void plain_answer_free(PlainAnswer *answer);

#endif
