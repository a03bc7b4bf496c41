/* about_tables.c: requests for the rows of a trace's tables. */
#include "engine/request.h"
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

static Status make_table(Request *request, Table **table)
{
    const Kind *kind = trace_kind(request->trace);
    if (!kind->table_count)
        return FAIL(request->params.error, STATUS_NOT_FOUND, "a %s has no tables", kind->name);
    Str name = params_text(&request->params, "table", str_from_c(kind->tables[0].name));
    TRY(params_status(&request->params));
    for (size_t i = 0; i < kind->table_count; i++) {
        if (str_is(name, kind->tables[i].name))
            return kind->tables[i].make(request->trace->model, &request->params, table);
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

static bool only_shapes_the_reply(Str parameter)
{
    static const char *const names[] = {"offset", "limit", "format", "header", "wait", "trace"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_is(parameter, names[i]))
            return true;
    }
    return false;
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

static Status begin_sort(Request *request, Str key)
{
    Str column = params_text(&request->params, "sort", STR(""));
    SortOrder order = {.descending = params_bool(&request->params, "descending", false)};
    Table *table;
    TRY(make_table(request, &table));
    if (table_find_column(table, column, &order.column))
        return sorted_begin(&request->trace->sorted, key, table, true, order);
    table_destroy(table);
    return FAIL(request->params.error, STATUS_BAD_REQUEST, "the table has no column \"%.*s\"",
                STR_QUOTE(column));
}

static Status write_sorted_rows(Request *request)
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
        TRY(begin_sort(request, key));
    TRY(sorted_result(sorted, &table));
    return request_write_rows(request, table);
}

Status handle_table(Request *request)
{
    request_choose_row_format(request);
    if (params_has(&request->params, "sort"))
        return write_sorted_rows(request);
    Table *table;
    TRY(make_table(request, &table));
    Status status = request_write_rows(request, table);
    table_destroy(table);
    return status;
}
