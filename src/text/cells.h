/* cells.h: one line of a table taken apart, as programs and spreadsheets write it.
 *
 * A cell is trimmed, and may be in double quotes: spaces may precede them, "" is a quote, and a
 * separator inside is text. */
#ifndef FERMATA_TEXT_CELLS_H
#define FERMATA_TEXT_CELLS_H

#include "base/buffer.h"
#include "text/fields.h"

typedef struct Cell {
    Str text; /* without the quotes round it, but with those inside still doubled */
    bool is_quoted;
} Cell;

/* Needs fields_remain. The line needs no padding. */
Cell cells_take(Fields *fields);

void cell_append(Cell cell, Buffer *out);

/* The text, in `scratch` if it had to be changed. */
Str cell_unescape(Cell cell, Buffer *scratch);

#endif
