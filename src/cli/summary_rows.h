/* summary_rows.h: many traces' summaries for people: a table for each kind, a row for each trace.
 */
#ifndef FERMATA_CLI_SUMMARY_ROWS_H
#define FERMATA_CLI_SUMMARY_ROWS_H

#include "engine/trace.h"

/* The fields of one summary that are for people. Zeroed means none. */
typedef struct SummaryRow {
    const Kind *kind;
    Field *fields;
    size_t field_count;
} SummaryRow;

/* The row is the arena's, and outlives the trace. */
Status summary_row_make(SummaryRow *row, const Trace *trace, Params *params, Arena *arena);

/* The rows then refer to the arena. */
Status summary_rows_write(SummaryRow *rows, size_t count, Cache *cache, Arena *arena, Buffer *out);

#endif
