/* targets.h: every parser of ours, as a function of some bytes that fails a check or returns.
 *
 * libFuzzer drives them through main.c, and replay.c runs each on the cases that are kept. */
#ifndef FERMATA_TESTS_FUZZ_TARGETS_H
#define FERMATA_TESTS_FUZZ_TARGETS_H

#include "support/samples.h"
#include "support/subjects.h"

typedef struct Target {
    const char *name;
    const Format *format; /* for a reader; else NULL, and then: */
    void (*parse)(Str input);
} Target;

/* targets.c. There is one for each format that the engine detects, so a new reader gets its own. */

/* False after the last. */
bool target_at(size_t index, Target *target);
void target_run(const Target *target, Str input);

/* Whatever the request, its reply is well formed and no failure of the host. */
void check_any_reply(Fixture *fixture, Str method, Str params);

/* Gives the fixture a side file in memory, which lasts until the next call. */
Buffer *keep_notes_in_memory(Fixture *fixture);

/* readers.c */

/* A trace is asked one in so many of its kind's requests, chosen by its bytes. */
extern unsigned request_stride;

void fuzz_reader(const Format *format, Str input);
/* Any bytes as a bundle: so detection, encodings, and how the files of a trace are joined. */
void fuzz_files(Str input);

/* arguments.c */

void fuzz_arguments(Str input);
void fuzz_headers(Str input);

/* cases.c */

/* What tests/fuzz/cases keeps for the target, where each line of a seeds.txt is a case; and for a
 * reader, every file of its format in tests/data and examples. Returns how many. */
typedef void CaseVisitor(const Target *target, const char *path, Str input);
size_t visit_cases(const Target *target, CaseVisitor *visitor);

#endif
