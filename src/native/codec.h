/* codec.h: one kind of compression, undone from chunks cut anywhere. */
#ifndef FERMATA_NATIVE_CODEC_H
#define FERMATA_NATIVE_CODEC_H

#include "base/str.h"

enum {
    CODEC_MAGIC_SIZE = 4
};

/* Room that is being filled. */
typedef struct Output {
    char *data;
    size_t size;
    size_t capacity;
} Output;

typedef struct Codec {
    /* `magic` is the first CODEC_MAGIC_SIZE bytes, or all of a shorter file. */
    bool (*recognises)(Str magic);
    /* NULL when memory runs out. */
    void *(*create)(void);
    void (*destroy)(void *state);
    /* Goes on until `input` is used up or `output` is full. Returns NULL, or words the damage. */
    const char *(*run)(void *state, Str *input, Output *output);
    /* After the last input: NULL, or how it was cut short. */
    const char *(*finish)(void *state);
} Codec;

/* These read every member or frame, and verify checksums. */
extern const Codec gzip_codec;
extern const Codec zstd_codec;

#endif
