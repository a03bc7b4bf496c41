/* host.h: everything the core needs from outside.
 *
 * The core opens no file, prints nothing and starts no thread: it asks the Host. All calls are
 * synchronous. A host embeds this struct as its first member; tests wrap one to inject faults. */
#ifndef FERMATA_BASE_HOST_H
#define FERMATA_BASE_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/status.h"
#include "base/str.h"

/* Space for bytes that do not stay in memory. It is given back whole, on closing. */
typedef struct Spill Spill;

/* Where one run of bytes went. Only `size` means anything to the core. */
typedef struct Blob {
    uint64_t position;
    uint32_t stored_size;
    uint32_t size;
} Blob;

/* Work on input that no one else changes until the task has been waited for. */
typedef struct Task {
    void (*run)(struct Task *task);
    struct Task *next; /* the host's */
    int progress;      /* the host's */
} Task;

/* In the syntax of RE2, which matches in time linear in the text. */
typedef struct Regex Regex;

enum {
    REGEX_FAULT_SIZE = 128
};

typedef struct RegexFault {
    char reason[REGEX_FAULT_SIZE];
    char fragment[REGEX_FAULT_SIZE]; /* the part of the pattern that is wrong, or its start */
} RegexFault;

/* One look at, or change of, the document in which a trace's notes are kept. */
typedef struct NotesVisit {
    const char *path; /* of the trace; NULL for a pipe or a dropped file */
    Str fingerprint;  /* of its content; empty while too little has been read */
    bool changes;     /* then no other process's change may come between reading and replacing */
    /* `stored` is NULL where there is no document yet, and `location` names it for people. With
     * `changes`, success sets `replacement`, which the host stores whole or not at all. */
    Status (*use)(struct NotesVisit *visit, const Str *stored, const char *location,
                  Str *replacement);
    Error *error;
} NotesVisit;

/* An SQLite database, which is only read. */
typedef struct Database Database;

#define SQLITE_MAGIC "SQLite format 3\0"

enum {
    DATABASE_BATCH_SIZE = 256 << 10
};

struct Buffer;

typedef struct Host Host;
struct Host {
    /* As realloc, except that a size of 0 frees. Tasks may call it. */
    void *(*reallocate)(Host *host, void *block, size_t size);

    Status (*open_spill)(Host *host, Spill **spill);
    /* Tasks may call these two. `bytes` of a read has room for blob.size. */
    Status (*write_spill)(Host *host, Spill *spill, const void *bytes, uint32_t size, Blob *blob);
    Status (*read_spill)(Host *host, Spill *spill, Blob blob, void *bytes);
    void (*close_spill)(Host *host, Spill *spill);

    /* A task runs at some time between the start and the end of its wait. */
    void (*start_task)(Host *host, Task *task);
    void (*wait_task)(Host *host, Task *task);

    /* A pattern that is wrong gives STATUS_BAD_REQUEST. */
    Status (*compile_regex)(Host *host, Str pattern, bool ignore_case, Regex **regex,
                            RegexFault *fault);
    /* `text` is valid UTF-8. `match` may be NULL, which is faster. Tasks may call it. */
    bool (*match_regex)(Host *host, const Regex *regex, Str text, Str *match);
    void (*free_regex)(Host *host, Regex *regex);

    /* `path` may be NULL. Unless the host can read it there, and sets `is_whole`, the caller
     * extends the database with all its bytes before the first query. */
    Status (*open_database)(Host *host, const char *path, Database **database, bool *is_whole);
    Status (*extend_database)(Host *host, Database *database, Str bytes);
    /* Begins a query, or with an empty one goes on. Appends about a batch of whole rows, as
     * base/cells.h has them, or none after the last. Damage is STATUS_UNREADABLE. */
    Status (*query_database)(Host *host, Database *database, Str query, struct Buffer *cells,
                             Error *error);
    void (*close_database)(Host *host, Database *database);

    Status (*visit_notes)(Host *host, NotesVisit *visit);

    /* Monotonic, from any origin. Tasks may call it. */
    uint64_t (*nanoseconds)(Host *host);
};

#endif
