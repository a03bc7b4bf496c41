/* op_table.h: an op as a row of values, for the table of all ops and for the inspector. */
#ifndef FERMATA_PIPELINE_OP_TABLE_H
#define FERMATA_PIPELINE_OP_TABLE_H

#include "pipeline/places.h"

typedef enum OpColumn {
    OP_COLUMN_ID,
    OP_COLUMN_LABEL,
    OP_COLUMN_STATUS,
    OP_COLUMN_THREAD,
    OP_COLUMN_FETCH,
    OP_COLUMN_END,
    OP_COLUMN_CYCLES,
    OP_COLUMN_SIM_ID,
    OP_COLUMN_RID,
    OP_COLUMN_ROW,
    OP_COLUMN_LINE,
    OP_COLUMN_LINK,
    OP_COLUMN_COUNT,
} OpColumn;

extern const Column op_columns[OP_COLUMN_COUNT];

/* The link's text is in `scratch`. */
void op_values(const Pipeline *pipeline, const Row *row, Buffer *scratch,
               Value values[OP_COLUMN_COUNT]);

#endif
