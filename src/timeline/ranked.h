/* ranked.h: the order of a table's rows, and of a tree's: the heaviest first. */
#ifndef FERMATA_TIMELINE_RANKED_H
#define FERMATA_TIMELINE_RANKED_H

#include "base/number.h"
#include "base/str.h"

/* A row in the making. */
typedef struct Ranked {
    uint64_t weight;
    Str name;
    uint32_t index;
} Ranked;

static inline int compare_ranked(const void *left, const void *right)
{
    const Ranked *one = left;
    const Ranked *other = right;
    int order = ORDER(other->weight, one->weight);
    order = order ? order : str_compare(one->name, other->name);
    return order ? order : ORDER(one->index, other->index);
}

/* A tree's node. In this order, each node's children are together. */
typedef struct Sibling {
    uint32_t parent;
    uint32_t node;
    uint64_t weight;
} Sibling;

static inline int compare_siblings(const void *left, const void *right)
{
    const Sibling *one = left;
    const Sibling *other = right;
    int order = ORDER(one->parent, other->parent);
    order = order ? order : ORDER(other->weight, one->weight);
    return order ? order : ORDER(one->node, other->node);
}

#endif
