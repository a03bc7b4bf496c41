/* trace.h: one open trace, from its first byte until it is closed.
 *
 * The host feeds it decompressed chunks and then ends it. A set of files is fed one file after
 * another, each between trace_begin_file and trace_end_file. None of that returns a status: a
 * failure becomes the trace's state, so that the page and the terminal read the same words from it.
 */
#ifndef FERMATA_ENGINE_TRACE_H
#define FERMATA_ENGINE_TRACE_H

#include "engine/encoding.h"
#include "engine/finding.h"
#include "engine/line_ends.h"
#include "engine/notebook.h"
#include "trace/format.h"

typedef enum TraceState {
    TRACE_READING,
    TRACE_SETTLING,
    TRACE_READY,
    TRACE_FAILED,
} TraceState;

typedef struct Trace Trace;

/* Sees all that a trace's readers are fed, or their extracts, file by file. A failure fails the
 * trace. */
typedef struct Tap Tap;
struct Tap {
    Extract extract;
    Status (*begin)(Tap *tap, const Trace *trace, Sniff sniff);
    Status (*end)(Tap *tap, const char *damage);
};

/* What the host knows of a source before reading it. Text is copied. */
typedef struct Source {
    Str name;
    uint64_t size; /* as stored, or 0 when unknown */
    Str settings;  /* a JSON object for Kind.configure, or empty */
    Str path;      /* of a file that notes can be kept beside, or empty */
    bool is_set;
    size_t rival_count; /* other traces that were given the same parts */
    bool is_probe;      /* it is only to be detected, and gets no model */
    Tap *tap;           /* or NULL */
} Source;

/* One file of a trace. */
typedef struct Member {
    Str path;
    Str name; /* the end of `path`, below the folder that the user gave; else all of it */
    uint64_t size;
    bool is_lead; /* the trace fails without it. Any other is passed over unless it is a part. */
    bool is_companion; /* see trace/format.h */
    size_t index; /* for whoever listed the files: two that a page is given may have one path */
} Member;

static inline Member member_make(Str path, size_t name_size, uint64_t size)
{
    return (Member){path, str_skip(path, path.size - MIN(name_size, path.size)), .size = size};
}

/* The file that is being fed. */
typedef struct Reading {
    Member member;
    bool is_open;
    Encoding encoding;
    LineEnds line_ends;
    Buffer head; /* held until the format is decided */
    bool is_decided;
    const Format *format; /* NULL until then, or if the file is not wanted; and so is the reader */
    void *reader;
} Reading;

struct Trace {
    uint64_t id;
    Source source;
    uint64_t consumed; /* of source.size; the host keeps it up to date */
    uint64_t fed_size; /* after decompression */
    TraceState state;
    bool was_cancelled;
    /* The host keeps these two. It reads on as the source grows; it has read all there is so far.
     */
    bool is_followed;
    bool has_caught_up;
    uint64_t reload_count;
    uint64_t revision; /* grows whenever an answer about the trace may have changed */
    Status failure;
    Error error; /* with the source's name in front */

    const Format *format; /* of its first file; NULL until detected, and so is the model */
    void *model;
    Reading reading;
    Sorted sorted;
    Findings findings;
    Notebook notebook;
    Fingerprint fingerprint;

    Workspace workspace;
    Arena arena;
    Warnings warnings;
};

/* NULL when memory runs out. */
Trace *trace_create(Cache *cache, uint64_t id, Source source);
void trace_destroy(Trace *trace);

/* One that will read the source anew, with the same id, settings and notes. NULL as above. */
Trace *trace_create_successor(const Trace *old, uint64_t size);

/* Makes source.settings the kind's lasting ones as `changes` leaves them, for a successor. */
Status trace_keep_settings(Trace *trace, const Json *changes);

/* These do nothing unless the trace is being read. `damage` says why the bytes stopped early, and
 * is NULL when they did not. A trace that is no set begins and ends with its one file. */
void trace_begin_file(Trace *trace, Member member);
/* False when no more of this file is wanted. */
bool trace_feed(Trace *trace, Str chunk);
void trace_end_file(Trace *trace, const char *damage);
/* Ends a file that cannot be read. `cause` is a phrase without its name. */
void trace_fail_file(Trace *trace, const char *cause);
void trace_end(Trace *trace, const char *damage);
/* Keeps what has been read. */
void trace_cancel(Trace *trace);

/* `cause` is a phrase without the source's name. */
void trace_fail(Trace *trace, Status status, const char *cause);

/* Needs a model, which has had them from the start. Once it is loaded, it can tell wrong ones. */
Status trace_apply_settings(Trace *trace, Error *error);

/* Needs a model. Reads `cycles`. */
Status trace_summarise(const Trace *trace, Params *params, Report *report);

/* What a probe has found, as members of an open object: `format` and `unknown`. */
void trace_write_verdict(const Trace *probe, Buffer *out);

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
