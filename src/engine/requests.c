/* requests.c: the one table of requests, which serves the command line, HTTP and WebAssembly. */
#include "engine/request.h"

#include "text/spelling.h"

#include <inttypes.h>
#include <stdio.h>

typedef enum Needs {
    NEEDS_NOTHING,
    NEEDS_TRACE, /* in any state */
    NEEDS_MODEL, /* of a trace that has not failed */
} Needs;

/* Which parameters a method takes. */
typedef enum Takes {
    TAKES_ITS_OWN,
    TAKES_MORE, /* by kind, table or view; so its handler calls request_check_parameters */
    TAKES_ANY,  /* it is private */
} Takes;

typedef struct Method {
    const char *name;
    Handler *handler;
    Needs needs;
    Takes takes;
    const char *description;
    const char *const *parameters; /* its own; or NULL */
} Method;

#define ROW_PARAMETERS "format", "offset", "limit", "header", "sort", "descending"
#define LIST_PARAMETERS ROW_PARAMETERS, "owner", "brief"
#define FIGURE_PARAMETERS "view", "width", "height", "theme"

const char *const request_common_parameters[] = {"trace", "wait", NULL};

static Handler handle_methods, handle_service;

static const Method methods[] = {
    {"engine.methods", handle_methods, NEEDS_NOTHING, TAKES_ITS_OWN, "this list", NAMES("format")},
    {"trace.list", handle_list, NEEDS_NOTHING, TAKES_ITS_OWN,
     "the open traces, with their state and progress", NULL},
    {"trace.summary", handle_summary, NEEDS_MODEL, TAKES_MORE, "the headline figures",
     NAMES("format", "header")},
    {"trace.warnings", handle_warnings, NEEDS_MODEL, TAKES_ITS_OWN,
     "what was skipped, with line numbers", NULL},
    {"trace.tables", handle_tables, NEEDS_MODEL, TAKES_ITS_OWN, "the names of the trace's tables",
     NULL},
    {"trace.table", handle_table, NEEDS_MODEL, TAKES_MORE, "some rows of a table, sorted or not",
     NAMES("table", ROW_PARAMETERS)},
    {"trace.search", handle_search, NEEDS_MODEL, TAKES_MORE, "the places that match a pattern",
     NAMES(LIST_PARAMETERS)},
    {"trace.query", handle_query, NEEDS_MODEL, TAKES_MORE,
     "the results of a query, with their statistics",
     NAMES(LIST_PARAMETERS, "at_least", "at_most")},
    {"trace.top", handle_top, NEEDS_MODEL, TAKES_MORE, "what cost most", NAMES(LIST_PARAMETERS)},
    {"trace.diff", handle_diff, NEEDS_MODEL, TAKES_MORE,
     "what changed from one open trace to another", NAMES("after", LIST_PARAMETERS)},
    {"trace.align", handle_align, NEEDS_MODEL, TAKES_MORE,
     "the place in one run that matches one in another",
     NAMES("after", "side", "anchor", "op", "rid", "row", "cycle", "in_thread", "step")},
    {"trace.documents", handle_documents, NEEDS_MODEL, TAKES_MORE,
     "the files that the trace can be written as", NULL},
    {"trace.document", handle_document, NEEDS_MODEL, TAKES_MORE,
     "such a file, or some pieces of it", NAMES("document", "offset", "limit")},
    {"trace.suggest", handle_suggest, NEEDS_MODEL, TAKES_MORE,
     "values from the trace for a field of a query", NAMES(LIST_PARAMETERS)},
    {"trace.locate", handle_locate, NEEDS_MODEL, TAKES_MORE,
     "the anchor of a place, and where it lies", NAMES("anchor")},
    {"trace.inspect", handle_inspect, NEEDS_MODEL, TAKES_MORE, "all that is known about a place",
     NAMES("anchor", "format")},
    {"trace.figure", handle_figure, NEEDS_MODEL, TAKES_MORE, "a figure, as SVG",
     NAMES(FIGURE_PARAMETERS)},
    {"trace.configure", handle_configure, NEEDS_MODEL, TAKES_MORE, "change how the trace is read",
     NULL},
    {"trace.absorb", handle_absorb, NEEDS_MODEL, TAKES_ITS_OWN,
     "add the ranks of another open trace to this one", NAMES("other")},
    {"trace.cancel", handle_cancel, NEEDS_TRACE, TAKES_ITS_OWN,
     "stop loading, and keep what has been read", NULL},
    {"trace.close", handle_close, NEEDS_TRACE, TAKES_ITS_OWN, "forget a trace", NULL},
    {"notes.list", handle_notes_list, NEEDS_MODEL, TAKES_ITS_OWN,
     "the markers, comments and saved queries", NULL},
    {"notes.change", handle_notes_change, NEEDS_MODEL, TAKES_ITS_OWN,
     "add, replace or remove notes", NAMES("put", "remove")},
    {"notes.export", handle_notes_export, NEEDS_MODEL, TAKES_ITS_OWN,
     "the notes, as their file holds them", NAMES("placed")},
    {"notes.import", handle_notes_import, NEEDS_MODEL, TAKES_ITS_OWN,
     "add the notes of such a file", NAMES("document")},
    {"nvtx.catalog", handle_service, NEEDS_MODEL, TAKES_MORE,
     "a timeline's domains, threads and categories", NULL},
    {"nvtx.viewport", handle_service, NEEDS_MODEL, TAKES_MORE,
     "the lanes and statistics of a window of time", NULL},
    {"graph.follow", handle_service, NEEDS_MODEL, TAKES_MORE,
     "what a selection is in a phase, source and code", NULL},
    {"graph.layout", handle_service, NEEDS_MODEL, TAKES_MORE,
     "where a phase's boxes and edges are drawn", NULL},
    {"ui.group", handle_group, NEEDS_NOTHING, TAKES_ANY, "private: which files make which traces",
     NULL},
    {"ui.query", handle_query_parts, NEEDS_MODEL, TAKES_ANY,
     "private: a query's parts, for the form", NULL},
    {"ui.palette", handle_palette, NEEDS_NOTHING, TAKES_ANY, "private: the colours of both themes",
     NULL},
    {"ui.view", handle_view, NEEDS_MODEL, TAKES_ANY, "private: the extent and the legend", NULL},
    {"ui.scene", handle_scene, NEEDS_MODEL, TAKES_ANY, "private: a window on a view, as a scene",
     NULL},
    {"ui.figure", handle_figure_scene, NEEDS_MODEL, TAKES_MORE, "private: a figure, as a scene",
     NAMES(FIGURE_PARAMETERS)},
    {"ui.drawn", handle_drawn, NEEDS_MODEL, TAKES_ANY, "private: a query's results in a window",
     NULL},
    {"ui.cell", handle_service, NEEDS_MODEL, TAKES_ANY, "private: a cell of the matrix, in words",
     NULL},
    {"ui.lines", handle_service, NEEDS_MODEL, TAKES_ANY, "private: the lines of a formula's plot",
     NULL},
    {"ui.summary", handle_panel_summary, NEEDS_MODEL, TAKES_ANY,
     "private: the summary, for a panel", NULL},
    {"ui.inspect", handle_panel_inspect, NEEDS_MODEL, TAKES_ANY,
     "private: an inspection, for a panel", NULL},
};

