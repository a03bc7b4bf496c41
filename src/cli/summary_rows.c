#include "cli/summary_rows.h"

#include "store/table_writer.h"
#include "text/utf8.h"

typedef struct Columns {
    Column items[TABLE_COLUMN_LIMIT];
    size_t count;
} Columns;

/* A cell has no room for a unit, so the title takes it. */
static Field copy_field(Arena *arena, Field field)
{
    Column *column = &field.column;
    column->name = arena_copy(arena, str_from_c(column->name)).data;
    column->title = column->unit ? arena_printf(arena, "%s (%s)", column->title, column->unit).data
                                 : arena_copy(arena, str_from_c(column->title)).data;
    column->unit = NULL;
    if (field.value.known && value_type_has_text(column->type))
        field.value.text = arena_copy(arena, field.value.text);
    return field;
}

static Status copy_fields(SummaryRow *row, const Report *report, Arena *arena)
{
    row->fields = arena_allocate(arena, report->fields.count + 1, sizeof(Field));
    if (!row->fields)
        return STATUS_NO_MEMORY;
    Field file = {{"file", "File", VALUE_TEXT, NULL}, value_text(report->title)};
    row->fields[row->field_count++] = copy_field(arena, file);
    for (size_t i = 0; i < report->fields.count; i++) {
        const Field *field = &report->fields.items[i];
        if (field->column.title && field->column.type != VALUE_LINK)
            row->fields[row->field_count++] = copy_field(arena, *field);
    }
    return arena_status(arena);
}

Status summary_row_make(SummaryRow *row, const Trace *trace, Params *params, Arena *arena)
{
    Report report = report_make(trace->workspace.cache);
    Status status = trace_summarise(trace, params, &report);
    *row = (SummaryRow){.kind = trace_kind(trace)};
    if (status == STATUS_OK)
        status = copy_fields(row, &report, arena);
    report_free(&report);
    return status;
}

/* `columns->count` when it is not there. */
static size_t find_column(const Columns *columns, const Column *column)
{
    size_t index = 0;
    while (index < columns->count && strcmp(columns->items[index].title, column->title) != 0)
        index++;
    return index;
}

/* Formats of one kind may differ in a field, which then goes after the one that it follows. */
static void add_columns(Columns *columns, const SummaryRow *row)
{
    for (size_t i = 0, next = 0; i < row->field_count; i++) {
        size_t index = find_column(columns, &row->fields[i].column);
        if (index == columns->count && index < TABLE_COLUMN_LIMIT) {
            index = next;
            Column *place = columns->items + index;
            memmove(place + 1, place, (columns->count++ - index) * sizeof *place);
            *place = row->fields[i].column;
        }
        next = index + 1;
    }
}

static Status append_row(StoredTable *stored, const Columns *columns, const SummaryRow *row)
{
    Value values[TABLE_COLUMN_LIMIT] = {0};
    for (const Field *field = row->fields; field < row->fields + row->field_count; field++) {
        size_t index = find_column(columns, &field->column);
        if (index < columns->count && columns->items[index].type == field->column.type)
            values[index] = field->value;
    }
    return stored_table_append(stored, values);
}

/* Of the rows that are of the first one's kind. */
static Status write_table(const SummaryRow *rows, size_t count, Cache *cache, Buffer *out)
{
    Columns columns = {0};
    for (size_t i = 0; i < count; i++) {
        if (rows[i].kind == rows->kind)
            add_columns(&columns, &rows[i]);
    }
    StoredTable *stored = stored_table_create(cache, columns.items, columns.count);
    if (!stored)
        return STATUS_NO_MEMORY;
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < count; i++) {
        if (rows[i].kind == rows->kind)
            status = append_row(stored, &columns, &rows[i]);
    }
    if (out->size)
        buffer_append_byte(out, '\n');
    if (status == STATUS_OK)
        status = table_write_text(table_whole(&stored->table), true, out);
    table_destroy(&stored->table);
    return status;
}

static bool is_first_of_kind(const SummaryRow *rows, size_t index)
{
    size_t first = 0;
    while (rows[first].kind != rows[index].kind)
        first++;
    return rows[index].kind && first == index;
}

static Str padded(Arena *arena, Str text, size_t width)
{
    int padding = (int)(width - MIN(width, utf8_count(text)));
    return arena_printf(arena, "%s%*s", text.data, padding, "");
}

/* A table lets a long cell stick out of its column, but paths are often all long. */
static Status align_files(SummaryRow *rows, size_t count, Arena *arena)
{
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = MAX(width, rows[i].kind ? utf8_count(rows[i].fields[0].value.text) : 0);
    for (size_t i = 0; i < count; i++) {
        Field *file = rows[i].fields;
        if (!rows[i].kind)
            continue;
        file->value.text = padded(arena, file->value.text, width);
        file->column.title = padded(arena, str_from_c(file->column.title), width).data;
    }
    return arena_status(arena);
}

Status summary_rows_write(SummaryRow *rows, size_t count, Cache *cache, Arena *arena, Buffer *out)
{
    TRY(align_files(rows, count, arena));
    for (size_t i = 0; i < count; i++) {
        if (is_first_of_kind(rows, i))
            TRY(write_table(rows + i, count - i, cache, out));
    }
    return STATUS_OK;
}
