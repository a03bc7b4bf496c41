/* tree_table.c: a job's call tree and its flat list, merged or rank by rank. */
#include <stdlib.h>

#include "timeline/call_paths.h"
#include "timeline/kind_parts.h"
#include "timeline/places.h"
#include "timeline/ranked.h"
#include "timeline/ranks/merged.h"

#define FIRST_COLUMNS                                                                              \
    {"name", "Name", VALUE_TEXT, NULL}, {"total", "Total", VALUE_SPAN, "ns"},                      \
    {                                                                                              \
        "self", "Self", VALUE_SPAN, "ns"                                                           \
    }

#define LAST_COLUMNS                                                                               \
    {"count", "Calls", VALUE_COUNT, NULL}, {"calls_made", "Calls made", VALUE_COUNT, NULL},        \
        {"value", "Formula", VALUE_REAL, NULL}, {"share", "Share", VALUE_SHARE, NULL},             \
        {"accuracy", "Accuracy", VALUE_TEXT, NULL}, {"value_accuracy", NULL, VALUE_TEXT, NULL},    \
        {"depth", NULL, VALUE_COUNT, NULL}, {"number", NULL, VALUE_COUNT, NULL},                   \
        {"path", NULL, VALUE_ID, NULL}, {"branch", NULL, VALUE_TEXT, NULL},                        \
        {"slot", NULL, VALUE_COUNT, NULL},                                                         \
    {                                                                                              \
        "anchor", NULL, VALUE_LINK, NULL                                                           \
    }

#define MERGED_COLUMNS(type, unit)                                                                 \
    {                                                                                              \
        FIRST_COLUMNS, {"minimum", "Min", type, unit}, {"mean", "Mean", type, unit},               \
            {"maximum", "Max", type, unit}, {"slowest_rank", "Slowest", RANK_TYPE, NULL},          \
            LAST_COLUMNS                                                                           \
    }

enum {
    FIRST_OWN_COLUMN = 3,
    OWN_COLUMN_COUNT = 4,
};

static const Column timed_columns[] = MERGED_COLUMNS(VALUE_SPAN, "ns");
static const Column counted_columns[] = MERGED_COLUMNS(VALUE_COUNT, NULL);
static const Column rank_columns[] = {
    FIRST_COLUMNS,
    {"rank", "Rank", RANK_TYPE, NULL},
    {"file", "File", VALUE_TEXT, NULL},
    {"stack", "Stack", VALUE_ID, NULL},
    {"call_path", "Path", VALUE_TEXT, NULL},
    LAST_COLUMNS,
};

typedef struct Branch {
    uint32_t first_child; /* in `order` */
    uint32_t end_child;
    uint32_t depth;
    bool is_kept;
    bool holds_selection;
} Branch;

typedef struct TreeMaker {
    Merged merged;
    Arena arena;
    Recipe recipe;
    uint64_t open_depth;
    IdMap toggled;
    uint64_t only_key; /* of the one row that is wanted, or 0 */
    bool wants_only_selection;
    uint32_t selected; /* node, or NONE */
    Branch *branches;
    Sibling *order; /* each node's children together, and those at the top last */
    Branch top;
    uint64_t row_count;
    StoredTable *rows;
    Linker linker;
    Buffer text;
} TreeMaker;

static uint64_t key_of(const Merged *merged, const MergedNode *node)
{
    const JobPath *path = &merged->timeline->job->paths.items[node->path];
    if (merged->is_per_rank)
        return call_path_key(path->key,
                             (Str){(const char *)&node->rank->id, sizeof node->rank->id});
    if (merged->is_flat)
        return call_path_key(ROOT_PATH_KEY,
                             interner_text(&merged->timeline->job->functions, path->function));
    return path->key;
}

static bool is_selected(const Merged *merged, const MergedNode *node, const Rank *rank,
                        uint32_t stack)
{
    const JobPath *paths = merged->timeline->job->paths.items;
    uint32_t path = rank->stacks.items[stack].path;
    if (merged->is_per_rank)
        return node->rank == rank && node->stack == stack;
    return merged->is_flat ? paths[node->path].function == paths[path].function
                           : node->path == path;
}

