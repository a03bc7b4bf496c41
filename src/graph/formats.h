/* formats.h: the graph kind, and the files that it is read from. */
#ifndef FERMATA_GRAPH_FORMATS_H
#define FERMATA_GRAPH_FORMATS_H

#include "trace/format.h"

extern const Kind graph_kind;
extern const Format turbofan_format;

/* The text of `perf script`, as the companion of that. */
extern const Format graph_samples_format;

#endif
