#include "graph/layout/groups.h"

Status groups_make(Arena *arena, const uint32_t *keys, uint32_t count, uint32_t group_count,
                   Groups *groups)
{
    uint32_t *starts = arena_allocate(arena, (size_t)group_count + 1, sizeof *starts);
    uint32_t *members = arena_allocate(arena, count, sizeof *members);
    TRY(arena_status(arena));
    for (uint32_t i = 0; i < count; i++) {
        if (keys[i] < group_count)
            starts[keys[i]]++;
    }
    for (uint32_t group = 0; group < group_count; group++)
        starts[group + 1] += starts[group];
    for (uint32_t i = count; i-- > 0;) {
        if (keys[i] < group_count)
            members[--starts[keys[i]]] = i;
    }
    *groups = (Groups){starts, members};
    return STATUS_OK;
}
