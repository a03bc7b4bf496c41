/* runs.h: a set of indexes as short text, such as "0-12,15", for requests and for links. */
#ifndef FERMATA_GRAPH_RUNS_H
#define FERMATA_GRAPH_RUNS_H

#include "base/buffer.h"
#include "text/params.h"

/* Sets the flags that a parameter names. Indexes from `count` on are passed over. */
void runs_read(Params *params, const char *name, bool *flags, size_t count);

/* A member of an open object. */
void runs_put(Buffer *out, const char *name, const bool *flags, size_t count);

#endif
