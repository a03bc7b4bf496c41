#include "pipeline/window.h"

#include "base/bisect.h"

#include <inttypes.h>

enum {
    /* Rows wait a little longer than they must. Most ops end within so many more, and so are out
     * of reach when they are sealed, and need not be remembered. */
    WINDOW_SLACK = 1024,
    PAGE_HEAP_LIMIT = 2 << 20,
    PREFETCH_DISTANCE = 8,
};

/* A value in `sealed`. */
static uint64_t sealed_entry(uint64_t row, bool in_flight)
{
    return (row + 1) << 1 | in_flight;
}

static uint64_t sealed_row(uint64_t entry)
{
    return (entry >> 1) - 1;
}

static bool sealed_in_flight(uint64_t entry)
{
    return entry & 1;
}

void window_init(Window *window, Pages *pages, Warnings *warnings)
{
    Host *host = pages->cache->host;
    window->warnings = warnings;
    window->sealed_numbers = (NumberRange){UINT64_MAX, 0};
    window->owners = owners_make(host);
    window->sealed = id_map_make(host);
    window->pool = (OpPool){.host = host, .warnings = warnings};
    window->patches = (Patches){.pages = pages, .pool = &window->pool};
    sealer_init(&window->sealer, pages, &window->pool);
}

static void free_spare_memory(Window *window)
{
    sealer_free(&window->sealer);
    op_pool_free(&window->pool);
    owners_free(&window->owners);
    id_map_free(&window->sealed);
}

void window_free(Window *window)
{
    for (size_t i = 0; i < window->rows.count; i++)
        op_pool_return(window->rows.items[i]);
    patches_free(&window->patches);
    free_spare_memory(window);
    memory_free(window->pool.host, window->rows.items);
    memory_free(window->pool.host, window->expiries.items);
}

/* Letting ops go */

static bool takes_lines(const Window *window, const LiveOp *live)
{
    return live->op.status == OP_INCOMPLETE || window->tally.ops - live->ended_at <= WINDOW_REACH;
}

/* The op is about to exist only in a page. If it still takes lines, remembers where. */
static Status let_go(Window *window, const LiveOp *live, uint64_t row)
{
    uint64_t number = live->op.key.number;
    if (!owners_remove(&window->owners, live) || !takes_lines(window, live))
        return STATUS_OK;
    Expiry expiry = {number, sealed_entry(row, live->op.status == OP_INCOMPLETE),
                     live->ended_at + WINDOW_REACH};
    if (!sealed_in_flight(expiry.entry))
        TRY(ARRAY_APPEND(window->pool.host, &window->expiries, expiry));
    return id_map_set(&window->sealed, number, expiry.entry);
}

static void expire_sealed(Window *window)
{
    Expiry *expiries = window->expiries.items;
    size_t expired = 0;
    for (; expired < window->expiries.count; expired++) {
        if (expiries[expired].op_count >= window->tally.ops)
            break;
        if (id_map_get(&window->sealed, expiries[expired].number) == expiries[expired].entry)
            id_map_remove(&window->sealed, expiries[expired].number);
    }
    window->expiries.count -= expired;
    if (expired)
        memmove(expiries, expiries + expired, window->expiries.count * sizeof *expiries);
}

/* How many of the ops make one page: it is cut short where they are very large. */
static size_t page_length(LiveOp *const *ops, size_t available)
{
    size_t count = 0;
    for (size_t size = 0; count < MIN(available, PAGE_ROW_LIMIT) && size < PAGE_HEAP_LIMIT;
         count++) {
        /* This is the first look at them for a long time, and sealing will read the rest. */
        prefetch_range(ops[MIN(count + PREFETCH_DISTANCE, available - 1)], LIVE_OP_HEAD_SIZE);
        size += ops[count]->heap_size;
    }
    return count;
}

static Status seal_oldest(Window *window)
{
    LiveOp **rows = window->rows.items;
    size_t count = page_length(rows, window->rows.count);
    expire_sealed(window);
    for (size_t i = 0; i < count; i++) {
        if (window->finisher)
            TRY(window->finisher(window->finisher_context, rows[i]));
        TRY(let_go(window, rows[i], window->sealer.row_count + i));
    }
    for (size_t i = 0; i < count; i++) {
        live_op_leave_account(rows[i]);
        window->last_sealed = rows[i]->op.key;
        number_range_widen(&window->sealed_numbers, rows[i]->op.key.number);
    }
    Status status = sealer_submit(&window->sealer, rows, count);
    window->rows.count -= count;
    memmove(rows, rows + count, window->rows.count * sizeof *rows);
    return status;
}

static Status seal_excess(Window *window)
{
    while (window->rows.count >= WINDOW_REACH + WINDOW_SLACK + PAGE_ROW_LIMIT ||
           window->heap_size > WINDOW_HEAP_LIMIT)
        TRY(seal_oldest(window));
    return STATUS_OK;
}

static Status fold_patches(Window *window)
{
    TRY(sealer_drain(&window->sealer));
    for (size_t i = 0; i < window->patches.list.count; i++)
        TRY(let_go(window, window->patches.list.items[i].live, window->patches.list.items[i].row));
    return patches_fold(&window->patches);
}

