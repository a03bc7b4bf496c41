/* sieve.h: some of a timeline's slices, with zoom indexes of their own.
 *
 * A lane is indexed when it is first visited, so a picture of a few categories, or of a search's
 * matches, costs one pass and from then on what its pixels cost. */
#ifndef FERMATA_TIMELINE_SIEVE_H
#define FERMATA_TIMELINE_SIEVE_H

#include "timeline/lane_index.h"

typedef struct Sieve {
    const Timeline *timeline;
    Filter filter; /* its arrays are the sieve's */
    ZoomIndex **indexes;
    size_t lane_count;
} Sieve;

/* It passes nothing, until its flags are set. Free it also after a failure. */
Status sieve_init(Sieve *sieve, const Timeline *timeline);
/* Zeroed is as good as freed. */
void sieve_free(Sieve *sieve);

/* Sets the visit's lane, filter and index, and makes it. A NULL sieve passes everything. */
Status sieve_visit(const Timeline *timeline, const Sieve *sieve, uint32_t lane, LaneVisit visit);

/* The last that was asked for. */
typedef struct KeptSieve {
    Buffer key;
    Sieve sieve;
} KeptSieve;

void kept_sieve_free(KeptSieve *kept);

/* With `is_new`, the caller sets its flags. */
Status kept_sieve_get(KeptSieve *kept, const Timeline *timeline, Str key, bool *is_new);

#endif
