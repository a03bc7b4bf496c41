/* trace.h: one open trace, from its first byte until it is closed.
 *
 * The host feeds it decompressed chunks and then ends it. None of that returns a status: a failure
 * becomes the trace's state, so that the page and the terminal read the same words from it. */
#ifndef FERMATA_ENGINE_TRACE_H
#define FERMATA_ENGINE_TRACE_H

#include "engine/encoding.h"
#include "engine/finding.h"
#include "engine/notebook.h"
#include "trace/format.h"

typedef enum TraceState {
    TRACE_READING,
    TRACE_SETTLING,
    TRACE_READY,
    TRACE_FAILED,
} TraceState;

/* What the host knows of a source before reading it. Text is copied. */
typedef struct Source {
    Str name;
    uint64_t size; /* as stored, or 0 when unknown */
    Str settings;  /* a JSON object for Kind.configure, or empty */
    Str path;      /* of a file that notes can be kept beside, or empty */
} Source;

typedef struct Trace {
    uint64_t id;
    Source source;
    uint64_t consumed; /* of source.size; the host keeps it up to date */
    uint64_t fed_size; /* after decompression */
    TraceState state;
    bool was_cancelled;
    uint64_t revision; /* grows whenever an answer about the trace may have changed */
    Status failure;
    Error error; /* with the source's name in front */

    const Format *format; /* NULL until detected, and so are these two */
    void *model;
    void *reader;
    Sorted sorted;
    Findings findings;
    Notebook notebook;
    Fingerprint fingerprint;

    Workspace workspace;
    Arena arena;
    Encoding encoding;
    Buffer head; /* held until the format is known */
    Warnings warnings;
} Trace;

/* NULL when memory runs out. */
Trace *trace_create(Cache *cache, uint64_t id, Source source);
void trace_destroy(Trace *trace);

/* These do nothing unless the trace is being read. */
void trace_feed(Trace *trace, Str chunk);
/* `damage` says why the bytes stopped early; NULL when they did not. */
void trace_end(Trace *trace, const char *damage);
/* Keeps what has been read. */
void trace_cancel(Trace *trace);

/* `cause` is a phrase without the source's name. */
void trace_fail(Trace *trace, Status status, const char *cause);

/* Does a few milliseconds of whatever is pending; false when nothing was. */
bool trace_step(Trace *trace);

static inline bool trace_is_loading(const Trace *trace)
{
    return trace->state == TRACE_READING || trace->state == TRACE_SETTLING;
}

static inline const Kind *trace_kind(const Trace *trace)
{
    return trace->format->kind;
}

#endif
