#include "pipeline/owners.h"

#include "base/memory.h"

void owners_free(Owners *owners)
{
    memory_free(owners->displaced.host, owners->slots);
    owners->slots = NULL;
    id_map_free(&owners->displaced);
}

Status owners_set(Owners *owners, LiveOp *live)
{
    if (!owners->slots)
        owners->slots =
            memory_allocate_zeroed(owners->displaced.host, OWNER_SLOTS, sizeof *owners->slots);
    if (!owners->slots)
        return STATUS_NO_MEMORY;
    uint64_t number = live->op.key.number;
    LiveOp **slot = &owners->slots[number % OWNER_SLOTS];
    if (*slot && (*slot)->op.key.number != number)
        TRY(id_map_set_pointer(&owners->displaced, (*slot)->op.key.number, *slot));
    id_map_remove(&owners->displaced, number);
    *slot = live;
    return STATUS_OK;
}

bool owners_remove(Owners *owners, const LiveOp *live)
{
    uint64_t number = live->op.key.number;
    if (owners_find(owners, number) != live)
        return false;
    if (owners->slots[number % OWNER_SLOTS] == live)
        owners->slots[number % OWNER_SLOTS] = NULL;
    else
        id_map_remove(&owners->displaced, number);
    return true;
}
