/* targets.h: every parser of ours, as a function of some bytes that fails a check or returns.
 *
 * libFuzzer drives them through main.c, and replay.c runs each on the cases that are kept. */
#ifndef FERMATA_TESTS_FUZZ_TARGETS_H
#define FERMATA_TESTS_FUZZ_TARGETS_H

#include "support/fixture.h"

typedef struct Target {
    const char *name;
    const Format *format; /* for a reader; else NULL, and then: */
    void (*parse)(Str input);
} Target;

/* targets.c. There is one for each format that the engine detects, so a new reader gets its own. */

/* False after the last. */
bool target_at(size_t index, Target *target);
void target_run(const Target *target, Str input);

/* As fixture_load, but its clock stands still, so that the same input takes the same path. */
Fixture *load_repeatably(Str input, size_t chunk_size);

/* Whatever the request, its reply is well formed and no failure of the host. */
void check_any_reply(Fixture *fixture, Str method, Str params);

/* readers.c */

bool is_of_format(Str input, const Format *format);
void fuzz_reader(const Format *format, Str input);

/* cases.c */

/* What tests/fuzz/cases keeps for the target, where each line of a seeds.txt is a case; and for a
 * reader, every file of its format in tests/data and examples. Returns how many. */
typedef void CaseVisitor(const Target *target, const char *path, Str input);
size_t visit_cases(const Target *target, CaseVisitor *visitor);

/* `path` is below the project's root. */
Buffer read_project_file(const char *path);

/* The first 8 MiB, as they were before compression. Returns NULL, or the damage. */
const char *decompress(Str input, size_t chunk_size, Buffer *out);

#endif
