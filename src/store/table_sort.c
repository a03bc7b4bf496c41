#include "store/table_sort.h"

#include <stdlib.h>

#include "base/number.h"
#include "base/varint.h"
#include "store/stored_table.h"

enum {
    RUN_SIZE = 2 << 20,
    RUN_ROW_LIMIT = 32768,
    ROWS_PER_READ = 1024,
    ROWS_PER_MERGE_STEP = 16384,
    MERGE_WIDTH = 128, /* each run being merged pins one page */
};

/* A row waiting to be placed. */
typedef struct Candidate {
    const TableSort *sort; /* qsort passes no context */
    Value key;
    Str encoded;
    size_t rank; /* breaks ties: its place in the run, or its run's place in the merge */
} Candidate;

typedef ARRAY_OF(uint64_t) RowList;

typedef struct Runs {
    StoredTable *rows;
    RowList ends;
} Runs;

struct TableSort {
    Cache *cache;
    Table *source;
    SortOrder order;
    uint64_t rows_read;
    size_t unsorted_count;
    Buffer encoded;
    Buffer unsorted;
    Runs input; /* its rows are NULL while the source is being read */
    Runs output;
    size_t first_merging; /* the input run that cursors[0] reads */
    size_t cursor_count;
    TableCursor cursors[MERGE_WIDTH];
    Candidate heap[MERGE_WIDTH];
    size_t heap_count;
    bool done;
};

static int compare_candidates(const void *left_pointer, const void *right_pointer)
{
    const Candidate *left = left_pointer;
    const Candidate *right = right_pointer;
    int order = right->key.known - left->key.known;
    if (left->key.known && right->key.known) {
        SortOrder by = left->sort->order;
        order = value_compare(left->sort->source->columns[by.column].type, left->key, right->key);
        order = by.descending ? -order : order;
    }
    return order ? order : ORDER(left->rank, right->rank);
}

static Candidate make_candidate(const TableSort *sort, Str encoded, size_t rank)
{
    Value key = row_decode_column(sort->source, encoded, sort->order.column);
    return (Candidate){sort, key, encoded, rank};
}

static Status open_runs(TableSort *sort, Runs *runs)
{
    *runs = (Runs){0};
    runs->rows =
        stored_table_create(sort->cache, sort->source->columns, sort->source->column_count);
    return runs->rows ? STATUS_OK : STATUS_NO_MEMORY;
}

static void free_runs(TableSort *sort, Runs *runs)
{
    table_destroy(runs->rows ? &runs->rows->table : NULL);
    memory_free(sort->cache->host, runs->ends.items);
    *runs = (Runs){0};
}

static Status end_run(TableSort *sort)
{
    return ARRAY_APPEND(sort->cache->host, &sort->output.ends, sort->output.rows->table.row_count);
}

/* Making runs */

static Status collect_row(void *context, const Value *row)
{
    TableSort *sort = context;
    const SortOrder *order = &sort->order;
    int64_t time = row[order->narrowed_column].time;
    sort->rows_read++;
    if (order->narrows && (time < order->low || time > order->high))
        return STATUS_OK;
    buffer_clear(&sort->encoded);
    row_encode(sort->source, row, &sort->encoded);
    TRY(buffer_status(&sort->encoded));
    varint_append_text(&sort->unsorted, buffer_str(&sort->encoded));
    sort->unsorted_count++;
    return buffer_status(&sort->unsorted);
}

static Status write_run(TableSort *sort, Candidate *candidates, size_t count)
{
    const char *in = sort->unsorted.data;
    for (size_t i = 0; i < count; i++)
        candidates[i] = make_candidate(sort, varint_get_text(&in), i);
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    for (size_t i = 0; i < count; i++)
        TRY(stored_table_append_encoded(sort->output.rows, candidates[i].encoded));
    return end_run(sort);
}

static Status make_run(TableSort *sort)
{
    uint64_t end = MIN(sort->rows_read + RUN_ROW_LIMIT, sort->source->row_count);
    sort->unsorted_count = 0;
    buffer_clear(&sort->unsorted);
    while (sort->rows_read < end && sort->unsorted.size < RUN_SIZE) {
        uint64_t wanted = MIN(ROWS_PER_READ, end - sort->rows_read);
        TableSlice slice = table_slice(sort->source, sort->rows_read, wanted);
        TRY(table_slice_visit(slice, collect_row, sort));
    }
    size_t count = sort->unsorted_count;
    if (!count)
        return STATUS_OK;
    Candidate *candidates = memory_allocate(sort->cache->host, count, sizeof *candidates);
    Status status = candidates ? write_run(sort, candidates, count) : STATUS_NO_MEMORY;
    memory_free(sort->cache->host, candidates);
    return status;
}

