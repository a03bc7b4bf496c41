/* cache.h: two levels of set-associative data cache in front of memory.
 *
 * Only tags and timing are kept. Replacement is least recently used, writes
 * allocate, and any number of misses may be outstanding. */
#ifndef MODEL_CACHE_H
#define MODEL_CACHE_H

#include <stdint.h>

enum {
    CACHE_LINE_BYTES = 64,
    CACHE_WAYS = 4,
    L1_SETS = (32 << 10) / (CACHE_WAYS * CACHE_LINE_BYTES),
    L2_SETS = (256 << 10) / (CACHE_WAYS * CACHE_LINE_BYTES),
    L1_LATENCY = 2,
    L2_LATENCY = 10,
};

typedef enum CacheResult {
    CACHE_L1_HIT,
    CACHE_L1_FILLING, /* an earlier miss is still bringing the line in */
    CACHE_L2_HIT,
    CACHE_L2_MISS,
} CacheResult;

typedef struct CacheReply {
    CacheResult result;
    uint64_t ready_cycle;
} CacheReply;

typedef struct CacheLine {
    uint32_t number; /* address / CACHE_LINE_BYTES; 0 when empty, as no data lives that low */
    uint64_t ready_cycle;
} CacheLine;

typedef struct CacheSet {
    CacheLine lines[CACHE_WAYS]; /* most recently used first */
} CacheSet;

/* Zero is a valid, empty state for everything but `memory_latency`. */
typedef struct Cache {
    CacheSet l1[L1_SETS];
    CacheSet l2[L2_SETS];
    uint64_t memory_latency;
} Cache;

/* Reads or writes `address`, starting at `cycle`. */
CacheReply cache_access(Cache *cache, uint32_t address, uint64_t cycle);

/* Fills both levels as if the range had been read long ago. */
void cache_warm(Cache *cache, uint32_t address, uint32_t bytes);

#endif
