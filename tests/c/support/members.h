/* members.h: values picked from a JSON reply by path.
 *
 * A path is names and indexes joined by dots, as in "results.0.op". A `*` takes every element,
 * and the values are then joined by commas. What is absent reads as "null". */
#ifndef FERMATA_TESTS_MEMBERS_H
#define FERMATA_TESTS_MEMBERS_H

#include "support/fixture.h"

/* A member's text, ending in a NUL; `absent` if there is none. */
const char *member_or(const Json *object, const char *name, const char *absent);
uint64_t member_number(const Json *object, const char *name);
/* The first element of a member that is an array, or NULL. */
const Json *member_elements(const Json *object, const char *name);

/* `expected` is like "ops=2 per_thread.*.ops=1,1". */
void check_members(const Json *root, const char *expected);
void check_reply(Fixture *fixture, const char *method, const char *params, const char *expected);
void check_summary(Fixture *fixture, const char *expected);

#endif
