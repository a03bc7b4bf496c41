/* kind_parts.h: the functions that kind.c puts in the timeline's table. See trace/kind.h. */
#ifndef FERMATA_TIMELINE_KIND_PARTS_H
#define FERMATA_TIMELINE_KIND_PARTS_H

#include "timeline/timeline.h"

typedef Status Drawing(void *model, Params *params, const Overlays *overlays, Scene *scene);
typedef Status TableMaking(void *model, Params *params, Table **table);
typedef Status Answering(void *model, Params *params, Answer *answer);

/* summary.c */
extern const Column anomaly_columns[ANOMALY_COUNT];
Status timeline_summarise(void *model, Report *report);

/* draw/ */
Drawing timeline_draw_lanes, timeline_draw_overview, timeline_draw_figure;
Drawing timeline_draw_flame, timeline_draw_flame_figure;
Status timeline_describe(void *model, Params *params, Buffer *out);

/* draw/lane_table.c, content_tables.c, cost_tables.c */
TableMaking timeline_make_lanes;
TableMaking timeline_make_ranges, timeline_make_counters, timeline_make_arrows;
TableMaking timeline_make_statistics, timeline_make_call_tree;
Status timeline_start_top(void *model, Params *params, Search **search);
Status timeline_start_diff(void *before, void *after, Params *params, Search **search);

/* ranks/ */
Drawing timeline_draw_matrix, timeline_draw_plot, timeline_draw_plot_figure;
TableMaking timeline_make_matrix, timeline_make_messages, timeline_make_steps;
TableMaking job_make_tree, job_make_ranking, job_make_calls, job_make_counters, job_make_ranks;
Answering timeline_answer_cell, timeline_answer_lines;
/* Members of an open object: what the page needs for the matrix, the plot and the ranks. */
Status timeline_describe_ranks(Timeline *timeline, Buffer *out);

/* chrome_writer.c */
Status timeline_count_chrome(void *model, Params *params, uint64_t *count);
Status timeline_write_chrome(void *model, Params *params, uint64_t first, uint64_t end,
                             Buffer *out);

/* contract/ */
Answering timeline_answer_catalog, timeline_answer_viewport;

/* places.c, inspect.c */
Status timeline_find(void *model, Params *params, Anchor *anchor);
Status timeline_place(void *model, const Anchor *anchor, Params *params, Buffer *out);
Status timeline_spot(void *model, const Anchor *anchor, Error *error, Spot *spot);
int64_t timeline_note_time(void *model, const Anchor *anchor, int64_t time);
Status timeline_inspect(void *model, const Anchor *anchor, Params *params, Report *report);

#endif
