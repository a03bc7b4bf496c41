#include "base/intern.h"

Interner interner_make(Host *host)
{
    return (Interner){.copies = arena_make(host), .by_hash = id_map_make(host)};
}

void interner_free(Interner *interner)
{
    Host *host = interner->copies.host;
    arena_free(&interner->copies);
    id_map_free(&interner->by_hash);
    memory_free(host, interner->strings.items);
    *interner = interner_make(host);
}

/* Two strings with one hash take consecutive keys. Leaves in `key` the match's, or a free one. */
static bool probe(const Interner *interner, Str text, uint64_t *key, uint32_t *number)
{
    for (*key = str_hash(text);; ++*key) {
        uint64_t found = id_map_get(&interner->by_hash, *key);
        if (!found)
            return false;
        *number = (uint32_t)(found - 1);
        if (str_equal(interner_text(interner, *number), text))
            return true;
    }
}

bool interner_find(const Interner *interner, Str text, uint32_t *number)
{
    uint64_t key;
    return probe(interner, text, &key, number);
}

Status interner_add(Interner *interner, Str text, uint32_t *number)
{
    uint64_t key;
    uint32_t old;
    if (probe(interner, text, &key, &old)) {
        *number = old;
        return STATUS_OK;
    }
    Str copy = arena_copy(&interner->copies, text);
    Status status = arena_status(&interner->copies);
    interner->copies.failed = false; /* nothing is lost, so it need not stick */
    TRY(status);
    TRY(ARRAY_RESERVE(interner->copies.host, &interner->strings, interner->strings.count + 1));
    TRY(id_map_set(&interner->by_hash, key, (uint64_t)interner_count(interner) + 1));
    *number = interner_count(interner);
    interner->strings.items[interner->strings.count++] = copy;
    return STATUS_OK;
}
