/* groups.h: the numbers from 0 up, sorted into groups by a key, in linear time. */
#ifndef FERMATA_GRAPH_LAYOUT_GROUPS_H
#define FERMATA_GRAPH_LAYOUT_GROUPS_H

#include "base/arena.h"

/* Group g is members[starts[g]] up to members[starts[g + 1]], in rising order. */
typedef struct Groups {
    uint32_t *starts;
    uint32_t *members;
} Groups;

/* A number whose key is not below `group_count` is left out. */
Status groups_make(Arena *arena, const uint32_t *keys, uint32_t count, uint32_t group_count,
                   Groups *groups);

#endif
