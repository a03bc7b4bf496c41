#include "engine/notes.h"

#include "base/number.h"
#include "text/json_writer.h"
#include "text/utf8.h"

#include <inttypes.h>

/* Ids are part of hits, and the page reads them as numbers. */
static const uint64_t id_limit = UINT64_C(1) << 52;

static const char *const type_names[] = {"marker", "comment", "query", "formula", NULL};

Notes notes_make(Host *host, const AnchorNames *anchor_names)
{
    return (Notes){.arena = arena_make(host), .anchor_names = anchor_names, .next_id = 1};
}

void notes_free(Notes *notes)
{
    memory_free(notes->arena.host, notes->list.items);
    arena_free(&notes->arena);
    *notes = notes_make(notes->arena.host, notes->anchor_names);
}

static bool is_all_space(Str text)
{
    for (size_t i = 0; i < text.size; i++) {
        if ((unsigned char)text.data[i] > ' ')
            return false;
    }
    return true;
}

static Str read_words(Params *params, const char *name, size_t limit, const char *wanted)
{
    Str text = params_text(params, name, STR(""));
    if (is_all_space(text) || utf8_count(text) > limit)
        params_refuse(params, name, wanted);
    return text;
}

Status note_from_json(const Notes *notes, const Json *json, UserNote *note, Error *error)
{
    Params params = {json, error, false};
    if (!params_has(&params, "type"))
        return FAIL(error, STATUS_BAD_REQUEST, "a note is an object with a type");
    *note = (UserNote){.json = json, .type = (NoteType)params_choice(&params, "type", type_names)};
    note->id = params_u64(&params, "id", 0);
    if (note->id >= id_limit)
        params_refuse(&params, "id", "below 2^52");
    if (note->type != NOTE_MARKER)
        note->text = read_words(&params, "text", COMMENT_CHARACTER_LIMIT,
                                "at most 16384 characters, and not blank");
    if (!note_has_place(note)) {
        note->name =
            read_words(&params, "name", QUERY_NAME_LIMIT, "at most 200 characters, and not blank");
    } else {
        note->anchor = anchor_from_params(&params, "anchor", notes->anchor_names);
        note->time = params_i64(&params, "time", note->anchor.position.time);
    }
    return params_status(&params);
}

static size_t position_of(const Notes *notes, uint64_t id)
{
    size_t position = notes->list.count;
    while (position && notes->list.items[position - 1].id >= id)
        position--;
    return position;
}

static bool has_id_at(const Notes *notes, size_t position, uint64_t id)
{
    return position < notes->list.count && notes->list.items[position].id == id;
}

static Status insert(Notes *notes, const UserNote *note, Error *error)
{
    size_t position = position_of(notes, note->id);
    if (!has_id_at(notes, position, note->id)) {
        if (notes->list.count == NOTE_LIMIT || note->id >= id_limit)
            return FAIL(error, STATUS_BAD_REQUEST, "a trace can have at most %d notes", NOTE_LIMIT);
        TRY(ARRAY_RESERVE(notes->arena.host, &notes->list, notes->list.count + 1));
        UserNote *place = notes->list.items + position;
        memmove(place + 1, place, (notes->list.count++ - position) * sizeof *place);
    }
    notes->list.items[position] = *note;
    notes->next_id = MAX(notes->next_id, note->id + 1);
    return STATUS_OK;
}

static Status check_version(Params *params)
{
    uint64_t version = params_u64(params, "version", 0);
    if (version > NOTES_VERSION)
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "it has format version %" PRIu64 ", from a newer Fermata", version);
    if (version != NOTES_VERSION)
        return FAIL(params->error, STATUS_BAD_REQUEST, "it is damaged: it has no version");
    return STATUS_OK;
}

