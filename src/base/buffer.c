#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

enum {
    USUAL_PRINTED_SIZE = 64
};

void buffer_free(Buffer *buffer)
{
    memory_free(buffer->host, buffer->data);
    *buffer = buffer_make(buffer->host);
}

char *buffer_grow(Buffer *buffer, size_t extra)
{
    size_t wanted;
    if (buffer->failed || __builtin_add_overflow(buffer->size + 1, extra, &wanted) ||
        array_grow(buffer->host, &buffer->data, &buffer->capacity, wanted, 1) != STATUS_OK) {
        buffer->failed = true;
        buffer->capacity = buffer->size; /* so that even a small append comes here and fails */
        return NULL;
    }
    return buffer->data + buffer->size;
}

void buffer_append_c(Buffer *buffer, const char *text)
{
    buffer_append(buffer, str_from_c(text));
}

void buffer_append_repeated(Buffer *buffer, char byte, size_t count)
{
    char *room = buffer_reserve(buffer, count);
    if (!room)
        return;
    memset(room, byte, count);
    buffer->size += count;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    size_t wanted = USUAL_PRINTED_SIZE;
    for (char *room; (room = buffer_reserve(buffer, wanted));) {
        va_list arguments;
        va_start(arguments, format);
        size_t printed = (size_t)vsnprintf(room, wanted, format, arguments);
        va_end(arguments);
        if (printed < wanted) {
            buffer->size += printed;
            return;
        }
        wanted = printed + 1;
    }
}

const char *buffer_c_str(Buffer *buffer)
{
    char *end = buffer_reserve(buffer, 1);
    if (!end)
        return NULL;
    *end = '\0';
    return buffer->data;
}
