/* stream.c: a table or a document of any size, asked for a reply at a time. */
#include "cli/verb.h"

enum {
    PIECES_PER_REPLY = 50000
};

static Buffer *begin_params(Run *run, const Stream *stream, uint64_t offset, uint64_t limit)
{
    Buffer *params =
        run_begin_params(run, GROUP_EXPORT | GROUP_CUT | GROUP_COST | GROUP_CODE | GROUP_PHASE |
                                  GROUP_SHOW | GROUP_SCOPE | GROUP_NAMES | GROUP_RANKS);
    json_put_id(params, "trace", stream->trace->id);
    json_put_count(params, "offset", offset);
    json_put_count(params, "limit", limit);
    json_put_bool(params, "header", offset == 0);
    return params;
}

/* Asks how much there is. The answer lasts as long as the paths. */
static Status survey(Run *run, const Stream *stream, const char *method, Params *reply)
{
    begin_params(run, stream, 0, 0);
    TRY(run_request(run, method));
    *reply = (Params){.error = &run->error};
    return json_parse(&run->paths.arena, reply_bytes(&run->reply), &reply->object, &run->error);
}

Status stream_of_table(Run *run, const Trace *trace, const char *format, Stream *stream)
{
    *stream = (Stream){trace, "trace.table", "format", format, 0};
    Params reply;
    TRY(survey(run, stream, "trace.table", &reply));
    stream->count = params_u64(&reply, "count", 0);
    return STATUS_OK;
}

Status stream_of_document(Run *run, const Trace *trace, const char *ending, Stream *stream)
{
    *stream = (Stream){trace, "trace.document", "document", NULL, 0};
    Params reply;
    TRY(survey(run, stream, "trace.documents", &reply));
    for (const Json *each = params_array(&reply, "documents"); each; each = each->next) {
        Params document = {each, &run->error, false};
        if (ending && !str_is(params_text(&document, "ending", STR("")), ending))
            continue;
        stream->chosen = params_text(&document, "name", STR("")).data;
        stream->count = params_u64(&document, "count", 0);
        break;
    }
    return STATUS_OK;
}

Status stream_of_cut_out(Run *run, const Trace *trace, Stream *stream)
{
    TRY(stream_of_document(run, trace, KANATA_ENDING, stream));
    if (stream->chosen)
        return STATUS_OK;
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "--rows and --cycles cut a pipeline, and %s is a %s; see fermata export --help",
                trace->source.name.data, trace_kind(trace)->name);
}

Status stream_pour(Run *run, const Stream *stream, Sink *sink, void *context)
{
    for (uint64_t offset = 0; !offset || offset < stream->count; offset += PIECES_PER_REPLY) {
        json_put_c(begin_params(run, stream, offset, PIECES_PER_REPLY), stream->choice,
                   stream->chosen);
        TRY(run_request(run, stream->method));
        if (!sink(context, reply_bytes(&run->reply)))
            break;
    }
    return STATUS_OK;
}
