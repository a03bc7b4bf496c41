/* uploads.h: traces whose bytes the page sends, a slice to a request, after a drop or an Open.
 *
 *   ui.upload?name=NAME&size=BYTES     with the first slice; answers {"trace": ID, "more": ...}
 *   ui.upload?trace=ID                 with each further one, while `more` is true
 */
#ifndef FERMATA_SERVER_UPLOADS_H
#define FERMATA_SERVER_UPLOADS_H

#include "engine/engine.h"
#include "native/feed.h"

typedef struct Upload {
    uint64_t trace;
    uint64_t last_heard; /* in the host's nanoseconds */
    Decompressor decompressor;
} Upload;

typedef struct Uploads {
    Engine *engine;
    Str settings; /* of every upload, as in a Source */
    ARRAY_OF(Upload) list;
} Uploads;

void uploads_free(Uploads *uploads);

Status uploads_begin(Uploads *uploads, Source source, uint64_t *trace, Error *error);

/* The upload ends with the last of the bytes that it announced. Any that no upload wants are
 * dropped. False when no more are wanted. */
bool uploads_push(Uploads *uploads, uint64_t trace, Str bytes);

/* Ends those whose page has gone, so that what did arrive can be used. */
void uploads_expire(Uploads *uploads);

#endif
