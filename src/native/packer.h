/* packer.h: a copy of what traces' readers are fed, without the lines they do not use, in zstd. */
#ifndef FERMATA_NATIVE_PACKER_H
#define FERMATA_NATIVE_PACKER_H

#include "engine/trace.h"

#include <zstd.h>

typedef struct PackedFile {
    uint64_t trace;
    Member member;      /* its text is the trace's */
    const char *damage; /* or NULL */
    size_t start;       /* of its frame in the packer's `frames` */
    size_t end;
} PackedFile;

typedef struct Packer {
    Tap tap; /* for a Source */
    uint64_t plain_limit;
    uint64_t packed_limit;
    bool is_too_large; /* then the trace has failed */
    uint64_t plain_size;
    Buffer frames;
    ARRAY_OF(PackedFile) files;

    ZSTD_CCtx *compressor;
    const Format *format;
    size_t preamble_size; /* yet to come */
    bool flag;            /* for the format's uses_line */
    Buffer line;          /* whose end has not come */
    Buffer kept;
} Packer;

/* The limits are on all files together. It must be freed also after a failure. */
Status packer_init(Packer *packer, Host *host, uint64_t plain_limit, uint64_t packed_limit);
void packer_free(Packer *packer);

#endif
