/* arena.h: many allocations with one lifetime. What it hands out never moves.
 *
 * Failure is sticky, as in a Buffer: arena_status says whether any allocation failed. */
#ifndef FERMATA_BASE_ARENA_H
#define FERMATA_BASE_ARENA_H

#include "base/host.h"
#include "base/str.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct Arena {
    Host *host;
    ArenaBlock *newest;
    bool failed;
} Arena;

static inline Arena arena_make(Host *host)
{
    return (Arena){.host = host};
}

/* Frees everything. The arena can be used again. */
void arena_free(Arena *arena);

/* Zeroed, and aligned for any of our types. NULL when memory runs out. */
void *arena_allocate(Arena *arena, size_t count, size_t item_size);

#define ARENA_NEW(arena, Type) ((Type *)arena_allocate((arena), 1, sizeof(Type)))

/* These end their result with a NUL, and give empty text when memory runs out. */
Str arena_copy(Arena *arena, Str text);
PRINTF_LIKE(2, 3) Str arena_printf(Arena *arena, const char *format, ...);

static inline Status arena_status(const Arena *arena)
{
    return arena->failed ? STATUS_NO_MEMORY : STATUS_OK;
}

#endif