static Status handle_methods(Request *request)
{
    Media media = request_choose_format(request);
    if (media == MEDIA_CSV)
        buffer_append_c(request->out, "name,description\n");
    if (media != MEDIA_JSON) {
        for (const Method *method = methods; method < methods + COUNT_OF(methods); method++)
            buffer_printf(request->out, media == MEDIA_CSV ? "%s,\"%s\"\n" : "%-18s%s\n",
                          method->name, method->description);
        return STATUS_OK;
    }
    json_begin_array(request->out, "methods");
    for (const Method *method = methods; method < methods + COUNT_OF(methods); method++) {
        json_begin_object(request->out, NULL);
        json_put_c(request->out, "name", method->name);
        json_put_c(request->out, "description", method->description);
        json_end_object(request->out);
    }
    json_end_array(request->out);
    return STATUS_OK;
}

static Status handle_service(Request *request)
{
    const Kind *kind = trace_kind(request->trace);
    for (size_t i = 0; i < kind->service_count; i++) {
        if (!str_is(request->method, kind->services[i].method))
            continue;
        TRY(request_check_parameters(request, NULL, NULL, kind->services[i].parameters));
        Answer answer = {request->out, &request->arena, false};
        Status status = kind->services[i].answer(request->trace->model, &request->params, &answer);
        if (answer.is_refusal)
            json_end_object(request->out);
        request->reply->has_own_failure = answer.is_refusal && !request->out->failed;
        return request->out->failed ? STATUS_NO_MEMORY : status;
    }
    return FAIL(request->params.error, STATUS_NOT_FOUND, "a %s does not answer %.*s", kind->name,
                STR_QUOTE(request->method));
}

Status request_check_parameters(Request *request, const char *noun, const char *name,
                                const char *const *parameters)
{
    if (request->takes_any)
        return STATUS_OK;
    char subject[ERROR_MESSAGE_SIZE / 4];
    const char *kind = trace_kind(request->trace)->name;
    if (noun)
        snprintf(subject, sizeof subject, "the %s \"%s\" of a %s", noun, name, kind);
    else if (name)
        snprintf(subject, sizeof subject, "%s for a %s", name, kind);
    else
        snprintf(subject, sizeof subject, "%.*s for a %s", STR_QUOTE(request->method), kind);
    return params_check_names(&request->params, (Accepted){subject, parameters, request->parameters,
                                                           request_common_parameters});
}

void request_set_media(Request *request, Media media)
{
    request->reply->media = media;
    if (media != MEDIA_JSON)
        request->out->size = 0;
}

Media request_choose_format(Request *request)
{
    static const char *const names[] = {
        [MEDIA_JSON] = "json", [MEDIA_TEXT] = "text", [MEDIA_CSV] = "csv", NULL};
    request_set_media(request, (Media)params_choice(&request->params, "format", names));
    return request->reply->media;
}

