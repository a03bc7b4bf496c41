#include "pipeline/live_op.h"

#include "base/memory.h"
#include "base/varint.h"

enum {
    NOTE_HEADER_SIZE = 3 * VARINT_MAX_SIZE,
    FIRST_SLAB_OPS = 8,
    LARGEST_SLAB_OPS = 4096,
    PREFETCH_DISTANCE = 2,
};

static RARELY_RUN Status add_slab(OpPool *pool)
{
    size_t count = CLAMP(pool->op_count, FIRST_SLAB_OPS, LARGEST_SLAB_OPS);
    TRY(ARRAY_RESERVE(pool->host, &pool->slabs, pool->slabs.count + 1));
    TRY(ARRAY_RESERVE(pool->host, &pool->spares, pool->op_count + count));
    LiveOp *slab = memory_allocate(pool->host, count, sizeof *slab);
    if (!slab)
        return STATUS_NO_MEMORY;
    pool->slabs.items[pool->slabs.count++] = slab;
    pool->op_count += count;
    while (count)
        pool->spares.items[pool->spares.count++] = &slab[--count];
    return STATUS_OK;
}

LiveOp *op_pool_take(OpPool *pool, size_t *account)
{
    if (!pool->spares.count && add_slab(pool) != STATUS_OK)
        return NULL;
    LiveOp *live = pool->spares.items[--pool->spares.count];
    /* A window does not fit in the processor's cache. */
    if (pool->spares.count >= PREFETCH_DISTANCE)
        prefetch_range(pool->spares.items[pool->spares.count - PREFETCH_DISTANCE],
                       pool->has_metadata ? sizeof *live : offsetof(LiveOp, room.phases[10]));
    memset(live, 0, offsetof(LiveOp, room));
    live->op.phases = live->room.phases;
    live->phase_capacity = COUNT_OF(live->room.phases);
    live->op.dependencies = live->room.dependencies;
    live->dependency_capacity = COUNT_OF(live->room.dependencies);
    live->label = (GrowingText){live->room.label, 0, sizeof live->room.label};
    live->metadata = (GrowingText){live->room.metadata, 0, sizeof live->room.metadata};
    live->notes = (GrowingText){live->room.notes, 0, sizeof live->room.notes};
    live->account = account;
    live->pool = pool;
    return live;
}

static bool is_in_room(const LiveOp *live, const void *data)
{
    return (uintptr_t)data - (uintptr_t)&live->room < sizeof live->room;
}

static void free_part(const LiveOp *live, void *data)
{
    if (!is_in_room(live, data))
        memory_free(live->pool->host, data);
}

void live_op_free_parts(LiveOp *live)
{
    if (!live->heap_size)
        return;
    free_part(live, live->op.phases);
    free_part(live, live->op.dependencies);
    free_part(live, live->label.data);
    free_part(live, live->metadata.data);
    free_part(live, live->notes.data);
}

void op_pool_return(LiveOp *live)
{
    live_op_free_parts(live);
    op_pool_return_emptied(live->pool, live);
}

void op_pool_free(OpPool *pool)
{
    for (size_t i = 0; i < pool->slabs.count; i++)
        memory_free(pool->host, pool->slabs.items[i]);
    memory_free(pool->host, pool->slabs.items);
    memory_free(pool->host, pool->spares.items);
    *pool = (OpPool){.host = pool->host, .warnings = pool->warnings};
}

void live_op_leave_account(LiveOp *live)
{
    *live->account -= live->heap_size;
    live->account = NULL;
}

/* `items` is the address of one of the op's pointers. Doubles, but not past `limit`. */
static Status reserve(LiveOp *live, void *items, uint32_t *capacity, size_t item_size,
                      size_t wanted, size_t limit)
{
    if (wanted <= *capacity)
        return STATUS_OK;
    void *old;
    memcpy(&old, items, sizeof old);
    bool was_in_room = is_in_room(live, old);
    size_t grown = MAX(wanted, MIN(2 * (size_t)*capacity, limit));
    Host *host = live->pool->host;
    void *block = host->reallocate(host, was_in_room ? NULL : old, grown * item_size);
    if (!block)
        return STATUS_NO_MEMORY;
    if (was_in_room)
        memcpy(block, old, *capacity * item_size);
    size_t added = (grown - (was_in_room ? 0 : *capacity)) * item_size;
    live->heap_size += added;
    *live->account += added;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return STATUS_OK;
}

