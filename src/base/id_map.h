/* id_map.h: a hash map from any 64-bit key to a 64-bit value other than 0.
 *
 * Open addressing, at most three quarters full, 16 bytes a slot. Removal shifts neighbours back,
 * so a map that keys stream through stays as fast as a new one. */
#ifndef FERMATA_BASE_ID_MAP_H
#define FERMATA_BASE_ID_MAP_H

#include "base/host.h"

typedef struct IdMapSlot {
    uint64_t key;
    uint64_t value; /* 0 in an empty slot */
} IdMapSlot;

typedef struct IdMap {
    Host *host;
    IdMapSlot *slots;
    size_t capacity; /* 0 or a power of two */
    size_t count;
} IdMap;

static inline IdMap id_map_make(Host *host)
{
    return (IdMap){.host = host};
}

void id_map_free(IdMap *map);

/* 0 when the key is absent. */
uint64_t id_map_get(const IdMap *map, uint64_t key);
Status id_map_set(IdMap *map, uint64_t key, uint64_t value);
void id_map_remove(IdMap *map, uint64_t key);

/* For maps whose values are addresses. */
static inline void *id_map_pointer(uint64_t value)
{
    return (void *)(uintptr_t)value; /* NOLINT(performance-no-int-to-ptr) */
}

static inline void *id_map_get_pointer(const IdMap *map, uint64_t key)
{
    return id_map_pointer(id_map_get(map, key));
}

static inline Status id_map_set_pointer(IdMap *map, uint64_t key, void *pointer)
{
    return id_map_set(map, key, (uintptr_t)pointer);
}

#endif
