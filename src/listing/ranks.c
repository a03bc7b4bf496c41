/* ranks.c: what cost most, and what changed, by routine, instruction or cause. */
#include "listing/answers.h"
#include "listing/blame.h"
#include "listing/row_maker.h"
#include "trace/ranking.h"

#include <inttypes.h>
#include <stdlib.h>

typedef enum Grain {
    GRAIN_ROUTINE,
    GRAIN_INSTRUCTION,
    GRAIN_CAUSE,
    GRAIN_ROUTINE_AND_CAUSE,
} Grain;

static const char *const grain_names[] = {"shader", "instruction", "reason", "shader-reason", NULL};

typedef struct Entry {
    uint64_t weight;
    double estimate;        /* with blame */
    const Routine *routine; /* NULL for a cause by itself */
    uint32_t line;
    uint32_t cause;
} Entry;

typedef struct Ranks {
    RowMaker maker;
    Grain grain;
    ARRAY_OF(Entry) entries;
} Ranks;

/* Gathering */

static Status add(Ranks *ranks, Entry entry)
{
    Status status = ARRAY_APPEND(ranks->maker.listing->host, &ranks->entries, entry);
    ranks->maker.items = ranks->entries.items;
    return status;
}

static Status add_causes(Ranks *ranks, const Routine *routine, const uint64_t *counts)
{
    size_t chosen = ranks->maker.lens.cause;
    for (uint32_t cause = 0; cause < ranks->maker.listing->cause_count; cause++) {
        if ((chosen == ALL_CAUSES || chosen == cause) && (counts[cause] || !routine))
            TRY(add(ranks, (Entry){counts[cause], .routine = routine, .cause = cause}));
    }
    return STATUS_OK;
}

static Status add_instructions(Ranks *ranks, const Routine *routine)
{
    Listing *listing = ranks->maker.listing;
    const Lens *lens = &ranks->maker.lens;
    Flow *flow = NULL;
    if (lens->blames && (lens->cause == ALL_CAUSES || lens->cause == listing->wait_cause)) {
        TRY(listing_flow(listing, routine, &flow));
        TRY(flow_blame(listing, flow));
    }
    for (uint32_t line = 0; line < routine->line_count; line++) {
        Tally tally = routine->lines[line].tally;
        uint64_t weight = listing_weigh(listing, tally, lens->cause);
        uint64_t moved = flow ? listing_weigh(listing, tally, listing->wait_cause) : 0;
        double estimate = (double)(weight - moved) + (flow ? flow->blamed[line] : 0);
        if (estimate > 0)
            TRY(add(ranks, (Entry){lens->blames ? 0 : weight, estimate, routine, line, 0}));
    }
    return STATUS_OK;
}

static Status add_routine(Ranks *ranks, const Routine *routine)
{
    const Listing *listing = ranks->maker.listing;
    if (ranks->grain == GRAIN_INSTRUCTION)
        return routine->tally ? add_instructions(ranks, routine) : STATUS_OK;
    if (ranks->grain == GRAIN_ROUTINE_AND_CAUSE)
        return add_causes(ranks, routine, listing_counts(listing, routine->tally));
    uint64_t weight = listing_weigh(listing, routine->tally, ranks->maker.lens.cause);
    return add(ranks, (Entry){weight, .routine = routine});
}

static Status gather_causes(Ranks *ranks, const Lens *lens)
{
    const Listing *listing = ranks->maker.listing;
    uint64_t sums[CAUSE_LIMIT] = {0};
    for (size_t i = 0; lens->filter.size && i < listing->routines.count; i++) {
        const Routine *routine = &listing->routines.items[i];
        size_t count = lens_shows(lens, routine) ? listing->cause_count : 0;
        for (size_t cause = 0; cause < count; cause++)
            sums[cause] += listing_counts(listing, routine->tally)[cause];
    }
    return add_causes(ranks, NULL, lens->filter.size ? sums : listing->totals);
}

static Status gather_routines(Ranks *ranks, const Lens *lens)
{
    const Listing *listing = ranks->maker.listing;
    for (size_t i = 0; i < listing->routines.count; i++) {
        if (lens_shows(lens, &listing->routines.items[i]))
            TRY(add_routine(ranks, &listing->routines.items[i]));
    }
    return STATUS_OK;
}

