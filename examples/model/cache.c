#include "cache.h"

#include <stdbool.h>

/* Brings line `number` to the front of its set, evicting the oldest if need be. True on a hit. */
static bool touch(CacheSet *set, uint32_t number)
{
    unsigned way = 0;
    while (way < CACHE_WAYS - 1 && set->lines[way].number != number)
        way++;

    bool hit = set->lines[way].number == number;
    CacheLine line = hit ? set->lines[way] : (CacheLine){.number = number};
    for (; way > 0; way--)
        set->lines[way] = set->lines[way - 1];
    set->lines[0] = line;
    return hit;
}

static CacheReply access_l2(Cache *cache, uint32_t number, uint64_t cycle)
{
    if (touch(&cache->l2[number % L2_SETS], number))
        return (CacheReply){CACHE_L2_HIT, cycle + L2_LATENCY};
    return (CacheReply){CACHE_L2_MISS, cycle + cache->memory_latency};
}

CacheReply cache_access(Cache *cache, uint32_t address, uint64_t cycle)
{
    uint32_t number = address / CACHE_LINE_BYTES;
    CacheSet *set = &cache->l1[number % L1_SETS];
    if (!touch(set, number)) {
        CacheReply reply = access_l2(cache, number, cycle);
        set->lines[0].ready_cycle = reply.ready_cycle;
        return reply;
    }
    if (set->lines[0].ready_cycle > cycle + L1_LATENCY)
        return (CacheReply){CACHE_L1_FILLING, set->lines[0].ready_cycle};
    return (CacheReply){CACHE_L1_HIT, cycle + L1_LATENCY};
}

void cache_warm(Cache *cache, uint32_t address, uint32_t bytes)
{
    for (uint32_t offset = 0; offset < bytes; offset += CACHE_LINE_BYTES) {
        uint32_t number = (address + offset) / CACHE_LINE_BYTES;
        touch(&cache->l1[number % L1_SETS], number);
        touch(&cache->l2[number % L2_SETS], number);
    }
}
