/* engine.h: the open traces, and the requests about them.
 *
 * One thread owns an engine. Its host's loop feeds traces (trace.h), calls engine_step while that
 * returns true, and answers requests in between. Nothing here blocks. */
#ifndef FERMATA_ENGINE_ENGINE_H
#define FERMATA_ENGINE_ENGINE_H

#include "engine/trace.h"

enum {
    TRACE_LIMIT = 512, /* open at once; each keeps a spill file open */
    DEFAULT_CACHE_MB = 128,
    /* A picture takes several requests, and each may have to wait for a step. */
    STEP_NANOSECONDS = 2 * 1000 * 1000,
};

typedef struct Engine {
    Host *host;
    Cache cache;
    Trace *traces[TRACE_LIMIT]; /* in the order they were opened */
    size_t trace_count;
    uint64_t last_id;
    uint64_t working_on; /* a trace's id, or 0: whom a host that can survive a crash blames */
} Engine;

/* NULL when memory runs out. */
Engine *engine_create(Host *host, size_t cache_size);
void engine_destroy(Engine *engine);

Status engine_open(Engine *engine, Source source, Trace **trace, Error *error);
void engine_close(Engine *engine, Trace *trace);

/* Replaces `*trace` with its successor, whose source has `size` bytes. */
Status engine_reload(Engine *engine, Trace **trace, uint64_t size);

/* Before a model changes or goes: drops what other traces have found by comparing with it. */
void engine_forget_comparisons(Engine *engine, const Trace *trace);

/* NULL once it is closed: a request can close a trace, so hosts keep ids and not pointers. */
Trace *engine_find(const Engine *engine, uint64_t id);

/* Advances pending jobs for about STEP_NANOSECONDS. False when there were none. */
bool engine_step(Engine *engine);

typedef enum Media {
    MEDIA_JSON,
    MEDIA_TEXT,
    MEDIA_CSV,
    MEDIA_JSON_LINES,
    MEDIA_TSV,
    MEDIA_DOCUMENT, /* JSON, as a file to be saved holds it */
    MEDIA_SVG,
    MEDIA_SCENE,
} Media;

typedef struct Reply {
    Status status;
    bool is_pending;      /* busy, and the caller would rather wait: step, and ask again */
    bool has_own_failure; /* in the body, as a kind's service has written it */
    Media media;
    Buffer body; /* after a failure, {"error": CODE, "message": ...} */
    Error error;
} Reply;

Reply reply_make(Host *host);
void reply_free(Reply *reply);

/* Makes the reply a failure, with the words in reply->error. Returns `status`. */
Status reply_fail(Reply *reply, Status status);

/* The body; also when there was no memory left to write it in. */
Str reply_bytes(const Reply *reply);

/* `params` is a JSON object, or empty. */
Status engine_request(Engine *engine, Str method, Str params, Reply *reply);

#endif
