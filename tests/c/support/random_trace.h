/* random_trace.h: a seeded Kanata log, and beside it the plain truth about each of its ops.
 *
 * Nothing here uses the engine, so a reference built on it shares no mistake with that. */
#ifndef FERMATA_TESTS_RANDOM_TRACE_H
#define FERMATA_TESTS_RANDOM_TRACE_H

#include "support/dice.h"
#include "support/fixture.h"

enum {
    TRUE_PHASE_LIMIT = 6,
    TRUE_TEXT_SIZE = 96,
};

typedef struct TruePhase {
    const char *lane;
    const char *name;
    int64_t start;
    int64_t end; /* the cycle after the last, if it is open */
    bool is_open;
    char metadata[TRUE_TEXT_SIZE];
} TruePhase;

typedef struct TrueOp {
    uint64_t id;
    uint64_t global;
    uint64_t thread;
    uint64_t rid;
    bool has_ended; /* and so has a rid */
    const char *status;
    int64_t fetch;
    int64_t end;
    const char *label;
    const char *metadata;
    TruePhase phases[TRUE_PHASE_LIMIT];
    size_t phase_count;
} TrueOp;

typedef struct RandomTrace {
    TrueOp *ops;
    size_t count;
    int64_t last_cycle;
    Fixture *fixture; /* which has loaded it */
} RandomTrace;

/* The seed also chooses the number of threads and the size of the cache. */
RandomTrace random_trace_load(uint64_t seed, size_t op_count);
void random_trace_free(RandomTrace *trace);

/* A regex, and wildcards that match a whole line just when it matches some of it. */
typedef struct Synonyms {
    const char *regex;
    const char *wildcards;
} Synonyms;

Synonyms random_synonyms(Dice *dice);

/* Whether some line of `text` is matched whole, whatever its case. */
bool has_line_like(const char *text, const char *wildcards);

#endif
