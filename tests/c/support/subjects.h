/* subjects.h: a small trace of each kind, and requests that between them reach all that the kind
 * can be asked. A test of faults and a fuzzer both start from these. */
#ifndef FERMATA_TESTS_SUBJECTS_H
#define FERMATA_TESTS_SUBJECTS_H

#include "support/fixture.h"

/* A bundle is several files as `tail -n +1` prints them, each after a line "==> NAME <==". Without
 * such a line it is one file. This makes it a further trace of the fixture's engine, or gives NULL
 * when there is no memory for one. */
Trace *fixture_load_bundle(Fixture *fixture, Str bundle);

/* An engine with no trace yet, whose clock stands still, so that the same input takes the same
 * path. Its first bundle becomes its `trace`. */
Fixture *fixture_open_repeatable(size_t chunk_size);

typedef struct Subject {
    const char *name;
    const char *kind;
    const char *files[3]; /* ending with NULL */
    const char *rival[2]; /* likewise; a second trace, or none */
} Subject;

/* NULL after the last, or for a name that none has. */
const Subject *subject_at(size_t index);
const Subject *subject_named(Str name);

/* It lasts as long as the process. */
Str subject_bundle(const Subject *subject);
Fixture *subject_open(const Subject *subject);

/* "SUBJECT METHOD PARAMETERS" */
typedef struct Errand {
    const Subject *subject; /* or NULL */
    Str method;
    Str params;
} Errand;

Errand errand_parse(Str line);

/* One to a line. They last as long as the process. */
Str errand_lines(void);

/* Waits for any job that the request starts. */
Status errand_run(Fixture *fixture, Errand errand);

#endif
