/* window.h: the newest rows, which are still being sorted and can still take lines.
 *
 * Logs name ops by id, write them out of order, and add lines after an op has ended. All of that
 * need reach back only WINDOW_REACH ops, and older rows are sealed into pages, which is what keeps
 * memory bounded. An op still in flight takes lines however old it is: see patches.h.
 *
 * What is sealed when depends on the log alone, never on timing, so results never do either.
 * A LiveOp from here is valid until the next call that returns a Status. */
#ifndef FERMATA_PIPELINE_WINDOW_H
#define FERMATA_PIPELINE_WINDOW_H

#include "pipeline/owners.h"
#include "pipeline/patches.h"
#include "pipeline/sealer.h"

enum {
    WINDOW_REACH = 16384,
    /* Ops with very long text leave sooner, so that the window's memory is bounded too. */
    WINDOW_HEAP_LIMIT = 32 << 20,
};

/* What a second op with the same number, within one lap, means. */
typedef enum Repeats {
    REPEATS_OPEN_A_LAP, /* Kanata reuses ids */
    REPEATS_ARE_CORES,  /* gem5's cores each count from 1 */
} Repeats;

/* Lets a reader complete an op, in row order, just before it is sealed. */
typedef Status Finisher(void *context, LiveOp *live);

/* An op that was sealed soon after it ended, and until when it takes lines. */
typedef struct Expiry {
    uint64_t number;
    uint64_t entry; /* its value in `sealed` */
    uint64_t op_count;
} Expiry;

typedef struct OpTally {
    uint64_t ops;
    uint64_t by_status[OP_STATUS_COUNT];
    uint64_t phases;
} OpTally;

typedef struct Window {
    Owners owners; /* in `rows`, or among the patches */
    OpTally tally;
    size_t heap_size; /* the account of `rows` */
    Warnings *warnings;
    Repeats repeats;
    Finisher *finisher; /* or NULL */
    void *finisher_context;

    ARRAY_OF(LiveOp *) rows;
    uint64_t lap;
    OpKey last_sealed;
    NumberRange sealed_numbers;
    IdMap sealed; /* number to row and state, for sealed ops that still take lines */
    ARRAY_OF(Expiry) expiries;

    OpPool pool;
    Patches patches;
    Sealer sealer;
} Window;

/* `window` must be zeroed. */
void window_init(Window *window, Pages *pages, Warnings *warnings);
void window_free(Window *window);

/* A new op in its place among the rows. It owns its number from now on. */
Status window_add(Window *window, uint64_t number, int64_t fetch, LiveOp **live);
void window_end_op(Window *window, LiveOp *live, OpStatus status, int64_t time);

bool window_is_in_flight(const Window *window, uint64_t number);

/* The key of the op that a number means now; if there is none yet, the key it would get. */
Status window_key_of(Window *window, uint64_t number, OpKey *key);

/* Whether an op with this number has left the window, as far as can be told without its page. */
bool window_may_have_passed(const Window *window, uint64_t number);

Status window_reach_slowly(Window *window, uint64_t number, LiveOp **live);

/* The op with this number, if it still takes lines; else NULL. */
static inline Status window_reach(Window *window, uint64_t number, LiveOp **live)
{
    *live = owners_find(&window->owners, number);
    if (*live && (*live)->op.status == OP_INCOMPLETE && window->heap_size <= WINDOW_HEAP_LIMIT)
        return STATUS_OK;
    return window_reach_slowly(window, number, live);
}

/* Makes the directory show every row read so far, with previews for those not yet sealed. */
Status window_preview(Window *window);

/* Seals every row, and gives back the memory that only loading needs. */
Status window_finish(Window *window);

#endif
