/* sorted.h: the one sorted table that a trace keeps, so that paging through it sorts once. */
#ifndef FERMATA_ENGINE_SORTED_H
#define FERMATA_ENGINE_SORTED_H

#include "store/table_sort.h"

typedef struct Sorted {
    Cache *cache;
    Buffer key; /* names the source and the order */
    Table *source;
    TableSort *sort;
    Status status;
} Sorted;

Sorted sorted_make(Cache *cache);

/* It can be used again. */
void sorted_free(Sorted *sorted);

bool sorted_holds(const Sorted *sorted, Str key);

/* Replaces what was kept. Takes `source`, also when it fails. */
Status sorted_begin(Sorted *sorted, Str key, Table *source, SortOrder order);

/* False when there was nothing to do. */
bool sorted_step(Sorted *sorted);

/* STATUS_BUSY until the sort is done. A failure is reported once, and the sort forgotten. */
Status sorted_result(Sorted *sorted, Table **table);

#endif
