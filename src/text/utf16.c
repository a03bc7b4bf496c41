#include "text/utf16.h"

#include "text/utf8.h"

bool utf16_detect(Str head, Utf16 *decoder)
{
    *decoder = (Utf16){.big_endian = str_starts_with(head, STR("\xFE\xFF"))};
    return decoder->big_endian || str_starts_with(head, STR("\xFF\xFE"));
}

static void push_unit(Utf16 *decoder, uint32_t unit, Buffer *utf8)
{
    uint32_t high = decoder->high_surrogate;
    decoder->high_surrogate = utf16_is_high(unit) ? unit : 0;
    if (high && utf16_is_low(unit)) {
        utf8_append(utf8, utf16_join(high, unit));
        return;
    }
    if (high)
        utf8_append(utf8, UTF8_REPLACEMENT);
    if (!decoder->high_surrogate)
        utf8_append(utf8, unit);
}

void utf16_push(Utf16 *decoder, Str chunk, Buffer *utf8)
{
    for (size_t i = 0; i < chunk.size; i++) {
        uint32_t first = decoder->first_byte;
        uint32_t second = (unsigned char)chunk.data[i];
        if (decoder->has_first_byte)
            push_unit(decoder, decoder->big_endian ? first << 8 | second : second << 8 | first,
                      utf8);
        decoder->first_byte = (unsigned char)second;
        decoder->has_first_byte = !decoder->has_first_byte;
    }
}
