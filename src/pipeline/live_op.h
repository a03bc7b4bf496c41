/* live_op.h: an op that lines can still change.
 *
 * A usual op fits in the struct itself, and structs are reused, so loading allocates nothing per
 * op. Whatever an op takes beyond that is charged to an account, by which its holder bounds its
 * memory. What would pass a limit is dropped, with a warning. */
#ifndef FERMATA_PIPELINE_LIVE_OP_H
#define FERMATA_PIPELINE_LIVE_OP_H

#include "base/hints.h"
#include "base/memory.h"
#include "base/warnings.h"
#include "pipeline/op.h"

enum {
    OP_PHASE_LIMIT = 1 << 20,
    OP_DEPENDENCY_LIMIT = 1 << 16,
    OP_LABEL_LIMIT = 1 << 20,
    OP_METADATA_LIMIT = 4 << 20, /* for the op's own, and again for all of its phases' */
};

typedef struct OpPool {
    Host *host;
    Warnings *warnings;
    ARRAY_OF(struct LiveOp *) slabs;
    ARRAY_OF(struct LiveOp *) spares; /* with room for every op, so that returning cannot fail */
    size_t op_count;
    bool has_metadata; /* so the whole of an op is worth fetching */
} OpPool;

typedef struct GrowingText {
    char *data;
    uint32_t size;
    uint32_t capacity;
} GrowingText;

typedef struct LiveOp {
    Op op;
    uint32_t open_count; /* of phases */
    uint32_t phase_capacity;
    uint32_t dependency_capacity;
    bool has_own_thread; /* for formats in which the first of several lines to name one wins */
    GrowingText label;
    GrowingText metadata;
    GrowingText notes;
    uint64_t ended_at; /* how many ops the trace had when this one ended */
    size_t heap_size;
    size_t *account;
    OpPool *pool;
    struct {
        char label[64];
        Dependency dependencies[3];
        Phase phases[18];
        char notes[64];
        char metadata[320];
    } room;
} LiveOp;

/* Its own fields, wherever in a cache line they start. */
#define LIVE_OP_HEAD_SIZE (offsetof(LiveOp, room) + CACHE_LINE)

/* An incomplete op with nothing in it. NULL when memory runs out. */
LiveOp *op_pool_take(OpPool *pool, size_t *account);

/* The op must have left its account. */
void op_pool_return(LiveOp *live);

/* The same in two halves. A task can do the first, and the second does not touch the op. */
void live_op_free_parts(LiveOp *live);

static inline void op_pool_return_emptied(OpPool *pool, LiveOp *live)
{
    pool->spares.items[pool->spares.count++] = live;
}

/* Every op must have been returned. The pool can be used again. */
void op_pool_free(OpPool *pool);

/* After this the op must not grow. */
void live_op_leave_account(LiveOp *live);

/* Makes an empty op a copy of a decoded one. */
Status live_op_restore(LiveOp *live, const Op *op, OpText text);

static inline OpText live_op_text(const LiveOp *live)
{
    return (OpText){{live->metadata.data, live->metadata.size},
                    {live->notes.data, live->notes.size}};
}

/* Once the op's own fields are at hand, fetches what they point to. */
static inline void live_op_prefetch_parts(const LiveOp *live)
{
    prefetch_at(live->label.data, 0);
    prefetch_range(live->op.phases, MIN(live->op.phase_count * sizeof(Phase), sizeof live->room));
    if (live->op.dependency_count)
        prefetch_range(live->op.dependencies, sizeof live->room.dependencies);
    prefetch_range(live->metadata.data, MIN(live->metadata.size, sizeof live->room));
    prefetch_range(live->notes.data, MIN(live->notes.size, sizeof live->room));
}

Status live_op_append_label(LiveOp *live, Str text);
Status live_op_append_metadata(LiveOp *live, Str text);
Status live_op_add_note(LiveOp *live, uint32_t phase, Str text);
Status live_op_add_dependency(LiveOp *live, Dependency dependency);

Status live_op_make_phase_room(LiveOp *live);

/* Sets `added` to the new phase, which is open; or to NULL at the limit. */
static inline Status live_op_start_phase(LiveOp *live, uint32_t stage, int64_t time, Phase **added)
{
    *added = NULL;
    if (live->op.phase_count == live->phase_capacity) {
        TRY(live_op_make_phase_room(live));
        if (live->op.phase_count == live->phase_capacity)
            return STATUS_OK;
    }
    *added = &live->op.phases[live->op.phase_count++];
    **added = (Phase){time, time, stage, ENDING_OPEN};
    live->open_count++;
    return STATUS_OK;
}

static inline void live_op_end_phase(LiveOp *live, Phase *phase, int64_t time)
{
    live->open_count -= phase->ending == ENDING_OPEN;
    phase->ending = ENDING_KNOWN;
    phase->end = time;
}

#endif
