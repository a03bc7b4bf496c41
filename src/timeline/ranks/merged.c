#include "timeline/ranks/merged.h"

#include <math.h>

static uint64_t share_of(const Merged *merged, const JobPath *path, const StackCosts *costs)
{
    uint64_t total = merged->is_flat && path->is_recursive ? 0 : costs->total;
    const uint64_t shares[] = {
        [YARDSTICK_TOTAL] = total,
        [YARDSTICK_SELF] = costs->self,
        [YARDSTICK_COUNT] = costs->calls,
        [YARDSTICK_WORK] = path->is_mpi      ? 0
                           : path->calls_mpi ? costs->self
                                             : total,
    };
    return shares[merged->yardstick];
}

/* Ranks add to a node one after another, each perhaps several times. */
static void close_share(MergedNode *node)
{
    if (!node->rank)
        return;
    if (!node->rank_count || node->last_share > node->high) {
        node->high = node->last_share;
        node->slowest = node->rank;
        node->slowest_call = node->last_call;
    }
    node->low = node->rank_count++ ? MIN(node->low, node->last_share) : node->last_share;
    node->sum = number_sum_saturating(node->sum, node->last_share);
    node->last_share = node->last_call_length = 0;
}

static void add_costs(const Merged *merged, MergedNode *node, const Rank *rank, uint32_t stack,
                      const StackCosts *costs)
{
    const Stack *own = &rank->stacks.items[stack];
    const JobPath *path = &merged->timeline->job->paths.items[own->path];
    bool counts_total = merged->is_per_rank || !merged->is_flat || !path->is_recursive;
    if (node->rank != rank)
        close_share(node);
    node->path = node->rank ? node->path : own->path;
    node->rank = rank;
    node->stack = stack;
    node->estimates |= own->estimates;
    node->is_in_focus = focus_has(&merged->focus, rank->party.first_label + stack);
    node->last_share += share_of(merged, path, costs);
    if (costs->calls &&
        (!node->costs.calls || costs->longest_length > node->costs.longest_length)) {
        node->costs.longest_length = costs->longest_length;
        node->longest = rank_longest_call(rank, stack, costs);
    }
    if (costs->calls && costs->longest_length >= node->last_call_length) {
        node->last_call_length = costs->longest_length + 1;
        node->last_call = rank_longest_call(rank, stack, costs);
    }
    node->costs.calls += costs->calls;
    node->costs.calls_made += costs->calls_made;
    node->costs.total = number_sum_saturating(node->costs.total, counts_total ? costs->total : 0);
    node->costs.self = number_sum_saturating(node->costs.self, costs->self);
}

/* A sum is unknown until some rank has that counter. */
static void add_counts(const Merged *merged, size_t node, const Readings *readings,
                       const double *counts)
{
    double *sums = merged->sums + node * merged->vocabulary->names.count;
    for (size_t column = 0; column < readings->width; column++) {
        double *sum = &sums[readings->variables[column]];
        *sum = (isnan(*sum) ? 0 : *sum) + counts[column];
    }
}

static uint32_t node_of(const Merged *merged, const Rank *rank, uint32_t stack, uint32_t first)
{
    uint32_t path = rank->stacks.items[stack].path;
    if (merged->is_per_rank)
        return first + stack;
    return merged->is_flat ? merged->timeline->job->paths.items[path].function : path;
}

/* `first` is where its nodes begin, if it has its own. */
static Status add_rank(Merged *merged, Rank *rank, uint32_t first)
{
    const Tally *tally;
    TRY(rank_tally(rank, merged->scope.span, &tally));
    merged->named_rank_count += !rank->is_unfinished;
    merged->is_whole &= tally == &rank->whole;
    merged->total =
        number_sum_saturating(merged->total, tally->costs[0].total - tally->costs[0].self);
    for (uint32_t stack = 0; stack < rank->stacks.count; stack++) {
        uint32_t number = node_of(merged, rank, stack, first);
        uint32_t caller = rank->stacks.items[stack].caller;
        MergedNode *node = &merged->nodes[number];
        bool is_top = merged->is_flat || !stack || (!caller && !merged->is_per_rank);
        node->parent = is_top ? NONE : node_of(merged, rank, caller, first);
        add_costs(merged, node, rank, stack, &tally->costs[stack]);
        if (merged->has_counters)
            add_counts(merged, number, &rank->readings,
                       tally->counts + stack * rank->readings.width);
    }
    return STATUS_OK;
}

