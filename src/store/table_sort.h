/* table_sort.h: a stable sort of any Table by one column, in steps and in bounded memory.
 *
 * Rows are sorted a few megabytes at a time into runs, which spill like any stored rows, and the
 * runs are merged. Unknown values come last in both directions. The source must not change
 * before the sort is done. */
#ifndef FERMATA_STORE_TABLE_SORT_H
#define FERMATA_STORE_TABLE_SORT_H

#include "store/cache.h"
#include "store/table.h"

typedef struct SortOrder {
    size_t column;
    bool descending;
    /* With `narrows`, only rows whose time in that column is from `low` to `high` are kept. */
    bool narrows;
    size_t narrowed_column;
    int64_t low;
    int64_t high;
} SortOrder;

typedef struct TableSort TableSort;

/* NULL when memory runs out. */
TableSort *table_sort_create(Cache *cache, Table *source, SortOrder order);

/* Frees the result too. `sort` may be NULL. */
void table_sort_destroy(TableSort *sort);

/* A few milliseconds of work. After a failure the sort can only be destroyed. */
Status table_sort_step(TableSort *sort);

/* NULL until the sort is done. */
Table *table_sort_result(const TableSort *sort);

/* From 0 to 1, roughly. */
double table_sort_progress(const TableSort *sort);

#endif
