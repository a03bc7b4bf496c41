#include "base/cells.h"

void cell_append(Buffer *cells, Cell cell)
{
    buffer_append_byte(cells, (char)cell.type);
    if (cell.type == CELL_INTEGER)
        buffer_append_bytes(cells, &cell.integer, sizeof cell.integer);
    if (cell.type == CELL_REAL)
        buffer_append_bytes(cells, &cell.real, sizeof cell.real);
    if (cell.type == CELL_TEXT) {
        buffer_append_bytes(cells, &(uint32_t){(uint32_t)cell.text.size}, sizeof(uint32_t));
        buffer_append(cells, cell.text);
    }
}

static bool take_bytes(Str *from, void *into, size_t size)
{
    if (from->size < size)
        return false;
    memcpy(into, from->data, size);
    *from = str_skip(*from, size);
    return true;
}

bool cell_take(Str *cells, Cell *cell)
{
    Str rest = *cells;
    uint8_t type;
    uint32_t size = 0;
    if (!take_bytes(&rest, &type, sizeof type) || type > CELL_TEXT)
        return false;
    *cell = (Cell){.type = (CellType)type};
    if ((type == CELL_INTEGER && !take_bytes(&rest, &cell->integer, sizeof cell->integer)) ||
        (type == CELL_REAL && !take_bytes(&rest, &cell->real, sizeof cell->real)) ||
        (type == CELL_TEXT && (!take_bytes(&rest, &size, sizeof size) || size > rest.size)))
        return false;
    cell->text = str_head(rest, size);
    *cells = str_skip(rest, size);
    return true;
}