static Status make_room(Merged *merged)
{
    const Job *job = merged->timeline->job;
    Host *host = merged->timeline->workspace.host;
    size_t count = merged->is_flat ? interner_count(&job->functions) : job->paths.count;
    if (merged->is_per_rank)
        count = 0;
    for (size_t i = 0; merged->is_per_rank && i < job->shown.count; i++)
        count += merged->scope.domains[i] ? job->shown.items[i]->stacks.count : 0;
    merged->nodes = memory_allocate_zeroed(host, count, sizeof *merged->nodes);
    if (!merged->nodes)
        return STATUS_NO_MEMORY;
    merged->node_count = count;
    if (!merged->has_counters)
        return STATUS_OK;
    TRY(vocabulary_get(merged->timeline, &merged->vocabulary));
    size_t size = merged->vocabulary->names.count;
    merged->sums = memory_allocate(host, count, size * sizeof *merged->sums);
    for (size_t i = 0; merged->sums && i < count * size; i++)
        merged->sums[i] = NAN;
    return merged->sums ? STATUS_OK : STATUS_NO_MEMORY;
}

/* Version 2 says for how long a stack ran while its counters did, which may be less than in all. */
static void close_node(const Merged *merged, size_t number)
{
    MergedNode *node = &merged->nodes[number];
    close_share(node);
    node->low = node->rank_count < merged_peer_count(merged, node) ? 0 : node->low;
    if (!merged->has_counters)
        return;
    double *values = merged->sums + number * merged->vocabulary->names.count;
    if (isnan(values[VARIABLE_SECONDS]))
        values[VARIABLE_SECONDS] = (double)node->costs.self / 1e9;
    values[VARIABLE_CALLS] = (double)node->costs.calls;
    recipe_complete(values);
}

Status merged_from_params(Merged *merged, Params *params)
{
    Timeline *timeline = merged->timeline;
    if (!timeline_is_settled(timeline))
        return FAIL(params->error, STATUS_BUSY, "this starts once the trace has loaded");
    params_exclude(params, "fold_names", "the functions of MPI ranks");
    TRY(scope_from_params(&merged->scope, timeline, params));
    TRY(focus_from_params(&merged->focus, timeline, params, false));
    TRY(make_room(merged));
    merged->is_whole = true;
    uint32_t first = 0;
    for (size_t i = 0; i < timeline->job->shown.count; i++) {
        Rank *rank = timeline->job->shown.items[i];
        if (!merged->scope.domains[i])
            continue;
        TRY(add_rank(merged, rank, first));
        first += (uint32_t)rank->stacks.count;
    }
    for (size_t i = 0; i < merged->node_count; i++)
        close_node(merged, i);
    return STATUS_OK;
}

void merged_free(Merged *merged)
{
    Host *host = merged->timeline->workspace.host;
    scope_free(&merged->scope);
    focus_free(&merged->focus, host);
    memory_free(host, merged->nodes);
    memory_free(host, merged->sums);
}

Str merged_name(const Merged *merged, const MergedNode *node)
{
    const Timeline *timeline = merged->timeline;
    if (!node->path)
        return timeline->domains.items[node->rank->party.domain].name.text;
    return interner_text(&timeline->names, timeline->job->paths.items[node->path].name);
}

const double *merged_variables(const Merged *merged, const MergedNode *node)
{
    return merged->sums + (size_t)(node - merged->nodes) * merged->vocabulary->names.count;
}

Value merged_accuracy(const Merged *merged, const MergedNode *node)
{
    bool needs_self = merged->yardstick == YARDSTICK_SELF ||
                      (merged->yardstick == YARDSTICK_WORK &&
                       merged->timeline->job->paths.items[node->path].calls_mpi);
    return accuracy_value(
        node->estimates & (needs_self ? ESTIMATED_SELF : ESTIMATED_TOTAL) ? ESTIMATED_ALL : 0);
}

Value merged_counter_accuracy(const Merged *merged, const MergedNode *node)
{
    return accuracy_value(node->estimates || !merged->is_whole ? ESTIMATED_ALL : 0);
}
