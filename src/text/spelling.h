/* spelling.h: which of some names a mistyped word was meant to be. */
#ifndef FERMATA_TEXT_SPELLING_H
#define FERMATA_TEXT_SPELLING_H

#include "base/str.h"

/* Set `word`, and leave the rest zeroed. */
typedef struct Spelling {
    Str word;
    const char *nearest; /* NULL until a name has come within a slip or two of the word */
    size_t slips;
} Spelling;

void spelling_consider(Spelling *spelling, const char *name);

#endif
