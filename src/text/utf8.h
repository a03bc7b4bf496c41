/* utf8.h: walking text that is probably UTF-8. A byte that is not reads as U+FFFD. */
#ifndef FERMATA_TEXT_UTF8_H
#define FERMATA_TEXT_UTF8_H

#include "base/buffer.h"

enum {
    UTF8_REPLACEMENT = 0xFFFD,
    UTF8_MAX_SIZE = 4,
};

/* Takes one character. Needs text->size > 0. */
uint32_t utf8_take(Str *text);
void utf8_append(Buffer *buffer, uint32_t character);

size_t utf8_count(Str text);

/* At most the first `count` characters. */
Str utf8_head(Str text, size_t count);

/* C0 and C1, Unicode's separators of lines and paragraphs, and what overrides the direction of the
 * text that follows, which would turn the figures beside a label round. */
bool utf8_is_control(uint32_t character);

/* What is shown in the place of a character: mostly itself. */
uint32_t utf8_printable(uint32_t character);

/* Appends `text` as one line that is safe to show anywhere, a terminal included: valid UTF-8,
 * tabs and line ends as spaces, and other control characters as U+FFFD. */
void utf8_append_printable(Buffer *buffer, Str text);

/* UTF-16 keeps a character above U+FFFF in two surrogates, a high one and then a low one. */
static inline bool utf16_is_high(uint32_t unit)
{
    return unit >= 0xD800 && unit < 0xDC00;
}

static inline bool utf16_is_low(uint32_t unit)
{
    return unit >= 0xDC00 && unit < 0xE000;
}

static inline uint32_t utf16_join(uint32_t high, uint32_t low)
{
    return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

/* Writes one character, or U+FFFD for a number that is none. Returns the end. */
static inline char *utf8_put(char *out, uint32_t character)
{
    static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    if (character > 0x10FFFF || utf16_is_high(character) || utf16_is_low(character))
        character = UTF8_REPLACEMENT;
    int trailing = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *out++ = (char)(leads[trailing] | character >> (6 * trailing));
    while (trailing--)
        *out++ = (char)(0x80 | ((character >> (6 * trailing)) & 0x3F));
    return out;
}

#endif
