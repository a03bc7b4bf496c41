#include "pipeline/explain/cost_listing.h"

#include "listing/lens.h"
#include "pipeline/explain/ranks.h"
#include "text/json_writer.h"
#include "text/utf8.h"

#include <stdlib.h>

static const Vocabulary words = {"Program", "Programs", "Reason", "cycles", {"", "", ""}};

static const Cause explanations[FIXED_REASON_COUNT + 1] = {
    [REASON_RETIRING] = {.meaning = "The instruction retired, and shared the cycle with any others "
                                    "that did."},
    [REASON_FLUSH] = {.meaning = "The ops after it were flushed, and the next had yet to reach "
                                 "dispatch."},
    [REASON_FRONT_END] = {.meaning = "It was the next to retire, and had yet to reach dispatch."},
    [FIXED_REASON_COUNT] = {.meaning = "It was the next to retire, and was in this stage."},
};

/* The reasons that get a cause of their own. Any other has the last. */
typedef struct Chosen {
    uint32_t reasons[CAUSE_LIMIT];
    size_t count;
} Chosen;

static const Instruction *instructions_of(const CostListing *made)
{
    return made->costs->glossary->instructions.list.items;
}

static void put_key(const Instruction *instruction, Buffer *out)
{
    value_write_json(out, &(Column){.name = "key", .type = VALUE_ADDRESS},
                     value_whole(instruction->key));
}

static void describe_line(const Listing *listing, Site site, Buffer *out)
{
    const CostListing *made = (const CostListing *)listing;
    const Instruction *instruction = made->lines[site.line];
    const InstructionCost *cost =
        costs_of(made->costs, (uint32_t)(instruction - instructions_of(made)));
    put_key(instruction, out);
    json_put_bool(out, "has_address", instruction->has_address);
    json_put_count(out, "executions", cost->executions);
    value_write_json(out, &(Column){.name = "mean_latency", .type = VALUE_AMOUNT},
                     value_ratio(cost->latency, cost->executions));
    json_put_count(out, "flushes", cost->flushes);
}

CostListing cost_listing_make(Workspace workspace, const Costs *costs)
{
    CostListing made = {listing_make(workspace, &words), costs, NULL, arena_make(workspace.host)};
    made.listing.describe_line = describe_line;
    return made;
}

void cost_listing_free(CostListing *made)
{
    listing_free(&made->listing);
    arena_free(&made->arena);
}

/* Causes */

/* As an op meets them. */
static uint64_t place_in_pipeline(const Reasons *reasons, uint32_t reason)
{
    static const uint64_t fixed[FIXED_REASON_COUNT] = {
        [REASON_FLUSH] = 0, [REASON_FRONT_END] = 1, [REASON_RETIRING] = UINT64_MAX};
    if (reason < FIXED_REASON_COUNT)
        return fixed[reason];
    return (uint64_t)reasons->stages[reason] << 32 | reason;
}

static void choose(Chosen *chosen, const Reasons *reasons, uint32_t reason)
{
    size_t place = chosen->count++;
    uint64_t own = place_in_pipeline(reasons, reason);
    for (; place && own < place_in_pipeline(reasons, chosen->reasons[place - 1]); place--)
        chosen->reasons[place] = chosen->reasons[place - 1];
    chosen->reasons[place] = reason;
}

static Status add_cause(CostListing *made, uint32_t reason)
{
    const Reasons *reasons = &made->costs->glossary->reasons;
    Buffer name = buffer_make(made->arena.host);
    utf8_append_printable(&name, reason_name(reasons, reason));
    Cause cause = explanations[MIN(reason, FIXED_REASON_COUNT)];
    cause.name = arena_copy(&made->arena, buffer_str(&name)).data;
    cause.color = reasons->colors[reason];
    made->listing.causes[made->listing.cause_count++] = cause;
    Status status = buffer_status(&name);
    buffer_free(&name);
    TRY(status);
    return arena_status(&made->arena);
}

static Status choose_causes(CostListing *made, Chosen *chosen)
{
    Listing *listing = &made->listing;
    Ranks ranks = {0};
    Status status = ranks_gather(&ranks, NULL, made->costs, GRAIN_REASON);
    bool has_rest = ranks.count > CAUSE_LIMIT;
    for (size_t i = 0; i < (has_rest ? CAUSE_LIMIT - 1 : ranks.count); i++)
        choose(chosen, &made->costs->glossary->reasons, ranks.items[i].reason);
    memory_free(listing->host, ranks.items);
    TRY(status);
    for (size_t i = 0; i < chosen->count; i++)
        TRY(add_cause(made, chosen->reasons[i]));
    if (has_rest)
        listing->causes[listing->cause_count++] =
            (Cause){"(other)", "The stages that cost least, together.", NULL, SLOT_MUTED};
    listing->tally_size = listing->cause_count;
    return STATUS_OK;
}

/* Lines */

