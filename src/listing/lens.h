/* lens.h: which counts and which routines a request is about. */
#ifndef FERMATA_LISTING_LENS_H
#define FERMATA_LISTING_LENS_H

#include "listing/listing.h"

typedef struct Lens {
    size_t cause; /* or ALL_CAUSES */
    bool blames;
    /* Words between commas. A routine passes if its name or detail holds any of them, whatever the
     * case, and none of those that follow a minus. */
    Str filter;
    const Routine *only; /* or NULL */
} Lens;

/* Reads `reason` and `blame`; and `shader`, which is a routine's name or else a filter. */
Status lens_from_params(const Listing *listing, Params *params, Lens *lens);

bool lens_shows(const Lens *lens, const Routine *routine);

/* Strays included. */
static inline uint64_t lens_total(const Listing *listing, const Lens *lens)
{
    return listing_pick(listing, listing->totals, lens->cause);
}

/* The cost of a routine's hottest instruction. */
uint64_t lens_peak(const Listing *listing, const Lens *lens, const Routine *routine);

/* Small shares still get a colour of their own. Needs weight <= peak, and peak > 0. */
Slot heat_color(uint64_t weight, uint64_t peak);

typedef struct RankedRoutine {
    Routine *routine;
    uint64_t weight;
} RankedRoutine;

typedef ARRAY_OF(RankedRoutine) RankedRoutines;

/* Those that it shows, the heaviest first and otherwise as they were added. The caller frees the
 * items, also after a failure. */
Status lens_rank_routines(const Listing *listing, const Lens *lens, RankedRoutines *ranked);

/* The first of those, or NULL. */
const Routine *lens_hottest_routine(const Listing *listing, const Lens *lens);

/* The same, with a failure worded when there is none. */
Status lens_require_routine(const Listing *listing, const Lens *lens, Error *error,
                            const Routine **routine);

#endif
