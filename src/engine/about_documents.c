/* about_documents.c: requests for the whole files that a kind can write. */
#include "engine/request.h"

#include "base/number.h"

static Status check_parameters(Request *request, const Document *document)
{
    return request_check_parameters(request, "document", document->name, document->parameters);
}

static Status describe(Request *request, const Document *document)
{
    uint64_t count;
    TRY(check_parameters(request, document));
    TRY(document->count(request->trace->model, &request->params, &count));
    json_begin_object(request->out, NULL);
    json_put_c(request->out, "name", document->name);
    json_put_c(request->out, "title", document->title);
    json_put_c(request->out, "ending", document->ending);
    json_put_count(request->out, "count", count);
    json_end_object(request->out);
    return STATUS_OK;
}

Status handle_documents(Request *request)
{
    const Kind *kind = trace_kind(request->trace);
    json_begin_array(request->out, "documents");
    for (size_t i = 0; i < kind->document_count; i++)
        TRY(describe(request, &kind->documents[i]));
    json_end_array(request->out);
    return STATUS_OK;
}

static Status write_pieces(Request *request, const Document *document)
{
    Params *params = &request->params;
    uint64_t offset = params_u64(params, "offset", 0);
    uint64_t limit = params_u64(params, "limit", UINT64_MAX);
    uint64_t count;
    TRY(check_parameters(request, document));
    TRY(document->count(request->trace->model, params, &count));
    TRY(params_status(params));
    request_set_media(request, MEDIA_TEXT);
    if (offset >= count || !limit)
        return STATUS_OK;
    return document->write(request->trace->model, params, offset,
                           offset + MIN(limit, count - offset), request->out);
}

Status handle_document(Request *request)
{
    const Kind *kind = trace_kind(request->trace);
    Error *error = request->params.error;
    if (trace_is_loading(request->trace))
        return FAIL(error, STATUS_BUSY, "a document is written once the trace is loaded");
    if (!kind->document_count)
        return FAIL(error, STATUS_NOT_FOUND, "a %s has no documents", kind->name);
    Str name = params_text(&request->params, "document", str_from_c(kind->documents[0].name));
    for (size_t i = 0; i < kind->document_count; i++) {
        if (str_is(name, kind->documents[i].name))
            return write_pieces(request, &kind->documents[i]);
    }
    return FAIL(error, STATUS_NOT_FOUND, "there is no document \"%.*s\"; see trace.documents",
                STR_QUOTE(name));
}
