#include "server/uploads.h"

#include "text/json_writer.h"

static const uint64_t patience_nanoseconds = UINT64_C(30) * 1000 * 1000 * 1000;

void uploads_free(Uploads *uploads)
{
    for (size_t i = 0; i < uploads->list.count; i++)
        decompressor_free(&uploads->list.items[i].decompressor);
    memory_free(uploads->engine->host, uploads->list.items);
}

static uint64_t now(const Uploads *uploads)
{
    return uploads->engine->host->nanoseconds(uploads->engine->host);
}

/* NULL when the upload has no more to do. */
static Trace *reading_trace(const Uploads *uploads, const Upload *upload)
{
    Trace *trace = engine_find(uploads->engine, upload->trace);
    return trace && trace->state == TRACE_READING ? trace : NULL;
}

static Upload *find_upload(Uploads *uploads, uint64_t trace)
{
    for (size_t i = 0; i < uploads->list.count; i++) {
        Upload *upload = &uploads->list.items[i];
        if (upload->trace == trace && reading_trace(uploads, upload))
            return upload;
    }
    return NULL;
}

static Status open_trace(Uploads *uploads, Source source, Slice *slice, Error *error)
{
    Upload upload = {
        .last_heard = now(uploads), .awaited = source.size, .is_wanted = !source.is_set};
    if (source.is_probe) {
        slice->probing = upload;
        slice->probe = trace_create(&uploads->engine->cache, 0, source);
        return slice->probe ? STATUS_OK : STATUS_NO_MEMORY;
    }
    TRY(ARRAY_RESERVE(uploads->engine->host, &uploads->list, uploads->list.count + 1));
    source.settings = uploads->settings;
    uploads->last_heard = upload.last_heard;
    Trace *opened;
    TRY(engine_open(uploads->engine, source, &opened, error));
    slice->trace = opened->id;
    upload.trace = opened->id;
    uploads->list.items[uploads->list.count++] = upload;
    return STATUS_OK;
}

static void begin_file(Trace *trace, Upload *upload, Member member)
{
    decompressor_free(&upload->decompressor);
    upload->awaited = member.size;
    upload->is_wanted = true;
    trace_begin_file(trace, member);
}

Status slice_begin(Uploads *uploads, ArgumentReader *argument, void *context, Slice *slice,
                   Error *error)
{
    Str name = argument(context, "name");
    Member member = member_make(argument(context, "path"), name.size, 0);
    member.is_lead = argument(context, "lead").size > 0;
    bool has_size = number_parse_u64(argument(context, "size"), &member.size);
    if (number_parse_u64(argument(context, "trace"), &slice->trace)) {
        Upload *upload = find_upload(uploads, slice->trace);
        Trace *trace = upload ? reading_trace(uploads, upload) : NULL;
        if (trace && trace->source.is_set && member.path.size)
            begin_file(trace, upload, member);
        if (trace && argument(context, "failure").size)
            trace_fail_file(trace, argument(context, "failure").data);
        if (trace && argument(context, "end").size)
            trace_end(trace, NULL);
        return STATUS_OK;
    }
    if (!name.size || !has_size)
        return FAIL(error, STATUS_BAD_REQUEST, "an upload needs a name and a size");
    uint64_t rivals = 0;
    Source source = {name, member.size, .is_probe = argument(context, "probe").size > 0};
    source.is_set = !source.is_probe && number_parse_u64(argument(context, "rivals"), &rivals);
    source.rival_count = (size_t)MIN(rivals, TRACE_LIMIT);
    return open_trace(uploads, source, slice, error);
}

/* Whether more of the file is wanted. */
static bool push(Uploads *uploads, Slice *slice, Str bytes)
{
    Upload *upload = slice->probe ? &slice->probing : find_upload(uploads, slice->trace);
    if (!upload)
        return false;
    upload->last_heard = now(uploads);
    uploads->last_heard = upload->last_heard;
    if (!upload->is_wanted)
        return false;
    Trace *trace = slice->probe ? slice->probe : reading_trace(uploads, upload);
    bytes = str_head(bytes, (size_t)MIN(upload->awaited, bytes.size));
    upload->awaited -= bytes.size;
    upload->is_wanted = feed_stored_bytes(trace, &upload->decompressor, bytes, !upload->awaited);
    if (!upload->is_wanted && trace->source.is_set)
        trace->consumed += upload->awaited;
    return upload->is_wanted;
}

void slice_push(Uploads *uploads, Slice *slice, Str bytes)
{
    push(uploads, slice, bytes);
}

void slice_answer(Uploads *uploads, Slice *slice, Buffer *out)
{
    json_begin_object(out, NULL);
    json_put_id(out, "trace", slice->trace);
    /* An empty file has had no push to end it. */
    json_put_bool(out, "more", push(uploads, slice, STR("")));
    if (slice->probe)
        trace_write_verdict(slice->probe, out);
    json_end_object(out);
}

void slice_free(Slice *slice)
{
    if (slice->probe)
        trace_destroy(slice->probe);
    decompressor_free(&slice->probing.decompressor);
}

/* A page sends its traces one after another, so those that wait their turn are not given up while
 * any other is heard of. */
void uploads_expire(Uploads *uploads)
{
    size_t kept = 0;
    for (size_t i = 0; i < uploads->list.count; i++) {
        Upload *upload = &uploads->list.items[i];
        Trace *trace = reading_trace(uploads, upload);
        uint64_t last_heard = trace && !trace->consumed ? uploads->last_heard : upload->last_heard;
        if (trace && now(uploads) - last_heard > patience_nanoseconds)
            trace_end(trace, "the page stopped sending the file");
        if (reading_trace(uploads, upload))
            uploads->list.items[kept++] = *upload;
        else
            decompressor_free(&upload->decompressor);
    }
    uploads->list.count = kept;
}
