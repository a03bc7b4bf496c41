/* answers.h: the true figures of a trace, for checking a reader against.
 *
 * They are counted as the model runs, never by reading its output back. */
#ifndef MODEL_ANSWERS_H
#define MODEL_ANSWERS_H

#include "op.h"

#include <stdio.h>

typedef struct Tally {
    uint64_t outcomes[OUTCOME_COUNT];
} Tally;

/* Starts as all zeros. */
typedef struct Answers {
    Tally total;
    Tally threads[MAX_THREADS];
    uint64_t phases;     /* depends on the format, so its writer counts them */
    uint64_t last_cycle; /* likewise */
    struct {
        uint64_t op;
        uint64_t cycle;
        uint64_t cycles; /* 0 if nothing was planted */
    } stall;
} Answers;

/* Call once for each op, when its outcome is known. */
void answers_count_op(Answers *answers, const Op *op, Outcome outcome);

/* Writes one JSON object. Errors are left in the stream's error flag. */
void answers_write(const Answers *answers, FILE *file);

#endif
