#include "timeline/call_paths.h"

#include <stdlib.h>

#include "timeline/ranked.h"

const char *const measure_names[] = {"total", "self", "gpu", "count", NULL};

uint64_t costs_measure(const Costs *costs, Measure measure)
{
    const uint64_t values[] = {costs->total, costs->self, costs->gpu, costs->count};
    return values[measure];
}

uint64_t call_path_key(uint64_t caller_key, Str name)
{
    return hash_pair(caller_key, str_hash(name)) >> 1 | 2;
}

bool call_paths_is_open(const CallPaths *paths, uint32_t node)
{
    const CallPath *path = &paths->paths.items[node];
    bool is_toggled = id_map_get(&paths->toggled, path->key);
    return !node || (paths->shape != TREE_FLAT && (path->depth < paths->open_depth) != is_toggled);
}

uint32_t call_paths_find(const CallPaths *paths, uint64_t key)
{
    for (uint32_t node = 0; node < paths->paths.count; node++) {
        if (paths->paths.items[node].key == key)
            return node;
    }
    return NONE;
}

/* For the nodes that have none yet. */
static Status add_paths(CallPaths *paths)
{
    while (paths->paths.count < paths->tree->nodes.count) {
        const CallNode *node = &paths->tree->nodes.items[paths->paths.count];
        CallPath path = {.key = ROOT_PATH_KEY};
        if (node->parent != NONE) {
            const CallPath *parent = &paths->paths.items[node->parent];
            path.key = call_path_key(parent->key, profile_text(paths->profile, node->name));
            path.depth = parent->depth + 1;
        }
        TRY(ARRAY_APPEND(paths->toggled.host, &paths->paths, path));
    }
    return STATUS_OK;
}

/* Charges a node to its own name, and on to its callers as far as they are shown. The time of a
 * recursive call is within that of the outer one. */
static Status turn_node(CallPaths *paths, uint32_t leaf)
{
    const CallNode *nodes = paths->profile->tree.nodes.items;
    Costs costs = nodes[leaf].costs;
    if (nodes[leaf].is_recursive)
        costs.total = costs.gpu = 0;
    uint32_t turned = 0;
    uint32_t caller = leaf;
    for (; caller && call_paths_is_open(paths, turned); caller = nodes[caller].parent) {
        TRY(call_tree_child(&paths->turned, turned, nodes[caller].name, &turned));
        TRY(add_paths(paths));
        costs_add(&paths->turned.nodes.items[turned].costs, &costs);
    }
    paths->turned.nodes.items[turned].has_hidden_children |= caller && paths->shape != TREE_FLAT;
    return STATUS_OK;
}

static Status turn_over(CallPaths *paths)
{
    const CallTree *upright = &paths->profile->tree;
    TRY(call_tree_init(&paths->turned, paths->toggled.host));
    paths->tree = &paths->turned;
    paths->turned.nodes.items[0].costs = upright->nodes.items[0].costs;
    TRY(add_paths(paths));
    for (uint32_t node = 1; node < upright->nodes.count; node++)
        TRY(turn_node(paths, node));
    return STATUS_OK;
}

static Status order_children(CallPaths *paths)
{
    Host *host = paths->toggled.host;
    const CallNode *nodes = paths->tree->nodes.items;
    size_t count = paths->tree->nodes.count - 1;
    paths->children = memory_allocate(host, count, sizeof *paths->children);
    Sibling *siblings = paths->children ? memory_allocate(host, count, sizeof *siblings) : NULL;
    if (!siblings)
        return STATUS_NO_MEMORY;
    for (uint32_t node = 1; node <= count; node++)
        siblings[node - 1] =
            (Sibling){nodes[node].parent, node, costs_measure(&nodes[node].costs, paths->measure)};
    qsort(siblings, count, sizeof *siblings, compare_siblings);
    for (uint32_t i = 0; i < count; i++) {
        CallPath *parent = &paths->paths.items[siblings[i].parent];
        parent->first_child = parent->end_child ? parent->first_child : i;
        parent->end_child = i + 1;
        paths->children[i] = siblings[i].node;
    }
    memory_free(host, siblings);
    return STATUS_OK;
}

Status call_paths_from_params(CallPaths *paths, Timeline *timeline, Params *params)
{
    static const char *const shapes[] = {"top-down", "bottom-up", "flat", NULL};
    Host *host = timeline->workspace.host;
    *paths = (CallPaths){.toggled = id_map_make(host), .turned.children = id_map_make(host)};
    paths->shape = (TreeShape)params_choice(params, "shape", shapes);
    paths->measure = (Measure)params_choice(params, "by", measure_names);
    paths->open_depth = params_u64(params, "depth", paths->shape == TREE_TOP_DOWN ? UINT64_MAX : 2);
    TRY(ids_from_params(&paths->toggled, params, "toggled"));
    TRY(profile_get(timeline, params, &paths->profile));
    paths->tree = &paths->profile->tree;
    TRY(paths->shape == TREE_TOP_DOWN ? add_paths(paths) : turn_over(paths));
    return order_children(paths);
}

void call_paths_free(CallPaths *paths)
{
    memory_free(paths->toggled.host, paths->paths.items);
    memory_free(paths->toggled.host, paths->children);
    call_tree_free(&paths->turned);
    id_map_free(&paths->toggled);
}
