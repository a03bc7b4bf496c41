/* csv.h: one line of a table taken apart, as programs and spreadsheets write it.
 *
 * A cell is trimmed, and may be in double quotes: spaces may precede them, "" is a quote, and a
 * separator inside is text. */
#ifndef FERMATA_TEXT_CSV_H
#define FERMATA_TEXT_CSV_H

#include "base/buffer.h"
#include "text/fields.h"

typedef struct CsvCell {
    Str text; /* without the quotes round it, but with those inside still doubled */
    bool is_quoted;
} CsvCell;

/* Needs fields_remain. The line needs no padding. */
CsvCell csv_take(Fields *fields);

void csv_append(CsvCell cell, Buffer *out);

/* The text, in `scratch` if it had to be changed. */
Str csv_unescape(CsvCell cell, Buffer *scratch);

/* A whole number as a spreadsheet or pandas may have formatted it: "12.0", "1,234", "1 234 567".
 * False for "1.000" and "1,000", which may be either. */
bool csv_parse_count(Str text, uint64_t *count);

#endif
