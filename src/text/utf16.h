/* utf16.h: UTF-16, pushed in chunks cut anywhere, turned into UTF-8.
 *
 * A log redirected by Windows PowerShell is saved so, with a byte order mark. */
#ifndef FERMATA_TEXT_UTF16_H
#define FERMATA_TEXT_UTF16_H

#include "base/buffer.h"

enum {
    UTF16_MARK_SIZE = 2
};

typedef struct Utf16 {
    bool big_endian;
    bool has_first_byte;
    unsigned char first_byte;
    uint32_t high_surrogate; /* waiting for its partner, or 0 */
} Utf16;

/* True, with `decoder` ready for the whole text, if `head` starts with a byte order mark. */
bool utf16_detect(Str head, Utf16 *decoder);
void utf16_push(Utf16 *decoder, Str chunk, Buffer *utf8);

#endif
