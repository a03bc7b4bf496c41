/* cost_tables.c: a profile as tables: statistics, the call tree, and the rankings. */
#include <stdlib.h>

#include "timeline/call_paths.h"
#include "timeline/kind_parts.h"
#include "timeline/places.h"
#include "timeline/ranked.h"
#include "trace/ranking.h"

typedef struct Filling {
    Timeline *timeline;
    const Profile *profile;
    StoredTable *rows;
    Linker linker;
    Arena arena;
} Filling;

/* Leaves out the last column, `accuracy`, unless the ranges are rebuilt from samples. */
static size_t telling_columns(const Timeline *timeline, size_t count)
{
    return count - !timeline->job;
}

static Filling filling_make(Timeline *timeline, const Profile *profile, const Column *columns,
                            size_t column_count)
{
    return (Filling){timeline, profile,
                     stored_table_create(timeline->workspace.cache, columns, column_count),
                     linker_make(timeline), arena_make(timeline->workspace.host)};
}

static Status filling_end(Filling *filling, Status status, Table **table)
{
    status = status == STATUS_OK ? linker_status(&filling->linker) : status;
    *table = filling->rows ? &filling->rows->table : NULL;
    if (status != STATUS_OK)
        table_destroy(*table);
    linker_free(&filling->linker);
    arena_free(&filling->arena);
    return status;
}

/* NULL when memory runs out. */
static Ranked *rank(Filling *filling, const NameCosts *items, size_t count, Measure measure)
{
    const Profile *profile = filling->profile;
    Ranked *ranked = filling->rows ? arena_allocate(&filling->arena, count, sizeof *ranked) : NULL;
    if (!ranked)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        ranked[i] = (Ranked){costs_measure(&items[i].costs, measure),
                             profile_text(profile, profile_name_of(profile, items[i].label)), i};
    qsort(ranked, count, sizeof *ranked, compare_ranked);
    return ranked;
}

static Value gpu_value(const Timeline *timeline, const Costs *costs)
{
    return value_if(timeline->launches.count, value_whole(costs->gpu));
}

/* Statistics */

static const Column statistics_columns[] = {
    {"name", "Name", VALUE_TEXT, NULL},
    {"count", "Count", VALUE_COUNT, NULL},
    {"total", "Total", VALUE_SPAN, "ns"},
    {"self", "Self", VALUE_SPAN, "ns"},
    {"gpu", "GPU", VALUE_SPAN, "ns"},
    {"mean", "Mean", VALUE_SPAN, "ns"},
    {"minimum", "Min", VALUE_SPAN, "ns"},
    {"maximum", "Max", VALUE_SPAN, "ns"},
    {"incomplete", "Incomplete", VALUE_COUNT, NULL},
    {"domain", "Domain", VALUE_TEXT, NULL},
    {"category", "Category", VALUE_TEXT, NULL},
    {"anchor", NULL, VALUE_LINK, NULL},
    {"accuracy", "Accuracy", VALUE_TEXT, NULL},
};

static Status fill_statistics(Filling *filling)
{
    const Timeline *timeline = filling->timeline;
    const Profile *profile = filling->profile;
    Ranked *ranked = rank(filling, profile->by_name.items, profile->by_name.count, MEASURE_TOTAL);
    if (!ranked)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < profile->by_name.count; i++) {
        const NameCosts *named = &profile->by_name.items[ranked[i].index];
        const Costs *costs = &named->costs;
        uint64_t complete = costs->count - named->incomplete;
        Value row[] = {
            value_text(ranked[i].name),
            value_whole(costs->count),
            value_whole(costs->total),
            value_whole(costs->self),
            gpu_value(timeline, costs),
            value_if(complete, value_whole(costs->total / MAX(complete, 1))),
            value_if(complete, value_whole(named->shortest_length)),
            value_if(complete, value_whole(costs->longest_length)),
            value_whole(named->incomplete),
            value_text(label_domain(timeline, named->label)->name.text),
            category_value(label_category(timeline, named->label)),
            link_to_slice(&filling->linker, costs->longest),
            accuracy_value(costs->estimates),
        };
        TRY(stored_table_append(filling->rows, row));
    }
    return STATUS_OK;
}

