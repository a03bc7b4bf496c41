/* about_tables.c: requests for the rows of a trace's tables. */
#include "engine/request.h"
#include "store/projection.h"
#include "store/table_writer.h"

enum {
    DEFAULT_ROW_LIMIT = 100,
    REPLY_ROW_LIMIT = 100000, /* a reply is built in memory; more rows take more requests */
};

Status handle_tables(Request *request)
{
    const Kind *kind = trace_kind(request->trace);
    json_begin_array(request->out, "tables");
    for (size_t i = 0; i < kind->table_count; i++) {
        json_begin_object(request->out, NULL);
        json_put_c(request->out, "name", kind->tables[i].name);
        json_put_c(request->out, "title", kind->tables[i].title);
        json_end_object(request->out);
    }
    json_end_array(request->out);
    return STATUS_OK;
}

static Status choose_table(Request *request, const TableMaker **maker)
{
    const Kind *kind = trace_kind(request->trace);
    if (!kind->table_count)
        return FAIL(request->params.error, STATUS_NOT_FOUND, "a %s has no tables", kind->name);
    Str name = params_text(&request->params, "table", str_from_c(kind->tables[0].name));
    TRY(params_status(&request->params));
    for (*maker = kind->tables; *maker < kind->tables + kind->table_count; ++*maker) {
        if (str_is(name, (*maker)->name))
            return request_check_parameters(request, "table", (*maker)->name, (*maker)->parameters);
    }
    Str names = STR("");
    for (size_t i = 0; i < kind->table_count; i++)
        names = arena_printf(&request->arena, "%s%s%s", names.data, i ? ", " : "",
                             kind->tables[i].name);
    return FAIL(request->params.error, STATUS_NOT_FOUND, "there is no table \"%.*s\"; a %s has: %s",
                STR_QUOTE(name), kind->name, names.data);
}

Status request_write_rows(Request *request, Table *table)
{
    Params *params = &request->params;
    uint64_t offset = params_u64(params, "offset", 0);
    uint64_t limit = params_u64(params, "limit", DEFAULT_ROW_LIMIT);
    if (limit > REPLY_ROW_LIMIT)
        params_refuse(params, "limit", "at most 100000; ask for the rest with offset");
    bool with_header = params_bool(params, "header", true);
    Media media = request->reply->media;
    TRY(params_status(params));
    TableSlice slice = table_slice(table, offset, limit);
    if (media == MEDIA_TEXT)
        return table_write_text(slice, with_header, request->out);
    if (media == MEDIA_CSV)
        return table_write_csv(slice, with_header, request->out);
    if (media == MEDIA_TSV)
        return table_write_tsv(slice, with_header, request->out);
    if (media == MEDIA_JSON_LINES)
        return table_write_json_lines(slice, request->out);
    json_put_count(request->out, "revision", request->trace->revision);
    return table_write_json(slice, request->out);
}

static Status write_public_rows(Request *request, const TableMaker *maker, Table *table)
{
    if (!maker->page_columns || params_are_from_page(&request->params))
        return request_write_rows(request, table);
    Projection projection;
    projection_init(&projection, table, maker->page_columns);
    return request_write_rows(request, &projection.table);
}

static bool only_shapes_the_reply(Str parameter)
{
    return str_is_among(parameter, NAMES("offset", "limit", "format", "header", "wait", "trace"));
}

/* Every parameter that could change the rows or their order. */
static Str sort_key(Request *request)
{
    Buffer key = buffer_make(request->engine->host);
    for (const Json *member = request->params.object->first_child; member; member = member->next) {
        if (!only_shapes_the_reply(member->name))
            json_append_key(&key, member);
    }
    Str copy = arena_copy(&request->arena, buffer_str(&key));
    request->arena.failed |= key.failed;
    buffer_free(&key);
    return copy;
}

static Status begin_sort(Request *request, const TableMaker *maker, Str key)
{
    Str column = params_text(&request->params, "sort", STR(""));
    SortOrder order = {.descending = params_bool(&request->params, "descending", false)};
    Table *table;
    TRY(maker->make(request->trace->model, &request->params, &table));
    if (!request->params.failed && table_find_column(table, column, &order.column))
        return sorted_begin(&request->trace->sorted, key, table, true, order);
    table_destroy(table);
    TRY(params_status(&request->params));
    return FAIL(request->params.error, STATUS_BAD_REQUEST, "the table has no column \"%.*s\"",
                STR_QUOTE(column));
}

static Status write_sorted_rows(Request *request, const TableMaker *maker)
{
    Sorted *sorted = &request->trace->sorted;
    if (trace_is_loading(request->trace))
        return FAIL(request->params.error, STATUS_BUSY,
                    "a table is sorted once the trace is loaded");
    Str key = sort_key(request);
    TRY(arena_status(&request->arena));
    Table *table;
    TRY(sorted_await_turn(sorted, key, request->waits));
    if (!sorted_holds(sorted, key))
        TRY(begin_sort(request, maker, key));
    TRY(sorted_result(sorted, &table));
    return write_public_rows(request, maker, table);
}

Status handle_table(Request *request)
{
    const TableMaker *maker;
    TRY(choose_table(request, &maker));
    request_choose_row_format(request);
    if (params_has(&request->params, "sort"))
        return write_sorted_rows(request, maker);
    Table *table;
    TRY(maker->make(request->trace->model, &request->params, &table));
    Status status = write_public_rows(request, maker, table);
    table_destroy(table);
    return status;
}
