/* merged.h: a job's costs within a span: by call path or by function, each rank apart or all
 * merged. A rank that lacks a path counts as having spent nothing in it, unless its functions have
 * lost their names: then nobody knows, and it is compared with no other. */
#ifndef FERMATA_TIMELINE_RANKS_MERGED_H
#define FERMATA_TIMELINE_RANKS_MERGED_H

#include "timeline/ranks/focus.h"
#include "timeline/ranks/job.h"
#include "timeline/ranks/parties.h"
#include "timeline/ranks/recipe.h"
#include "timeline/scope.h"

/* What ranks are compared by. */
typedef enum Yardstick {
    YARDSTICK_TOTAL,
    YARDSTICK_SELF,
    YARDSTICK_COUNT,
    /* Time that is no waiting: none of an MPI call's, the self time of a function that leads to
     * one, and the total of any other. */
    YARDSTICK_WORK,
} Yardstick;

typedef struct MergedNode {
    uint32_t parent;  /* NONE at the top, and in a flat list */
    uint32_t path;    /* the job's; of a function, its first */
    const Rank *rank; /* the last that added to it; NULL if none has */
    uint32_t stack;   /* in that rank */
    uint8_t estimates;
    bool is_in_focus;
    StackCosts costs; /* summed over ranks */
    Place longest;

    /* By the yardstick. */
    uint64_t sum;
    uint64_t low;
    uint64_t high;
    const Rank *slowest;
    Place slowest_call; /* its longest */
    size_t rank_count;
    /* Of `rank`. */
    uint64_t last_share;
    Place last_call;
    uint64_t last_call_length; /* plus one; 0 without a call */
} MergedNode;

typedef struct Merged {
    Timeline *timeline;
    Yardstick yardstick;
    bool is_flat;
    bool is_per_rank; /* then a tree has each rank's root at its top */
    bool has_counters;

    Scope scope;
    Focus focus;
    size_t named_rank_count;
    bool is_whole;     /* the span cuts no rank */
    uint64_t total;    /* of the outermost calls */
    MergedNode *nodes; /* a parent comes before its children */
    size_t node_count;
    const Vocabulary *vocabulary;
    double *sums; /* with `has_counters`: for each node, each variable */
} Merged;

/* The caller has set the members before `scope`. Reads a scope and a focus. Free it also after a
 * failure. */
Status merged_from_params(Merged *merged, Params *params);
void merged_free(Merged *merged);

/* In the whole run, a path counts even if no sample saw it. */
static inline bool merged_has(const Merged *merged, const MergedNode *node)
{
    return node->rank && (node->path || (merged->is_per_rank && !merged->is_flat)) &&
           (node->costs.calls || !node->path || merged->is_whole);
}

/* Over how many ranks a node's spread is taken. */
static inline size_t merged_peer_count(const Merged *merged, const MergedNode *node)
{
    return !node->rank || node->rank->is_unfinished ? 1 : MAX(merged->named_rank_count, 1);
}

static inline uint64_t merged_mean(const Merged *merged, const MergedNode *node)
{
    return node->sum / merged_peer_count(merged, node);
}

Str merged_name(const Merged *merged, const MergedNode *node);

/* The values of all variables, with the node's counters summed. Needs `has_counters`. */
const double *merged_variables(const Merged *merged, const MergedNode *node);

/* "exact" or "estimated": of the node's figure by the yardstick, and of its counters. */
Value merged_accuracy(const Merged *merged, const MergedNode *node);
Value merged_counter_accuracy(const Merged *merged, const MergedNode *node);

/* By how much the slowest rank exceeds the mean. */
static inline uint64_t merged_excess(const Merged *merged, const MergedNode *node)
{
    return node->high - MIN(merged_mean(merged, node), node->high);
}

#endif
