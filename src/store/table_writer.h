/* table_writer.h: rows of a Table as JSON, as CSV, or aligned for people. */
#ifndef FERMATA_STORE_TABLE_WRITER_H
#define FERMATA_STORE_TABLE_WRITER_H

#include "store/table.h"

/* An array with an object for each row. */
Status table_write_json_rows(TableSlice slice, const char *name, Buffer *out);

/* The members `columns`, `count`, `offset` and `results`, into an open object. */
Status table_write_json(TableSlice slice, Buffer *out);

/* An object for each row, one a line. */
Status table_write_json_lines(TableSlice slice, Buffer *out);

Status table_write_csv(TableSlice slice, bool with_header, Buffer *out);
Status table_write_tsv(TableSlice slice, bool with_header, Buffer *out);
Status table_write_text(TableSlice slice, bool with_header, Buffer *out);

#endif