static int compare_entries(const void *left_entry, const void *right_entry)
{
    const Entry *left = left_entry;
    const Entry *right = right_entry;
    if (left->weight != right->weight)
        return ORDER(right->weight, left->weight);
    if (left->estimate != right->estimate)
        return ORDER(right->estimate, left->estimate);
    if (left->routine != right->routine)
        return ORDER(left->routine, right->routine);
    if (!left->routine || left->line == right->line)
        return ORDER(left->cause, right->cause);
    int order =
        ORDER(left->routine->lines[left->line].address, left->routine->lines[right->line].address);
    return order ? order : ORDER(left->line, right->line);
}

/* Spelling out */

static void put_name(Ranks *ranks, const Entry *entry)
{
    Buffer *name = &ranks->maker.name;
    name->size = 0;
    if (entry->routine)
        buffer_append(name, entry->routine->name);
    if (entry->routine && ranks->grain == GRAIN_INSTRUCTION)
        buffer_printf(name, "@0x%" PRIx64, entry->routine->lines[entry->line].address);
    else if (ranks->grain != GRAIN_ROUTINE)
        buffer_printf(name, "%s%s", entry->routine ? ": " : "",
                      ranks->maker.listing->causes[entry->cause].name);
    row_put(&ranks->maker, value_text(buffer_str(name)));
}

static void put_cost(RowMaker *maker, const Entry *entry)
{
    double cost = maker->lens.blames ? entry->estimate : (double)entry->weight;
    row_put(maker, maker->lens.blames ? value_real(cost) : value_whole(entry->weight));
    row_put(maker, value_ratio(cost, lens_total(maker->listing, &maker->lens)));
}

static void put_routine(RowMaker *maker, const Routine *routine)
{
    const Listing *listing = maker->listing;
    const uint64_t *counts = listing_counts(listing, routine->tally);
    Site hottest = {routine, listing_hottest_line(listing, routine, maker->lens.cause)};
    row_put_counts(maker, counts);
    row_put(maker, listing_main_cause(listing, counts));
    row_put(maker, value_whole(routine->instruction_count));
    row_put(maker, value_text(routine->detail));
    row_put(maker, site_link(hottest, &maker->link));
}

static void put_instruction(RowMaker *maker, Site site)
{
    const CodeLine *line = &site.routine->lines[site.line];
    const uint64_t *counts = listing_counts(maker->listing, line->tally);
    row_put_counts(maker, counts);
    row_put(maker, value_whole(listing_pick(maker->listing, counts, maker->lens.cause)));
    row_put(maker, listing_main_cause(maker->listing, counts));
    row_put(maker, value_text(site.routine->name));
    row_put(maker, value_whole(line->address));
    row_put_label(maker, site);
    row_put(maker, site_link(site, &maker->link));
}

static void put_cause(RowMaker *maker, const Entry *entry)
{
    const char *meaning = maker->listing->causes[entry->cause].meaning;
    row_put(maker, meaning ? value_text(str_from_c(meaning)) : (Value){0});
    if (!entry->routine)
        return;
    uint32_t hottest = listing_hottest_line(maker->listing, entry->routine, entry->cause);
    row_put(maker, site_link((Site){entry->routine, hottest}, &maker->link));
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    Ranks *ranks = (Ranks *)table;
    RowMaker *maker = &ranks->maker;
    for (size_t i = (size_t)first; i < end; i++) {
        const Entry *entry = &ranks->entries.items[i];
        put_name(ranks, entry);
        put_cost(maker, entry);
        if (!entry->routine || ranks->grain == GRAIN_ROUTINE_AND_CAUSE)
            put_cause(maker, entry);
        else if (ranks->grain == GRAIN_INSTRUCTION)
            put_instruction(maker, (Site){entry->routine, entry->line});
        else
            put_routine(maker, entry->routine);
        TRY(row_emit(maker, visitor, context));
    }
    return STATUS_OK;
}

