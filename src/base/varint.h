/* varint.h: integers in as few bytes as they need, seven bits to a byte.
 *
 * Only our own pages are stored so, and the readers trust them: nothing here checks bounds. */
#ifndef FERMATA_BASE_VARINT_H
#define FERMATA_BASE_VARINT_H

#include "base/buffer.h"

enum {
    VARINT_MAX_SIZE = 10
};

static inline char *varint_put(char *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *out++ = (char)(value | 0x80);
    *out++ = (char)value;
    return out;
}

static inline uint64_t varint_get(const char **in)
{
    uint64_t value = (unsigned char)*(*in)++;
    if (value < 0x80)
        return value;
    value &= 0x7F;
    for (unsigned shift = 7;; shift += 7) {
        uint64_t byte = (unsigned char)*(*in)++;
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
}

/* The step from `base` to `value`, short when they are close on either side. It wraps round, so
 * any pair survives. */
static inline char *varint_put_step(char *out, uint64_t base, uint64_t value)
{
    uint64_t step = value - base;
    return varint_put(out, (step << 1) ^ (0 - (step >> 63)));
}

static inline uint64_t varint_get_step(const char **in, uint64_t base)
{
    uint64_t folded = varint_get(in);
    return base + ((folded >> 1) ^ (0 - (folded & 1)));
}

static inline void varint_append(Buffer *buffer, uint64_t value)
{
    char *room = buffer_reserve(buffer, VARINT_MAX_SIZE);
    if (room)
        buffer->size += (size_t)(varint_put(room, value) - room);
}

/* Text is stored as its size, then its bytes. */
static inline void varint_append_text(Buffer *buffer, Str text)
{
    varint_append(buffer, text.size);
    buffer_append(buffer, text);
}

static inline Str varint_get_text(const char **in)
{
    size_t size = (size_t)varint_get(in);
    Str text = {*in, size};
    *in += size;
    return text;
}

#endif
