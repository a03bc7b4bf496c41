#include "store/cache.h"

#include <assert.h>

#include "base/memory.h"

struct CacheEntry {
    CacheEntry *older;
    CacheEntry *newer;
    uint64_t key;
    size_t size; /* with this header */
    size_t pins;
    uint64_t data[];
};

Cache cache_make(Host *host, size_t budget)
{
    return (Cache){.host = host, .by_key = id_map_make(host), .budget = budget};
}

static void unlink_entry(Cache *cache, CacheEntry *entry)
{
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
}

static void link_as_newest(Cache *cache, CacheEntry *entry)
{
    entry->older = cache->newest;
    entry->newer = NULL;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

void cache_forget(Cache *cache, uint64_t key)
{
    CacheEntry *entry = id_map_get_pointer(&cache->by_key, key);
    if (!entry)
        return;
    assert(!entry->pins);
    unlink_entry(cache, entry);
    id_map_remove(&cache->by_key, key);
    cache->size -= entry->size;
    memory_free(cache->host, entry);
}

static void evict_down_to(Cache *cache, size_t size)
{
    while (cache->oldest && cache->size > size)
        cache_forget(cache, cache->oldest->key);
}

void cache_evict_all(Cache *cache)
{
    evict_down_to(cache, 0);
}

void cache_free(Cache *cache)
{
    cache_evict_all(cache);
    assert(cache->size == 0);
    id_map_free(&cache->by_key);
}

uint64_t cache_reserve_keys(Cache *cache, uint64_t count)
{
    cache->next_key += count;
    return cache->next_key - count;
}

void *cache_find(Cache *cache, uint64_t key)
{
    CacheEntry *entry = id_map_get_pointer(&cache->by_key, key);
    if (!entry)
        return NULL;
    if (!entry->pins++)
        unlink_entry(cache, entry);
    return entry->data;
}

void *cache_allocate(Cache *cache, uint64_t key, size_t size)
{
    Host *host = cache->host;
    size += sizeof(CacheEntry);
    evict_down_to(cache, cache->budget > size ? cache->budget - size : 0);
    CacheEntry *entry = memory_allocate(host, 1, size);
    if (!entry || id_map_set_pointer(&cache->by_key, key, entry) != STATUS_OK) {
        memory_free(host, entry);
        return NULL;
    }
    *entry = (CacheEntry){.key = key, .size = size, .pins = 1};
    cache->size += size;
    return entry->data;
}

void cache_release(Cache *cache, const void *data)
{
    if (!data)
        return;
    CacheEntry *entry = (CacheEntry *)((const char *)data - offsetof(CacheEntry, data));
    if (!--entry->pins)
        link_as_newest(cache, entry);
}

Status cache_read_blob(Cache *cache, uint64_t key, Spill *spill, Blob blob, const void **data)
{
    *data = cache_find(cache, key);
    if (*data)
        return STATUS_OK;
    void *room = cache_allocate(cache, key, blob.size);
    if (!room)
        return STATUS_NO_MEMORY;
    Host *host = cache->host;
    Status status = host->read_spill(host, spill, blob, room);
    if (status == STATUS_OK) {
        *data = room;
        return STATUS_OK;
    }
    cache_release(cache, room);
    cache_forget(cache, key);
    return status;
}
