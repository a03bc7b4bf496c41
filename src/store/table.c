#include "store/table.h"

#include "base/number.h"

void table_destroy(Table *table)
{
    if (table)
        table->destroy(table);
}

bool table_find_column(const Table *table, Str name, size_t *column)
{
    for (*column = 0; *column < table->column_count; ++*column) {
        if (str_is(name, table->columns[*column].name))
            return true;
    }
    return false;
}

static Status visit_nothing(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor,
                            void *context)
{
    (void)table;
    (void)first;
    (void)end;
    (void)visitor;
    (void)context;
    return STATUS_OK;
}

Table table_without_rows(const Table *like)
{
    return (Table){like->columns, like->column_count, .visit = visit_nothing};
}

TableSlice table_slice(Table *table, uint64_t offset, uint64_t limit)
{
    uint64_t first = MIN(offset, table->row_count);
    return (TableSlice){table, first, first + MIN(limit, table->row_count - first)};
}

TableSlice table_whole(Table *table)
{
    return (TableSlice){table, 0, table->row_count};
}

Status table_slice_visit(TableSlice slice, RowVisitor *visitor, void *context)
{
    return slice.table->visit(slice.table, slice.first, slice.end, visitor, context);
}
