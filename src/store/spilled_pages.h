/* spilled_pages.h: pages of bytes that are filled in memory one at a time, spilled when their
 * owner finds them full, and read back through the cache. */
#ifndef FERMATA_STORE_SPILLED_PAGES_H
#define FERMATA_STORE_SPILLED_PAGES_H

#include "base/buffer.h"
#include "base/memory.h"
#include "store/cache.h"

typedef struct SpilledPage {
    uint64_t end_item; /* how many of the owner's items there are up to its end */
    uint64_t cache_key;
    Blob blob;
} SpilledPage;

typedef struct SpilledPages {
    Cache *cache;
    Spill *spill; /* opened with the first full page */
    ARRAY_OF(SpilledPage) list;
    Buffer newest; /* the page being filled, which is not in the list */
} SpilledPages;

SpilledPages spilled_pages_make(Cache *cache);
/* No page may be pinned. */
void spilled_pages_free(SpilledPages *pages);

/* Moves the newest page into the list, and begins an empty one. */
Status spilled_pages_turn(SpilledPages *pages, uint64_t end_item);

/* The index of the page that holds an item; list.count for the newest page. */
size_t spilled_pages_find(const SpilledPages *pages, uint64_t item);

/* `data` is pinned until it is given to cache_release. */
Status spilled_pages_read(SpilledPages *pages, size_t index, const void **data);

#endif
