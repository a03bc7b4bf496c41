/* answers.h: all that can be asked of a Program, in the shapes of trace/kind.h. */
#ifndef FERMATA_GRAPH_ANSWERS_H
#define FERMATA_GRAPH_ANSWERS_H

#include "graph/program.h"

/* summary.c */
Status graph_summarise(void *model, Report *report);

/* place.c */
Status graph_find(void *model, Params *params, Anchor *anchor);
Status graph_place(void *model, const Anchor *anchor, Params *params, Buffer *out);
Status graph_spot(void *model, const Anchor *anchor, Error *error, Spot *spot);

#endif
