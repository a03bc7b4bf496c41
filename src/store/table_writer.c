#include "store/table_writer.h"

#include "base/number.h"
#include "text/json_writer.h"
#include "text/utf8.h"

/* A longer cell is written whole, but does not widen its column for every other row. */
enum {
    COLUMN_WIDTH_LIMIT = 60
};

typedef struct Writer {
    const Table *table;
    Buffer *out;
    bool uses_tabs; /* in the place of commas */
    Buffer cell;
    size_t widths[TABLE_COLUMN_LIMIT];
} Writer;

static bool is_for_reading(const Column *column)
{
    return column->type != VALUE_LINK;
}

static bool is_for_people(const Column *column)
{
    return is_for_reading(column) && column->title;
}

static Status write_json_row(void *context, const Value *row)
{
    Writer *writer = context;
    json_begin_object(writer->out, NULL);
    for (size_t i = 0; i < writer->table->column_count; i++)
        value_write_json(writer->out, &writer->table->columns[i], row[i]);
    json_end_object(writer->out);
    return STATUS_OK;
}

Status table_write_json_rows(TableSlice slice, const char *name, Buffer *out)
{
    Writer writer = {.table = slice.table, .out = out};
    json_begin_array(out, name);
    TRY(table_slice_visit(slice, write_json_row, &writer));
    json_end_array(out);
    return buffer_status(out);
}

static Status write_json_line(void *context, const Value *row)
{
    const Writer *writer = context;
    write_json_row(context, row);
    buffer_append_byte(writer->out, '\n');
    return STATUS_OK;
}

Status table_write_json_lines(TableSlice slice, Buffer *out)
{
    Writer writer = {.table = slice.table, .out = out};
    TRY(table_slice_visit(slice, write_json_line, &writer));
    return buffer_status(out);
}

Status table_write_json(TableSlice slice, Buffer *out)
{
    json_begin_array(out, "columns");
    for (size_t i = 0; i < slice.table->column_count; i++) {
        json_begin_object(out, NULL);
        column_write_json(out, &slice.table->columns[i]);
        json_end_object(out);
    }
    json_end_array(out);
    json_put_count(out, "count", slice.table->row_count);
    json_put_count(out, "offset", slice.first);
    return table_write_json_rows(slice, "results", out);
}

/* With no row, writes the names of the columns, which may be a trace's text too. */
static Status write_csv_row(void *context, const Value *row)
{
    Writer *writer = context;
    const char *separator = "";
    for (size_t i = 0; i < writer->table->column_count; i++) {
        const Column *column = &writer->table->columns[i];
        if (!is_for_reading(column))
            continue;
        buffer_append_c(writer->out, separator);
        Value value = row ? row[i] : value_text(str_from_c(column->name));
        ValueType type = row ? column->type : VALUE_TEXT;
        (writer->uses_tabs ? value_write_tsv : value_write_csv)(writer->out, type, value);
        separator = writer->uses_tabs ? "\t" : ",";
    }
    buffer_append_byte(writer->out, '\n');
    return STATUS_OK;
}

static Status write_separated(TableSlice slice, bool with_header, bool uses_tabs, Buffer *out)
{
    Writer writer = {.table = slice.table, .out = out, .uses_tabs = uses_tabs};
    if (with_header)
        write_csv_row(&writer, NULL);
    TRY(table_slice_visit(slice, write_csv_row, &writer));
    return buffer_status(out);
}

Status table_write_csv(TableSlice slice, bool with_header, Buffer *out)
{
    return write_separated(slice, with_header, false, out);
}

Status table_write_tsv(TableSlice slice, bool with_header, Buffer *out)
{
    return write_separated(slice, with_header, true, out);
}

/* A pipeline has no time but cycles, and a ranking's unit stands above it. */
static bool needs_unit(const Column *column)
{
    return column->type == VALUE_SPAN && column->unit && strcmp(column->unit, "ns") == 0;
}

/* Leaves the cell, or with no row the column's title, in writer->cell and returns its width. */
static size_t format_cell(Writer *writer, const Value *row, size_t index)
{
    const Column *column = &writer->table->columns[index];
    writer->cell.size = 0;
    if (row)
        value_write_text(&writer->cell, column->type, row[index]);
    else
        utf8_append_printable(&writer->cell, str_from_c(column->title));
    if (!row && needs_unit(column))
        buffer_printf(&writer->cell, " (%s)", column->unit);
    return utf8_count(buffer_str(&writer->cell));
}

static Status measure_row(void *context, const Value *row)
{
    Writer *writer = context;
    for (size_t i = 0; i < writer->table->column_count; i++) {
        size_t width = is_for_people(&writer->table->columns[i]) ? format_cell(writer, row, i) : 0;
        writer->widths[i] = CLAMP(width, writer->widths[i], COLUMN_WIDTH_LIMIT);
    }
    return STATUS_OK;
}

static Status write_text_row(void *context, const Value *row)
{
    Writer *writer = context;
    size_t gap = 0; /* spaces are written only once something follows them */
    for (size_t i = 0; i < writer->table->column_count; i++) {
        if (!is_for_people(&writer->table->columns[i]))
            continue;
        size_t width = format_cell(writer, row, i);
        size_t padding = writer->widths[i] - MIN(width, writer->widths[i]);
        size_t before = writer->table->columns[i].type == VALUE_TEXT ? 0 : padding;
        if (!width) {
            gap += padding + 2;
            continue;
        }
        buffer_append_repeated(writer->out, ' ', gap + before);
        buffer_append(writer->out, buffer_str(&writer->cell));
        gap = padding - before + 2;
    }
    buffer_append_byte(writer->out, '\n');
    return STATUS_OK;
}

static Status write_aligned(Writer *writer, TableSlice slice, bool with_header)
{
    measure_row(writer, NULL);
    TRY(table_slice_visit(slice, measure_row, writer));
    if (with_header)
        write_text_row(writer, NULL);
    TRY(table_slice_visit(slice, write_text_row, writer));
    TRY(buffer_status(&writer->cell));
    return buffer_status(writer->out);
}

Status table_write_text(TableSlice slice, bool with_header, Buffer *out)
{
    Writer writer = {.table = slice.table, .out = out, .cell = buffer_make(out->host)};
    Status status = write_aligned(&writer, slice, with_header);
    buffer_free(&writer.cell);
    return status;
}
