#include "engine/sorted.h"

Sorted sorted_make(Cache *cache)
{
    return (Sorted){.cache = cache, .key = buffer_make(cache->host)};
}

void sorted_free(Sorted *sorted)
{
    table_sort_destroy(sorted->sort);
    table_destroy(sorted->owned_source);
    buffer_free(&sorted->key);
    *sorted = sorted_make(sorted->cache);
}

bool sorted_holds(const Sorted *sorted, Str key)
{
    return sorted->sort && str_equal(buffer_str(&sorted->key), key);
}

Status sorted_await_turn(Sorted *sorted, Str key, bool waits)
{
    if (sorted_holds(sorted, key)) {
        sorted->is_awaited |= waits;
        return STATUS_OK;
    }
    Table *other;
    if (sorted->sort && (waits || sorted->is_awaited))
        TRY(sorted_result(sorted, &other));
    sorted->is_awaited = waits;
    return STATUS_OK;
}

Status sorted_begin(Sorted *sorted, Str key, Table *source, bool takes_source, SortOrder order)
{
    bool is_awaited = sorted->is_awaited;
    sorted_free(sorted);
    sorted->is_awaited = is_awaited;
    sorted->owned_source = takes_source ? source : NULL;
    buffer_append(&sorted->key, key);
    TRY(buffer_status(&sorted->key));
    sorted->sort = table_sort_create(sorted->cache, source, order);
    return sorted->sort ? STATUS_OK : STATUS_NO_MEMORY;
}

static bool is_running(const Sorted *sorted)
{
    return sorted->sort && sorted->status == STATUS_OK && !table_sort_result(sorted->sort);
}

bool sorted_is_awaited(const Sorted *sorted)
{
    return sorted->is_awaited && is_running(sorted);
}

bool sorted_step(Sorted *sorted)
{
    if (!is_running(sorted))
        return false;
    sorted->status = table_sort_step(sorted->sort);
    return true;
}

Status sorted_result(Sorted *sorted, Table **table)
{
    Status status = sorted->status;
    if (status != STATUS_OK) {
        sorted_free(sorted);
        return status;
    }
    *table = table_sort_result(sorted->sort);
    return *table ? STATUS_OK : STATUS_BUSY;
}