static Status reserve_phases(LiveOp *live, size_t wanted)
{
    return reserve(live, &live->op.phases, &live->phase_capacity, sizeof(Phase), wanted,
                   OP_PHASE_LIMIT);
}

static Status reserve_dependencies(LiveOp *live, size_t wanted)
{
    return reserve(live, &live->op.dependencies, &live->dependency_capacity, sizeof(Dependency),
                   wanted, OP_DEPENDENCY_LIMIT);
}

Status live_op_make_phase_room(LiveOp *live)
{
    if (live->op.phase_count == OP_PHASE_LIMIT)
        return SKIP(live->pool->warnings, "too-many-phases", "an op keeps at most %d phases",
                    OP_PHASE_LIMIT);
    return reserve_phases(live, live->op.phase_count + 1);
}

Status live_op_add_dependency(LiveOp *live, Dependency dependency)
{
    if (live->op.dependency_count == OP_DEPENDENCY_LIMIT)
        return SKIP(live->pool->warnings, "too-many-dependencies",
                    "an op keeps at most %d dependencies", OP_DEPENDENCY_LIMIT);
    TRY(reserve_dependencies(live, live->op.dependency_count + 1));
    live->op.dependencies[live->op.dependency_count++] = dependency;
    return STATUS_OK;
}

static void warn_long_text(LiveOp *live, const char *what, size_t limit)
{
    warnings_add(live->pool->warnings, "long-text", "%s was cut short at %zu MiB", what,
                 limit >> 20);
}

static inline Status append_text(LiveOp *live, GrowingText *into, Str text, size_t limit,
                                 const char *what)
{
    if (text.size > into->capacity - into->size) {
        if (text.size > limit - into->size) {
            warn_long_text(live, what, limit);
            text.size = limit - into->size;
        }
        TRY(reserve(live, &into->data, &into->capacity, 1, into->size + text.size, limit));
    }
    memcpy(into->data + into->size, text.data, text.size);
    into->size += (uint32_t)text.size;
    return STATUS_OK;
}

Status live_op_append_label(LiveOp *live, Str text)
{
    return append_text(live, &live->label, text, OP_LABEL_LIMIT, "a label");
}

Status live_op_append_metadata(LiveOp *live, Str text)
{
    live->pool->has_metadata |= text.size > 0;
    return append_text(live, &live->metadata, text, OP_METADATA_LIMIT, "an op's metadata");
}

static bool metadata_ends_with(const LiveOp *live, Str text)
{
    const GrowingText *metadata = &live->metadata;
    return text.size <= metadata->size &&
           memcmp(metadata->data + metadata->size - text.size, text.data, text.size) == 0;
}

Status live_op_add_note(LiveOp *live, uint32_t phase, Str text)
{
    GrowingText *notes = &live->notes;
    bool is_repeat = metadata_ends_with(live, text);
    size_t wanted = notes->size + NOTE_HEADER_SIZE + (is_repeat ? 0 : text.size);
    if (wanted > OP_METADATA_LIMIT) {
        warn_long_text(live, "the metadata of an op's phases", OP_METADATA_LIMIT);
        return STATUS_OK;
    }
    TRY(reserve(live, &notes->data, &notes->capacity, 1, wanted, OP_METADATA_LIMIT));
    char *out = varint_put(notes->data + notes->size, phase);
    out = varint_put(out, text.size * 2 + is_repeat);
    if (is_repeat)
        out = varint_put(out, live->metadata.size - text.size);
    else
        out = (char *)memcpy(out, text.data, text.size) + text.size;
    notes->size = (uint32_t)(out - notes->data);
    return STATUS_OK;
}

Status live_op_restore(LiveOp *live, const Op *op, OpText text)
{
    TRY(reserve_phases(live, op->phase_count));
    TRY(reserve_dependencies(live, op->dependency_count));
    Op copy = *op;
    copy.phases = memcpy(live->op.phases, op->phases, op->phase_count * sizeof(Phase));
    copy.dependencies =
        memcpy(live->op.dependencies, op->dependencies, op->dependency_count * sizeof(Dependency));
    copy.label = STR("");
    live->op = copy;
    for (uint32_t i = 0; i < op->phase_count; i++)
        live->open_count += op->phases[i].ending == ENDING_OPEN;
    TRY(live_op_append_label(live, op->label));
    TRY(live_op_append_metadata(live, text.metadata));
    return append_text(live, &live->notes, text.notes, OP_METADATA_LIMIT, "metadata");
}
