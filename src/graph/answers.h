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
Status graph_answer_layout(void *model, Params *params, Answer *answer);
Status graph_draw_code(void *model, Params *params, const Overlays *overlays, Scene *scene);

/* ranks.c, opcodes.c, text_search.c */
Status graph_start_top(void *model, Params *params, Search **search);
Status graph_make_function_table(void *model, Params *params, Table **table);
Status graph_start_diff(void *before, void *after, Params *params, Search **search);
Status graph_start_search(void *model, Params *params, Search **started);

/* tables.c */
Status graph_make_node_table(void *model, Params *params, Table **table);
Status graph_make_edge_table(void *model, Params *params, Table **table);
Status graph_make_block_table(void *model, Params *params, Table **table);
Status graph_make_phase_table(void *model, Params *params, Table **table);
Status graph_make_instruction_table(void *model, Params *params, Table **table);

/* dot.c */
Status graph_count_dot(void *model, Params *params, uint64_t *count);
Status graph_write_dot(void *model, Params *params, uint64_t first, uint64_t end, Buffer *out);

/* place.c */
Status graph_find(void *model, Params *params, Anchor *anchor);
Status graph_place(void *model, const Anchor *anchor, Params *params, Buffer *out);
Status graph_spot(void *model, const Anchor *anchor, Error *error, Spot *spot);

#endif
