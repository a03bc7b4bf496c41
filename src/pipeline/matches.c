#include "pipeline/matches.h"

enum {
    NUMBER,
    ELAPSED,
    START,
    SOURCE_ROW,
    SOURCE_CONDENSED_ROW,
    SOURCE_PHASE,
    /* Steps from the source's, and unknown when they are 0, so that they take no room. */
    ROW_STEP,
    CONDENSED_ROW_STEP,
    PHASE_STEP,
    FOUND_COLUMN_COUNT
};

static const Column found_columns[FOUND_COLUMN_COUNT] = {
    {"number", NULL, VALUE_COUNT, NULL}, {"elapsed", NULL, VALUE_TIME, "cycles"},
    {"", NULL, VALUE_TIME, NULL},        {"", NULL, VALUE_COUNT, NULL},
    {"", NULL, VALUE_COUNT, NULL},       {"", NULL, VALUE_COUNT, NULL},
    {"", NULL, VALUE_COUNT, NULL},       {"", NULL, VALUE_COUNT, NULL},
    {"", NULL, VALUE_COUNT, NULL},
};

Status matches_init(Matches *matches, Pipeline *pipeline, bool are_measured)
{
    matches->pipeline = pipeline;
    matches->rows =
        stored_table_create(pipeline->workspace.cache, found_columns, FOUND_COLUMN_COUNT);
    if (!matches->rows)
        return STATUS_NO_MEMORY;
    matches->search.found = &matches->rows->table;
    matches->search.measure = are_measured ? &found_columns[ELAPSED] : NULL;
    matches->search.extent = (Interval){INT64_MAX, INT64_MIN};
    return pipeline_refresh(pipeline);
}

void matches_free(Matches *matches)
{
    scan_free(&matches->scan);
    table_destroy(matches->search.found);
    memory_free(matches->pipeline->workspace.host, matches->blocks.items);
}

Reach match_reach(const Match *match)
{
    int64_t end = number_add_saturating(match->start, match->elapsed);
    return (Reach){{match->source.spot, match->source.spot},
                   {match->target.spot, match->target.spot},
                   {MIN(match->start, end), MAX(match->start, end)}};
}

static void widen_reach(Reach *reach, const Reach *later)
{
    reach->sources[1] = later->sources[1];
    if (later->targets[0].row < reach->targets[0].row)
        reach->targets[0] = later->targets[0];
    if (later->targets[1].row > reach->targets[1].row)
        reach->targets[1] = later->targets[1];
    reach->cycles.low = MIN(reach->cycles.low, later->cycles.low);
    reach->cycles.high = MAX(reach->cycles.high, later->cycles.high);
}

static Value step_value(uint64_t step)
{
    return (Value){.known = step != 0, .whole = step};
}

Status matches_add(Matches *matches, const Match *match)
{
    uint64_t index = matches->rows->table.row_count;
    Reach reach = match_reach(match);
    if (index % MATCHES_PER_BLOCK == 0)
        TRY(ARRAY_APPEND(matches->pipeline->workspace.host, &matches->blocks, reach));
    widen_reach(&matches->blocks.items[matches->blocks.count - 1], &reach);
    Interval *extent = &matches->search.extent;
    *extent = (Interval){MIN(extent->low, match->elapsed), MAX(extent->high, match->elapsed)};

    const MatchEnd *source = &match->source;
    const MatchEnd *target = &match->target;
    Value row[FOUND_COLUMN_COUNT] = {
        value_whole(index + 1),
        value_time(match->elapsed),
        value_time(match->start),
        value_whole(source->spot.row),
        value_whole(source->spot.condensed_row),
        value_whole(source->phase),
        step_value(target->spot.row - source->spot.row),
        step_value(target->spot.condensed_row - source->spot.condensed_row),
        step_value(target->phase - source->phase),
    };
    return stored_table_append(matches->rows, row);
}

Match match_from_row(const Value *row, uint64_t *number)
{
    *number = row[NUMBER].whole;
    MatchEnd source = {{row[SOURCE_ROW].whole, row[SOURCE_CONDENSED_ROW].whole},
                       (uint32_t)row[SOURCE_PHASE].whole};
    MatchEnd target = {{source.spot.row + row[ROW_STEP].whole,
                        source.spot.condensed_row + row[CONDENSED_ROW_STEP].whole},
                       source.phase + (uint32_t)row[PHASE_STEP].whole};
    return (Match){source, target, row[START].time, row[ELAPSED].time};
}

Status matches_collect(void *matches, Str found)
{
    const Match *list = (const Match *)(const void *)found.data;
    for (size_t i = 0; i < found.size / sizeof *list; i++)
        TRY(matches_add(matches, &list[i]));
    return STATUS_OK;
}

Status matches_step(Search *search)
{
    Scan *scan = &((Matches *)search)->scan;
    TRY(scan_step(scan));
    search->skipped.whole = scan->skipped;
    search->progress = scan_progress(scan);
    search->done = scan_is_done(scan);
    if (search->done)
        scan_free(scan);
    return STATUS_OK;
}

/* Spelling matches out */

static Status spell_row(void *context, const Value *row)
{
    MatchTable *table = context;
    for (size_t i = 0; i < COUNT_OF(table->cells); i++)
        buffer_clear(&table->cells[i]);
    uint64_t number;
    Match match = match_from_row(row, &number);
    return table->speller(table, number, &match);
}

Status match_table_emit(MatchTable *table, const Value *row)
{
    for (size_t i = 0; i < COUNT_OF(table->cells); i++)
        TRY(buffer_status(&table->cells[i]));
    TRY(scratch_status(&table->scratch));
    return table->visitor(table->context, row);
}

static Status visit(Table *base, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    MatchTable *table = (MatchTable *)base;
    table->visitor = visitor;
    table->context = context;
    return table->rows->visit(table->rows, first, end, spell_row, table);
}

static void destroy(Table *base)
{
    MatchTable *table = (MatchTable *)base;
    for (size_t i = 0; i < COUNT_OF(table->cells); i++)
        buffer_free(&table->cells[i]);
    scratch_free(&table->scratch);
    memory_free(table->matches->pipeline->workspace.host, table);
}

Table *match_table_create(Matches *matches, Table *rows, const Column *columns, size_t column_count,
                          MatchSpeller *speller)
{
    Host *host = matches->pipeline->workspace.host;
    MatchTable *table = MEMORY_NEW(host, MatchTable);
    if (!table)
        return NULL;
    table->table = (Table){columns, column_count, rows->row_count, visit, destroy};
    table->matches = matches;
    table->rows = rows;
    table->speller = speller;
    table->scratch = scratch_make(host);
    for (size_t i = 0; i < COUNT_OF(table->cells); i++)
        table->cells[i] = buffer_make(host);
    return &table->table;
}
