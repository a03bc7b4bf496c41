/* kanata_lines.h: the lines of a Kanata log that tell of one op, each under its cycle.
 *
 * Read in the order of their cycles, and within one in the order they were added, they give the op
 * back. Only those within some cycles are kept, so that a log can be written a stretch at a time.
 */
#ifndef FERMATA_PIPELINE_KANATA_LINES_H
#define FERMATA_PIPELINE_KANATA_LINES_H

#include "pipeline/cut_out.h"

/* Lines that follow one another in the text, and have one cycle. */
typedef struct DatedLines {
    int64_t cycle;
    size_t start;
    size_t end;
} DatedLines;

/* Failure is sticky. */
typedef struct KanataLines {
    const CutOut *cut;
    Buffer text;
    ARRAY_OF(DatedLines) dated;
    Status status;
} KanataLines;

KanataLines kanata_lines_make(const CutOut *cut);
void kanata_lines_free(KanataLines *lines);
void kanata_lines_clear(KanataLines *lines);

/* The cycles of a page's lines lie within these, the last included. */
int64_t kanata_first_cycle(const Pipeline *pipeline, size_t page);
int64_t kanata_last_cycle(const Pipeline *pipeline, size_t page);

/* Adds the op's lines from cycle `first` to `last`, which is included. */
Status kanata_lines_add(KanataLines *lines, const Row *row, int64_t first, int64_t last);

#endif
