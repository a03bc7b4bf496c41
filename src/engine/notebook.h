/* notebook.h: a trace's notes as they were last read, and where they lie in it.
 *
 * Every change reads the stored document, alters one thing and stores it again, under the host's
 * lock. So two windows, or two processes, never lose each other's notes. A document that cannot be
 * understood is never replaced. */
#ifndef FERMATA_ENGINE_NOTEBOOK_H
#define FERMATA_ENGINE_NOTEBOOK_H

#include "engine/notes.h"
#include "trace/kind.h"

enum {
    FINGERPRINT_REACH = 4 << 20
};

/* FNV-1a of a source's first bytes, after decompression. Stored notes are found by it. */
typedef struct Fingerprint {
    uint64_t hash;
    size_t size;
    bool is_inherited; /* from a file that this one has replaced */
} Fingerprint;

Fingerprint fingerprint_make(void);
void fingerprint_add(Fingerprint *fingerprint, Str chunk);

typedef struct Notebook {
    Notes notes;
    Str location;       /* for people */
    uint64_t version;   /* a hash of the document */
    ARRAY_OF(Pin) pins; /* of the markers and comments whose places the trace has */
    bool has_pins;
    uint64_t pinned_revision;
} Notebook;

/* Which notes are meant. */
typedef struct NotesKey {
    const Kind *kind;
    const char *path; /* or NULL */
    Fingerprint fingerprint;
    bool is_read; /* to its end */
} NotesKey;

typedef Status NotesEdit(void *context, Notes *notes, Error *error);

Notebook notebook_make(Host *host);
void notebook_free(Notebook *notebook);

/* Reads the stored notes again; and with an `edit`, changes them. What an edit puts in need only
 * last for the call. After a failure to understand them, the notebook is empty. */
Status notebook_visit(Notebook *notebook, NotesKey key, NotesEdit *edit, void *context,
                      Error *error);

/* Brings `pins` up to date with the notes and with the model's revision. */
Status notebook_pin(Notebook *notebook, const Kind *kind, void *model, uint64_t revision);

/* NULL when the note has none. */
const Pin *notebook_pin_of(const Notebook *notebook, uint64_t id);

#endif
