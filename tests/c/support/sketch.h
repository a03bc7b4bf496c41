/* sketch.h: what the engine says about ops and warnings, short enough to write in a table.
 *
 *     7 retired 0..3 thread=1 'label' {metadata} F=0..1{its metadata} 1/stl=1.. <-5@2 <-?9:1@2
 *
 * Op 7 has a phase F in lane 0, and stl, still open, in lane 1. At cycle 2 it came to depend on
 * op 5, and with type 1 on op 9, which does not exist. What is empty or 0 is left out, and ops are
 * joined by "; ". Warnings read "code:line,line other-code:line", with 0 for no line. */
#ifndef FERMATA_TESTS_SKETCH_H
#define FERMATA_TESTS_SKETCH_H

#include "support/members.h"

void check_row(Fixture *fixture, uint64_t row, const char *expected);
void check_ops(Fixture *fixture, const char *expected);
void check_warnings(Fixture *fixture, const char *expected);

/* One behaviour of a reader. */
typedef struct LogCase {
    const char *name;
    const char *log;      /* with | for a tab */
    const char *ops;      /* NULL to leave them unchecked */
    const char *warnings; /* NULL for none */
    const char *summary;  /* these two are for check_members, or NULL */
    const char *table;
} LogCase;

/* Each case is read 1 byte at a time, 7 at a time, and whole. */
void check_log_cases(const LogCase *cases, size_t count);

#endif
