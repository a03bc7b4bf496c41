#include "engine/notebook.h"

#include "base/bisect.h"
#include "engine/encoding.h"

#include <inttypes.h>
#include <stdio.h>

Fingerprint fingerprint_make(void)
{
    return (Fingerprint){.hash = UINT64_C(0xCBF29CE484222325)};
}

void fingerprint_add(Fingerprint *fingerprint, Str chunk)
{
    chunk = str_head(chunk, FINGERPRINT_REACH - fingerprint->size);
    uint64_t hash = fingerprint->hash;
    for (size_t i = 0; i < chunk.size; i++)
        hash = (hash ^ (unsigned char)chunk.data[i]) * UINT64_C(0x100000001B3);
    fingerprint->hash = hash;
    fingerprint->size += chunk.size;
}

Notebook notebook_make(Host *host)
{
    return (Notebook){.notes = notes_make(host, NULL)};
}

void notebook_free(Notebook *notebook)
{
    Host *host = notebook->notes.arena.host;
    memory_free(host, notebook->pins.items);
    notes_free(&notebook->notes);
    *notebook = notebook_make(host);
}

static Status append_chunk(void *buffer, Str chunk)
{
    buffer_append(buffer, chunk);
    return buffer_status(buffer);
}

/* An editor may have saved it with a byte order mark, or as UTF-16. */
static Status parse(Notes *notes, Str stored, Error *error)
{
    Encoding encoding = encoding_make(notes->arena.host);
    Buffer text = buffer_make(notes->arena.host);
    const Json *root = NULL;
    Error reason = {0};
    Status status = encoding_push(&encoding, stored, append_chunk, &text);
    if (status == STATUS_OK)
        status = encoding_finish(&encoding, append_chunk, &text);
    if (status == STATUS_OK)
        status = json_parse(&notes->arena, buffer_str(&text), &root, &reason);
    buffer_free(&text);
    encoding_free(&encoding);
    if (status == STATUS_BAD_REQUEST)
        return FAIL(error, status, "it is damaged: %s", reason.message);
    TRY(status);
    return notes_from_json(notes, root, error);
}

static Status load(Notebook *notebook, const Kind *kind, const Str *stored, const char *location,
                   Error *error)
{
    uint64_t version = stored ? str_hash(*stored) : 0;
    if (notebook->location.size && version == notebook->version &&
        str_is(notebook->location, location))
        return STATUS_OK;
    notebook_free(notebook);
    notebook->notes.anchor_names = &kind->anchor_names;
    Error reason = {0};
    Status status = stored ? parse(&notebook->notes, *stored, &reason) : STATUS_OK;
    if (status == STATUS_OK) {
        notebook->version = version;
        notebook->location = arena_copy(&notebook->notes.arena, str_from_c(location));
        return arena_status(&notebook->notes.arena);
    }
    notebook_free(notebook);
    if (status != STATUS_BAD_REQUEST)
        return status;
    return FAIL(
        error, STATUS_NOTES_FAILED,
        "%s: %s. It is left as it is; no note can be saved until it is mended or moved away",
        location, reason.message);
}

typedef struct Visit {
    NotesVisit visit;
    Notebook *notebook;
    const Kind *kind;
    NotesEdit *edit;
    void *context;
    Buffer document;
} Visit;

static Status use(NotesVisit *base, const Str *stored, const char *location, Str *replacement)
{
    Visit *visit = (Visit *)base;
    TRY(load(visit->notebook, visit->kind, stored, location, base->error));
    if (!visit->edit)
        return STATUS_OK;
    TRY(visit->edit(visit->context, &visit->notebook->notes, base->error));
    notes_write_document(&visit->notebook->notes, &visit->document);
    *replacement = buffer_str(&visit->document);
    return buffer_status(&visit->document);
}

Status notebook_visit(Notebook *notebook, NotesKey key, NotesEdit *edit, void *context,
                      Error *error)
{
    Host *host = notebook->notes.arena.host;
    char digits[sizeof "0123456789abcdef"] = "";
    if (key.is_read || key.fingerprint.size == FINGERPRINT_REACH)
        snprintf(digits, sizeof digits, "%016" PRIx64, key.fingerprint.hash);
    NotesVisit base = {key.path, str_from_c(digits), edit != NULL, use, error};
    Visit visit = {base, notebook, key.kind, edit, context, buffer_make(host)};
    Status status = host->visit_notes(host, &visit.visit);
    buffer_free(&visit.document);
    if (!edit || status == STATUS_BUSY)
        return status;
    /* Whatever became of the edit, the notebook is to hold what is stored. */
    notebook_free(notebook);
    Status reading = notebook_visit(notebook, key, NULL, NULL, &(Error){0});
    return status != STATUS_OK ? status : reading;
}

Status notebook_pin(Notebook *notebook, const Kind *kind, void *model, uint64_t revision)
{
    if (notebook->has_pins && notebook->pinned_revision == revision)
        return STATUS_OK;
    notebook->has_pins = false;
    notebook->pins.count = 0;
    for (size_t i = 0; i < notebook->notes.list.count; i++) {
        const UserNote *note = &notebook->notes.list.items[i];
        if (!note_has_place(note))
            continue;
        Pin pin = {.id = note->id, .time = note->time, .comment = note->text};
        Status status = kind->spot(model, &note->anchor, &(Error){0}, &pin.spot);
        if (status == STATUS_NOT_FOUND || status == STATUS_BAD_REQUEST)
            continue;
        TRY(status);
        pin.time = kind->note_time ? kind->note_time(model, &note->anchor, pin.time) : pin.time;
        TRY(ARRAY_APPEND(notebook->notes.arena.host, &notebook->pins, pin));
    }
    notebook->has_pins = true;
    notebook->pinned_revision = revision;
    return STATUS_OK;
}

const Pin *notebook_pin_of(const Notebook *notebook, uint64_t id)
{
    const Pin *pins = notebook->pins.items;
    size_t place;
    BISECT(place, 0, notebook->pins.count, pins[place].id < id);
    return place < notebook->pins.count && pins[place].id == id ? &pins[place] : NULL;
}
