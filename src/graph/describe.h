/* describe.h: the parts of what ui/graph asks for. Each writes members of an open object. */
#ifndef FERMATA_GRAPH_DESCRIBE_H
#define FERMATA_GRAPH_DESCRIBE_H

#include "graph/sight.h"

/* For sight_visit, with the Buffer as the context. */

/* toolbox.c */
Status describe_action(Sight *sight, void *context);
Status describe_origin(Sight *sight, void *context);

/* describe_selection.c */
Status describe_selection(Sight *sight, void *context);

/* describe_source.c: with `inlining`, one function's text and bytecode. */
Status describe_source(Program *program, Params *params, Buffer *out);

#endif
