#include "timeline/ranks/calls.h"

#include <inttypes.h>

#include "base/hints.h"

Calls calls_make(Rank *rank)
{
    return (Calls){.rank = rank,
                   .guessed_stacks = id_map_make(rank->host),
                   .latest_stacks = id_map_make(rank->host)};
}

void calls_free(Calls *calls)
{
    memory_free(calls->rank->host, calls->was_entered.items);
    memory_free(calls->rank->host, calls->opening.items);
    id_map_free(&calls->guessed_stacks);
    id_map_free(&calls->latest_stacks);
}

static RARELY_RUN Status add_lane(Calls *calls)
{
    Rank *rank = calls->rank;
    TRY(ARRAY_APPEND(rank->host, &calls->was_entered, false));
    return ARRAY_APPEND(rank->host, &rank->lanes, (Lane){0});
}

/* Its caller is running. */
static ALWAYS_INLINE Status open_call(Calls *calls, uint32_t stack, int64_t time, bool is_written)
{
    Rank *rank = calls->rank;
    size_t level = rank->stacks.items[stack].depth - 1;
    if (level == rank->lanes.count)
        TRY(add_lane(calls));
    Slice call = {time, time, stack & INT32_MAX, false, ++rank->last_serial};
    calls->was_entered.items[level] = is_written;
    calls->running = stack;
    return ARRAY_APPEND(rank->host, &rank->lanes.items[level].slices, call);
}

static ALWAYS_INLINE Slice *close_call(Calls *calls, int64_t time, bool is_written)
{
    Stack *stack = &calls->rank->stacks.items[calls->running];
    Lane *lane = &calls->rank->lanes.items[stack->depth - 1];
    Slice *call = &lane->slices.items[lane->slices.count - 1];
    bool is_paired = is_written && calls->was_entered.items[stack->depth - 1];
    call->end = time;
    stack->paired_calls += is_paired;
    stack->paired_time += is_paired ? slice_length(call) : 0;
    stack->has_guessed_edge |= !is_paired;
    calls->running = stack->caller;
    return call;
}

/* Makes `wanted` the running stack, by edges that were not written. `entered` is the stack that
 * the sample at `time` enters, or NONE: an old call of it lasts as long as it can have. So does a
 * precise one, which lacks its exit only where the run ended within it. */
static Status guess_edges(Calls *calls, uint32_t wanted, uint32_t entered, int64_t time)
{
    const Stack *stacks = calls->rank->stacks.items;
    int64_t leeway = calls->has_begun ? MIN(time - calls->time, calls->rank->interval) : 0;
    int64_t guess = calls->time + leeway / 2;
    calls->opening.count = 0;
    while (calls->running != wanted) {
        if (stacks[wanted].depth > stacks[calls->running].depth) {
            TRY(ARRAY_APPEND(calls->rank->host, &calls->opening, wanted));
            wanted = stacks[wanted].caller;
            continue;
        }
        if (stacks[calls->running].is_precise)
            guess = time;
        else if (calls->running == entered)
            guess = MAX(guess, calls->time + leeway);
        close_call(calls, guess, false);
    }
    while (calls->opening.count)
        TRY(open_call(calls, calls->opening.items[--calls->opening.count], guess, false));
    return STATUS_OK;
}

Status calls_take(Calls *calls, uint32_t stack, int64_t time, bool is_exit)
{
    uint32_t before = is_exit ? stack : calls->rank->stacks.items[stack].caller;
    if (calls->running != before)
        TRY(guess_edges(calls, before, is_exit ? NONE : stack, time));
    calls->time = time;
    calls->has_begun = true;
    if (!stack)
        return STATUS_OK;
    if (!is_exit)
        return open_call(calls, stack, time, true);
    close_call(calls, time, true);
    return STATUS_OK;
}

void calls_finish(Calls *calls)
{
    while (calls->running)
        close_call(calls, calls->rank->end, false)->is_incomplete = true;
}

/* Without a table */

static Status add_guessed_stack(Calls *calls, uint32_t caller, uint32_t id)
{
    Rank *rank = calls->rank;
    Stack made = {.name.offset = rank->texts.size,
                  .caller = caller,
                  .depth = rank->stacks.items[caller].depth + 1,
                  .id = id};
    buffer_printf(&rank->texts, "stack %" PRIu32, id);
    made.name.size = rank->texts.size - made.name.offset;
    TRY(id_map_set(&calls->guessed_stacks, (uint64_t)caller << 32 | id, rank->stacks.count));
    return ARRAY_APPEND(rank->host, &rank->stacks, made);
}

Status calls_guess_stack(Calls *calls, uint32_t id, uint32_t *stack)
{
    const Rank *rank = calls->rank;
    *stack = calls->running;
    while (rank->stacks.items[*stack].id > id)
        *stack = rank->stacks.items[*stack].caller;
    if (rank->stacks.items[*stack].id == id)
        return STATUS_OK;
    if (rank->stacks.items[*stack].depth == CALL_DEPTH_LIMIT) {
        *stack = rank->stacks.items[*stack].caller;
        calls->lifted_count++;
    }
    uint64_t key = (uint64_t)*stack << 32 | id;
    if (!id_map_get(&calls->guessed_stacks, key))
        TRY(add_guessed_stack(calls, *stack, id));
    *stack = (uint32_t)id_map_get(&calls->guessed_stacks, key);
    return id_map_set(&calls->latest_stacks, id, *stack);
}

Status calls_recall_stack(Calls *calls, uint32_t id, uint32_t *stack)
{
    *stack = (uint32_t)id_map_get(&calls->latest_stacks, id);
    return *stack ? STATUS_OK : calls_guess_stack(calls, id, stack);
}
