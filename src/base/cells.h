/* cells.h: the values of a database's rows, one after another, as a Host hands them over.
 *
 * A cell is a byte for its type; then 8 bytes for a number, or 4 for a text's size and the text.
 * Numbers are little-endian. */
#ifndef FERMATA_BASE_CELLS_H
#define FERMATA_BASE_CELLS_H

#include "base/buffer.h"

typedef enum CellType {
    CELL_NULL, /* also for a blob */
    CELL_INTEGER,
    CELL_REAL,
    CELL_TEXT,
} CellType;

/* What its type does not use is zero. */
typedef struct Cell {
    CellType type;
    int64_t integer;
    double real;
    Str text;
} Cell;

void cell_append(Buffer *cells, Cell cell);

/* False, taking nothing, unless a whole cell is there. */
bool cell_take(Str *cells, Cell *cell);

#endif
