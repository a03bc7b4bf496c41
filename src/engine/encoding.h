/* encoding.h: a source's bytes without a byte order mark, and as UTF-8 if they were UTF-16. */
#ifndef FERMATA_ENGINE_ENCODING_H
#define FERMATA_ENGINE_ENCODING_H

#include "text/utf16.h"

typedef Status ChunkSink(void *context, Str chunk);

enum {
    LONGEST_MARK_SIZE = 3
};

typedef struct Encoding {
    char first[LONGEST_MARK_SIZE];
    size_t first_size;
    bool is_known;
    bool is_utf16;
    Utf16 utf16;
    Buffer converted;
} Encoding;

Encoding encoding_make(Host *host);
void encoding_free(Encoding *encoding);

/* Chunks may be cut anywhere. UTF-8 is passed on without a copy. */
Status encoding_push(Encoding *encoding, Str chunk, ChunkSink *sink, void *context);

/* Passes on a source so short that it was still held back. */
Status encoding_finish(Encoding *encoding, ChunkSink *sink, void *context);

#endif
