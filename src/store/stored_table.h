/* stored_table.h: a Table that keeps the rows appended to it.
 *
 * Rows are encoded into pages. The newest page stays in memory and the rest are spilled and read
 * back through the cache, so a small table touches no disk and a huge one takes little memory. */
#ifndef FERMATA_STORE_STORED_TABLE_H
#define FERMATA_STORE_STORED_TABLE_H

#include "store/spilled_pages.h"
#include "store/table.h"

typedef struct StoredTable {
    Table table;
    SpilledPages pages;
    Buffer scratch;
} StoredTable;

/* `columns` must outlive the table, which table_destroy frees. NULL when memory runs out. */
StoredTable *stored_table_create(Cache *cache, const Column *columns, size_t column_count);

/* Text is copied. */
Status stored_table_append(StoredTable *stored, const Value *row);

/* A row as a page holds it: for moving rows about without decoding them. */
void row_encode(const Table *table, const Value *row, Buffer *out);
Value row_decode_column(const Table *table, Str encoded, size_t column);
Status stored_table_append_encoded(StoredTable *stored, Str encoded);

/* Reads rows in order, pinning one page. The table must not grow meanwhile. */
typedef struct TableCursor {
    StoredTable *stored;
    uint64_t row;      /* the next one */
    uint64_t page_end; /* the row at which another page is needed */
    const void *pinned;
    const char *next;
} TableCursor;

TableCursor table_cursor_at(StoredTable *stored, uint64_t row);
void table_cursor_close(TableCursor *cursor);

/* `encoded` is valid until the next call. Needs cursor->row < row_count. */
Status table_cursor_next(TableCursor *cursor, Str *encoded);

#endif
