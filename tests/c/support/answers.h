/* answers.h: one request of each kind, to compare two loads of a log by all that they show. */
#ifndef FERMATA_TESTS_ANSWERS_H
#define FERMATA_TESTS_ANSWERS_H

#include "support/fixture.h"

typedef struct Question {
    const char *method;
    const char *params;
} Question;

/* No answer to these holds a revision, and none waits for loading to end. */
extern const Question questions[];
extern const size_t question_count;

/* A line for each question, with the hash of its answer or of its failure. */
Buffer answers_of(Fixture *fixture);
void check_answers(Fixture *fixture, const Buffer *expected);

#endif
