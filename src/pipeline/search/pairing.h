/* pairing.h: from the boundaries that an interval query's scan finds, to its pairs.
 *
 * A source's target may be anywhere later, and its exclusions anywhere at all, so nothing is paired
 * until the scan has ended. Meanwhile boundaries spill. Each source is stored with the number that
 * its target will have among its thread's, so pairing is one walk and a look-up for each. */
#ifndef FERMATA_PIPELINE_SEARCH_PAIRING_H
#define FERMATA_PIPELINE_SEARCH_PAIRING_H

#include "pipeline/search/exclusions.h"
#include "pipeline/search/query.h"

typedef struct Boundary {
    Spot spot;
    int64_t cycle;
    uint32_t phase;
    uint16_t thread;
    uint16_t role;
} Boundary;

typedef struct ThreadTargets ThreadTargets;

typedef struct Pairing {
    const Query *query;
    Records sources;
    Records targets;
    ThreadTargets *by_thread;
    size_t thread_count;
    Exclusions exclusions;
    uint64_t row; /* of the latest boundary */
    uint64_t exclusions_before_row;
    uint64_t paired_count; /* of the sources */
    Buffer pairs;          /* of one step: as an array of Match, and packed */
    Buffer packed;
} Pairing;

/* It must be freed also after a failure. */
Status pairing_init(Pairing *pairing, const Query *query, const Pipeline *pipeline);
/* A zeroed one too. */
void pairing_free(Pairing *pairing);

/* Boundaries come in row order, and a row's exclusions first. A source pairs with targets that
 * come after it. */
Status pairing_add(Pairing *pairing, const Boundary *boundary);

/* After the last boundary: pairs some more sources. */
Status pairing_step(Pairing *pairing, Matches *matches);

#endif
