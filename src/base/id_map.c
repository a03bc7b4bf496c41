#include "base/id_map.h"

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 16
};

static size_t home_of(const IdMap *map, uint64_t key)
{
    uint64_t hash = (key ^ (key >> 32)) * UINT64_C(0x9E3779B97F4A7C15);
    return (size_t)(hash >> 32) & (map->capacity - 1);
}

/* The slot that holds `key`, or the empty one where it would go. */
static IdMapSlot *slot_for(const IdMap *map, uint64_t key)
{
    size_t index = home_of(map, key);
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & (map->capacity - 1);
    return &map->slots[index];
}

static Status grow(IdMap *map)
{
    IdMap grown = *map;
    grown.capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY;
    grown.slots = memory_allocate_zeroed(map->host, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value)
            *slot_for(&grown, map->slots[i].key) = map->slots[i];
    }
    memory_free(map->host, map->slots);
    *map = grown;
    return STATUS_OK;
}

void id_map_free(IdMap *map)
{
    memory_free(map->host, map->slots);
    *map = id_map_make(map->host);
}

uint64_t id_map_get(const IdMap *map, uint64_t key)
{
    return map->count ? slot_for(map, key)->value : 0;
}

Status id_map_set(IdMap *map, uint64_t key, uint64_t value)
{
    if (map->count >= map->capacity / 4 * 3)
        TRY(grow(map));
    IdMapSlot *slot = slot_for(map, key);
    map->count += !slot->value;
    *slot = (IdMapSlot){key, value};
    return STATUS_OK;
}

void id_map_remove(IdMap *map, uint64_t key)
{
    IdMapSlot *slot = map->count ? slot_for(map, key) : NULL;
    if (!slot || !slot->value)
        return;
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(slot - map->slots);
    for (size_t next = (hole + 1) & mask; map->slots[next].value; next = (next + 1) & mask) {
        size_t displacement = (next - home_of(map, map->slots[next].key)) & mask;
        if (displacement >= ((next - hole) & mask)) {
            map->slots[hole] = map->slots[next];
            hole = next;
        }
    }
    map->slots[hole].value = 0;
    map->count--;
}
