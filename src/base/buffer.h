/* buffer.h: bytes that grow at the end.
 *
 * Failure is sticky: once memory has run out, appends do nothing, so a writer makes its many
 * calls and asks buffer_status once. */
#ifndef FERMATA_BASE_BUFFER_H
#define FERMATA_BASE_BUFFER_H

#include "base/host.h"
#include "base/str.h"

typedef struct Buffer {
    Host *host;
    char *data;
    size_t size;
    size_t capacity;
    bool failed;
} Buffer;

static inline Buffer buffer_make(Host *host)
{
    return (Buffer){.host = host};
}

void buffer_free(Buffer *buffer);
char *buffer_grow(Buffer *buffer, size_t extra);

/* Room for `extra` bytes after the end, or NULL. The caller adds what it used to `size`. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra)
{
    if (extra < buffer->capacity - buffer->size)
        return buffer->data + buffer->size;
    return buffer_grow(buffer, extra);
}

static inline void buffer_append_bytes(Buffer *buffer, const void *bytes, size_t size)
{
    char *room = size ? buffer_reserve(buffer, size) : NULL;
    if (!room)
        return;
    memcpy(room, bytes, size);
    buffer->size += size;
}

static inline void buffer_append(Buffer *buffer, Str text)
{
    buffer_append_bytes(buffer, text.data, text.size);
}

static inline void buffer_append_byte(Buffer *buffer, char byte)
{
    buffer_append_bytes(buffer, &byte, 1);
}

static inline void buffer_clear(Buffer *buffer)
{
    buffer->size = 0;
    buffer->failed = false;
}

static inline Str buffer_str(const Buffer *buffer)
{
    return (Str){buffer->data, buffer->size};
}

static inline Status buffer_status(const Buffer *buffer)
{
    return buffer->failed ? STATUS_NO_MEMORY : STATUS_OK;
}

void buffer_append_c(Buffer *buffer, const char *text);
void buffer_append_repeated(Buffer *buffer, char byte, size_t count);
PRINTF_LIKE(2, 3) void buffer_printf(Buffer *buffer, const char *format, ...);

/* The contents with a NUL after them, or NULL after a failure. */
const char *buffer_c_str(Buffer *buffer);

#endif
