/* compressor.h: bytes on their way into a file, as they are or through gzip or zstd. */
#ifndef FERMATA_NATIVE_COMPRESSOR_H
#define FERMATA_NATIVE_COMPRESSOR_H

#include "base/status.h"
#include "base/str.h"

#include <stdio.h>

typedef enum Compression {
    COMPRESSION_NONE,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD,
} Compression;

typedef struct Compressor Compressor;

/* What the ending of a file's name calls for. That ending is dropped from `name`. */
Compression compression_take_ending(Str *name);

/* NULL when memory runs out. The file stays the caller's, who asks ferror about it. */
Compressor *compressor_create(Compression compression, FILE *file);
void compressor_destroy(Compressor *compressor);

/* The stream is whole once `is_last` has been given. */
Status compressor_write(Compressor *compressor, Str bytes, bool is_last);

#endif