static uint32_t find_selected(const Merged *merged, uint64_t hit)
{
    const Timeline *timeline = merged->timeline;
    Place place;
    if (!place_from_hit(timeline, hit, &place) || lane_track(timeline, place.lane)->holds_messages)
        return NONE;
    const Rank *rank = timeline->job->shown.items[lane_track(timeline, place.lane)->domain];
    uint32_t stack = timeline_slice(timeline, place)->label - rank->party.first_label;
    for (uint32_t i = 0; i < merged->node_count; i++) {
        if (merged->nodes[i].rank && is_selected(merged, &merged->nodes[i], rank, stack))
            return i;
    }
    return NONE;
}

/* What is in focus is kept, with its callers. Ranks stay in their order. */
static void order_nodes(TreeMaker *maker)
{
    const Merged *merged = &maker->merged;
    Branch *branches = maker->branches;
    uint32_t count = 0;
    for (uint32_t i = (uint32_t)merged->node_count; i--;) {
        const MergedNode *node = &merged->nodes[i];
        branches[i].is_kept |=
            merged_has(merged, node) && (node->path ? node->is_in_focus : !merged->focus.labels);
        if (!branches[i].is_kept)
            continue;
        maker->order[count++] = (Sibling){node->parent, i, node->path ? node->sum : 0};
        if (node->parent == NONE)
            continue;
        branches[node->parent].is_kept = true;
        branches[node->parent].holds_selection |=
            i == maker->selected || branches[i].holds_selection;
    }
    qsort(maker->order, count, sizeof *maker->order, compare_siblings);
    for (uint32_t i = 0; i < count; i++) {
        Branch *parent =
            maker->order[i].parent == NONE ? &maker->top : &branches[maker->order[i].parent];
        parent->first_child = parent->end_child ? parent->first_child : i;
        parent->end_child = i + 1;
    }
}

static void fill_own_columns(TreeMaker *maker, const MergedNode *node, Value *own)
{
    const Merged *merged = &maker->merged;
    const Rank *rank = node->rank;
    if (!merged->is_per_rank) {
        own[0] = value_whole(node->low);
        own[1] = value_whole(merged_mean(merged, node));
        own[2] = value_whole(node->high);
        own[3] = value_if(node->high, rank_value(node->slowest->party.number));
        return;
    }
    maker->text.size = 0;
    append_stack_path(&maker->text, rank, node->stack, true);
    own[0] = rank_value(rank->party.number);
    own[1] = value_text(rank_text(rank, rank->file));
    own[2] = value_whole(rank->stacks.items[node->stack].id);
    own[3] = value_text(buffer_str(&maker->text));
}

static Status add_row(TreeMaker *maker, uint32_t number, bool is_open)
{
    const Merged *merged = &maker->merged;
    const MergedNode *node = &merged->nodes[number];
    const Branch *branch = &maker->branches[number];
    const Job *job = merged->timeline->job;
    bool has_value = merged->has_counters;
    Value row[] = {
        value_text(merged_name(merged, node)),
        value_whole(node->costs.total),
        value_whole(node->costs.self),
        [FIRST_OWN_COLUMN + OWN_COLUMN_COUNT] =
            value_if(node->path, value_whole(node->costs.calls)),
        value_whole(node->costs.calls_made),
        has_value
            ? finite_value(formula_evaluate(&maker->recipe.formula, merged_variables(merged, node)))
            : (Value){0},
        value_if(node->path, value_ratio((double)node->costs.total, merged->total)),
        accuracy_value(node->estimates),
        value_if(has_value, merged_counter_accuracy(merged, node)),
        value_whole(branch->depth),
        value_whole(maker->row_count),
        value_whole(key_of(merged, node)),
        value_if(branch->end_child, value_text(is_open ? STR("open") : STR("closed"))),
        value_if(node->path, value_whole(job->colors.items[job->paths.items[node->path].name])),
        node->costs.calls ? link_to_slice(&maker->linker, node->longest) : (Value){0},
    };
    fill_own_columns(maker, node, row + FIRST_OWN_COLUMN);
    TRY(buffer_status(&maker->text));
    TRY(linker_status(&maker->linker));
    return stored_table_append(maker->rows, row);
}

