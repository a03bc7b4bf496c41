#include "base/buffer.h"

#include <inttypes.h>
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

void append_grouped(Buffer *out, uint64_t whole)
{
    if (whole < 1000) {
        buffer_printf(out, "%" PRIu64, whole);
        return;
    }
    append_grouped(out, whole / 1000);
    buffer_printf(out, ",%03" PRIu64, whole % 1000);
}

void append_counted(Buffer *out, uint64_t count, const char *noun)
{
    append_grouped(out, count);
    buffer_printf(out, " %s%s", noun, count == 1 ? "" : "s");
}

void append_scaled(Buffer *out, bool is_negative, uint64_t size, int decimals)
{
    char digits[32];
    char *first = digits + sizeof digits;
    for (; decimals && size % 10 == 0; decimals--)
        size /= 10;
    for (int place = -decimals; size || place <= 0; place++, size /= 10) {
        if (!place && decimals)
            *--first = '.';
        *--first = (char)('0' + size % 10);
    }
    if (is_negative)
        *--first = '-';
    buffer_append(out, str_between(first, digits + sizeof digits));
}

void append_duration(Buffer *out, uint64_t nanoseconds)
{
    static const char *const units[] = {"ns", "\xC2\xB5s", "ms", "s"};
    double size = (double)nanoseconds;
    size_t unit = 0;
    for (; size >= 999.95 && unit < 3; unit++)
        size /= 1000;
    int decimals = !unit ? 0 : size >= 99.995 ? 1 : size >= 9.9995 ? 2 : 3;
    buffer_printf(out, "%.*f %s", decimals, size, units[unit]);
}

const char *buffer_c_str(Buffer *buffer)
{
    char *end = buffer_reserve(buffer, 1);
    if (!end)
        return NULL;
    *end = '\0';
    return buffer->data;
}