Media request_choose_row_format(Request *request)
{
    static const char *const names[] = {
        [MEDIA_JSON] = "json",        [MEDIA_TEXT] = "text", [MEDIA_CSV] = "csv",
        [MEDIA_JSON_LINES] = "jsonl", [MEDIA_TSV] = "tsv",   NULL};
    request_set_media(request, (Media)params_choice(&request->params, "format", names));
    return request->reply->media;
}

Status request_find_trace(Request *request, const char *parameter, size_t usual, Trace **trace)
{
    Engine *engine = request->engine;
    Error *error = request->params.error;
    if (!params_has(&request->params, parameter)) {
        if (usual >= engine->trace_count)
            return FAIL(error, STATUS_NOT_FOUND, "no %strace is open", usual ? "other " : "");
        *trace = engine->traces[usual];
        return STATUS_OK;
    }
    uint64_t id = params_u64(&request->params, parameter, 0);
    TRY(params_status(&request->params));
    *trace = engine_find(engine, id);
    if (!*trace)
        return FAIL(error, STATUS_NOT_FOUND, "there is no trace %" PRIu64 "; see trace.list", id);
    return STATUS_OK;
}

/* A followed file may never end, so a request waits only for what there is of it. */
static bool is_behind(const Trace *trace)
{
    bool is_current =
        trace->state == TRACE_READING && trace->has_caught_up && trace->format->shows_early;
    return trace_is_loading(trace) && !is_current;
}

Status request_require_model(Request *request, const Trace *trace)
{
    if (trace->state == TRACE_FAILED)
        return FAIL(request->params.error, trace->failure, "%s", trace->error.message);
    if (!trace->model || (request->waits && is_behind(trace)))
        return STATUS_BUSY;
    return STATUS_OK;
}

static Status read_params(Request *request, Str text)
{
    Params *params = &request->params;
    if (text.size)
        TRY(json_parse(&request->arena, text, &params->object, params->error));
    if (params->object && params->object->type != JSON_OBJECT)
        return FAIL(params->error, STATUS_BAD_REQUEST, "the parameters must be a JSON object");
    request->waits = params_bool(params, "wait", true);
    return params_status(params);
}

static Status find_method(Str name, const Method **found, Error *error)
{
    Spelling spelling = {.word = name};
    for (*found = methods; *found < methods + COUNT_OF(methods); ++*found) {
        if (str_is(name, (*found)->name))
            return STATUS_OK;
        spelling_consider(&spelling, (*found)->name);
    }
    if (spelling.nearest)
        return FAIL(error, STATUS_NOT_FOUND, "there is no method \"%.*s\"; did you mean %s?",
                    STR_QUOTE(name), spelling.nearest);
    return FAIL(error, STATUS_NOT_FOUND,
                "there is no method \"%.*s\"; `fermata call --list` names them", STR_QUOTE(name));
}

static Status dispatch(Request *request, Str name, Str params)
{
    const Method *method;
    TRY(find_method(name, &method, request->params.error));
    TRY(read_params(request, params));
    request->parameters = method->parameters;
    request->takes_any = method->takes == TAKES_ANY || params_are_from_page(&request->params);
    if (method->takes == TAKES_ITS_OWN)
        TRY(params_check_names(&request->params, (Accepted){method->name, method->parameters,
                                                            .common = request_common_parameters}));
    request->engine->working_on = 0;
    if (method->needs != NEEDS_NOTHING) {
        TRY(request_find_trace(request, "trace", 0, &request->trace));
        request->engine->working_on = request->trace->id;
    }
    if (method->needs == NEEDS_MODEL)
        TRY(request_require_model(request, request->trace));

    json_begin_object(request->out, NULL);
    TRY(method->handler(request));
    if (request->reply->media == MEDIA_JSON)
        json_end_object(request->out);
    TRY(params_status(&request->params));
    TRY(arena_status(&request->arena));
    return buffer_status(request->out);
}

/* Results that memory ran out for may keep failing, and those that are kept take memory. */
static void forget_results(const Engine *engine)
{
    Trace *trace = engine_find(engine, engine->working_on);
    if (!trace)
        return;
    findings_free(&trace->findings);
    sorted_free(&trace->sorted);
}

Status engine_request(Engine *engine, Str method, Str params, Reply *reply)
{
    buffer_clear(&reply->body);
    reply->status = STATUS_OK;
    reply->media = MEDIA_JSON;
    reply->has_own_failure = false;
    reply->error.message[0] = '\0';
    reply->error.position = 0;
    Request request = {
        .engine = engine,
        .method = method,
        .params.error = &reply->error,
        .arena = arena_make(engine->host),
        .reply = reply,
        .out = &reply->body,
    };
    Status status = dispatch(&request, method, params);
    arena_free(&request.arena);
    if (status == STATUS_NO_MEMORY)
        forget_results(engine);
    reply->is_pending = status == STATUS_BUSY && request.waits;
    return status == STATUS_OK ? status : reply_fail(reply, status);
}
