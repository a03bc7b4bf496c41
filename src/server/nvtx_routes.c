#include "server/nvtx_routes.h"

#include "text/json_writer.h"

NvtxRoute nvtx_route_of(const char *path)
{
    Str rest = str_from_c(path);
    if (!str_take_prefix(&rest, STR("/api/nvtx/contexts/")))
        return (NvtxRoute){0};
    Str context = str_take_until(&rest, '/');
    if (str_is(rest, "catalog"))
        return (NvtxRoute){"nvtx.catalog", "GET", context};
    return (NvtxRoute){str_is(rest, "viewport") ? "nvtx.viewport" : NULL, "POST", context};
}

/* Quent keeps a capture in CONTEXT/NvtxEvent/, and its events have an id as well. */
static bool is_context(const Trace *trace, Str context)
{
    uint64_t id;
    if (number_parse_u64(context, &id) && id == trace->id)
        return true;
    for (Str path = trace->source.name; path.size;) {
        if (str_equal(str_take_until(&path, '/'), context) &&
            str_starts_with(path, STR("NvtxEvent/")))
            return true;
    }
    return context.size && trace->model && trace_kind(trace)->uuid &&
           str_equal_ignoring_case(trace_kind(trace)->uuid(trace->model), context);
}

static Status find_trace(const Engine *engine, Str context, uint64_t *id, Error *error)
{
    bool may_come = false;
    for (size_t i = 0; i < engine->trace_count; i++) {
        *id = engine->traces[i]->id;
        if (is_context(engine->traces[i], context))
            return STATUS_OK;
        may_come |= trace_is_loading(engine->traces[i]);
    }
    if (may_come)
        return STATUS_BUSY;
    return FAIL(error, STATUS_NOT_FOUND,
                "there is no context \"%.*s\"; give a trace's id, or its capture's uuid",
                STR_QUOTE(context));
}

static Status write_params(Arena *arena, uint64_t trace, Str query_start, Str body, Buffer *out,
                           Error *error)
{
    const Json *given = NULL;
    if (body.size)
        TRY(json_parse(arena, body, &given, error));
    if (query_start.size && !number_parse_i64(query_start, &(int64_t){0}))
        return FAIL(error, STATUS_BAD_REQUEST,
                    "query_start must be whole nanoseconds, not \"%.*s\"", STR_QUOTE(query_start));
    json_begin_object(out, NULL);
    json_put_id(out, "trace", trace);
    if (query_start.size)
        json_put_text(out, "origin", query_start);
    static const char *const names[] = {"viewport", "selections", "max_items"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (json_member(given, names[i]))
            json_put_tree(out, names[i], json_member(given, names[i]));
    }
    json_end_object(out);
    return buffer_status(out);
}

void nvtx_route_ask(Engine *engine, NvtxRoute route, Str query_start, Str body, Reply *reply)
{
    Arena arena = arena_make(engine->host);
    Buffer params = buffer_make(engine->host);
    uint64_t trace = 0;
    Status status = find_trace(engine, route.context, &trace, &reply->error);
    if (status == STATUS_OK)
        status = write_params(&arena, trace, query_start, body, &params, &reply->error);
    reply->is_pending = status == STATUS_BUSY;
    if (status == STATUS_OK)
        engine_request(engine, str_from_c(route.method), buffer_str(&params), reply);
    else
        reply_fail(reply, status);
    buffer_free(&params);
    arena_free(&arena);
}
