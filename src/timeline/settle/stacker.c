#include "timeline/settle/stacker.h"

#include "base/memory.h"
#include "base/number.h"

void stacker_free(Stacker *stacker, Host *host)
{
    memory_free(host, stacker->tree);
    *stacker = (Stacker){0};
}

static void merge_children(Ends *tree, size_t node)
{
    const Ends *children = &tree[2 * node];
    tree[node] = (Ends){MIN(children[0].earliest, children[1].earliest),
                        MAX(children[0].latest, children[1].latest)};
}

static Status grow(Stacker *stacker, Host *host)
{
    size_t capacity = MAX(2 * stacker->capacity, 2);
    Ends *tree = memory_allocate(host, capacity, 2 * sizeof *tree);
    if (!tree)
        return STATUS_NO_MEMORY;
    const Ends unused = {INT64_MIN, INT64_MIN};
    for (size_t depth = 0; depth < capacity; depth++)
        tree[capacity + depth] =
            depth < stacker->capacity ? stacker->tree[stacker->capacity + depth] : unused;
    for (size_t node = capacity - 1; node; node--)
        merge_children(tree, node);
    memory_free(host, stacker->tree);
    stacker->tree = tree;
    stacker->capacity = capacity;
    return STATUS_OK;
}

/* The leaf after the deepest range that is still running and lasts to `end`; or the first. */
static size_t leaf_below_containers(const Stacker *stacker, int64_t start, int64_t end)
{
    const Ends *tree = stacker->tree;
    if (start == INT64_MAX)
        return stacker->capacity;
    int64_t needed = MAX(end, start + 1);
    if (tree[1].latest < needed)
        return stacker->capacity;
    size_t node = 1;
    while (node < stacker->capacity)
        node = 2 * node + (tree[2 * node + 1].latest >= needed);
    return node + 1;
}

/* There is one, since the last leaf is never used. */
static size_t first_free_leaf(const Stacker *stacker, size_t node, int64_t start)
{
    const Ends *tree = stacker->tree;
    while (tree[node].earliest > start) {
        while (node % 2)
            node /= 2;
        node++;
    }
    while (node < stacker->capacity)
        node = 2 * node + (tree[2 * node].earliest > start);
    return node;
}

Status stacker_place(Stacker *stacker, Host *host, int64_t start, int64_t end, bool nests,
                     uint32_t *depth)
{
    if (stacker->depth_count == stacker->capacity)
        TRY(grow(stacker, host));
    size_t leaf = nests ? leaf_below_containers(stacker, start, end) : stacker->capacity;
    leaf = first_free_leaf(stacker, leaf, start);
    *depth = (uint32_t)(leaf - stacker->capacity);
    stacker->depth_count = MAX(stacker->depth_count, (size_t)*depth + 1);
    stacker->tree[leaf] = (Ends){end, end};
    for (size_t node = leaf / 2; node; node /= 2)
        merge_children(stacker->tree, node);
    return STATUS_OK;
}
