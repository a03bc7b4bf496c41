/* uploads.h: files whose bytes the page sends, a slice to a request, after a drop or an Open.
 *
 * Each request is ui.upload with one of these queries, and answers {"trace": ID, "more": ...}:
 *
 *   name=NAME&size=BYTES                 opens a trace of one file, with its first slice
 *   name=NAME&size=BYTES&rivals=N        opens a set, with no slice
 *   trace=ID&path=P&name=N&size=BYTES    begins a set's next file, with its first slice; &lead=1
 *   trace=ID                             a further slice, while `more` is true
 *   trace=ID&failure=WORDS               in place of a slice that the page cannot read
 *   trace=ID&end=1                       ends a set
 *   probe=1&name=NAME&size=BYTES         the start of a file, which opens nothing. The answer has
 *                                        its `format` and `unknown`, unless `more` is needed.
 */
#ifndef FERMATA_SERVER_UPLOADS_H
#define FERMATA_SERVER_UPLOADS_H

#include "engine/engine.h"
#include "native/feed.h"

/* One file on its way into a trace. */
typedef struct Upload {
    uint64_t trace;
    uint64_t last_heard; /* in the host's nanoseconds */
    uint64_t awaited;    /* bytes of the file that have yet to come */
    bool is_wanted;
    Decompressor decompressor;
} Upload;

typedef struct Uploads {
    Engine *engine;
    Str settings; /* of every upload, as in a Source */
    ARRAY_OF(Upload) list;
    uint64_t last_heard; /* of any */
} Uploads;

/* One request. Zeroed means that it has not begun. */
typedef struct Slice {
    uint64_t trace;
    Trace *probe; /* and then `probing` is its upload */
    Upload probing;
} Slice;

/* The value of an argument in the query, which ends in a NUL; empty when it is absent. */
typedef Str ArgumentReader(void *context, const char *name);

void uploads_free(Uploads *uploads);

Status slice_begin(Uploads *uploads, ArgumentReader *argument, void *context, Slice *slice,
                   Error *error);
/* A file ends with the last of the bytes that it announced. Any that are not wanted are dropped. */
void slice_push(Uploads *uploads, Slice *slice, Str bytes);
void slice_answer(Uploads *uploads, Slice *slice, Buffer *out);
void slice_free(Slice *slice);

/* Ends those whose page has gone, so that what did arrive can be used. */
void uploads_expire(Uploads *uploads);

#endif
