#include "store/records.h"

Records records_make(Cache *cache, size_t record_size)
{
    return (Records){
        .cache = cache, .record_size = record_size, .newest = buffer_make(cache->host)};
}

void records_free(Records *records)
{
    Host *host = records->cache->host;
    cache_release(records->cache, records->pinned);
    for (size_t i = 0; i < records->pages.count; i++)
        cache_forget(records->cache, records->pages.items[i].cache_key);
    if (records->spill)
        host->close_spill(host, records->spill);
    memory_free(host, records->pages.items);
    buffer_free(&records->newest);
    *records = records_make(records->cache, records->record_size);
}

static Status spill_newest(Records *records)
{
    Host *host = records->cache->host;
    if (!records->spill)
        TRY(host->open_spill(host, &records->spill));
    RecordPage page = {.cache_key = cache_reserve_keys(records->cache, 1)};
    TRY(host->write_spill(host, records->spill, records->newest.data,
                          (uint32_t)records->newest.size, &page.blob));
    TRY(ARRAY_APPEND(host, &records->pages, page));
    buffer_clear(&records->newest);
    return STATUS_OK;
}

Status records_append(Records *records, const void *record)
{
    if (records->newest.size == RECORDS_PER_PAGE * records->record_size)
        TRY(spill_newest(records));
    buffer_append_bytes(&records->newest, record, records->record_size);
    TRY(buffer_status(&records->newest));
    records->count++;
    return STATUS_OK;
}

static Status pin_page(Records *records, size_t index)
{
    cache_release(records->cache, records->pinned);
    records->pinned = NULL;
    const RecordPage *page = &records->pages.items[index];
    const void *data;
    TRY(cache_read_blob(records->cache, page->cache_key, records->spill, page->blob, &data));
    records->pinned = data;
    records->pinned_page = index;
    return STATUS_OK;
}

Status records_get(Records *records, uint64_t index, const void **record)
{
    size_t page = (size_t)(index / RECORDS_PER_PAGE);
    bool is_spilled = page < records->pages.count;
    if (is_spilled && (!records->pinned || records->pinned_page != page))
        TRY(pin_page(records, page));
    const char *data = is_spilled ? records->pinned : records->newest.data;
    *record = data + (size_t)(index % RECORDS_PER_PAGE) * records->record_size;
    return STATUS_OK;
}
