/* intern.h: numbers distinct strings from 0, in order of first appearance, and keeps a copy. */
#ifndef FERMATA_BASE_INTERN_H
#define FERMATA_BASE_INTERN_H

#include "base/arena.h"
#include "base/id_map.h"
#include "base/memory.h"

typedef struct Interner {
    Arena copies;
    IdMap by_hash;
    ARRAY_OF(Str) strings;
} Interner;

Interner interner_make(Host *host);

/* Forgets everything. The interner can be used again. */
void interner_free(Interner *interner);

bool interner_find(const Interner *interner, Str text, uint32_t *number);

/* The number of `text`, new or old. On failure nothing has changed. */
Status interner_add(Interner *interner, Str text, uint32_t *number);

static inline Str interner_text(const Interner *interner, uint32_t number)
{
    return interner->strings.items[number];
}

static inline uint32_t interner_count(const Interner *interner)
{
    return (uint32_t)interner->strings.count;
}

#endif
