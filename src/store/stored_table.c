#include "store/stored_table.h"

#include <assert.h>

#include "base/varint.h"

enum {
    TABLE_PAGE_SIZE = 64 << 10
};

/* A row is a mask of its known columns, then each of those. */
void row_encode(const Table *table, const Value *row, Buffer *out)
{
    uint64_t known = 0;
    for (size_t i = 0; i < table->column_count; i++)
        known |= (uint64_t)row[i].known << i;
    varint_append(out, known);
    for (size_t i = 0; i < table->column_count; i++) {
        if (row[i].known && value_type_has_text(table->columns[i].type))
            varint_append_text(out, row[i].text);
        else if (row[i].known)
            varint_append(out, row[i].whole);
    }
}

static void row_decode(const Table *table, const char *in, size_t count, Value *row)
{
    uint64_t known = varint_get(&in);
    for (size_t i = 0; i < count; i++) {
        if (!(known >> i & 1))
            row[i] = (Value){0};
        else if (value_type_has_text(table->columns[i].type))
            row[i] = value_text(varint_get_text(&in));
        else
            row[i] = value_whole(varint_get(&in));
    }
}

Value row_decode_column(const Table *table, Str encoded, size_t column)
{
    Value row[TABLE_COLUMN_LIMIT];
    row_decode(table, encoded.data, column + 1, row);
    return row[column];
}

Status stored_table_append_encoded(StoredTable *stored, Str encoded)
{
    if (stored->pages.newest.size >= TABLE_PAGE_SIZE)
        TRY(spilled_pages_turn(&stored->pages, stored->table.row_count));
    varint_append_text(&stored->pages.newest, encoded);
    TRY(buffer_status(&stored->pages.newest));
    stored->table.row_count++;
    return STATUS_OK;
}

Status stored_table_append(StoredTable *stored, const Value *row)
{
    buffer_clear(&stored->scratch);
    row_encode(&stored->table, row, &stored->scratch);
    TRY(buffer_status(&stored->scratch));
    return stored_table_append_encoded(stored, buffer_str(&stored->scratch));
}

TableCursor table_cursor_at(StoredTable *stored, uint64_t row)
{
    return (TableCursor){.stored = stored, .row = row, .page_end = row};
}

void table_cursor_close(TableCursor *cursor)
{
    cache_release(cursor->stored->pages.cache, cursor->pinned);
    cursor->pinned = NULL;
}

/* pages.list.count for a row of the newest page. */
static Status enter_page(TableCursor *cursor)
{
    StoredTable *stored = cursor->stored;
    size_t index = spilled_pages_find(&stored->pages, cursor->row);
    table_cursor_close(cursor);
    if (index < stored->pages.list.count) {
        TRY(spilled_pages_read(&stored->pages, index, &cursor->pinned));
        cursor->next = cursor->pinned;
        cursor->page_end = stored->pages.list.items[index].end_item;
    } else {
        cursor->next = stored->pages.newest.data;
        cursor->page_end = stored->table.row_count;
    }
    for (uint64_t row = index ? stored->pages.list.items[index - 1].end_item : 0; row < cursor->row;
         row++)
        varint_get_text(&cursor->next);
    return STATUS_OK;
}

Status table_cursor_next(TableCursor *cursor, Str *encoded)
{
    if (cursor->row == cursor->page_end)
        TRY(enter_page(cursor));
    *encoded = varint_get_text(&cursor->next);
    cursor->row++;
    return STATUS_OK;
}

static Status visit_next(TableCursor *cursor, RowVisitor *visitor, void *context)
{
    const Table *table = &cursor->stored->table;
    Str encoded;
    TRY(table_cursor_next(cursor, &encoded));
    Value row[TABLE_COLUMN_LIMIT];
    row_decode(table, encoded.data, table->column_count, row);
    return visitor(context, row);
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    TableCursor cursor = table_cursor_at((StoredTable *)table, first);
    Status status = STATUS_OK;
    while (status == STATUS_OK && cursor.row < end)
        status = visit_next(&cursor, visitor, context);
    table_cursor_close(&cursor);
    return status;
}

static void destroy(Table *table)
{
    StoredTable *stored = (StoredTable *)table;
    Host *host = stored->pages.cache->host;
    spilled_pages_free(&stored->pages);
    buffer_free(&stored->scratch);
    memory_free(host, stored);
}

StoredTable *stored_table_create(Cache *cache, const Column *columns, size_t column_count)
{
    assert(column_count <= TABLE_COLUMN_LIMIT);
    StoredTable *stored = MEMORY_NEW(cache->host, StoredTable);
    if (!stored)
        return NULL;
    stored->table = (Table){columns, column_count, 0, visit, destroy};
    stored->pages = spilled_pages_make(cache);
    stored->scratch = buffer_make(cache->host);
    return stored;
}
