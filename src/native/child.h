/* child.h: running a program so that it hardly matters that we stand between it and the user. */
#ifndef FERMATA_NATIVE_CHILD_H
#define FERMATA_NATIVE_CHILD_H

#include "base/status.h"

#include <limits.h>

/* Looks as a shell does. */
Status child_find_program(const char *name, char path[PATH_MAX], Error *error);

/* It gets our streams and environment, and the signals that are sent to us. `words` ends with NULL.
 * `ending` is as waitpid gives it. */
Status child_run(const char *path, char *const *words, int *ending, Error *error);

/* Dies of the signal that the child died of, so that a shell sees the same. Otherwise gives the
 * status to exit with. */
int child_pass_on_ending(int ending);

#endif
