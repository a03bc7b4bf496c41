#include "listing/samples.h"

#include "base/bisect.h"
#include "listing/symbol.h"

#include <stdlib.h>

enum {
    /* A routine is held against so many scopes of its name, and again of its low bits. */
    CANDIDATE_LIMIT = 1024
};

/* How well a routine answers to a scope. Overloads and static functions share names, and aliases
 * share code; the low bits of an address tell which is meant. */
typedef enum Fit {
    FIT_ALIAS,
    FIT_NAME,
    FIT_NAME_AND_START,
} Fit;

Samples samples_make(Listing *listing)
{
    Host *host = listing->host;
    return (Samples){listing,
                     .scope_keys = interner_make(host),
                     .symbols = interner_make(host),
                     .first_scopes = id_map_make(host),
                     .first_neighbours = id_map_make(host),
                     .recent_rows = id_map_make(host),
                     .key = buffer_make(host),
                     .arena = arena_make(host)};
}

void samples_free(Samples *samples)
{
    Host *host = samples->arena.host;
    memory_free(host, samples->rows.items);
    memory_free(host, samples->scopes.items);
    interner_free(&samples->scope_keys);
    interner_free(&samples->symbols);
    id_map_free(&samples->first_scopes);
    id_map_free(&samples->first_neighbours);
    id_map_free(&samples->recent_rows);
    buffer_free(&samples->key);
    arena_free(&samples->arena);
}

static Status add_scope(Samples *samples, Scope scope)
{
    uint32_t symbol;
    Str key =
        scope.addressing == ADDRESSING_LISTED ? scope.symbol : symbol_without_version(scope.symbol);
    TRY(interner_add(&samples->symbols, key, &symbol));
    scope.title = scope.symbol = arena_copy(&samples->arena, scope.symbol);
    scope.binary = arena_copy(&samples->arena, scope.binary);
    if (scope.binary.size)
        scope.title = arena_printf(&samples->arena, "%s%s(%s)", scope.symbol.data,
                                   scope.symbol.size ? " " : "", scope.binary.data);
    scope.next_namesake = (uint32_t)id_map_get(&samples->first_scopes, symbol);
    scope.next_neighbour = (uint32_t)id_map_get(&samples->first_neighbours, scope.start_bits);
    TRY(arena_status(&samples->arena));
    TRY(ARRAY_APPEND(samples->arena.host, &samples->scopes, scope));
    if (scope.addressing == ADDRESSING_RELATIVE)
        TRY(id_map_set(&samples->first_neighbours, scope.start_bits, samples->scopes.count));
    return id_map_set(&samples->first_scopes, symbol, samples->scopes.count);
}

Status samples_enter_scope(Samples *samples, Scope scope, uint32_t *number)
{
    *number = samples->last_scope;
    const Scope *last = samples->scopes.count ? &samples->scopes.items[*number] : NULL;
    if (last && last->addressing == scope.addressing && last->start_bits == scope.start_bits &&
        str_equal(last->symbol, scope.symbol) && str_equal(last->binary, scope.binary))
        return STATUS_OK;
    Buffer *key = &samples->key;
    key->size = 0;
    buffer_append_byte(key, (char)scope.addressing);
    buffer_append_bytes(key, &scope.start_bits, sizeof scope.start_bits);
    buffer_append(key, scope.binary);
    buffer_append_byte(key, '\n');
    buffer_append(key, scope.symbol);
    TRY(buffer_status(key));
    TRY(interner_add(&samples->scope_keys, buffer_str(key), number));
    if (*number == samples->scopes.count)
        TRY(add_scope(samples, scope));
    samples->last_scope = *number;
    return STATUS_OK;
}

Status samples_add_row(Samples *samples, uint32_t scope, uint64_t address, uint64_t **counts)
{
    SampleRow row = {address, .scope = scope & ((1U << SCOPE_BITS) - 1)};
    TRY(listing_make_tally(samples->listing, &row.tally));
    *counts = listing_counts_to_change(samples->listing, row.tally);
    return ARRAY_APPEND(samples->arena.host, &samples->rows, row);
}

Status samples_find_row(Samples *samples, uint32_t scope, uint64_t address, uint64_t **counts)
{
    uint64_t key = address ^ (uint64_t)scope << 32;
    size_t known = (size_t)id_map_get(&samples->recent_rows, key);
    if (known && samples->rows.items[known - 1].address == address) {
        *counts = listing_counts_to_change(samples->listing, samples->rows.items[known - 1].tally);
        return STATUS_OK;
    }
    TRY(samples_add_row(samples, scope, address, counts));
    return id_map_set(&samples->recent_rows, key, samples->rows.count);
}

static int compare_places(const SampleRow *left, const SampleRow *right)
{
    return left->scope != right->scope ? ORDER(left->scope, right->scope)
                                       : ORDER(left->address, right->address);
}

static int compare_rows(const void *left_row, const void *right_row)
{
    const SampleRow *left = left_row;
    const SampleRow *right = right_row;
    int order = compare_places(left, right);
    return order ? order : ORDER(left->tally, right->tally);
}

