/* outline.h: which row shows what, with some domains hidden, groups folded and lanes pinned.
 *
 * It has a band of rows for each domain's heading and each track, so it costs nothing by depth. */
#ifndef FERMATA_TIMELINE_OUTLINE_H
#define FERMATA_TIMELINE_OUTLINE_H

#include "timeline/lane_ids.h"
#include "timeline/scope.h"

enum {
    COUNTER_ROWS = 2,
    PINNED_LIMIT = 12,
};

typedef struct Band {
    Level level; /* at its top */
    uint64_t first_row;
    uint32_t row_count;
    bool is_folded;
} Band;

typedef struct Outline {
    Timeline *timeline;
    Scope scope;
    ARRAY_OF(Band) bands;
    uint32_t *track_bands; /* by track: its own, or its folded domain's, or NONE */
    uint32_t *domain_bands;
    uint64_t row_count;
    Level pinned[PINNED_LIMIT];
    size_t pinned_count;
    bool has_bands;   /* of messages */
    bool is_upturned; /* a track's first depth is at its bottom */
} Outline;

/* Reads a scope; `folded`, the ids of groups; `fold_tracks`, with which the tracks that are listed
 * are the open ones, or in a job the ranks; `pinned`, the ids of lanes; `bands`; and `upturned`.
 * Free it also after a failure. */
Status outline_from_params(Outline *outline, Timeline *timeline, Params *params, bool folds_tracks);
void outline_free(Outline *outline);

/* Needs row < row_count. */
const Band *outline_band_at(const Outline *outline, uint64_t row);
Level outline_level_at(const Outline *outline, uint64_t row);

/* The row that shows a level, or the folded group that stands for it. False if it is hidden. */
bool outline_row_of(const Outline *outline, Level level, uint64_t *row);

#endif
