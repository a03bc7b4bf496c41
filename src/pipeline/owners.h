/* owners.h: from an op's number to the newest LiveOp that has it.
 *
 * Numbers mostly count up, so each has a slot by its low bits, and the slots are walked in order as
 * a hash map's never are. Only an op whose slot a later one has taken needs the map. */
#ifndef FERMATA_PIPELINE_OWNERS_H
#define FERMATA_PIPELINE_OWNERS_H

#include "base/id_map.h"
#include "pipeline/live_op.h"

enum {
    OWNER_SLOTS = 1 << 15 /* more than a window has rows */
};

typedef struct Owners {
    LiveOp **slots; /* NULL until the first is set */
    IdMap displaced;
} Owners;

static inline Owners owners_make(Host *host)
{
    return (Owners){.displaced = id_map_make(host)};
}

void owners_free(Owners *owners);

/* NULL if there is none. */
static inline LiveOp *owners_find(const Owners *owners, uint64_t number)
{
    LiveOp *live = owners->slots ? owners->slots[number % OWNER_SLOTS] : NULL;
    if (live && live->op.key.number == number)
        return live;
    return id_map_get_pointer(&owners->displaced, number);
}

Status owners_set(Owners *owners, LiveOp *live);

/* False, changing nothing, if the op does not own its number. */
bool owners_remove(Owners *owners, const LiveOp *live);

#endif