static int compare_lines(const void *left_line, const void *right_line)
{
    const Instruction *left = *(const Instruction *const *)left_line;
    const Instruction *right = *(const Instruction *const *)right_line;
    if (left->has_address != right->has_address)
        return ORDER(right->has_address, left->has_address);
    return left->has_address ? ORDER(left->key, right->key) : ORDER(left, right);
}

static Status add_lines(CostListing *made, RoutineBuilder *builder, Routine *routine)
{
    const Costs *costs = made->costs;
    size_t count = 0;
    made->lines = arena_allocate(&made->arena, costs->by_instruction.count, sizeof *made->lines);
    TRY(arena_status(&made->arena));
    for (uint32_t i = 0; i < costs->by_instruction.count; i++) {
        if (costs_of(costs, i)->amount || costs_of(costs, i)->executions)
            made->lines[count++] = instructions_of(made) + i;
    }
    qsort(made->lines, count, sizeof *made->lines, compare_lines);
    for (size_t i = 0; i < count; i++) {
        const Instruction *line = made->lines[i];
        builder_add(builder, LINE_INSTRUCTION, line->has_address ? line->key : 0,
                    line->has_address ? line->text : line->name);
    }
    return builder_finish(builder, routine);
}

static uint64_t in_whole_cycles(const Costs *costs, uint64_t amount)
{
    uint64_t parts = costs->parts_per_cycle;
    return amount / parts + (2 * (amount % parts) >= parts);
}

/* Also adds to `amounts`, by cause. */
static Status tally_line(CostListing *made, const Chosen *chosen, Routine *routine, uint32_t line,
                         uint64_t *amounts)
{
    const Costs *costs = made->costs;
    uint32_t instruction = (uint32_t)(made->lines[line] - instructions_of(made));
    Tally tally;
    TRY(listing_make_tally(&made->listing, &tally));
    routine->lines[line].tally = tally & TALLY_LIMIT;
    const Charge *charge = costs_follow(costs, costs_of(costs, instruction)->first_charge);
    for (; charge; charge = costs_follow(costs, charge->next)) {
        size_t cause = 0;
        while (cause < chosen->count && chosen->reasons[cause] != charge->reason)
            cause++;
        listing_counts_to_change(&made->listing, tally)[cause] +=
            in_whole_cycles(costs, charge->amount);
        amounts[cause] += charge->amount;
    }
    return STATUS_OK;
}

/* The true ones, and not what many rounded halves add up to. */
static void set_totals(CostListing *made, const uint64_t *amounts)
{
    Listing *listing = &made->listing;
    uint64_t *of_routine = listing_counts_to_change(listing, listing->routines.items[0].tally);
    for (size_t cause = 0; cause < listing->cause_count; cause++)
        listing->totals[cause] = of_routine[cause] = in_whole_cycles(made->costs, amounts[cause]);
}

Status cost_listing_fill(CostListing *made)
{
    if (!made->costs->total)
        return STATUS_OK;
    Chosen chosen = {0};
    TRY(choose_causes(made, &chosen));
    Routine routine = {STR("Hot spots"), .dialect = cpu_dialect};
    RoutineBuilder builder = builder_make(made->listing.host);
    Status status = add_lines(made, &builder, &routine);
    builder_free(&builder);
    uint64_t amounts[CAUSE_LIMIT] = {0};
    for (uint32_t line = 0; status == STATUS_OK && line < routine.line_count; line++)
        status = tally_line(made, &chosen, &routine, line, amounts);
    if (status == STATUS_OK)
        status = listing_add_routine(&made->listing, &routine);
    routine_free(made->listing.host, &routine);
    if (status == STATUS_OK)
        set_totals(made, amounts);
    return status;
}

/* Stepping */

/* Of two that cost the same, the earlier counts as hotter. */
static bool is_hotter(const Listing *listing, size_t cause, uint64_t line, uint64_t other)
{
    const CodeLine *lines = listing->routines.items[0].lines;
    uint64_t weight = listing_weigh(listing, lines[line].tally, cause);
    uint64_t other_weight = listing_weigh(listing, lines[other].tally, cause);
    return weight != other_weight ? weight > other_weight : line < other;
}

Status cost_listing_describe_neighbour(const CostListing *made, Params *params, Buffer *out)
{
    const Listing *listing = &made->listing;
    uint64_t count = listing->row_count;
    uint64_t from = params_u64(params, "line", count);
    bool goes_up = params_bool(params, "hotter", false) && from < count;
    Lens lens;
    TRY(lens_from_params(listing, params, &lens));
    uint64_t found = count;
    for (uint64_t line = 0; line < count; line++) {
        bool is_beyond = from >= count ||
                         (line != from && is_hotter(listing, lens.cause, line, from) == goes_up);
        if (is_beyond && (found == count || is_hotter(listing, lens.cause, line, found) != goes_up))
            found = line;
    }
    if (found == count)
        return FAIL(params->error, STATUS_NOT_FOUND, "no instruction costs %s",
                    goes_up ? "more" : "less");
    json_put_count(out, "line", found);
    put_key(made->lines[found], out);
    return STATUS_OK;
}
