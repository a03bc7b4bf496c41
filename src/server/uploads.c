#include "server/uploads.h"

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

Status uploads_begin(Uploads *uploads, Source source, uint64_t *trace, Error *error)
{
    TRY(ARRAY_RESERVE(uploads->engine->host, &uploads->list, uploads->list.count + 1));
    source.settings = uploads->settings;
    Trace *opened;
    TRY(engine_open(uploads->engine, source, &opened, error));
    uploads->list.items[uploads->list.count++] =
        (Upload){.trace = opened->id, .last_heard = now(uploads)};
    *trace = opened->id;
    return STATUS_OK;
}

static void feed(Upload *upload, Trace *trace, Str bytes)
{
    bytes = str_head(bytes, (size_t)MIN(trace->source.size - trace->consumed, bytes.size));
    bool is_last = trace->consumed + bytes.size == trace->source.size;
    feed_stored_bytes(trace, &upload->decompressor, bytes, is_last);
}

/* NULL when the upload has no more to do. */
static Trace *reading_trace(const Uploads *uploads, const Upload *upload)
{
    Trace *trace = engine_find(uploads->engine, upload->trace);
    return trace && trace->state == TRACE_READING ? trace : NULL;
}

bool uploads_push(Uploads *uploads, uint64_t trace, Str bytes)
{
    for (size_t i = 0; i < uploads->list.count; i++) {
        Upload *upload = &uploads->list.items[i];
        Trace *reading = upload->trace == trace ? reading_trace(uploads, upload) : NULL;
        if (!reading)
            continue;
        upload->last_heard = now(uploads);
        feed(upload, reading, bytes);
        return reading->state == TRACE_READING;
    }
    return false;
}

void uploads_expire(Uploads *uploads)
{
    size_t kept = 0;
    for (size_t i = 0; i < uploads->list.count; i++) {
        Upload *upload = &uploads->list.items[i];
        Trace *trace = reading_trace(uploads, upload);
        if (trace && now(uploads) - upload->last_heard > patience_nanoseconds)
            trace_end(trace, "the page stopped sending the file");
        if (reading_trace(uploads, upload))
            uploads->list.items[kept++] = *upload;
        else
            decompressor_free(&upload->decompressor);
    }
    uploads->list.count = kept;
}
