/* finding.h: the searches that a trace keeps, each with its statistics and its one sorted order.
 *
 * A request names a search by its parameters alone, so paging, sorting and drawing all find the
 * same job, and it is simply run again if it has been forgotten meanwhile. */
#ifndef FERMATA_ENGINE_FINDING_H
#define FERMATA_ENGINE_FINDING_H

#include "engine/sorted.h"
#include "trace/kind.h"

enum {
    FINDING_LIMIT = 12
};

typedef struct Finding {
    Buffer key;
    Buffer owner;
    uint64_t rival; /* the id of the trace that it compares with, or 0 */
    uint64_t last_use;
    Search *search; /* NULL in a free place */
    Spread *spread; /* from when the search is done, if it has a measure */
    Sorted sorted;
    Status status;
    bool is_awaited;
} Finding;

typedef struct Findings {
    Cache *cache;
    uint64_t use_count;
    Finding list[FINDING_LIMIT];
} Findings;

void findings_init(Findings *findings, Cache *cache);

/* It can be used again. */
void findings_free(Findings *findings);

void findings_forget_rival(Findings *findings, uint64_t rival);

/* What a request wants to have found. */
typedef struct Wish {
    const Searcher *searcher;
    void *model;
    Params *params;
    bool waits;
    const Overlays *in_use; /* by the same request, so that its searches must stay; or NULL */
    /* For a comparison, in which `model` is the earlier: the later, and its trace's id. */
    void *later_model;
    uint64_t rival;
} Wish;

/* Finds the search that the parameters describe, or starts it. A new one cancels any of the same
 * `owner` that is still running, unless a request has waited for that: it would be started again,
 * and the two would cancel each other for ever. A search that has failed says so once, and is
 * forgotten. */
Status findings_get(Findings *findings, const Wish *wish, Finding **finding);

/* False when there was nothing to do. */
bool findings_step(Findings *findings);

/* Whether the search, and its statistics, are complete. */
bool finding_is_done(const Finding *finding);

#endif
