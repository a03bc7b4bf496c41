/* listing.h: lines of code, with counts by cause.
 *
 * This is the model that any kind can fill and show: it knows no file format. Its maker names the
 * causes, makes tallies, builds routines (routine.h) whose lines point at tallies, and adds them.
 * answers.h has all that can then be asked of it.
 *
 * Everything is resident: the text, 16 bytes a line, and 8 bytes a cause for each tally. The maker
 * keeps the sum of all counts below 2^64, so that no sum here can overflow. */
#ifndef FERMATA_LISTING_LISTING_H
#define FERMATA_LISTING_LISTING_H

#include "base/intern.h"
#include "listing/routine.h"
#include "trace/kind.h"

enum {
    CAUSE_LIMIT = 16,
    ALL_CAUSES = CAUSE_LIMIT, /* in the place of a cause's number: their sum */
    KEPT_FLOW_COUNT = 8,
};

typedef struct Cause {
    const char *name;    /* also a column's, so it must be safe anywhere */
    const char *meaning; /* or NULL, and so may the remedy be */
    const char *remedy;
    Slot color;
} Cause;

typedef enum Miss {
    MISS_NO_ROUTINE,
    MISS_NO_INSTRUCTION,
    MISS_AMBIGUOUS,
    MISS_COUNT
} Miss;

/* Counts that belong to no line. */
typedef struct Stray {
    Str routine; /* that they named, or empty */
    uint64_t address;
    uint64_t total;
    Tally tally;
    Miss miss;
} Stray;

/* What things are called, for people. */
typedef struct Vocabulary {
    const char *routine; /* as a column's title, and so are the next two */
    const char *routines;
    const char *cause;
    const char *unit;
    const char *misses[MISS_COUNT];
} Vocabulary;

typedef struct Flow Flow;
typedef struct Listing Listing;

/* A line of a routine. */
typedef struct Site {
    const Routine *routine;
    uint32_t line;
} Site;

struct Listing {
    Host *host;
    Cache *cache;
    const Vocabulary *words;

    Cause causes[CAUSE_LIMIT];
    size_t cause_count;
    bool takes_function;    /* the parameter, as another name for `shader` */
    bool has_unlike_causes; /* they are summed only on request; else the first is meant */
    size_t wait_cause;      /* the one that blame moves, or ALL_CAUSES for none */
    size_t tally_size;      /* room for causes; it is set before the first tally is made */
    ARRAY_OF(uint64_t) counts;

    ARRAY_OF(Routine) routines;
    Interner names; /* numbered as the routines are */
    uint64_t row_count;
    uint64_t instruction_count;
    ARRAY_OF(Stray) strays;
    uint64_t totals[CAUSE_LIMIT]; /* strays included */
    uint64_t stray_totals[CAUSE_LIMIT];

    Flow *flows[KEPT_FLOW_COUNT]; /* the latest used first */

    /* For the page: members of an open object, with what else the maker knows of an instruction.
     * Or NULL. */
    void (*describe_line)(const Listing *listing, Site site, Buffer *out);
};

#define LISTING_ANCHOR_NAMES                                                                       \
    {                                                                                              \
        .scope = "shader", .item = "offset", .item_is_address = true                               \
    }

extern const AnchorNames listing_anchor_names;

Listing listing_make(Workspace workspace, const Vocabulary *words);
void listing_free(Listing *listing);

/* Zeroed. Pointers to counts are good until the next is made. */
Status listing_make_tally(Listing *listing, Tally *tally);
void listing_add_tally(Listing *listing, Tally sum, Tally part);

static inline uint64_t *listing_counts_to_change(Listing *listing, Tally tally)
{
    return listing->counts.items + (size_t)(tally - 1) * listing->tally_size;
}

/* All 0 for no tally. */
const uint64_t *listing_counts(const Listing *listing, Tally tally);

/* One of the counts, or with ALL_CAUSES their sum. */
uint64_t listing_pick(const Listing *listing, const uint64_t *counts, size_t cause);

static inline uint64_t listing_weigh(const Listing *listing, Tally tally, size_t cause)
{
    return tally ? listing_pick(listing, listing_counts(listing, tally), cause) : 0;
}

/* The name of the cause with the highest count; unknown when all are 0. */
Value listing_main_cause(const Listing *listing, const uint64_t *counts);

/* Takes the routine's lines, and leaves it empty. A name that is taken gets " (2)" and so on. */
Status listing_add_routine(Listing *listing, Routine *routine);

Status listing_add_stray(Listing *listing, Stray stray);

/* After the last stray: puts the largest first. */
void listing_sort_strays(Listing *listing);

/* NULL when there is none. */
const Routine *listing_routine_named(const Listing *listing, Str name);

/* The instruction with the most of that cause; the lowest address on a tie. */
uint32_t listing_hottest_line(const Listing *listing, const Routine *routine, size_t cause);

/* Of the instruction that the line belongs to. */
Anchor site_anchor(Site site);
Value site_link(Site site, Buffer *scratch);

#endif
