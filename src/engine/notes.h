/* notes.h: the document of a trace's markers, comments and saved queries. docs/stored-formats.md
 * has its format.
 *
 * It is kept as the JSON tree that was read, so whatever else someone has put there stays. */
#ifndef FERMATA_ENGINE_NOTES_H
#define FERMATA_ENGINE_NOTES_H

#include "base/memory.h"
#include "text/params.h"
#include "trace/anchor.h"

enum {
    NOTES_VERSION = 1,
    NOTE_LIMIT = 10000,
    COMMENT_CHARACTER_LIMIT = 16384,
    QUERY_NAME_LIMIT = 200,
};

typedef enum NoteType {
    NOTE_MARKER,
    NOTE_COMMENT,
    NOTE_QUERY,
    NOTE_FORMULA,
} NoteType;

typedef struct UserNote {
    uint64_t id; /* 0 until it has been put into a document */
    NoteType type;
    Anchor anchor;
    int64_t time;
    Str text; /* of all but a marker */
    Str name; /* of a query or a formula */
    const Json *json;
} UserNote;

/* The others have a name instead. */
static inline bool note_has_place(const UserNote *note)
{
    return note->type == NOTE_MARKER || note->type == NOTE_COMMENT;
}

typedef struct Notes {
    Arena arena; /* holds all that the notes refer to */
    const AnchorNames *anchor_names;
    const Json *root; /* or NULL */
    uint64_t next_id;
    ARRAY_OF(UserNote) list; /* by id, which is the order in which they were made */
} Notes;

Notes notes_make(Host *host, const AnchorNames *anchor_names);
void notes_free(Notes *notes);

/* These fail with STATUS_BAD_REQUEST and the reason. The JSON must outlive the notes. */
Status note_from_json(const Notes *notes, const Json *json, UserNote *note, Error *error);
Status notes_from_json(Notes *notes, const Json *root, Error *error);

/* Replaces the note with the same id, or the query or formula with the same name; else adds it. */
Status notes_put(Notes *notes, UserNote *note, Error *error);
bool notes_remove(Notes *notes, uint64_t id);

/* Adds, under new ids, those of `others` that are not there already. */
Status notes_merge(Notes *notes, const Notes *others, Error *error);

/* Members of an open object. */
void note_write_json(const UserNote *note, Buffer *out);

/* The whole document, with a note to a line so that it suits version control. */
void notes_write_document(const Notes *notes, Buffer *out);

#endif
