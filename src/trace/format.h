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

static inline bool sniff_is_better(Sniff sniff, Sniff best)
{
    if (sniff.likeness != best.likeness)
        return sniff.likeness > best.likeness;
    return sniff.likeness != LIKENESS_NONE && sniff.offset < best.offset;
}

/* The start of a source. */
typedef struct Head {
    Str bytes;
    bool is_whole; /* nothing follows */
} Head;

/* What a file of some format is to its trace; engine/grouping.h has the rules. */
typedef enum FileRole {
    FILE_WHOLE,     /* a trace of its own */
    FILE_LEAD,      /* one to a trace, and read first: a table of samples */
    FILE_PART,      /* any number to a trace, with a lead or without: disassembly, a rank's file */
    FILE_COMPANION, /* read after the parts of a format that names it */
} FileRole;

/* Takes a copy of a file that reads the same, and holds nothing that the reader passes over. */
typedef struct Extract Extract;
struct Extract {
    Status (*add)(Extract *extract, Str bytes);
};

/* `extract` may be NULL. */
static inline Status extract_add(Extract *extract, Str bytes)
{
    return extract ? extract->add(extract, bytes) : STATUS_OK;
}

/* What a reader is told of its file. */
typedef struct Opening {
    Sniff sniff;
    Str name;         /* relative to the folder it was found in; it lasts as long as the model */
    uint64_t size;    /* as stored, or 0 when unknown */
    Str path;         /* where the host may find it, as stored and with a NUL after; or empty */
    Extract *extract; /* for a format that `makes_extract`, while a page is exported; or NULL */
} Opening;

typedef struct Format {
    const char *name;  /* for programs */
    const char *title; /* for people */
    const Kind *kind;
    FileRole role;
    /* Or NULL. How this kind reads files of another kind's format, which has the same name. Parts
     * that have a companion need no lead: each is whole by itself. */
    const struct Format *companion;
    const char *subfolder; /* or NULL. Its files in a folder of this name make one trace. */
    bool makes_extract;    /* an exported page holds that, and not the file */
    bool is_binary;        /* so it has no lines, and no line ends that could be wrong */
    bool shows_early;      /* what has been read can be looked at before the file has ended */
    /* Or NULL. A file with such a name is of this format if it is of no other, so that one which
     * is empty or damaged is reported, and not passed over. */
    const char *endings[2];
    const char *const *settings; /* those of Kind.configure that only this format heeds; or NULL */

    /* Asked at every doubling of the head, up to 32 MiB, and of every file in a folder. */
    Sniff (*sniff)(Head head);
    /* May be NULL. When no format knows a file: whether it comes near this one, and then the words
     * for what it lacks. `is_expected` when the user calls it a lead, and this format is one. */
    bool (*explain)(Str head, bool is_expected, Error *error);
    /* May be NULL, for all. False for a line that cannot change an answer: an exported page has it
     * empty, so that it gives away no more than it shows. `flag` is the function's own, to keep
     * from line to line, and starts as false. */
    bool (*uses_line)(Str line, bool *flag);
    bool starts_at_evidence; /* the same for all lines before the sniff's offset */

    /* A reader that adds to `model`, and will be fed from the first byte. A trace has one reader
     * at a time. */
    Status (*open)(void *model, Opening opening, void **reader);
    Status (*feed)(void *reader, Str chunk);
    /* `was_cut` when the source is known to stop early, so that an unfinished record is dropped. */
    Status (*finish)(void *reader, bool was_cut);
    void (*close)(void *reader);
} Format;

/* What a file of `format` is read as, after one of `first`. Both may be NULL. */
static inline const Format *format_beside(const Format *first, const Format *format)
{
    const Format *companion = first && format ? first->companion : NULL;
    return companion && strcmp(companion->name, format->name) == 0 ? companion : format;
}

/* The whole lines of a head: a last line may still be growing. */
static inline Str head_lines(Head head)
{
    return head.is_whole ? head.bytes : str_head(head.bytes, str_after_last(head.bytes, '\n'));
}

#endif