/* Merging runs */

static void sift_down(TableSort *sort, size_t parent)
{
    Candidate *heap = sort->heap;
    for (size_t child; (child = 2 * parent + 1) < sort->heap_count; parent = child) {
        if (child + 1 < sort->heap_count && compare_candidates(&heap[child + 1], &heap[child]) < 0)
            child++;
        if (compare_candidates(&heap[parent], &heap[child]) < 0)
            return;
        Candidate sunk = heap[parent];
        heap[parent] = heap[child];
        heap[child] = sunk;
    }
}

static Status read_candidate(TableSort *sort, size_t rank, Candidate *candidate)
{
    Str encoded;
    TRY(table_cursor_next(&sort->cursors[rank], &encoded));
    *candidate = make_candidate(sort, encoded, rank);
    return STATUS_OK;
}

static void close_cursors(TableSort *sort)
{
    for (size_t i = 0; i < sort->cursor_count; i++)
        table_cursor_close(&sort->cursors[i]);
    sort->first_merging += sort->cursor_count;
    sort->cursor_count = 0;
}

static Status begin_merge(TableSort *sort)
{
    const RowList *ends = &sort->input.ends;
    for (size_t run = sort->first_merging; run < ends->count; run++) {
        if (sort->cursor_count == MERGE_WIDTH)
            break;
        size_t rank = sort->cursor_count++;
        sort->cursors[rank] = table_cursor_at(sort->input.rows, run ? ends->items[run - 1] : 0);
        TRY(read_candidate(sort, rank, &sort->heap[sort->heap_count++]));
    }
    for (size_t i = sort->heap_count; i--;)
        sift_down(sort, i);
    return STATUS_OK;
}

static Status merge_some(TableSort *sort)
{
    if (!sort->heap_count)
        TRY(begin_merge(sort));
    for (size_t moved = 0; sort->heap_count && moved < ROWS_PER_MERGE_STEP; moved++) {
        size_t rank = sort->heap[0].rank;
        TRY(stored_table_append_encoded(sort->output.rows, sort->heap[0].encoded));
        if (sort->cursors[rank].row < sort->input.ends.items[sort->first_merging + rank])
            TRY(read_candidate(sort, rank, &sort->heap[0]));
        else
            sort->heap[0] = sort->heap[--sort->heap_count];
        sift_down(sort, 0);
    }
    if (sort->heap_count)
        return STATUS_OK;
    close_cursors(sort);
    return end_run(sort);
}

/* What was written becomes what is read, until a single run is left. */
static Status end_pass(TableSort *sort)
{
    buffer_free(&sort->unsorted);
    free_runs(sort, &sort->input);
    sort->done = sort->output.ends.count <= 1;
    if (sort->done)
        return STATUS_OK;
    sort->input = sort->output;
    sort->first_merging = 0;
    return open_runs(sort, &sort->output);
}

Status table_sort_step(TableSort *sort)
{
    if (sort->done)
        return STATUS_OK;
    if (sort->rows_read < sort->source->row_count)
        return make_run(sort);
    if (sort->input.rows && sort->first_merging < sort->input.ends.count)
        return merge_some(sort);
    return end_pass(sort);
}

Table *table_sort_result(const TableSort *sort)
{
    return sort->done ? &sort->output.rows->table : NULL;
}

double table_sort_progress(const TableSort *sort)
{
    if (sort->done || !sort->source->row_count)
        return 1;
    uint64_t merged = sort->input.rows ? sort->output.rows->table.row_count : 0;
    return (double)(sort->rows_read + merged) / (2 * (double)sort->source->row_count);
}

TableSort *table_sort_create(Cache *cache, Table *source, SortOrder order)
{
    TableSort *sort = MEMORY_NEW(cache->host, TableSort);
    if (!sort)
        return NULL;
    sort->cache = cache;
    sort->source = source;
    sort->order = order;
    sort->encoded = buffer_make(cache->host);
    sort->unsorted = buffer_make(cache->host);
    if (open_runs(sort, &sort->output) == STATUS_OK)
        return sort;
    table_sort_destroy(sort);
    return NULL;
}

void table_sort_destroy(TableSort *sort)
{
    if (!sort)
        return;
    close_cursors(sort);
    free_runs(sort, &sort->input);
    free_runs(sort, &sort->output);
    buffer_free(&sort->encoded);
    buffer_free(&sort->unsorted);
    memory_free(sort->cache->host, sort);
}