Status window_finish(Window *window)
{
    while (window->rows.count)
        TRY(seal_oldest(window));
    TRY(fold_patches(window));
    pages_drop_previews(window->sealer.pages);
    free_spare_memory(window);
    return STATUS_OK;
}

Status window_preview(Window *window)
{
    Pages *pages = window->sealer.pages;
    TRY(sealer_drain(&window->sealer));
    pages_drop_previews(pages);
    for (size_t first = 0, count; first < window->rows.count; first += count) {
        count = page_length(window->rows.items + first, window->rows.count - first);
        TRY(pages_add_preview(pages, window->rows.items + first, count));
    }
    return STATUS_OK;
}

/* Adding ops */

/* After every row whose key is not greater. */
static size_t position_for(const Window *window, OpKey key)
{
    LiveOp *const *rows = window->rows.items;
    size_t high = window->rows.count;
    size_t low = high;
    /* The place is near the end, and rows further back have left the processor's cache. */
    for (size_t stride = 1; low && op_key_before(key, rows[low - 1]->op.key); stride *= 2) {
        high = low - 1;
        low -= MIN(stride, low);
    }
    size_t position;
    BISECT(position, low, high, !op_key_before(key, rows[position]->op.key));
    return position;
}

static size_t choose_position(Window *window, uint64_t number)
{
    OpKey key = {number, window->lap};
    size_t position = position_for(window, key);
    OpKey before = position ? window->rows.items[position - 1]->op.key : window->last_sealed;
    bool has_before = position || window->sealer.row_count;
    bool is_repeat = has_before && before.lap == key.lap && before.number == number;
    bool is_too_far =
        (has_before && op_key_before(key, before)) || window->rows.count - position > WINDOW_REACH;

    if (is_repeat && window->repeats == REPEATS_ARE_CORES)
        warnings_add(window->warnings, "mixed-cores",
                     "sequence number %" PRIu64 " repeats: several cores are mixed in this log",
                     number);
    else if (is_too_far && !is_repeat)
        warnings_add(window->warnings, "late-op",
                     "op %" PRIu64
                     " belongs too far back to be sorted in, and is shown where it came",
                     number);
    if (!is_too_far && !(is_repeat && window->repeats == REPEATS_OPEN_A_LAP))
        return position;
    window->lap++;
    return window->rows.count;
}

Status window_add(Window *window, uint64_t number, int64_t fetch, LiveOp **live)
{
    TRY(seal_excess(window));
    TRY(ARRAY_RESERVE(window->pool.host, &window->rows, window->rows.count + 1));
    LiveOp *added = op_pool_take(&window->pool, &window->heap_size);
    if (!added)
        return STATUS_NO_MEMORY;
    size_t position = choose_position(window, number);
    LiveOp **place = window->rows.items + position;
    memmove(place + 1, place, (window->rows.count++ - position) * sizeof *place);
    *place = added;
    *live = added;

    added->op.key = (OpKey){number, window->lap};
    added->op.fetch = fetch;
    added->op.end = fetch;
    added->op.line = window->warnings->line;
    window->tally.ops++;
    window->tally.by_status[OP_INCOMPLETE]++;
    id_map_remove(&window->sealed, number);
    return owners_set(&window->owners, added);
}

void window_end_op(Window *window, LiveOp *live, OpStatus status, int64_t time)
{
    live->op.status = (uint8_t)status;
    live->op.end = time;
    live->ended_at = window->tally.ops;
    window->tally.by_status[OP_INCOMPLETE]--;
    window->tally.by_status[status]++;
}

/* Finding ops */

bool window_is_in_flight(const Window *window, uint64_t number)
{
    const LiveOp *owner = owners_find(&window->owners, number);
    if (owner)
        return owner->op.status == OP_INCOMPLETE;
    return sealed_in_flight(id_map_get(&window->sealed, number));
}

Status window_key_of(Window *window, uint64_t number, OpKey *key)
{
    LiveOp *owner = owners_find(&window->owners, number);
    /* Once there are laps, only a sealed op itself knows which it is in. */
    if (!owner && window->lap)
        TRY(window_reach_slowly(window, number, &owner));
    *key = owner ? owner->op.key : (OpKey){number, window->lap};
    return STATUS_OK;
}

bool window_may_have_passed(const Window *window, uint64_t number)
{
    return number_range_holds(window->sealed_numbers, number) ||
           owners_find(&window->owners, number);
}

static Status revive(Window *window, uint64_t number, uint64_t row, LiveOp **live)
{
    if (patches_are_full(&window->patches))
        TRY(fold_patches(window));
    TRY(sealer_drain(&window->sealer));
    TRY(patches_revive(&window->patches, row, live));
    (*live)->ended_at = window->tally.ops;
    id_map_remove(&window->sealed, number);
    return owners_set(&window->owners, *live);
}

Status window_reach_slowly(Window *window, uint64_t number, LiveOp **live)
{
    TRY(seal_excess(window));
    *live = owners_find(&window->owners, number);
    if (*live) {
        *live = takes_lines(window, *live) ? *live : NULL;
        return STATUS_OK;
    }
    uint64_t entry = id_map_get(&window->sealed, number);
    return entry ? revive(window, number, sealed_row(entry), live) : STATUS_OK;
}
