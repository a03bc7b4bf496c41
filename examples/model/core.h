/* core.h: runs the out-of-order core, cycle by cycle, for the length of a trace.
 *
 * Memory is constant. Time follows the number of ops, as idle cycles are skipped. */
#ifndef MODEL_CORE_H
#define MODEL_CORE_H

#include "log.h"
#include "options.h"

/* Stops early if the log's output fails. */
void core_run(const Options *options, Log *log);

#endif