static void name_columns(Ranks *ranks)
{
    RowMaker *maker = &ranks->maker;
    const Vocabulary *words = maker->listing->words;
    bool blames = maker->lens.blames;
    const char *titles[] = {words->routine, "Place", words->cause, words->routine};
    const char *mostly = main_cause_title(maker->listing);
    const Column anchor = {"anchor", NULL, VALUE_LINK, NULL};
    const Column common[] = {
        {"name", titles[ranks->grain], VALUE_TEXT, NULL},
        {"cost", blames ? "Estimate" : "Cost", blames ? VALUE_AMOUNT : VALUE_COUNT, words->unit},
        {"share", "Share", VALUE_SHARE, NULL},
    };
    const Column of_routine[] = {
        {"reason", mostly, VALUE_TEXT, NULL},
        {"instructions", "Instructions", VALUE_COUNT, NULL},
        {"detail", NULL, VALUE_TEXT, NULL},
        anchor,
    };
    const Column of_instruction[] = {
        {"measured", blames ? "Measured" : NULL, VALUE_COUNT, words->unit},
        {"reason", blames ? NULL : mostly, VALUE_TEXT, NULL},
        {"shader", NULL, VALUE_TEXT, NULL},
        {"offset", NULL, VALUE_ADDRESS, NULL},
        {"label", "Instruction", VALUE_TEXT, NULL},
        anchor,
    };
    const Column of_cause[] = {{"meaning", "Meaning", VALUE_TEXT, NULL}, anchor};
    row_maker_add_columns(maker, common, COUNT_OF(common));
    if (ranks->grain == GRAIN_ROUTINE || ranks->grain == GRAIN_INSTRUCTION)
        row_maker_add_cause_columns(maker);
    if (ranks->grain == GRAIN_ROUTINE)
        row_maker_add_columns(maker, of_routine, COUNT_OF(of_routine));
    else if (ranks->grain == GRAIN_INSTRUCTION)
        row_maker_add_columns(maker, of_instruction, COUNT_OF(of_instruction));
    else
        row_maker_add_columns(maker, of_cause, ranks->grain == GRAIN_CAUSE ? 1 : 2);
}

static Status make_ranks(Listing *listing, Grain grain, Params *params, Table **table)
{
    Lens lens;
    TRY(lens_from_params(listing, params, &lens));
    /* Blame moves counts within a routine and within a cause, so it changes no other sum. */
    lens.blames &= grain == GRAIN_INSTRUCTION;
    Ranks *ranks = row_maker_create(listing, sizeof *ranks, lens, visit);
    if (!ranks)
        return STATUS_NO_MEMORY;
    ranks->grain = grain;
    name_columns(ranks);
    Status status = (grain == GRAIN_CAUSE ? gather_causes : gather_routines)(ranks, &lens);
    if (ranks->entries.count)
        qsort(ranks->entries.items, ranks->entries.count, sizeof(Entry), compare_entries);
    ranks->maker.table.row_count = ranks->entries.count;
    return row_maker_finish(&ranks->maker, status, table);
}

static Grain read_grain(Params *params)
{
    if (!params_has(params, "by") && params_bool(params, "blame", false))
        return GRAIN_INSTRUCTION;
    if (str_is(params_text(params, "by", STR("")), "function"))
        return GRAIN_ROUTINE;
    return (Grain)params_choice(params, "by", grain_names);
}

static Status rank(void *model, Params *params, Table **table)
{
    return make_ranks(model, read_grain(params), params, table);
}

Status listing_make_routine_table(void *model, Params *params, Table **table)
{
    return make_ranks(model, GRAIN_ROUTINE, params, table);
}

static Status count_unmatched(const Listing *listing, Params *params, Value *unmatched)
{
    Lens lens;
    TRY(lens_from_params(listing, params, &lens));
    *unmatched = value_whole(listing_pick(listing, listing->stray_totals, lens.cause));
    return STATUS_OK;
}

Status listing_start_top(void *model, Params *params, Search **search)
{
    Listing *listing = model;
    TRY(ranking_start_top(listing->host, rank, listing, params, search));
    return count_unmatched(listing, params, &(*search)->unmatched);
}

Status listing_start_diff(void *before, void *after, Params *params, Search **search)
{
    TRY(ranking_start_diff(((Listing *)before)->host, rank, before, after, params, search));
    TRY(count_unmatched(before, params, &(*search)->unmatched_before));
    return count_unmatched(after, params, &(*search)->unmatched);
}
