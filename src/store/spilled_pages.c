#include "store/spilled_pages.h"

#include "base/bisect.h"

SpilledPages spilled_pages_make(Cache *cache)
{
    return (SpilledPages){.cache = cache, .newest = buffer_make(cache->host)};
}

void spilled_pages_free(SpilledPages *pages)
{
    Host *host = pages->cache->host;
    for (size_t i = 0; i < pages->list.count; i++)
        cache_forget(pages->cache, pages->list.items[i].cache_key);
    if (pages->spill)
        host->close_spill(host, pages->spill);
    memory_free(host, pages->list.items);
    buffer_free(&pages->newest);
}

Status spilled_pages_turn(SpilledPages *pages, uint64_t end_item)
{
    Host *host = pages->cache->host;
    if (!pages->spill)
        TRY(host->open_spill(host, &pages->spill));
    SpilledPage page = {.end_item = end_item, .cache_key = cache_reserve_keys(pages->cache, 1)};
    TRY(host->write_spill(host, pages->spill, pages->newest.data, (uint32_t)pages->newest.size,
                          &page.blob));
    TRY(ARRAY_APPEND(host, &pages->list, page));
    buffer_clear(&pages->newest);
    return STATUS_OK;
}

size_t spilled_pages_find(const SpilledPages *pages, uint64_t item)
{
    size_t page;
    BISECT(page, 0, pages->list.count, pages->list.items[page].end_item <= item);
    return page;
}

Status spilled_pages_read(SpilledPages *pages, size_t index, const void **data)
{
    const SpilledPage *page = &pages->list.items[index];
    return cache_read_blob(pages->cache, page->cache_key, pages->spill, page->blob, data);
}
