/* format.h: what a reader of one file format implements.
 *
 * A reader is pushed chunks cut anywhere, and the result never depends on the cuts. So files,
 * pipes, uploads and tests all take one path. It gets bytes already decompressed, as UTF-8 without
 * a byte order mark if they are text. Damage is a warning; only the host can make it fail. */
#ifndef FERMATA_TRACE_FORMAT_H
#define FERMATA_TRACE_FORMAT_H

#include "trace/kind.h"

typedef enum Likeness {
    LIKENESS_NONE,
    LIKENESS_PROBABLE, /* holds unless some format is certain */
    LIKENESS_CERTAIN,  /* and stays so however much more is seen */
} Likeness;

typedef struct Sniff {
    Likeness likeness;
    size_t offset; /* of the evidence: among certain formats, the earliest wins */
} Sniff;

/* The start of a source. */
typedef struct Head {
    Str bytes;
    bool is_whole; /* nothing follows */
} Head;

typedef struct Format {
    const char *name;  /* for programs */
    const char *title; /* for people */
    const Kind *kind;

    Sniff (*sniff)(Head head);

    /* A reader that adds to `model`, and will be fed from the first byte. */
    Status (*open)(void *model, Sniff sniff, void **reader);
    Status (*feed)(void *reader, Str chunk);
    /* `was_cut` when the source is known to stop early, so that an unfinished record is dropped. */
    Status (*finish)(void *reader, bool was_cut);
    void (*close)(void *reader);
} Format;

/* The whole lines of a head: a last line may still be growing. */
static inline Str head_lines(Head head)
{
    Str lines = head.bytes;
    while (!head.is_whole && lines.size && lines.data[lines.size - 1] != '\n')
        lines.size--;
    return lines;
}

#endif
