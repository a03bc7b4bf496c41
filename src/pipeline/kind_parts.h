/* kind_parts.h: the functions that kind.c gathers into pipeline_kind. See trace/kind.h. */
#ifndef FERMATA_PIPELINE_KIND_PARTS_H
#define FERMATA_PIPELINE_KIND_PARTS_H

#include "trace/kind.h"

/* summary.c */
Status pipeline_summarise(void *model, Report *report);
Status pipeline_summarise_cycles(void *model, Params *params, Report *report);

/* draw/activity_views.c */
Status pipeline_draw_activity(void *model, Params *params, const Overlays *overlays, Scene *scene);
Status pipeline_draw_activity_figure(void *model, Params *params, const Overlays *overlays,
                                     Scene *scene);
Status pipeline_make_activity_table(void *model, Params *params, Table **table);

/* explain/hot_spots.c */
Status pipeline_describe_hot_spots(void *model, Params *params, Buffer *out);
Status pipeline_draw_hot_spots(void *model, Params *params, const Overlays *overlays, Scene *scene);

/* compare/draw_difference.c */
Status pipeline_draw_difference(void *model, Params *params, const Overlays *overlays,
                                Scene *scene);
Status pipeline_draw_difference_figure(void *model, Params *params, const Overlays *overlays,
                                       Scene *scene);

/* draw/views.c */
Status pipeline_draw_chart(void *model, Params *params, const Overlays *overlays, Scene *scene);
Status pipeline_draw_overview(void *model, Params *params, const Overlays *overlays, Scene *scene);
Status pipeline_describe(void *model, Params *params, Buffer *out);

/* draw/figure.c */
Status pipeline_draw_figure(void *model, Params *params, const Overlays *overlays, Scene *scene);

/* op_table.c */
Status pipeline_make_op_table(void *model, Params *params, Table **table);

/* cut_tables.c */
Status pipeline_make_cut_op_table(void *model, Params *params, Table **table);
Status pipeline_make_phase_table(void *model, Params *params, Table **table);

/* kanata_writer.c */
Status pipeline_count_kanata(void *model, Params *params, uint64_t *count);
Status pipeline_write_kanata(void *model, Params *params, uint64_t first, uint64_t end,
                             Buffer *out);

/* places.c */
Status pipeline_find(void *model, Params *params, Anchor *anchor);
Status pipeline_place(void *model, const Anchor *anchor, Params *params, Buffer *out);
Status pipeline_spot(void *model, const Anchor *anchor, Error *error, Spot *spot);
int64_t pipeline_note_time(void *model, const Anchor *anchor, int64_t time);

/* inspect.c */
Status pipeline_inspect(void *model, const Anchor *anchor, Params *params, Report *report);

#endif
