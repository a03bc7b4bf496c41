/* tables.c: every instruction, every wait with its producers, and every stray. */
#include "listing/answers.h"
#include "listing/blame.h"
#include "listing/row_maker.h"

#include <inttypes.h>

/* Rows that routines give in turn, of which only some are wanted. */
typedef struct Span {
    uint64_t row; /* the next */
    uint64_t first;
    uint64_t end;
    RowVisitor *visitor;
    void *context;
} Span;

typedef struct RoutineRows {
    Status (*count)(Listing *listing, Routine *routine, uint32_t *count);
    Status (*emit)(RowMaker *maker, const Routine *routine, Span *span);
} RoutineRows;

typedef struct Stretch {
    const Routine *routine;
    uint64_t end; /* row */
} Stretch;

typedef struct RoutineTable {
    RowMaker maker;
    const RoutineRows *rows;
    size_t stretch_count; /* of maker.items */
} RoutineTable;

static bool span_takes_next(Span *span)
{
    uint64_t row = span->row++;
    return row >= span->first && row < span->end;
}

static Status visit_routines(Table *base, uint64_t first, uint64_t end, RowVisitor *visitor,
                             void *context)
{
    RoutineTable *table = (RoutineTable *)base;
    const Stretch *stretches = table->maker.items;
    Span span = {0, first, end, visitor, context};
    for (size_t i = 0; i < table->stretch_count && span.row < end; i++) {
        if (stretches[i].end > MAX(first, span.row))
            TRY(table->rows->emit(&table->maker, stretches[i].routine, &span));
        span.row = stretches[i].end;
    }
    return STATUS_OK;
}

static Status count_rows(RoutineTable *table, const Lens *lens)
{
    Listing *listing = table->maker.listing;
    Stretch *stretches = memory_allocate(listing->host, listing->routines.count, sizeof *stretches);
    table->maker.items = stretches;
    if (!stretches)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < listing->routines.count; i++) {
        Routine *routine = &listing->routines.items[i];
        if (!lens_shows(lens, routine))
            continue;
        uint32_t count;
        TRY(table->rows->count(listing, routine, &count));
        table->maker.table.row_count += count;
        stretches[table->stretch_count++] = (Stretch){routine, table->maker.table.row_count};
    }
    return STATUS_OK;
}

/* The caller names the columns. */
static Status make_routine_table(Listing *listing, Params *params, const RoutineRows *rows,
                                 Table **made)
{
    Lens lens;
    TRY(lens_from_params(listing, params, &lens));
    RoutineTable *table = row_maker_create(listing, sizeof *table, lens, visit_routines);
    if (!table)
        return STATUS_NO_MEMORY;
    table->rows = rows;
    return row_maker_finish(&table->maker, count_rows(table, &lens), made);
}

/* Instructions */

static Status count_instructions(Listing *listing, Routine *routine, uint32_t *count)
{
    (void)listing;
    *count = routine->instruction_count;
    return STATUS_OK;
}

static Status emit_instructions(RowMaker *maker, const Routine *routine, Span *span)
{
    Listing *listing = maker->listing;
    Flow *flow = NULL;
    if (maker->lens.blames) {
        TRY(listing_flow(listing, routine, &flow));
        TRY(flow_blame(listing, flow));
    }
    Value source = {0};
    for (uint32_t i = 0; i < routine->line_count; i++) {
        const CodeLine *line = &routine->lines[i];
        source = line->type == LINE_SOURCE ? value_text(routine_text(routine, i)) : source;
        if (line->type != LINE_INSTRUCTION || !span_takes_next(span))
            continue;
        uint64_t weight = listing_weigh(listing, line->tally, maker->lens.cause);
        row_put(maker, value_text(routine->name));
        row_put(maker, value_whole(line->address));
        row_put(maker, value_whole(weight));
        row_put(maker, value_ratio((double)weight, lens_total(listing, &maker->lens)));
        row_put_counts(maker, listing_counts(listing, line->tally));
        if (flow)
            row_put(maker, value_real(flow->blamed[i]));
        row_put_label(maker, (Site){routine, i});
        row_put(maker, source);
        row_put(maker, site_link((Site){routine, i}, &maker->link));
        TRY(row_emit(maker, span->visitor, span->context));
    }
    return STATUS_OK;
}