Status timeline_make_statistics(void *model, Params *params, Table **table)
{
    const Profile *profile;
    TRY(profile_get(model, params, &profile));
    Filling filling = filling_make(model, profile, statistics_columns,
                                   telling_columns(model, COUNT_OF(statistics_columns)));
    return filling_end(&filling, fill_statistics(&filling), table);
}

/* The call tree */

static const Column tree_columns[] = {
    {"name", "Name", VALUE_TEXT, NULL},         {"depth", NULL, VALUE_COUNT, NULL},
    {"total", "Total", VALUE_SPAN, "ns"},       {"share", "Share", VALUE_SHARE, NULL},
    {"self", "Self", VALUE_SPAN, "ns"},         {"gpu", "GPU", VALUE_SPAN, "ns"},
    {"count", "Count", VALUE_COUNT, NULL},      {"path", NULL, VALUE_ID, NULL},
    {"branch", NULL, VALUE_TEXT, NULL},         {"anchor", NULL, VALUE_LINK, NULL},
    {"accuracy", "Accuracy", VALUE_TEXT, NULL},
};

static Status add_tree_row(Filling *filling, const CallPaths *paths, uint32_t number)
{
    const CallNode *node = &paths->tree->nodes.items[number];
    const CallPath *path = &paths->paths.items[number];
    const Costs *costs = &node->costs;
    Value row[] = {
        value_text(profile_text(filling->profile, node->name)),
        value_whole(path->depth - 1),
        value_whole(costs->total),
        value_ratio((double)costs->total, paths->tree->nodes.items[0].costs.total),
        value_whole(costs->self),
        gpu_value(filling->timeline, costs),
        value_whole(costs->count),
        value_whole(path->key),
        value_if(path->end_child || node->has_hidden_children,
                 value_text(call_paths_is_open(paths, number) ? STR("open") : STR("closed"))),
        link_to_slice(&filling->linker, costs->longest),
        accuracy_value(costs->estimates),
    };
    return stored_table_append(filling->rows, row);
}

/* Depth first, with a stack of its own: a tree may be 100,000 deep. */
static Status fill_tree(Filling *filling, const CallPaths *paths, uint64_t only)
{
    uint32_t *waiting = arena_allocate(&filling->arena, paths->paths.count, sizeof *waiting);
    if (!waiting || !filling->rows)
        return STATUS_NO_MEMORY;
    waiting[0] = only ? call_paths_find(paths, only) : 0;
    for (size_t count = waiting[0] != NONE; count;) {
        uint32_t node = waiting[--count];
        const CallPath *path = &paths->paths.items[node];
        if (node)
            TRY(add_tree_row(filling, paths, node));
        bool goes_on = !only && call_paths_is_open(paths, node);
        for (size_t i = path->end_child; goes_on && i > path->first_child; i--)
            waiting[count++] = paths->children[i - 1];
    }
    return STATUS_OK;
}

Status timeline_make_call_tree(void *model, Params *params, Table **table)
{
    if (((Timeline *)model)->job && !str_is(params_text(params, "shape", STR("")), "bottom-up"))
        return job_make_tree(model, params, table);
    exclude_rank_parameters(model, params);
    params_exclude(params, "formula", "this tree");
    CallPaths paths;
    uint64_t only = params_u64(params, "path", 0);
    Status status = call_paths_from_params(&paths, model, params);
    if (status == STATUS_OK) {
        Filling filling = filling_make(model, paths.profile, tree_columns,
                                       telling_columns(model, COUNT_OF(tree_columns)));
        status = filling_end(&filling, fill_tree(&filling, &paths, only), table);
    }
    call_paths_free(&paths);
    return status;
}

/* Rankings */

