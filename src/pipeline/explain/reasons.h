/* reasons.h: what a cycle can be charged under. Two runs share the reasons that have one name. */
#ifndef FERMATA_PIPELINE_EXPLAIN_REASONS_H
#define FERMATA_PIPELINE_EXPLAIN_REASONS_H

#include "pipeline/stages.h"

/* After these come stages, such as `X`, and stages with a phase in another lane, as in `X+stl`. */
enum {
    REASON_RETIRING,
    REASON_FLUSH,
    REASON_FRONT_END,
    FIXED_REASON_COUNT,
    REASON_LIMIT = 256, /* further ones all become one, called "(other)" */
};

#define NO_REASON UINT32_MAX

typedef struct Reasons {
    Interner names;
    Slot colors[REASON_LIMIT + 1];
    uint32_t stages[REASON_LIMIT + 1]; /* which put them in the order of the pipeline */
} Reasons;

/* The caller frees it, also after a failure. */
Status reasons_init(Reasons *reasons, Host *host);
void reasons_free(Reasons *reasons);

/* `beside` is a stage in another lane, or NULL. */
Status reasons_add(Reasons *reasons, const Stages *stages, uint32_t stage, const Stage *beside,
                   uint32_t *reason);

/* Adds the one that a user names, if those stages could give it. Else `reason` is NO_REASON. */
Status reasons_add_named(Reasons *reasons, const Stages *stages, Str name, uint32_t *reason);

static inline Str reason_name(const Reasons *reasons, uint32_t reason)
{
    return interner_text(&reasons->names, reason);
}

#endif
