#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_CAPACITY = 4
};

void *memory_allocate(Host *host, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size))
        return NULL;
    return host->reallocate(host, NULL, size ? size : 1);
}

void *memory_allocate_zeroed(Host *host, size_t count, size_t item_size)
{
    void *block = memory_allocate(host, count, item_size);
    if (block)
        memset(block, 0, count * item_size);
    return block;
}

void memory_free(Host *host, void *block)
{
    if (block)
        host->reallocate(host, block, 0);
}

void *memory_reallocate_on_heap(Host *host, void *block, size_t size)
{
    (void)host;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

Status array_grow(Host *host, void *items, size_t *capacity, size_t wanted, size_t item_size)
{
    size_t grown = *capacity + *capacity / 2 + SMALLEST_CAPACITY;
    if (grown < wanted)
        grown = wanted;
    size_t size;
    if (__builtin_mul_overflow(grown, item_size, &size))
        return STATUS_NO_MEMORY;

    void *block;
    memcpy(&block, items, sizeof block);
    block = host->reallocate(host, block, size);
    if (!block)
        return STATUS_NO_MEMORY;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return STATUS_OK;
}

Status array_fit(Host *host, void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (count == *capacity)
        return STATUS_OK;
    void *block;
    memcpy(&block, items, sizeof block);
    block = host->reallocate(host, block, count * item_size);
    if (!block && count)
        return STATUS_NO_MEMORY;
    memcpy(items, &block, sizeof block);
    *capacity = count;
    return STATUS_OK;
}
