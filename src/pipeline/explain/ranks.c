#include "pipeline/explain/ranks.h"

#include "base/number.h"

#include <math.h>
#include <stdlib.h>

Grain grain_from_params(Params *params)
{
    static const char *const names[] = {
        "instruction", "reason", "instruction-reason", "op", "address", "stage", NULL};
    return (Grain)(params_choice(params, "by", names) % GRAIN_COUNT);
}

/* Adds to the rank like `sought`, which is at `first` or later if it exists. */
static Status add(Ranks *ranks, Host *host, size_t first, Rank sought, Side side, uint64_t amount)
{
    size_t place = first;
    while (place < ranks->count && ranks->items[place].reason != sought.reason)
        place++;
    if (place == ranks->count)
        TRY(ARRAY_APPEND(host, ranks, sought));
    ranks->items[place].amounts[side] += amount;
    return STATUS_OK;
}

static Status add_instruction(Ranks *ranks, const Costs *const costs[SIDE_COUNT], Grain grain,
                              uint32_t instruction)
{
    size_t first = grain == GRAIN_REASON ? 0 : ranks->count;
    for (Side side = costs[SIDE_BEFORE] ? SIDE_BEFORE : SIDE_AFTER; side < SIDE_COUNT; side++) {
        const Costs *own = costs[side];
        const Charge *charge = costs_follow(own, costs_of(own, instruction)->first_charge);
        for (; charge; charge = costs_follow(own, charge->next)) {
            Rank sought = {.instruction = grain == GRAIN_REASON ? NO_INSTRUCTION : instruction,
                           .reason = grain == GRAIN_INSTRUCTION ? NO_REASON : charge->reason};
            TRY(add(ranks, own->host, first, sought, side, charge->amount));
        }
    }
    return STATUS_OK;
}

static int compare_ranks(const void *left_rank, const void *right_rank)
{
    const Rank *left = left_rank;
    const Rank *right = right_rank;
    int order = ORDER(fabs(right->change), fabs(left->change));
    order = order ? order : ORDER(left->instruction, right->instruction);
    return order ? order : ORDER(left->reason, right->reason);
}

Status ranks_gather(Ranks *ranks, const Costs *before, const Costs *after, Grain grain)
{
    const Costs *const costs[SIDE_COUNT] = {before, after};
    for (uint32_t i = 0; i < after->glossary->instructions.list.count; i++)
        TRY(add_instruction(ranks, costs, grain, i));
    size_t kept = 0;
    for (size_t i = 0; i < ranks->count; i++) {
        Rank rank = ranks->items[i];
        rank.change = costs_in_cycles(after, rank.amounts[SIDE_AFTER]) -
                      (before ? costs_in_cycles(before, rank.amounts[SIDE_BEFORE]) : 0);
        if (rank.change != 0)
            ranks->items[kept++] = rank;
    }
    ranks->count = kept;
    if (kept)
        qsort(ranks->items, kept, sizeof(Rank), compare_ranks);
    return STATUS_OK;
}

Value rank_name(const Glossary *glossary, const Rank *rank, Buffer *scratch)
{
    scratch->size = 0;
    if (rank->instruction != NO_INSTRUCTION)
        buffer_append(scratch, glossary->instructions.list.items[rank->instruction].name);
    if (rank->reason != NO_REASON) {
        buffer_append_c(scratch, scratch->size ? " " : "");
        buffer_append(scratch, reason_name(&glossary->reasons, rank->reason));
    }
    return value_text(buffer_str(scratch));
}
