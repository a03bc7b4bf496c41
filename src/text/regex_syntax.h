/* regex_syntax.h: the little that the core must know of how a regex is written. */
#ifndef FERMATA_TEXT_REGEX_SYNTAX_H
#define FERMATA_TEXT_REGEX_SYNTAX_H

#include "base/buffer.h"

enum {
    REGEX_SUBSTITUTE = 0x1A /* what a regex sees in the place of a byte that is not UTF-8 */
};

/* Appends a regex that matches just `text`. With `wildcards`, * is any run of characters within a
 * line, and ? is one. */
void regex_append_quoted(Buffer *out, Str text, bool wildcards);

/* Copies the longest run of printable ASCII that every match must hold, whatever its case, as far
 * as it fits; and returns its size. That is 0 when in doubt. */
size_t regex_required_literal(Str regex, char *literal, size_t capacity);

/* The offset of a parenthesis without a partner, or STR_NOT_FOUND. */
size_t regex_find_unbalanced(Str regex);

#endif
