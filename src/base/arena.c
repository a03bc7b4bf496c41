#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/number.h"

enum {
    BLOCK_WORDS = 2048
};

struct ArenaBlock {
    ArenaBlock *older;
    size_t used;
    size_t capacity;
    uint64_t words[];
};

void arena_free(Arena *arena)
{
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        memory_free(arena->host, arena->newest);
        arena->newest = older;
    }
    arena->failed = false;
}

static ArenaBlock *block_with_room(Arena *arena, size_t words)
{
    ArenaBlock *block = arena->newest;
    if (block && words <= block->capacity - block->used)
        return block;
    size_t capacity = MAX(words, BLOCK_WORDS);
    block = memory_allocate(arena->host, 1, sizeof *block + capacity * sizeof(uint64_t));
    if (!block)
        return NULL;
    *block = (ArenaBlock){.older = arena->newest, .capacity = capacity};
    arena->newest = block;
    return block;
}

void *arena_allocate(Arena *arena, size_t count, size_t item_size)
{
    size_t size;
    bool too_large = __builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2;
    size_t words = size / sizeof(uint64_t) + 1;
    ArenaBlock *block = too_large ? NULL : block_with_room(arena, words);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    uint64_t *start = block->words + block->used;
    block->used += words;
    return memset(start, 0, size);
}

Str arena_copy(Arena *arena, Str text)
{
    char *copy = text.size ? arena_allocate(arena, text.size + 1, 1) : NULL;
    if (!copy)
        return STR("");
    return (Str){memcpy(copy, text.data, text.size), text.size};
}

Str arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *text = arena_allocate(arena, size + 1, 1);
    if (!text)
        return STR("");
    va_start(arguments, format);
    vsnprintf(text, size + 1, format, arguments);
    va_end(arguments);
    return (Str){text, size};
}
