/* answers.h: all that can be asked of a listing, in the shapes of trace/kind.h.
 *
 * Each model is a Listing. A kind whose model starts with one puts these into its table as they
 * are; any other wraps them. Most take the parameters of lens.h. */
#ifndef FERMATA_LISTING_ANSWERS_H
#define FERMATA_LISTING_ANSWERS_H

#include "listing/listing.h"

/* summary.c, inspect.c */
Status listing_summarise(void *model, Report *report);
Status listing_inspect(void *model, const Anchor *anchor, Params *params, Report *report);

/* A section with a row for each cause that `counts` has any of. */
void listing_report_causes(const Listing *listing, const uint64_t *counts, Report *report);

/* places.c */
Status listing_find(void *model, Params *params, Anchor *anchor);
Status listing_place(void *model, const Anchor *anchor, Params *params, Buffer *out);
Status listing_spot(void *model, const Anchor *anchor, Error *error, Spot *spot);
Status listing_site_of(const Listing *listing, const Anchor *anchor, Error *error, Site *site);

/* ranks.c */
Status listing_start_top(void *model, Params *params, Search **search);
Status listing_start_diff(void *before, void *after, Params *params, Search **search);
Status listing_make_routine_table(void *model, Params *params, Table **table);

/* tables.c */
Status listing_make_instruction_table(void *model, Params *params, Table **table);
Status listing_make_wait_table(void *model, Params *params, Table **table);
Status listing_make_stray_table(void *model, Params *params, Table **table);

/* text_search.c */
Status listing_start_search(void *model, Params *params, Search **started);

/* annotated.c */
Status listing_count_annotated(void *model, Params *params, uint64_t *count);
Status listing_write_annotated(void *model, Params *params, uint64_t first, uint64_t end,
                               Buffer *out);

/* describe.c: what ui/listing asks for */
Status listing_describe(void *model, Params *params, Buffer *out);

/* figure_code.c, figure_ranking.c */
Status listing_draw_code(void *model, Params *params, const Overlays *overlays, Scene *scene);
Status listing_draw_ranking(void *model, Params *params, const Overlays *overlays, Scene *scene);

#endif
