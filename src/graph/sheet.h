/* sheet.h: how the tables of a Program are made: at once, a row at a time. */
#ifndef FERMATA_GRAPH_SHEET_H
#define FERMATA_GRAPH_SHEET_H

#include "graph/place.h"
#include "store/stored_table.h"

typedef struct Sheet {
    Program *program;
    StoredTable *rows;
    Buffer name, label, link; /* for the text of the row being made */
} Sheet;

/* `columns` must outlive the table. Whether or not this fails, sheet_end follows. */
Status sheet_begin(Sheet *sheet, Program *program, const Column *columns, size_t column_count);

/* Also empties the three buffers. */
Status sheet_add(Sheet *sheet, const Value *row);

/* Hands the table over, or after a failure destroys it. */
Status sheet_end(Sheet *sheet, Status status, Table **table);

/* Unknown when it is empty. */
static inline Value text_value(const Compilation *compilation, TextId text)
{
    return value_if(text != 0, value_text(compilation_text(compilation, text)));
}

#endif