static Status read_list(Notes *notes, Params *params)
{
    const Json *list = json_member(params->object, "notes");
    notes->next_id = CLAMP(params_u64(params, "next_id", 1), 1, id_limit);
    if (!list || list->type != JSON_ARRAY)
        params_refuse(params, "notes", "an array");
    TRY(params_status(params));
    for (const Json *json = list ? list->first_child : NULL; json; json = json->next) {
        UserNote note;
        TRY(note_from_json(notes, json, &note, params->error));
        if (!note.id || has_id_at(notes, position_of(notes, note.id), note.id))
            return FAIL(params->error, STATUS_BAD_REQUEST, "every note needs an id of its own");
        TRY(insert(notes, &note, params->error));
    }
    return STATUS_OK;
}

Status notes_from_json(Notes *notes, const Json *root, Error *error)
{
    Error reason = {0};
    TRY(check_version(&(Params){root, error, false}));
    notes->root = root;
    Status status = read_list(notes, &(Params){root, &reason, false});
    return status == STATUS_BAD_REQUEST ? FAIL(error, status, "it is damaged: %s", reason.message)
                                        : status;
}

static const UserNote *namesake_of(const Notes *notes, const UserNote *note)
{
    for (size_t i = 0; i < notes->list.count; i++) {
        if (notes->list.items[i].type == note->type &&
            str_equal(notes->list.items[i].name, note->name))
            return &notes->list.items[i];
    }
    return NULL;
}

Status notes_put(Notes *notes, UserNote *note, Error *error)
{
    const UserNote *namesake = note_has_place(note) ? NULL : namesake_of(notes, note);
    if (!note->id)
        note->id = namesake ? namesake->id : notes->next_id;
    return insert(notes, note, error);
}

bool notes_remove(Notes *notes, uint64_t id)
{
    size_t position = position_of(notes, id);
    if (!has_id_at(notes, position, id))
        return false;
    UserNote *place = notes->list.items + position;
    memmove(place, place + 1, (--notes->list.count - position) * sizeof *place);
    return true;
}

static bool has_equal(const Notes *notes, size_t count, const UserNote *note)
{
    for (const UserNote *own = notes->list.items; own && own < notes->list.items + count; own++) {
        if (own->type == note->type && own->time == note->time &&
            str_equal(own->text, note->text) && str_equal(own->name, note->name) &&
            anchors_equal(&own->anchor, &note->anchor))
            return true;
    }
    return false;
}

/* A query whose name is taken is kept beside its namesake, so that neither is lost. */
Status notes_merge(Notes *notes, const Notes *others, Error *error)
{
    size_t own_count = notes->list.count;
    for (size_t i = 0; i < others->list.count; i++) {
        UserNote note = others->list.items[i];
        note.id = notes->next_id;
        if (!has_equal(notes, own_count, &note))
            TRY(insert(notes, &note, error));
    }
    return STATUS_OK;
}

/* Those that are not among `known`, which ends with NULL. */
static void write_other_members(const Json *object, const char *const *known, Buffer *out)
{
    for (const Json *member = object ? object->first_child : NULL; member; member = member->next) {
        if (!str_is_among(member->name, known))
            json_put_tree(out, member->name.data, member);
    }
}

void note_write_json(const UserNote *note, Buffer *out)
{
    json_put_id(out, "id", note->id);
    write_other_members(note->json, (const char *const[]){"id", "place", NULL}, out);
}

void notes_write_document(const Notes *notes, Buffer *out)
{
    json_begin_object(out, NULL);
    json_put_c(out, "format", "fermata-notes");
    json_put_count(out, "version", NOTES_VERSION);
    json_put_id(out, "next_id", notes->next_id);
    write_other_members(notes->root,
                        (const char *const[]){"format", "version", "next_id", "notes", NULL}, out);
    json_begin_array(out, "notes");
    for (size_t i = 0; i < notes->list.count; i++) {
        buffer_append_c(out, i ? ",\n" : "\n");
        json_begin_object(out, NULL);
        note_write_json(&notes->list.items[i], out);
        json_end_object(out);
    }
    buffer_append_c(out, "\n]}\n");
}
