/* drafts.h: routines as they were read, before copies are dropped and names are settled. */
#ifndef FERMATA_LISTING_DRAFTS_H
#define FERMATA_LISTING_DRAFTS_H

#include "base/arena.h"
#include "listing/routine.h"

/* A file of disassembly. */
typedef struct Dump {
    Str path;        /* relative to the folder; for an archive's entry, through the archive */
    Str entry;       /* the end of that, within the archive; else empty */
    uint32_t number; /* of the file or archive, in load order */
    uint64_t hash;   /* of its lines, where its reader keeps one */
    bool is_copy;
} Dump;

typedef enum Identity {
    IDENTITY_CONTENT, /* it is named after its file, and dropped if another has its lines */
    IDENTITY_KERNEL,  /* of several with one symbol, one is kept */
    IDENTITY_FUNCTION,
} Identity;

typedef struct Draft {
    Routine routine;
    Dump *dump;
    Identity identity;
    uint32_t heading; /* its number in a log, from 1; or 0 */
    Str symbol;       /* by which samples name it */
    Str binary;       /* the base name of the program that it is in, or empty */
    uint64_t start;   /* of a function */
    size_t order;
} Draft;

typedef struct Drafts {
    Arena arena;
    ARRAY_OF(Draft) list;
    Draft current;
    RoutineBuilder builder; /* has the current one's lines */
    uint32_t file_count;
    size_t entry_start; /* in the name of an archive's entry, after the archive's; else 0 */
} Drafts;

Drafts drafts_make(Host *host);
void drafts_free(Drafts *drafts);

/* Starts a file, or within an archive an entry. Its reader then sets up `current`. */
Status drafts_begin_dump(Drafts *drafts, Str name, Identity identity, Dialect *dialect);

/* Keeps the current routine if it has an instruction. The next is like it, until that is changed.
 */
Status drafts_end_routine(Drafts *drafts);

/* Puts them in load order, drops the copies, and names the rest. */
Status drafts_arrange(Drafts *drafts);

#endif
