#include "engine/trace.h"

#include "engine/detect.h"
#include "text/utf8.h"

enum {
    FIRST_CHECKPOINT = 16,
    /* Of a long path, a message quotes the end. */
    QUOTED_NAME_LIMIT = ERROR_MESSAGE_SIZE / 2,
};

/* The name goes to terminals, so it is made printable once, here. */
static Str copy_name(Arena *arena, Str name)
{
    Buffer printable = buffer_make(arena->host);
    utf8_append_printable(&printable, name);
    Str copy = arena_copy(arena, buffer_str(&printable));
    arena->failed |= printable.failed;
    buffer_free(&printable);
    return copy;
}

Trace *trace_create(Cache *cache, uint64_t id, Source source)
{
    Host *host = cache->host;
    Trace *trace = MEMORY_NEW(host, Trace);
    if (!trace)
        return NULL;
    trace->id = id;
    trace->workspace = (Workspace){host, cache, &trace->warnings};
    trace->arena = arena_make(host);
    trace->encoding = encoding_make(host);
    trace->head = buffer_make(host);
    trace->sorted = sorted_make(cache);
    findings_init(&trace->findings, cache);
    trace->notebook = notebook_make(host);
    trace->fingerprint = fingerprint_make();
    trace->source = source;
    trace->source.path = arena_copy(&trace->arena, source.path);
    trace->source.name = copy_name(&trace->arena, source.name);
    trace->source.settings = arena_copy(&trace->arena, source.settings);
    if (arena_status(&trace->arena) == STATUS_OK)
        return trace;
    trace_destroy(trace);
    return NULL;
}

static void close_reader(Trace *trace)
{
    if (trace->reader)
        trace->format->close(trace->reader);
    trace->reader = NULL;
    encoding_free(&trace->encoding);
    buffer_free(&trace->head);
}

static void close_model(Trace *trace)
{
    findings_free(&trace->findings);
    notebook_free(&trace->notebook);
    sorted_free(&trace->sorted);
    close_reader(trace);
    if (trace->model)
        trace_kind(trace)->destroy(trace->model);
    trace->model = NULL;
}

void trace_destroy(Trace *trace)
{
    close_model(trace);
    arena_free(&trace->arena);
    memory_free(trace->workspace.host, trace);
}

void trace_fail(Trace *trace, Status status, const char *cause)
{
    Str name = trace->source.name;
    name = str_skip(name, name.size - MIN(name.size, QUOTED_NAME_LIMIT));
    Error worded; /* `cause` may be the trace's own error */
    error_word(&worded, "%s: %s", name.data, cause);
    trace->error = worded;
    trace->failure = status;
    trace->state = TRACE_FAILED;
    trace->revision++;
    close_model(trace);
}

static void take_outcome(Trace *trace, Status status)
{
    trace->revision++;
    if (status != STATUS_OK)
        trace_fail(trace, status, error_message(&trace->error, status));
}

static Status apply_settings(Trace *trace)
{
    if (!trace->source.settings.size)
        return STATUS_OK;
    Params params = {.error = &trace->error};
    TRY(json_parse(&trace->arena, trace->source.settings, &params.object, &trace->error));
    return trace_kind(trace)->configure(trace->model, &params);
}

/* If the head shows the format, starts reading with it. */
static Status try_formats(Trace *trace, bool is_all, bool was_cut)
{
    Sniff sniff;
    Head head = {buffer_str(&trace->head), is_all && !was_cut};
    trace->format = detect_format(head, is_all, &sniff);
    if (!trace->format)
        return STATUS_OK;
    trace->model = trace_kind(trace)->create(trace->workspace);
    if (!trace->model)
        return STATUS_NO_MEMORY;
    TRY(apply_settings(trace));
    TRY(trace->format->open(trace->model, sniff, &trace->reader));
    TRY(trace->format->feed(trace->reader, head.bytes));
    buffer_free(&trace->head);
    return STATUS_OK;
}

/* The head is looked at whenever its size is a power of two: so the verdict does not depend on
 * how the source was cut, and all the looks together cost twice the last. */
static Status take_chunk(void *context, Str chunk)
{
    Trace *trace = context;
    trace->fed_size += chunk.size;
    fingerprint_add(&trace->fingerprint, chunk);
    while (!trace->format && chunk.size) {
        size_t checkpoint = FIRST_CHECKPOINT;
        while (checkpoint <= trace->head.size)
            checkpoint *= 2;
        Str part = str_head(chunk, checkpoint - trace->head.size);
        chunk = str_skip(chunk, part.size);
        buffer_append(&trace->head, part);
        TRY(buffer_status(&trace->head));
        if (trace->head.size == checkpoint)
            TRY(try_formats(trace, false, false));
        if (!trace->format && trace->head.size == DETECT_SIZE_LIMIT)
            return detect_refuse(buffer_str(&trace->head), &trace->error);
    }
    return chunk.size ? trace->format->feed(trace->reader, chunk) : STATUS_OK;
}

void trace_feed(Trace *trace, Str chunk)
{
    if (trace->state == TRACE_READING)
        take_outcome(trace, encoding_push(&trace->encoding, chunk, take_chunk, trace));
}

static Status finish_reading(Trace *trace, const char *damage)
{
    TRY(encoding_finish(&trace->encoding, take_chunk, trace));
    if (!trace->format)
        TRY(try_formats(trace, true, damage != NULL));
    if (!trace->format && damage)
        return FAIL(&trace->error, STATUS_UNREADABLE, "%s, before any record of a trace", damage);
    if (!trace->format)
        return detect_refuse(buffer_str(&trace->head), &trace->error);
    if (encoding_has_only_returns(&trace->encoding))
        return FAIL(&trace->error, STATUS_UNREADABLE,
                    "its lines end in CR alone; pipe it in: tr '\\r' '\\n' <FILE | fermata -");

    if (damage)
        warnings_add(&trace->warnings, trace->was_cancelled ? "cancelled" : "truncated",
                     "%s; the trace ends after this line", damage);
    TRY(trace->format->finish(trace->reader, damage != NULL));
    close_reader(trace);
    trace->state = TRACE_SETTLING;
    return STATUS_OK;
}

void trace_end(Trace *trace, const char *damage)
{
    if (trace->state == TRACE_READING)
        take_outcome(trace, finish_reading(trace, damage));
}

void trace_cancel(Trace *trace)
{
    trace->was_cancelled |= trace->state == TRACE_READING;
    trace_end(trace, "loading was cancelled");
}

bool trace_step(Trace *trace)
{
    if (trace->state != TRACE_SETTLING) {
        bool has_sorted = sorted_step(&trace->sorted);
        return findings_step(&trace->findings) || has_sorted;
    }
    bool done = false;
    Status status = trace_kind(trace)->settle(trace->model, &done);
    if (done)
        trace->state = TRACE_READY;
    if (done || status != STATUS_OK)
        take_outcome(trace, status);
    return true;
}
