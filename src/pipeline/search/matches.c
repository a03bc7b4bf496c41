#include "pipeline/search/matches.h"

#include "base/bisect.h"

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

static Value step_value(uint64_t step)
{
    return (Value){.known = step != 0, .whole = step};
}

static Status visit_match(uint64_t index, const Match *match, RowVisitor *visitor, void *context)
{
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
    return visitor(context, row);
}

static size_t block_holding(const Matches *matches, uint64_t index)
{
    size_t after;
    BISECT(after, 1, matches->blocks.count, matches->blocks.items[after].first <= index);
    return after - 1;
}

static Status visit_blocks(const Matches *matches, TableCursor *cursor, TableSlice wanted,
                           RowVisitor *visitor, void *context)
{
    for (uint64_t index = wanted.first; index < wanted.end;) {
        const FiledBlock *block = &matches->blocks.items[cursor->row];
        Str packed;
        TRY(table_cursor_next(cursor, &packed));
        Match match = {0};
        for (index = block->first; index < MIN(block->first + block->count, wanted.end); index++) {
            match_unpack(&packed.data, &match);
            if (index >= wanted.first)
                TRY(visit_match(index, &match, visitor, context));
        }
    }
    return STATUS_OK;
}

static Status visit_found(Table *found, uint64_t first, uint64_t end, RowVisitor *visitor,
                          void *context)
{
    const Matches *matches =
        (const Matches *)(const void *)((char *)found - offsetof(Matches, found));
    TableCursor cursor = table_cursor_at(matches->packed, block_holding(matches, first));
    Status status =
        visit_blocks(matches, &cursor, (TableSlice){found, first, end}, visitor, context);
    table_cursor_close(&cursor);
    return status;
}

Status matches_init(Matches *matches, Pipeline *pipeline, bool are_measured)
{
    Cache *cache = pipeline->workspace.cache;
    matches->pipeline = pipeline;
    matches->found = (Table){found_columns, FOUND_COLUMN_COUNT, .visit = visit_found};
    matches->packed = stored_table_create(cache, NULL, 0);
    matches->lengths = stored_table_create(cache, spread_columns, SPREAD_COLUMN_COUNT);
    if (!matches->packed || !matches->lengths)
        return STATUS_NO_MEMORY;
    matches->search.found = &matches->found;
    matches->search.measure = are_measured ? &found_columns[ELAPSED] : NULL;
    matches->search.lengths = &matches->lengths->table;
    matches->search.extent = (Interval){INT64_MAX, INT64_MIN};
    return pipeline_refresh(pipeline);
}

void matches_free(Matches *matches)
{
    scan_free(&matches->scan);
    table_destroy((Table *)matches->packed);
    table_destroy((Table *)matches->lengths);
    memory_free(matches->pipeline->workspace.host, matches->blocks.items);
}

static Status file_lengths(Matches *matches, Str lengths)
{
    Interval *extent = &matches->search.extent;
    while (lengths.size) {
        int64_t elapsed;
        uint64_t count = match_take_length(&lengths, &elapsed);
        *extent = (Interval){MIN(extent->low, elapsed), MAX(extent->high, elapsed)};
        TRY(stored_table_append(matches->lengths,
                                (Value[]){value_time(elapsed), value_whole(count)}));
    }
    return STATUS_OK;
}

Status matches_file(Matches *matches, Str packed)
{
    while (packed.size) {
        MatchBlock block = match_blocks_take(&packed);
        FiledBlock filed = {block.reach, matches->found.row_count, block.count};
        TRY(stored_table_append_encoded(matches->packed, block.matches));
        TRY(ARRAY_APPEND(matches->pipeline->workspace.host, &matches->blocks, filed));
        matches->found.row_count += block.count;
        if (matches->search.measure)
            TRY(file_lengths(matches, block.lengths));
    }
    return STATUS_OK;
}

static Status collect(void *matches, Str packed)
{
    return matches_file(matches, packed);
}

void matches_scan(Matches *matches, RowScanner *scanner)
{
    scan_init(&matches->scan, &matches->pipeline->pages, scanner, collect, matches);
    matches->scan.packer = match_blocks_pack;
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
