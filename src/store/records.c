#include "store/records.h"

Records records_make(Cache *cache, size_t record_size)
{
    return (Records){.pages = spilled_pages_make(cache), .record_size = record_size};
}

void records_free(Records *records)
{
    cache_release(records->pages.cache, records->pinned);
    spilled_pages_free(&records->pages);
    *records = records_make(records->pages.cache, records->record_size);
}

Status records_append(Records *records, const void *record)
{
    if (records->pages.newest.size == RECORDS_PER_PAGE * records->record_size)
        TRY(spilled_pages_turn(&records->pages, records->count));
    buffer_append_bytes(&records->pages.newest, record, records->record_size);
    TRY(buffer_status(&records->pages.newest));
    records->count++;
    return STATUS_OK;
}

static Status pin_page(Records *records, size_t index)
{
    cache_release(records->pages.cache, records->pinned);
    records->pinned = NULL;
    const void *data;
    TRY(spilled_pages_read(&records->pages, index, &data));
    records->pinned = data;
    records->pinned_page = index;
    return STATUS_OK;
}

Status records_get(Records *records, uint64_t index, const void **record)
{
    size_t page = (size_t)(index / RECORDS_PER_PAGE);
    bool is_spilled = page < records->pages.list.count;
    if (is_spilled && (!records->pinned || records->pinned_page != page))
        TRY(pin_page(records, page));
    const char *data = is_spilled ? records->pinned : records->pages.newest.data;
    *record = data + (size_t)(index % RECORDS_PER_PAGE) * records->record_size;
    return STATUS_OK;
}
