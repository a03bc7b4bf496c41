/* selection.h: a request of the viewport contract, checked against the catalog. */
#ifndef FERMATA_TIMELINE_CONTRACT_SELECTION_H
#define FERMATA_TIMELINE_CONTRACT_SELECTION_H

#include "timeline/timeline.h"

/* Flags by domain and by category, so neither the order of a request nor its repeats matter. */
typedef struct Selection {
    const Json *viewport; /* as it was asked */
    int64_t origin;
    Interval window;
    bool *domains;
    bool *categories;
} Selection;

/* The flags are the answer's arena's. One of the contract's six errors is its refusal. */
Status selection_from_params(Selection *selection, const Timeline *timeline, Params *params,
                             Answer *answer);

#endif
