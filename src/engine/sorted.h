/* sorted.h: the one sorted table that a trace keeps, so that paging through it sorts once. */
#ifndef FERMATA_ENGINE_SORTED_H
#define FERMATA_ENGINE_SORTED_H

#include "store/table_sort.h"

typedef struct Sorted {
    Cache *cache;
    Buffer key;          /* names the source and the order */
    Table *owned_source; /* or NULL */
    TableSort *sort;
    Status status;
    bool is_awaited;
} Sorted;

Sorted sorted_make(Cache *cache);

/* It can be used again. */
void sorted_free(Sorted *sorted);

bool sorted_holds(const Sorted *sorted, Str key);

/* STATUS_BUSY while another order is being sorted, if either caller waits. The two would otherwise
 * keep replacing each other's. */
Status sorted_await_turn(Sorted *sorted, Str key, bool waits);

/* Replaces what was kept. With `takes_source` it destroys that in the end, also when it fails. */
Status sorted_begin(Sorted *sorted, Str key, Table *source, bool takes_source, SortOrder order);

/* Whether a request is waiting for the sort under way. */
bool sorted_is_awaited(const Sorted *sorted);

/* False when there was nothing to do. */
bool sorted_step(Sorted *sorted);

/* STATUS_BUSY until the sort is done. A failure is reported once, and the sort forgotten. */
Status sorted_result(Sorted *sorted, Table **table);

#endif