void samples_sort(Samples *samples)
{
    SampleRow *rows = samples->rows.items;
    size_t sorted = 1;
    while (sorted < samples->rows.count && compare_places(&rows[sorted - 1], &rows[sorted]) <= 0)
        sorted++;
    if (sorted < samples->rows.count)
        qsort(rows, samples->rows.count, sizeof *rows, compare_rows);
    size_t kept = 0;
    for (size_t i = 0; i < samples->rows.count; i++) {
        if (kept && !compare_places(&rows[kept - 1], &rows[i])) {
            listing_add_tally(samples->listing, rows[kept - 1].tally, rows[i].tally);
            continue;
        }
        Scope *scope = &samples->scopes.items[rows[i].scope];
        scope->first_row = scope->end_row ? scope->first_row : kept;
        rows[kept++] = rows[i];
        scope->end_row = kept;
    }
    samples->rows.count = kept;
}

/* The first row from `low` on that is not below the address. It gallops, since that is mostly near.
 */
static size_t seek(const SampleRow *rows, size_t low, size_t end, uint64_t address)
{
    size_t high = low;
    for (size_t stride = 1; high < end && rows[high].address < address; stride *= 2) {
        low = high + 1;
        high += MIN(stride, end - high);
    }
    size_t row;
    BISECT(row, low, high, rows[row].address < address);
    return row;
}

static void offer(SampleRow *row, CodeLine *line, Fit fit)
{
    if (row->line && (fit < row->fit || line == row->line))
        return;
    row->is_ambiguous = row->line && fit == row->fit;
    row->line = line;
    row->fit = fit & 3U;
}

static void match_scope(SampleRow *rows, Scope *scope, const Draft *draft, Fit fit)
{
    scope->has_routine = true;
    uint64_t origin = scope->addressing == ADDRESSING_RELATIVE ? draft->start : 0;
    uint64_t mask = scope->addressing == ADDRESSING_PAGE ? PAGE_MASK : UINT64_MAX;
    uint64_t previous = 0;
    size_t next = scope->first_row;
    CodeLine *end = draft->routine.lines + draft->routine.line_count;
    for (CodeLine *line = draft->routine.lines; line < end; line++) {
        if (line->type != LINE_INSTRUCTION)
            continue;
        uint64_t address = (line->address - origin) & mask;
        next = seek(rows, address < previous ? scope->first_row : next, scope->end_row, address);
        previous = address;
        if (next < scope->end_row && rows[next].address == address)
            offer(&rows[next], line, fit);
    }
}

static void match_namesakes(Samples *samples, Str symbol, const Draft *draft)
{
    uint32_t number;
    if (!interner_find(&samples->symbols, symbol, &number))
        return;
    uint64_t next = id_map_get(&samples->first_scopes, number);
    for (int left = CANDIDATE_LIMIT; next && left; left--) {
        Scope *scope = &samples->scopes.items[next - 1];
        next = scope->next_namesake;
        if (scope->binary.size && !str_equal(scope->binary, draft->binary))
            continue;
        bool starts_alike = scope->addressing == ADDRESSING_RELATIVE &&
                            scope->start_bits == (draft->start & PAGE_MASK);
        match_scope(samples->rows.items, scope, draft,
                    starts_alike ? FIT_NAME_AND_START : FIT_NAME);
    }
}

static void match_aliases(Samples *samples, Str symbol, const Draft *draft)
{
    uint64_t next = id_map_get(&samples->first_neighbours, draft->start & PAGE_MASK);
    for (int left = CANDIDATE_LIMIT; next && left; left--) {
        Scope *scope = &samples->scopes.items[next - 1];
        next = scope->next_neighbour;
        if ((!scope->binary.size || str_equal(scope->binary, draft->binary)) &&
            symbols_are_akin(symbol_without_version(scope->symbol), symbol))
            match_scope(samples->rows.items, scope, draft, FIT_ALIAS);
    }
}

static void match_function(Samples *samples, const Draft *draft)
{
    Str symbol = symbol_without_version(draft->symbol);
    Str bare = symbol_without_signature(symbol);
    if (!bare.size)
        return;
    match_namesakes(samples, symbol, draft);
    if (bare.size < symbol.size)
        match_namesakes(samples, bare, draft);
    match_aliases(samples, bare, draft);
}

void samples_match(Samples *samples, const Draft *draft)
{
    match_namesakes(samples, STR(""), draft);
    if (draft->identity == IDENTITY_FUNCTION)
        match_function(samples, draft);
    else if (draft->symbol.size)
        match_namesakes(samples, draft->symbol, draft);
}

Status samples_credit(Samples *samples, const SampleRow *row)
{
    if (row->line && !row->is_ambiguous) {
        if (row->line->tally)
            listing_add_tally(samples->listing, row->line->tally, row->tally);
        else
            row->line->tally = row->tally & TALLY_LIMIT;
        return STATUS_OK;
    }
    const Scope *scope = &samples->scopes.items[row->scope];
    Miss miss = scope->title.size && !scope->has_routine ? MISS_NO_ROUTINE : MISS_NO_INSTRUCTION;
    Stray stray = {scope->title, row->address, .tally = row->tally,
                   row->line ? MISS_AMBIGUOUS : miss};
    return listing_add_stray(samples->listing, stray);
}
