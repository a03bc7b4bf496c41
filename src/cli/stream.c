/* stream.c: a table or a document of any size, asked for a reply at a time. */
#include "cli/verb.h"

enum {
    PIECES_PER_REPLY = 50000
};

static Buffer *begin_params(Run *run, const Stream *stream)
{
    Buffer *params = run_begin_params(run, EXPORT_FILTERS | GROUP_CUT);
    json_put_id(params, "trace", stream->trace->id);
    return params;
}

/* Asks how much there is. The answer lasts as long as the paths. */
static Status survey(Run *run, const char *method, Params *reply)
{
    TRY(run_request(run, method));
    *reply = (Params){.error = &run->error};
    return json_parse(&run->paths.arena, reply_bytes(&run->reply), &reply->object, &run->error);
}

Status stream_of_table(Run *run, const Trace *trace, const char *format, Stream *stream)
{
    *stream = (Stream){trace, "trace.table", "format", format, .has_header = true};
    Params reply;
    json_put_count(begin_params(run, stream), "limit", 0);
    TRY(survey(run, "trace.table", &reply));
    stream->count = params_u64(&reply, "count", 0);
    return STATUS_OK;
}

static const Document *document_with(const Kind *kind, const char *ending)
{
    for (size_t i = 0; i < kind->document_count; i++) {
        if (!ending || strcmp(kind->documents[i].ending, ending) == 0)
            return &kind->documents[i];
    }
    return NULL;
}

Status stream_of_document(Run *run, const Trace *trace, const char *ending, Stream *stream)
{
    const Document *wanted = document_with(trace_kind(trace), ending);
    *stream = (Stream){trace, "trace.document", "document", .chosen = wanted ? wanted->name : NULL};
    if (!wanted)
        return STATUS_OK;
    Params reply;
    begin_params(run, stream);
    TRY(survey(run, "trace.documents", &reply));
    for (const Json *each = params_array(&reply, "documents"); each; each = each->next) {
        Params document = {each, &run->error, false};
        if (str_is(params_text(&document, "name", STR("")), wanted->name))
            stream->count = params_u64(&document, "count", 0);
    }
    return STATUS_OK;
}

Status stream_pour(Run *run, const Stream *stream, Sink *sink, void *context)
{
    for (uint64_t offset = 0; !offset || offset < stream->count; offset += PIECES_PER_REPLY) {
        Buffer *params = begin_params(run, stream);
        json_put_c(params, stream->choice, stream->chosen);
        json_put_count(params, "offset", offset);
        json_put_count(params, "limit", PIECES_PER_REPLY);
        if (offset && stream->has_header)
            json_put_bool(params, "header", false);
        TRY(run_request(run, stream->method));
        if (!sink(context, reply_bytes(&run->reply)))
            break;
    }
    return STATUS_OK;
}
