/* cache.h: decoded pages, shared by all traces, under one byte budget.
 *
 * An entry is one allocation. It is pinned from cache_find or cache_allocate until cache_release,
 * and only unpinned entries are evicted, the least recently used first. So the budget is passed
 * only by what is pinned, and no budget is too small to work. Only the engine's thread uses it. */
#ifndef FERMATA_STORE_CACHE_H
#define FERMATA_STORE_CACHE_H

#include "base/id_map.h"

typedef struct CacheEntry CacheEntry;

typedef struct Cache {
    Host *host;
    IdMap by_key;
    CacheEntry *oldest; /* of the unpinned entries */
    CacheEntry *newest;
    size_t budget;
    size_t size;
    uint64_t next_key;
} Cache;

Cache cache_make(Host *host, size_t budget);

/* Nothing may be pinned. */
void cache_free(Cache *cache);
void cache_evict_all(Cache *cache);

/* The first of `count` consecutive keys that have never been used. */
uint64_t cache_reserve_keys(Cache *cache, uint64_t count);

/* NULL when the key is absent. */
void *cache_find(Cache *cache, uint64_t key);

/* Room under a key that is absent, for the caller to fill. NULL when memory runs out. */
void *cache_allocate(Cache *cache, uint64_t key, size_t size);

/* `data` may be NULL. */
void cache_release(Cache *cache, const void *data);

/* Drops an entry that is absent or unpinned. */
void cache_forget(Cache *cache, uint64_t key);

/* The bytes of a blob, as they were written, under `key`. */
Status cache_read_blob(Cache *cache, uint64_t key, Spill *spill, Blob blob, const void **data);

#endif