Status listing_make_instruction_table(void *model, Params *params, Table **table)
{
    static const RoutineRows rows = {count_instructions, emit_instructions};
    const Vocabulary *words = ((Listing *)model)->words;
    const Column before[] = {
        {"shader", words->routine, VALUE_TEXT, NULL},
        {"offset", "Offset", VALUE_ADDRESS, NULL},
        {"cost", "Cost", VALUE_COUNT, words->unit},
        {"share", "Share", VALUE_SHARE, NULL},
    };
    const Column blame = {"blame", "Blame (estimate)", VALUE_AMOUNT, words->unit};
    const Column after[] = {
        {"label", "Instruction", VALUE_TEXT, NULL},
        {"source", NULL, VALUE_TEXT, NULL},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    TRY(make_routine_table(model, params, &rows, table));
    RowMaker *maker = (RowMaker *)*table;
    row_maker_add_columns(maker, before, COUNT_OF(before));
    row_maker_add_cause_columns(maker);
    row_maker_add_columns(maker, &blame, maker->lens.blames);
    row_maker_add_columns(maker, after, COUNT_OF(after));
    return STATUS_OK;
}

/* Waits */

/* Remembered, since every reply of an export needs the count of every routine. */
static Status count_waits(Listing *listing, Routine *routine, uint32_t *count)
{
    if (!routine->has_wait_count) {
        Flow *flow;
        TRY(listing_flow(listing, routine, &flow));
        for (const Step *step = flow->steps; step < flow->steps + routine->line_count; step++)
            routine->wait_count += (uint32_t)(__builtin_popcountll(step->effects.awaits_result) +
                                              __builtin_popcountll(step->effects.awaits_reading));
        routine->has_wait_count = true;
    }
    *count = routine->wait_count;
    return STATUS_OK;
}

static Status put_wait(RowMaker *maker, Flow *flow, Site site, const Wait *wait)
{
    const Listing *listing = maker->listing;
    const CodeLine *lines = site.routine->lines;
    Producers producers;
    TRY(flow_find_producers(flow, site.line, wait->token, &producers));
    maker->name.size = 0;
    for (size_t i = 0; i < producers.count; i++)
        buffer_printf(&maker->name, "%s0x%" PRIx64, i ? "," : "",
                      lines[producers.lines[i]].address);
    row_put(maker, value_text(site.routine->name));
    row_put(maker, value_whole(lines[site.line].address));
    row_put(maker, value_text(str_from_c(wait->name)));
    row_put(maker, value_text(buffer_str(&maker->name)));
    row_put(maker,
            value_whole(listing_weigh(listing, lines[site.line].tally, listing->wait_cause)));
    row_put(maker, site_link(site, &maker->link));
    return STATUS_OK;
}

static Status emit_waits(RowMaker *maker, const Routine *routine, Span *span)
{
    Flow *flow;
    TRY(listing_flow(maker->listing, routine, &flow));
    for (uint32_t line = 0; line < routine->line_count; line++) {
        Effects effects = flow->steps[line].effects;
        for (Wait wait; effects_take_wait(&effects, &wait);) {
            if (!span_takes_next(span))
                continue;
            TRY(put_wait(maker, flow, (Site){routine, line}, &wait));
            TRY(row_emit(maker, span->visitor, span->context));
        }
    }
    return STATUS_OK;
}

Status listing_make_wait_table(void *model, Params *params, Table **table)
{
    static const RoutineRows rows = {count_waits, emit_waits};
    const Vocabulary *words = ((Listing *)model)->words;
    const Column columns[] = {
        {"shader", words->routine, VALUE_TEXT, NULL}, {"offset", "Offset", VALUE_ADDRESS, NULL},
        {"wait", "Wait", VALUE_TEXT, NULL},           {"producers", "Producers", VALUE_TEXT, NULL},
        {"cost", "Cost", VALUE_COUNT, words->unit},   {"anchor", NULL, VALUE_LINK, NULL},
    };
    TRY(make_routine_table(model, params, &rows, table));
    row_maker_add_columns((RowMaker *)*table, columns, COUNT_OF(columns));
    return STATUS_OK;
}

/* Strays */

static Status visit_strays(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor,
                           void *context)
{
    RowMaker *maker = (RowMaker *)table;
    const Listing *listing = maker->listing;
    for (size_t i = (size_t)first; i < end; i++) {
        const Stray *stray = &listing->strays.items[i];
        const uint64_t *counts = listing_counts(listing, stray->tally);
        row_put(maker, value_if(stray->routine.size, value_text(stray->routine)));
        row_put(maker, value_whole(stray->address));
        row_put(maker, value_whole(stray->total));
        row_put(maker, value_ratio((double)stray->total, lens_total(listing, &maker->lens)));
        row_put(maker, value_text(str_from_c(listing->words->misses[stray->miss])));
        row_put(maker, listing_main_cause(listing, counts));
        row_put_counts(maker, counts);
        TRY(row_emit(maker, visitor, context));
    }
    return STATUS_OK;
}

Status listing_make_stray_table(void *model, Params *params, Table **table)
{
    (void)params;
    Listing *listing = model;
    const Column columns[] = {
        {"shader", listing->words->routine, VALUE_TEXT, NULL},
        {"offset", "Offset", VALUE_ADDRESS, NULL},
        {"cost", "Cost", VALUE_COUNT, listing->words->unit},
        {"share", "Share", VALUE_SHARE, NULL},
        {"cause", "Cause", VALUE_TEXT, NULL},
        {"reason", main_cause_title(listing), VALUE_TEXT, NULL},
    };
    RowMaker *maker =
        row_maker_create(listing, sizeof *maker, (Lens){.cause = ALL_CAUSES}, visit_strays);
    if (!maker)
        return STATUS_NO_MEMORY;
    maker->table.row_count = listing->strays.count;
    row_maker_add_columns(maker, columns, COUNT_OF(columns));
    row_maker_add_cause_columns(maker);
    return row_maker_finish(maker, STATUS_OK, table);
}
