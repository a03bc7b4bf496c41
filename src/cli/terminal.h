/* terminal.h: what is said on stderr, and on a terminal. Every line is made printable, since it may
 * quote a trace. */
#ifndef FERMATA_CLI_TERMINAL_H
#define FERMATA_CLI_TERMINAL_H

#include "engine/trace.h"

#include <stdio.h>

void terminal_print_error(const char *message);

/* Writes to stdout. A log keeps its text as it was for a file or a pipe, but not for a terminal. */
void terminal_print_output(Str bytes);

/* For these, `stream` is stderr, or will be copied there. */
void terminal_write_error(FILE *stream, const char *message);
/* A line for each kind of warning: "run.log:812: warning: ...". */
void terminal_write_warnings(FILE *stream, const Trace *trace);

/* Zeroed, apart from `started`, means not shown. It appears only on a terminal, and only once the
 * work has taken long enough to wonder. */
typedef struct ProgressBar {
    uint64_t started;
    uint64_t last_drawn;
} ProgressBar;

/* `share` is from 0 to 1; below 0 when it is not known, and then `bytes` is shown. */
void progress_bar_update(ProgressBar *bar, uint64_t now, double share, uint64_t bytes);
void progress_bar_erase(ProgressBar *bar);

#endif
