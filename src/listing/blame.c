#include "listing/blame.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* Lines, blocks and jumps that one walk passes. Each wait has a walk of its own. */
    WALK_STEP_LIMIT = 1 << 14
};

/* Room for the walks of one flow. A mark holds the number of the search that made it, so that
 * nothing has to be cleared. */
typedef struct Walk {
    uint64_t *block_marks;
    uint64_t *line_marks;
    uint32_t *pending; /* blocks */
    uint32_t *found;   /* lines */
    size_t pending_count;
    size_t found_count;
    size_t steps_left;
    uint64_t token_search;
    uint64_t line_search;
    uint64_t room[];
} Walk;

bool effects_take_wait(Effects *effects, Wait *wait)
{
    uint64_t awaited = effects_awaited(effects);
    if (!awaited)
        return false;
    int token = __builtin_ctzll(awaited);
    wait->token = UINT64_C(1) << token;
    bool is_for_result = effects->awaits_result & wait->token;
    *(is_for_result ? &effects->awaits_result : &effects->awaits_reading) ^= wait->token;
    snprintf(wait->name, sizeof wait->name, "$%d.%s", token, is_for_result ? "dst" : "src");
    return true;
}

static Status prepare_walk(Flow *flow)
{
    size_t blocks = flow->blocks.count;
    size_t lines = flow->routine.line_count;
    size_t size = sizeof(Walk) + (blocks + lines) * (sizeof(uint64_t) + sizeof(uint32_t));
    Walk *walk = flow->walk = memory_allocate_zeroed(flow->host, size, 1);
    if (!walk)
        return STATUS_NO_MEMORY;
    walk->block_marks = walk->room;
    walk->line_marks = walk->block_marks + blocks;
    walk->pending = (uint32_t *)(walk->line_marks + lines);
    walk->found = walk->pending + blocks;
    return STATUS_OK;
}

static bool take_step(Walk *walk)
{
    if (!walk->steps_left)
        return false;
    walk->steps_left--;
    return true;
}

static void reach(Walk *walk, uint32_t block)
{
    if (walk->block_marks[block] == walk->token_search)
        return;
    walk->block_marks[block] = walk->token_search;
    walk->pending[walk->pending_count++] = block;
}

static void note_producer(Walk *walk, uint32_t line)
{
    if (walk->line_marks[line] != walk->line_search)
        walk->found[walk->found_count++] = line;
    walk->line_marks[line] = walk->line_search;
}

/* Walks a block back from above `end`, and on into those that lead to it unless it sets the token.
 */
static void walk_back(const Flow *flow, uint32_t number, uint32_t end, uint64_t token)
{
    const Block *block = &flow->blocks.items[number];
    for (uint32_t line = end; block->sets & token && line > block->first; line--) {
        if (!take_step(flow->walk))
            return;
        if (flow->steps[line - 1].effects.sets & token) {
            note_producer(flow->walk, line - 1);
            return;
        }
    }
    if (number && !flow->steps[block[-1].last].effects.stops && take_step(flow->walk))
        reach(flow->walk, number - 1);
    for (uint32_t i = 0; i < block->jump_count && take_step(flow->walk); i++)
        reach(flow->walk, flow->steps[flow->jumps.items[block->first_jump + i].from].block);
}

static int compare_lines(const void *left, const void *right)
{
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

Status flow_find_producers(Flow *flow, uint32_t line, uint64_t tokens, Producers *producers)
{
    if (!flow->walk)
        TRY(prepare_walk(flow));
    Walk *walk = flow->walk;
    walk->line_search++;
    walk->found_count = 0;
    for (; tokens; tokens &= tokens - 1) {
        uint64_t token = tokens & -tokens;
        walk->token_search++;
        walk->steps_left = WALK_STEP_LIMIT;
        walk_back(flow, flow->steps[line].block, line, token);
        while (walk->pending_count) {
            uint32_t block = walk->pending[--walk->pending_count];
            walk_back(flow, block, flow->blocks.items[block].last + 1, token);
        }
    }
    qsort(walk->found, walk->found_count, sizeof *walk->found, compare_lines);
    *producers = (Producers){walk->found, walk->found_count};
    return STATUS_OK;
}

static Status move_counts(const Listing *listing, Flow *flow, double *blamed)
{
    for (uint32_t line = 0; line < flow->routine.line_count; line++) {
        uint64_t count =
            listing_weigh(listing, flow->routine.lines[line].tally, listing->wait_cause);
        if (!count)
            continue;
        Producers producers;
        TRY(flow_find_producers(flow, line, effects_awaited(&flow->steps[line].effects),
                                &producers));
        if (!producers.count)
            blamed[line] += (double)count;
        for (size_t i = 0; i < producers.count; i++)
            blamed[producers.lines[i]] += (double)count / (double)producers.count;
    }
    return STATUS_OK;
}

Status flow_blame(const Listing *listing, Flow *flow)
{
    if (flow->blamed)
        return STATUS_OK;
    double *blamed = memory_allocate_zeroed(flow->host, flow->routine.line_count, sizeof *blamed);
    Status status = blamed ? move_counts(listing, flow, blamed) : STATUS_NO_MEMORY;
    if (status == STATUS_OK)
        flow->blamed = blamed;
    else
        memory_free(flow->host, blamed);
    return status;
}