static size_t push_children(TreeMaker *maker, const Branch *branch, uint32_t depth,
                            uint32_t *waiting)
{
    size_t count = 0;
    for (uint32_t i = branch->end_child; i > branch->first_child; i--) {
        waiting[count++] = maker->order[i - 1].node;
        maker->branches[maker->order[i - 1].node].depth = depth;
    }
    return count;
}

/* Depth first. A search, and the selection, open the way to what they have. */
static Status add_rows(TreeMaker *maker, uint32_t *waiting)
{
    const Merged *merged = &maker->merged;
    for (size_t count = push_children(maker, &maker->top, 0, waiting); count; maker->row_count++) {
        uint32_t number = waiting[--count];
        const Branch *branch = &maker->branches[number];
        uint64_t key = key_of(merged, &merged->nodes[number]);
        bool is_usually_open = branch->depth + 1 < maker->open_depth || merged->focus.labels ||
                               branch->holds_selection;
        bool is_open = is_usually_open != (id_map_get(&maker->toggled, key) != 0);
        if (maker->wants_only_selection ? number == maker->selected
                                        : !maker->only_key || key == maker->only_key)
            TRY(add_row(maker, number, is_open));
        if (is_open)
            count += push_children(maker, branch, branch->depth + 1, waiting + count);
    }
    return STATUS_OK;
}

static Status read_params(TreeMaker *maker, Params *params)
{
    static const char *const shapes[] = {"top-down", "flat", NULL};
    static const char *const yardsticks[] = {"total", "self", "count", NULL};
    Merged *merged = &maker->merged;
    merged->is_flat = params_choice(params, "shape", shapes);
    merged->yardstick = (Yardstick)params_choice(params, "by", yardsticks);
    merged->is_per_rank = params_bool(params, "per_rank", false);
    merged->has_counters = params_has(params, "formula");
    maker->open_depth = params_u64(params, "depth", UINT64_MAX);
    maker->only_key = params_u64(params, "path", 0);
    maker->wants_only_selection = params_bool(params, "only_selected", false);
    TRY(ids_from_params(&maker->toggled, params, "toggled"));
    TRY(merged_from_params(merged, params));
    maker->selected = find_selected(merged, params_u64(params, "selected", 0));
    if (merged->has_counters)
        TRY(recipe_compile(&maker->recipe, merged->vocabulary, &maker->arena,
                           params_text(params, "formula", STR("")), params->error));
    return params_status(params);
}

static Status make(TreeMaker *maker, Params *params)
{
    TRY(read_params(maker, params));
    const Merged *merged = &maker->merged;
    const Column *columns = merged->yardstick == YARDSTICK_COUNT ? counted_columns : timed_columns;
    maker->rows =
        stored_table_create(merged->timeline->workspace.cache,
                            merged->is_per_rank ? rank_columns : columns, COUNT_OF(rank_columns));
    maker->branches = arena_allocate(&maker->arena, merged->node_count, sizeof *maker->branches);
    maker->order = arena_allocate(&maker->arena, merged->node_count, sizeof *maker->order);
    uint32_t *waiting = arena_allocate(&maker->arena, merged->node_count, sizeof *waiting);
    if (!maker->rows || !maker->branches || !maker->order || !waiting)
        return STATUS_NO_MEMORY;
    order_nodes(maker);
    return add_rows(maker, waiting);
}

Status job_make_tree(void *model, Params *params, Table **table)
{
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    TreeMaker maker = {.merged.timeline = timeline,
                       .arena = arena_make(host),
                       .toggled = id_map_make(host),
                       .linker = linker_make(timeline),
                       .text = buffer_make(host)};
    Status status = make(&maker, params);
    *table = maker.rows ? &maker.rows->table : NULL;
    if (status != STATUS_OK)
        table_destroy(*table);
    merged_free(&maker.merged);
    arena_free(&maker.arena);
    id_map_free(&maker.toggled);
    linker_free(&maker.linker);
    buffer_free(&maker.text);
    return status;
}
