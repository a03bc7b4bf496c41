#include "text/utf8.h"

static bool is_surrogate(uint32_t character)
{
    return utf16_is_high(character) || utf16_is_low(character);
}

/* The size of the valid sequence at the start of `text`, or 0. */
static size_t decode_sequence(Str text, uint32_t *character)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text.data[0];
    size_t size = lead >= 0xF8 ? 0 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 0;
    if (!size || size > text.size)
        return 0;
    *character = lead & (0x7Fu >> size);
    for (size_t i = 1; i < size; i++) {
        unsigned char next = (unsigned char)text.data[i];
        if ((next & 0xC0) != 0x80)
            return 0;
        *character = *character << 6 | (next & 0x3Fu);
    }
    bool valid = *character >= smallest[size] && *character <= 0x10FFFF;
    return valid && !is_surrogate(*character) ? size : 0;
}

uint32_t utf8_take(Str *text)
{
    uint32_t character = (unsigned char)text->data[0];
    size_t size = character < 0x80 ? 1 : decode_sequence(*text, &character);
    *text = str_skip(*text, size ? size : 1);
    return size ? character : UTF8_REPLACEMENT;
}

void utf8_append(Buffer *buffer, uint32_t character)
{
    char bytes[UTF8_MAX_SIZE];
    buffer_append(buffer, str_between(bytes, utf8_put(bytes, character)));
}

size_t utf8_count(Str text)
{
    size_t count = 0;
    for (; text.size; count++)
        utf8_take(&text);
    return count;
}

Str utf8_head(Str text, size_t count)
{
    Str rest = text;
    for (; count && rest.size; count--)
        utf8_take(&rest);
    return str_head(text, text.size - rest.size);
}

bool utf8_is_control(uint32_t character)
{
    bool breaks_or_turns_text = (character >= 0x2028 && character <= 0x202E) ||
                                (character >= 0x2066 && character <= 0x2069);
    return character < 0x20 || (character >= 0x7F && character < 0xA0) || breaks_or_turns_text;
}

uint32_t utf8_printable(uint32_t character)
{
    if (character == '\t' || character == '\n' || character == '\r')
        return ' ';
    bool forbidden_in_xml = character == 0xFFFE || character == 0xFFFF;
    return utf8_is_control(character) || forbidden_in_xml ? UTF8_REPLACEMENT : character;
}

void utf8_append_printable(Buffer *buffer, Str text)
{
    while (text.size)
        utf8_append(buffer, utf8_printable(utf8_take(&text)));
}
