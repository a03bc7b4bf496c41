/* faults.h: failing each call of the Host in turn. That must be an error, and never a crash, a leak
 * or a lie. */
#ifndef FERMATA_TESTS_FAULTS_H
#define FERMATA_TESTS_FAULTS_H

#include "support/answers.h"

/* Frees `bytes`. */
void fail_loads(Buffer bytes, Fault fault);

/* Each on a new load, since answers are kept; and then again, to see that no harm was done. */
void fail_requests(Str trace, Question question, Fault fault);

#endif
