/* diff.c: the searcher "diff": cycles gained and lost, by instruction, by reason or by op. */
#include "pipeline/compare/spelling.h"
#include "pipeline/search/searchers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    NUMBER,
    NAME,
    CHANGE,
    LABEL = CHANGE + CHANGE_COLUMN_COUNT,
    LINKS,
    COLUMN_COUNT = LINKS + SIDE_COUNT
};

static const Column columns[COLUMN_COUNT] = {
    {"number", "#", VALUE_COUNT, NULL},
    {"name", "Name", VALUE_TEXT, NULL},
    CHANGE_COLUMNS,
    {"label", "Label", VALUE_TEXT, NULL},
    {"before_anchor", NULL, VALUE_LINK, NULL},
    {"after_anchor", NULL, VALUE_LINK, NULL},
};

typedef struct Diff {
    Search search;
    Table table;
    Report report;
    Comparison *comparison;
    Grain grain;
    Ranks ranks;
    ARRAY_OF(Step) steps; /* in the place of ranks, for GRAIN_OP */
    Buffer name;
    Buffer links[SIDE_COUNT];
} Diff;

Comparison *comparison_of(const Search *search)
{
    return ((const Diff *)search)->comparison;
}

static Status spell_rank(Diff *diff, const Rank *rank, Value *values)
{
    const Comparison *comparison = diff->comparison;
    values[NAME] = rank_name(&comparison->glossary, rank, &diff->name);
    values[LABEL] = value_text(STR(""));
    spell_amounts(comparison, rank->amounts, values + CHANGE);
    if (rank->instruction == NO_INSTRUCTION)
        return buffer_status(&diff->name);
    values[LABEL].text = comparison->glossary.instructions.list.items[rank->instruction].text;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Bill *worst = &costs_of(&comparison->costs[side], rank->instruction)->worst;
        Anchor anchor = bill_anchor(worst);
        values[LINKS + side] = value_if(
            worst->amount, anchor_link(&diff->links[side], &pipeline_kind.anchor_names, &anchor));
        TRY(buffer_status(&diff->links[side]));
    }
    return buffer_status(&diff->name);
}

static Status spell_step(const Diff *diff, const Step *step, Arena *arena, Value *values)
{
    SpeltOps ops;
    TRY(spell_ops(diff->comparison, step->rows, arena, &ops));
    values[NAME] = value_text(arena_printf(arena, "op %" PRIu64, ops.ids[SIDE_BEFORE].whole));
    values[LABEL] = ops.labels[SIDE_BEFORE];
    memcpy(values + LINKS, ops.links, sizeof ops.links);
    spell_change(step->cycles, values + CHANGE);
    return arena_status(arena);
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    Diff *diff = (Diff *)((char *)table - offsetof(Diff, table));
    Status status = STATUS_OK;
    for (uint64_t i = first; status == STATUS_OK && i < end; i++) {
        Arena arena = arena_make(diff->name.host);
        Value values[COLUMN_COUNT] = {[NUMBER] = value_whole(i + 1)};
        status = diff->grain == GRAIN_OP ? spell_step(diff, &diff->steps.items[i], &arena, values)
                                         : spell_rank(diff, &diff->ranks.items[i], values);
        if (status == STATUS_OK)
            status = visitor(context, values);
        arena_free(&arena);
    }
    return status;
}

static int compare_steps(const void *left_step, const void *right_step)
{
    const Step *left = left_step;
    const Step *right = right_step;
    int order = ORDER(fabs(step_change(right)), fabs(step_change(left)));
    return order ? order : ORDER(left->rows[SIDE_BEFORE], right->rows[SIDE_BEFORE]);
}

static Status gather_steps(Diff *diff)
{
    const Alignment *alignment = &diff->comparison->alignment;
    for (size_t bin = 0; bin < alignment->curves[SIDE_BEFORE].binning.count; bin++) {
        if (alignment_step_is_big(alignment, &alignment->largest_steps[bin]))
            TRY(ARRAY_APPEND(diff->name.host, &diff->steps, alignment->largest_steps[bin]));
    }
    if (diff->steps.count)
        qsort(diff->steps.items, diff->steps.count, sizeof(Step), compare_steps);
    return STATUS_OK;
}

/* Where one run begins or ends within the other, its ops share that cycle with fewer others. If
 * nothing else differs, such parts of a cycle are no change. */
static void drop_edges(Ranks *ranks, const Alignment *alignment)
{
    if (alignment->program_difference_count || alignment->timing_difference_count)
        return;
    while (ranks->count && fabs(ranks->items[ranks->count - 1].change) < 1)
        ranks->count--;
}

static Status step(Search *search)
{
    Diff *diff = (Diff *)search;
    Comparison *comparison = diff->comparison;
    TRY(comparison_step(comparison));
    search->progress = comparison->progress;
    if (comparison->pass != COMPARISON_DONE)
        return STATUS_OK;
    /* Without labels on one side, the other's instructions would all seem to be new. */
    bool is_groupable =
        diff->grain == GRAIN_REASON || !alignment_goes_by_order(&comparison->alignment);
    if (diff->grain == GRAIN_OP)
        TRY(gather_steps(diff));
    else if (is_groupable)
        TRY(ranks_gather(&diff->ranks, &comparison->costs[SIDE_BEFORE],
                         &comparison->costs[SIDE_AFTER], diff->grain));
    drop_edges(&diff->ranks, &comparison->alignment);
    TRY(comparison_report(comparison, diff->grain != GRAIN_REASON, &diff->report));
    diff->table.row_count = diff->ranks.count + diff->steps.count;
    search->done = true;
    return STATUS_OK;
}

static Status align(Search *search, Params *params, Buffer *out)
{
    return alignment_answer(&comparison_of(search)->alignment, params, out);
}

static void destroy(Search *search)
{
    Diff *diff = (Diff *)search;
    Host *host = diff->name.host;
    comparison_release(diff->comparison);
    report_free(&diff->report);
    buffer_free(&diff->name);
    for (Side side = 0; side < SIDE_COUNT; side++)
        buffer_free(&diff->links[side]);
    memory_free(host, diff->ranks.items);
    memory_free(host, diff->steps.items);
    memory_free(host, diff);
}

Status pipeline_start_diff(void *before, void *after, Params *params, Search **search)
{
    Workspace workspace = ((Pipeline *)before)->workspace;
    Grain grain = grain_from_params(params);
    TRY(params_status(params));
    Diff *diff = MEMORY_NEW(workspace.host, Diff);
    if (!diff)
        return STATUS_NO_MEMORY;
    diff->search = (Search){.found = &diff->table,
                            .unit = "cycles",
                            .report = &diff->report,
                            .step = step,
                            .align = align,
                            .destroy = destroy};
    diff->table = (Table){columns, COLUMN_COUNT, .visit = visit};
    diff->report = report_make(workspace.cache);
    diff->grain = grain;
    diff->name = diff->links[SIDE_BEFORE] = diff->links[SIDE_AFTER] = buffer_make(workspace.host);
    *search = &diff->search;
    return comparison_hold(before, after, params, &diff->comparison);
}
