/* analyses.h: what requests have worked out about a settled timeline, and may want again. */
#ifndef FERMATA_TIMELINE_ANALYSES_H
#define FERMATA_TIMELINE_ANALYSES_H

#include "timeline/profile.h"
#include "timeline/sieve.h"

enum {
    PROFILE_LIMIT = 4
};

struct Analyses {
    Interner group_ids; /* see lane_ids.h */
    Interner lane_ids;  /* that anchors have been given */
    uint32_t *stems;    /* by name: the first with the same stem; or NULL until one is asked for */
    uint8_t *slots;     /* by label: its colour, or 0 until it is drawn */
    KeptSieve chosen;
    KeptSieve highlighted;
    Profile *profiles[PROFILE_LIMIT]; /* the most recently used first */
    Parties *parties;                 /* these are NULL until they are asked for */
    Matrix *matrix;
    Vocabulary *vocabulary;
    Curves *curves[2]; /* of all steps, and of those in focus */
};

/* NULL when memory runs out. */
Analyses *analyses_create(Host *host);
void analyses_destroy(Host *host, Analyses *analyses);

/* For when the timeline has changed. */
void analyses_forget(Host *host, Analyses *analyses);

#endif
