/* answers.h: all that can be asked of a Program, in the shapes of trace/kind.h. */
#ifndef FERMATA_GRAPH_ANSWERS_H
#define FERMATA_GRAPH_ANSWERS_H

#include "graph/program.h"

/* summary.c */
Status graph_summarise(void *model, Report *report);

/* inspect.c */
Status graph_inspect(void *model, const Anchor *anchor, Params *params, Report *report);

/* describe.c: what ui/graph asks for, and the service graph.follow */
Status graph_describe(void *model, Params *params, Buffer *out);
Status graph_follow(void *model, Params *params, Answer *answer);

/* views.c: the first two for a phase or its live ranges */
Status graph_draw(void *model, Params *params, const Overlays *overlays, Scene *scene);
Status graph_draw_figure(void *model, Params *params, const Overlays *overlays, Scene *scene);
Status graph_draw_code(void *model, Params *params, const Overlays *overlays, Scene *scene);

/* place.c */
Status graph_find(void *model, Params *params, Anchor *anchor);
Status graph_place(void *model, const Anchor *anchor, Params *params, Buffer *out);
Status graph_spot(void *model, const Anchor *anchor, Error *error, Spot *spot);

#endif
