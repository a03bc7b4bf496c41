/* timelines.h: small timelines for tests. JSON is written here with ' for ". */
#ifndef FERMATA_TESTS_TIMELINES_H
#define FERMATA_TESTS_TIMELINES_H

#include "support/fixture.h"

/* Chrome JSON with a little of everything. */
extern const char varied_chrome_trace[];

Buffer requoted(const char *json);
Fixture *load_requoted(const char *json, Setup setup);

/* A file of tests/data/timeline. */
Buffer timeline_sample(const char *name);

/* The summary, the warnings, and every range, counter and arrow. It lasts as long as the fixture.
 */
Str timeline_contents(Fixture *fixture);

#endif
