/* focus.h: which of a timeline's functions a request is about. */
#ifndef FERMATA_TIMELINE_RANKS_FOCUS_H
#define FERMATA_TIMELINE_RANKS_FOCUS_H

#include "timeline/timeline.h"

/* Zeroed means all. */
typedef struct Focus {
    bool *labels;
    uint64_t key; /* differs from one choice to another */
} Focus;

/* Reads `function`, a regex, and `search`, as a scene takes it. With `follows_highlight` also
 * `highlight`, the hit of a range: its namesakes, and in a job all that they call. Free it also
 * after a failure. */
Status focus_from_params(Focus *focus, const Timeline *timeline, Params *params,
                         bool follows_highlight);

static inline void focus_free(Focus *focus, Host *host)
{
    memory_free(host, focus->labels);
}

static inline bool focus_has(const Focus *focus, uint32_t label)
{
    return !focus->labels || focus->labels[label];
}

#endif
