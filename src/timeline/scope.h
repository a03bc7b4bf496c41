/* scope.h: the part of a timeline that a request is about: a span of time, and some categories. */
#ifndef FERMATA_TIMELINE_SCOPE_H
#define FERMATA_TIMELINE_SCOPE_H

#include "timeline/timeline.h"

#define SCOPE_PARAMETERS "span", "domain", "category", "hidden"

typedef struct Scope {
    const Timeline *timeline;
    Range span;
    bool *domains;    /* a flag for each */
    bool *categories; /* the same; none is set in a domain that is not */
    bool is_narrowed; /* some category is not set */
} Scope;

/* Reads `span`; `domain` and `category`, which are names; and `hidden`, an array of "DOMAIN" and
 * "DOMAIN:CATEGORY" by id. Until the timeline is settled it holds nothing. Free it also after a
 * failure. */
Status scope_from_params(Scope *scope, const Timeline *timeline, Params *params);
void scope_free(Scope *scope);

/* Leaves out the CUDA calls and the GPUs, unless they were named or are all that is shown. */
void scope_prefer_ranges(Scope *scope, const Params *params);

/* The span, with the trace's own start and end for those that were left out. */
Range scope_times(const Scope *scope);

/* For a table that has another maker for MPI ranks, which alone reads some of its parameters. */
void exclude_rank_parameters(const Timeline *timeline, Params *params);

/* Adds to `ids` the numbers in an array of strings. Anything else in it is passed over. */
Status ids_from_params(IdMap *ids, Params *params, const char *name);

/* The categories' flags, which tell one choice from another. */
Str scope_choice(const Scope *scope);

static inline bool scope_has_label(const Scope *scope, uint32_t label)
{
    return scope->categories[scope->timeline->labels.items[label].category];
}

/* Whole nanoseconds as the file has them; or with a unit, as "1.5ms", from the trace's start. */
bool time_parse(const Timeline *timeline, Str text, int64_t *time);

/* The slices that start before the span's end, and end after its start or lie on it. */
Stretch lane_within(const Lane *lane, Range span);

#endif
