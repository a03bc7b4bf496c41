/* nsys_rows.h: what the rows of an Nsight Systems export add to a timeline.
 *
 * These tables and columns, and the strings that they point at, are all that is ever read. */
#ifndef FERMATA_TIMELINE_READ_NSYS_ROWS_H
#define FERMATA_TIMELINE_READ_NSYS_ROWS_H

#include "base/cells.h"
#include "timeline/timeline.h"

enum {
    NSYS_TABLE_COUNT = 6,
    NSYS_COLUMN_LIMIT = 20,
};

typedef struct NsysRows {
    Timeline *timeline;
    Buffer text;
} NsysRows;

typedef struct NsysTable {
    const char *name;
    /* Then NULL. One that starts with "@" holds an id in StringIds, and stands for that string. */
    const char *columns[NSYS_COLUMN_LIMIT];
    Status (*add)(NsysRows *rows, const Cell *row);
} NsysTable;

/* In the order in which they are read. */
extern const NsysTable nsys_tables[NSYS_TABLE_COUNT];

/* Adds the whole rows at the start of `cells`, and takes them. */
Status nsys_add_rows(NsysRows *rows, const NsysTable *table, Str *cells);

#endif
