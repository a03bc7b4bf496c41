/* memory.h: allocation through the host, and arrays that grow. */
#ifndef FERMATA_BASE_MEMORY_H
#define FERMATA_BASE_MEMORY_H

#include "base/host.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Room for `count` items, not cleared. NULL when memory runs out or the size overflows. */
void *memory_allocate(Host *host, size_t count, size_t item_size);
void *memory_allocate_zeroed(Host *host, size_t count, size_t item_size);
void memory_free(Host *host, void *block);

/* A Host's `reallocate`, for one that uses the C library's heap. */
void *memory_reallocate_on_heap(Host *host, void *block, size_t size);

#define MEMORY_NEW(host, Type) ((Type *)memory_allocate_zeroed((host), 1, sizeof(Type)))

/* Zeroed means empty. The owner frees `items` with memory_free. */
#define ARRAY_OF(Type)                                                                             \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Makes room for `wanted` items in all. On failure the array is as it was. */
#define ARRAY_RESERVE(host, array, wanted)                                                         \
    ((wanted) <= (array)->capacity ? STATUS_OK                                                     \
                                   : array_grow((host), &(array)->items, &(array)->capacity,       \
                                                (wanted), sizeof *(array)->items))

#define ARRAY_APPEND(host, array, item)                                                            \
    (ARRAY_RESERVE(host, array, (array)->count + 1) != STATUS_OK                                   \
         ? STATUS_NO_MEMORY                                                                        \
         : ((array)->items[(array)->count++] = (item), STATUS_OK))

/* Gives back the room that no item takes. */
#define ARRAY_FIT(host, array)                                                                     \
    array_fit((host), &(array)->items, &(array)->capacity, (array)->count, sizeof *(array)->items)

/* `items` is the address of a pointer of any object type. */
Status array_grow(Host *host, void *items, size_t *capacity, size_t wanted, size_t item_size);
Status array_fit(Host *host, void *items, size_t *capacity, size_t count, size_t item_size);

#endif
