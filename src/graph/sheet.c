#include "graph/sheet.h"

Status sheet_begin(Sheet *sheet, Program *program, const Column *columns, size_t column_count)
{
    Host *host = program->workspace.host;
    *sheet = (Sheet){program, stored_table_create(program->workspace.cache, columns, column_count),
                     buffer_make(host), buffer_make(host), buffer_make(host)};
    return sheet->rows ? STATUS_OK : STATUS_NO_MEMORY;
}

Status sheet_add(Sheet *sheet, const Value *row)
{
    if (sheet->name.failed || sheet->label.failed || sheet->link.failed)
        return STATUS_NO_MEMORY;
    sheet->name.size = sheet->label.size = sheet->link.size = 0;
    return stored_table_append(sheet->rows, row);
}

Status sheet_end(Sheet *sheet, Status status, Table **table)
{
    buffer_free(&sheet->name);
    buffer_free(&sheet->label);
    buffer_free(&sheet->link);
    if (status == STATUS_OK)
        *table = (Table *)sheet->rows;
    else
        table_destroy((Table *)sheet->rows);
    return status;
}