#define RANKING_COLUMNS(title, unit)                                                               \
    {                                                                                              \
        {"cost", title, VALUE_COUNT, unit}, {"share", "Share", VALUE_SHARE, NULL},                 \
            {"count", "Count", VALUE_COUNT, NULL}, {"name", "Name", VALUE_TEXT, NULL},             \
            {"anchor", NULL, VALUE_LINK, NULL}, {"accuracy", "Accuracy", VALUE_TEXT, NULL},        \
    }

static const Column ranking_columns[][6] = {
    [MEASURE_TOTAL] = RANKING_COLUMNS("Total", "ns"),
    [MEASURE_SELF] = RANKING_COLUMNS("Self", "ns"),
    [MEASURE_GPU] = RANKING_COLUMNS("GPU", "ns"),
    [MEASURE_COUNT] = RANKING_COLUMNS("Ranges", "ranges"),
};

/* One for each name, whatever its domain and category. NULL when memory runs out. */
static NameCosts *merge_categories(Filling *filling, size_t *count)
{
    const Profile *profile = filling->profile;
    NameCosts *merged = arena_allocate(&filling->arena, profile->by_name.count, sizeof *merged);
    uint32_t *places =
        arena_allocate(&filling->arena, interner_count(&filling->timeline->names), sizeof *places);
    *count = 0;
    for (size_t i = 0; merged && places && i < profile->by_name.count; i++) {
        const NameCosts *named = &profile->by_name.items[i];
        uint32_t *place = &places[profile_name_of(profile, named->label)];
        if (!*place)
            *place = (uint32_t)(*count += 1);
        merged[*place - 1].label = named->label;
        merged[*place - 1].incomplete += named->incomplete;
        costs_add(&merged[*place - 1].costs, &named->costs);
    }
    return places ? merged : NULL;
}

static Status fill_ranking(Filling *filling, Measure measure)
{
    size_t count;
    NameCosts *merged = merge_categories(filling, &count);
    Ranked *ranked = merged ? rank(filling, merged, count, measure) : NULL;
    if (!ranked)
        return STATUS_NO_MEMORY;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum = number_sum_saturating(sum, ranked[i].weight);
    for (size_t i = 0; i < count && (ranked[i].weight || measure != MEASURE_GPU); i++) {
        const Costs *costs = &merged[ranked[i].index].costs;
        bool lacks_time = merged[ranked[i].index].incomplete;
        Value row[] = {value_whole(ranked[i].weight),
                       value_ratio((double)ranked[i].weight, MAX(sum, 1)),
                       value_whole(costs->count),
                       value_text(ranked[i].name),
                       link_to_slice(&filling->linker, costs->longest),
                       value_text(lacks_time ? STR("incomplete") : STR("exact"))};
        TRY(stored_table_append(filling->rows, row));
    }
    return STATUS_OK;
}

/* A range that never ends adds no time, and its row must not pass for a quick one. */
static bool lacks_times(const Profile *profile, Measure measure)
{
    bool has_incomplete = false;
    for (size_t i = 0; i < profile->by_name.count; i++)
        has_incomplete |= profile->by_name.items[i].incomplete > 0;
    return has_incomplete && (measure == MEASURE_TOTAL || measure == MEASURE_SELF);
}

static Status make_ranking(void *model, Params *params, Table **table)
{
    if (((Timeline *)model)->job)
        return job_make_ranking(model, params, table);
    exclude_rank_parameters(model, params);
    Measure measure = (Measure)params_choice(params, "by", measure_names);
    const Profile *profile;
    TRY(profile_get(model, params, &profile));
    size_t column_count = COUNT_OF(ranking_columns[measure]) - !lacks_times(profile, measure);
    Filling filling = filling_make(model, profile, ranking_columns[measure], column_count);
    return filling_end(&filling, fill_ranking(&filling, measure), table);
}

Status timeline_start_top(void *model, Params *params, Search **search)
{
    const Timeline *timeline = model;
    return ranking_start_top(timeline->workspace.host, make_ranking, model, params, search);
}

Status timeline_start_diff(void *before, void *after, Params *params, Search **search)
{
    const Timeline *timeline = before;
    return ranking_start_diff(timeline->workspace.host, make_ranking, before, after, params,
                              search);
}
