/* table.h: typed columns and any number of rows, read a run at a time.
 *
 * Every list in the program is a Table, so text, JSON, CSV, sorting and the page's list widget
 * exist once. Rows are either kept (stored_table.h) or made on demand from a model, by a struct
 * that embeds a Table as its first member. */
#ifndef FERMATA_STORE_TABLE_H
#define FERMATA_STORE_TABLE_H

#include "store/value.h"

enum {
    TABLE_COLUMN_LIMIT = 32
};

/* `row` has a value for each column, valid during the call. */
typedef Status RowVisitor(void *context, const Value *row);

typedef struct Table Table;
struct Table {
    const Column *columns;
    size_t column_count;
    uint64_t row_count;
    /* Needs first <= end <= row_count. Stops at the first failure. */
    Status (*visit)(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context);
    void (*destroy)(Table *table);
};

/* Some rows of a table. */
typedef struct TableSlice {
    Table *table;
    uint64_t first;
    uint64_t end;
} TableSlice;

/* `table` may be NULL. */
void table_destroy(Table *table);

bool table_find_column(const Table *table, Str name, size_t *column);

/* As many of the rows asked for as exist. */
TableSlice table_slice(Table *table, uint64_t offset, uint64_t limit);
TableSlice table_whole(Table *table);
Status table_slice_visit(TableSlice slice, RowVisitor *visitor, void *context);

/* One with the same columns, which is not to be destroyed. */
Table table_without_rows(const Table *like);

#endif
