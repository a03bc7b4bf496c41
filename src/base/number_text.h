/* number_text.h: numbers written out, the same way in every table, tooltip and figure. */
#ifndef FERMATA_BASE_NUMBER_TEXT_H
#define FERMATA_BASE_NUMBER_TEXT_H

#include "base/buffer.h"

/* For people: "1,234,567"; and "1 cycle" or "1,204 cycles". */
void append_grouped(Buffer *out, uint64_t whole);
void append_counted(Buffer *out, uint64_t count, const char *noun);

/* `size` over 10 to the power `decimals`, exactly, and without zeros at the end. */
void append_scaled(Buffer *out, bool is_negative, uint64_t size, int decimals);

/* Nanoseconds, to four digits: "1.250 ms". ui/widgets/format.ts does the same. */
void append_duration(Buffer *out, uint64_t nanoseconds);

#endif
