#include "trace/report.h"

#include "base/number.h"
#include "store/table_writer.h"
#include "text/json_writer.h"
#include "text/utf8.h"

Report report_make(Cache *cache)
{
    return (Report){.cache = cache, .arena = arena_make(cache->host)};
}

void report_free(Report *report)
{
    for (size_t i = 0; i < report->sections.count; i++)
        table_destroy(&report->sections.items[i].rows->table);
    memory_free(report->cache->host, report->sections.items);
    memory_free(report->cache->host, report->fields.items);
    arena_free(&report->arena);
}

Status report_status(const Report *report)
{
    TRY(report->status);
    return arena_status(&report->arena);
}

void report_add(Report *report, Column column, Value value)
{
    if (value.known && value_type_has_text(column.type))
        value.text = arena_copy(&report->arena, value.text);
    Field field = {column, value};
    if (report->status == STATUS_OK)
        report->status = ARRAY_APPEND(report->cache->host, &report->fields, field);
}

void report_add_count(Report *report, const char *name, const char *title, Value count)
{
    report_add(report, (Column){name, title, VALUE_COUNT, NULL}, count);
}

void report_begin_section(Report *report, const char *name, const char *title,
                          const Column *columns, size_t column_count)
{
    if (report->status == STATUS_OK)
        report->status =
            ARRAY_RESERVE(report->cache->host, &report->sections, report->sections.count + 1);
    if (report->status != STATUS_OK)
        return;
    Section section = {name, title, stored_table_create(report->cache, columns, column_count)};
    if (section.rows)
        report->sections.items[report->sections.count++] = section;
    else
        report->status = STATUS_NO_MEMORY;
}

void report_add_row(Report *report, const Value *row)
{
    if (report->status == STATUS_OK)
        report->status =
            stored_table_append(report->sections.items[report->sections.count - 1].rows, row);
}

Status report_write_json(const Report *report, Buffer *out)
{
    for (size_t i = 0; i < report->fields.count; i++)
        value_write_json(out, &report->fields.items[i].column, report->fields.items[i].value);
    for (size_t i = 0; i < report->sections.count; i++) {
        const Section *section = &report->sections.items[i];
        TRY(table_write_json_rows(table_whole(&section->rows->table), section->name, out));
    }
    return buffer_status(out);
}

static void describe_field(const Field *field, Buffer *out)
{
    json_begin_object(out, NULL);
    column_write_json(out, &field->column);
    value_write_json(out, &(Column){.name = "value", .type = field->column.type}, field->value);
    json_end_object(out);
}

static Status describe_section(const Section *section, Buffer *out)
{
    json_begin_object(out, NULL);
    json_put_c(out, "name", section->name);
    json_put_c(out, "title", section->title);
    TRY(table_write_json(table_whole(&section->rows->table), out));
    json_end_object(out);
    return STATUS_OK;
}

Status report_describe(const Report *report, Buffer *out)
{
    json_put_text(out, "title", report->title);
    json_begin_array(out, "fields");
    for (size_t i = 0; i < report->fields.count; i++)
        describe_field(&report->fields.items[i], out);
    json_end_array(out);
    json_begin_array(out, "sections");
    for (size_t i = 0; i < report->sections.count; i++)
        TRY(describe_section(&report->sections.items[i], out));
    json_end_array(out);
    return buffer_status(out);
}

static bool is_for_people(const Field *field)
{
    return field->column.title && field->column.type != VALUE_LINK;
}

static void write_fields_text(const Report *report, Buffer *out)
{
    size_t width = 0;
    for (size_t i = 0; i < report->fields.count; i++) {
        if (is_for_people(&report->fields.items[i]))
            width = MAX(width, utf8_count(str_from_c(report->fields.items[i].column.title)));
    }
    for (size_t i = 0; i < report->fields.count; i++) {
        const Field *field = &report->fields.items[i];
        if (!is_for_people(field))
            continue;
        Str title = str_from_c(field->column.title);
        utf8_append_printable(out, title);
        buffer_append_repeated(out, ' ', width - utf8_count(title) + 2);
        value_write_text(out, field->column.type, field->value);
        if (field->column.unit && field->value.known)
            buffer_printf(out, " %s", field->column.unit);
        buffer_append_byte(out, '\n');
    }
}

Status report_write_text(const Report *report, Buffer *out)
{
    if (report->title.size) {
        utf8_append_printable(out, report->title);
        buffer_append_c(out, "\n\n");
    }
    write_fields_text(report, out);
    for (size_t i = 0; i < report->sections.count; i++) {
        const Section *section = &report->sections.items[i];
        if (!section->title || !section->rows->table.row_count)
            continue;
        buffer_printf(out, "\n%s\n", section->title);
        TRY(table_write_text(table_whole(&section->rows->table), true, out));
    }
    return buffer_status(out);
}

Status report_write_csv(const Report *report, bool with_header, Buffer *out)
{
    const Field *fields = report->fields.items;
    for (size_t i = 0; with_header && i < report->fields.count; i++) {
        value_write_csv(out, VALUE_TEXT, value_text(str_from_c(fields[i].column.name)));
        buffer_append_byte(out, i + 1 < report->fields.count ? ',' : '\n');
    }
    for (size_t i = 0; i < report->fields.count; i++) {
        value_write_csv(out, fields[i].column.type, fields[i].value);
        buffer_append_byte(out, i + 1 < report->fields.count ? ',' : '\n');
    }
    return buffer_status(out);
}
