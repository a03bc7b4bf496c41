/* search.h: a job that goes through a loaded trace and fills a table with what it finds.
 *
 * A kind offers "search", for text, and may offer "query", "suggest", "top" and "diff" (ranking.h).
 * The engine keeps, steps, cancels, sorts and pages them all alike. A kind embeds Search as a first
 * member. */
#ifndef FERMATA_TRACE_SEARCH_H
#define FERMATA_TRACE_SEARCH_H

#include "store/spread.h"
#include "store/stored_table.h"
#include "text/params.h"
#include "trace/report.h"

enum {
    DRAWN_LIMIT = 2048 /* results that are drawn, or listed as drawn, one by one */
};

/* The results that reach into a window. */
typedef struct Drawn {
    uint64_t count;
    StoredTable *first; /* up to DRAWN_LIMIT rows of `found` */
} Drawn;

typedef struct Search Search;
struct Search {
    /* A few numbers for each result so far: cheap to keep and to sort by the million. A column
     * named like one that `present` gives must sort like it. The first is the results' order. */
    Table *found;
    /* For results that have a length of time: its column in `found`; the same values tallied, in
     * spread_columns; and their extent. */
    const Column *measure;
    Table *lengths;
    Interval extent;
    Value skipped;          /* candidates that could not be judged; unknown where none can arise */
    const char *unit;       /* of the costs in "top" and "diff" */
    Value unmatched;        /* cost that belongs to no place; unknown where there can be none */
    Value unmatched_before; /* in "diff", where `unmatched` is of the later trace */
    const Report *report;   /* on the results as a whole, once it is done; or NULL */
    const char *remark;     /* a constant, on why there is less than one might expect; or NULL */
    double progress;
    bool done;

    /* A few milliseconds of work. After a failure it can only be destroyed. */
    Status (*step)(Search *search);
    /* A table that spells out `rows`, which are some of `found` in any order, as they are asked
     * for. NULL when memory runs out. `is_brief` leaves out what only programs want. The function
     * is NULL where `found` says all there is. */
    Table *(*present)(Search *search, Table *rows, bool is_brief);
    /* For a "query": adds those in the window that a figure's parameters describe. */
    Status (*gather_drawn)(const Search *search, Params *params, Drawn *drawn);
    /* For a "diff" that is done, and pairs the places of its runs: members of an open object, on
     * the pair that `params` names. Or NULL. */
    Status (*align)(Search *search, Params *params, Buffer *out);
    void (*destroy)(Search *search);
};

typedef struct Searcher {
    const char *name;
    /* All that decide what is found, then NULL. A search that is given as text sets the first. */
    const char *const *parameters;
    /* The model does not change until the search has been destroyed. If this sets `search`, the
     * caller destroys it, also after a failure. */
    Status (*start)(void *model, Params *params, Search **search);
    /* Members of an open object: the parts of a search's text, for a form. Or NULL. */
    Status (*take_apart)(void *model, Params *params, Buffer *out);
    /* For "diff", in the place of `start`. Both models are of this kind, and stay as they are. */
    Status (*compare)(void *before, void *after, Params *params, Search **search);
} Searcher;

#endif
