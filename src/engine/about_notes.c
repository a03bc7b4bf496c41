/* about_notes.c: requests about a trace's markers, comments and saved queries. */
#include "engine/request.h"

#include <inttypes.h>

static Status visit(Request *request, NotesEdit *edit, void *context)
{
    Trace *trace = request->trace;
    NotesKey key = {trace_kind(trace), trace->source.path.size ? trace->source.path.data : NULL,
                    trace->fingerprint, trace->state != TRACE_READING};
    return notebook_visit(&trace->notebook, key, edit, context, request->params.error);
}

static Status pin(Trace *trace)
{
    return notebook_pin(&trace->notebook, trace_kind(trace), trace->model, trace->revision);
}

/* A pin that is being dragged is drawn where the pointer has it, before it is stored there. */
static Status move_pin(Request *request, Pin *pins, size_t count)
{
    Params moving = {json_member(request->params.object, "moving"), request->params.error, false};
    if (!moving.object)
        return STATUS_OK;
    const Kind *kind = trace_kind(request->trace);
    uint64_t id = params_u64(&moving, "id", 0);
    int64_t time = params_i64(&moving, "time", 0);
    Anchor anchor = anchor_from_params(&moving, "anchor", &kind->anchor_names);
    TRY(params_status(&moving));
    for (Pin *each = pins; each < pins + count; each++) {
        if (each->id != id)
            continue;
        each->time = kind->note_time ? kind->note_time(request->trace->model, &anchor, time) : time;
        TRY(kind->spot(request->trace->model, &anchor, moving.error, &each->spot));
    }
    return STATUS_OK;
}

Status request_overlaid_pins(Request *request, bool reads_again, Overlays *overlays)
{
    const Notebook *notebook = &request->trace->notebook;
    if (!params_bool(&request->params, "notes", false))
        return STATUS_OK;
    if (reads_again)
        TRY(visit(request, NULL, NULL));
    TRY(pin(request->trace));
    if (!notebook->pins.count)
        return STATUS_OK;
    Pin *pins = arena_allocate(&request->arena, notebook->pins.count, sizeof *pins);
    if (!pins)
        return STATUS_NO_MEMORY;
    overlays->pins = memcpy(pins, notebook->pins.items, notebook->pins.count * sizeof *pins);
    overlays->pin_count = notebook->pins.count;
    return move_pin(request, pins, overlays->pin_count);
}

static void write_place(const Pin *own, const Pin *previous_marker, Buffer *out)
{
    json_begin_object(out, "place");
    json_put_time(out, "time", own->time);
    json_put_id(out, "row", own->spot.row);
    if (previous_marker) {
        json_put_id(out, "time_distance", pins_time_apart(previous_marker, own));
        json_put_id(out, "row_distance", pins_rows_apart(previous_marker, own));
    }
    json_end_object(out);
}

static Status write_notes(Request *request)
{
    const Notebook *notebook = &request->trace->notebook;
    Buffer *out = request->out;
    TRY(pin(request->trace));
    json_put_text(out, "location", notebook->location);
    json_begin_array(out, "notes");
    const Pin *previous_marker = NULL;
    for (size_t i = 0; i < notebook->notes.list.count; i++) {
        const UserNote *note = &notebook->notes.list.items[i];
        const Pin *own = notebook_pin_of(notebook, note->id);
        bool is_marker = note->type == NOTE_MARKER;
        json_begin_object(out, NULL);
        note_write_json(note, out);
        if (own)
            write_place(own, is_marker ? previous_marker : NULL, out);
        else
            json_put_null(out, "place");
        json_end_object(out);
        previous_marker = own && is_marker ? own : previous_marker;
    }
    json_end_array(out);
    return STATUS_OK;
}

Status handle_notes_list(Request *request)
{
    TRY(visit(request, NULL, NULL));
    return write_notes(request);
}

static Status put_note(Request *request, Notes *notes, const Json *json, Error *error)
{
    UserNote note;
    Spot spot;
    TRY(note_from_json(notes, json, &note, error));
    /* One with an id may be coming back by an undo, and need not have its place any more. */
    if (note_has_place(&note) && !note.id)
        TRY(trace_kind(request->trace)->spot(request->trace->model, &note.anchor, error, &spot));
    TRY(notes_put(notes, &note, error));
    json_put_id(request->out, NULL, note.id);
    return STATUS_OK;
}

static Status change(void *context, Notes *notes, Error *error)
{
    Request *request = context;
    const Json *removed = params_array(&request->params, "remove");
    const Json *put = params_array(&request->params, "put");
    TRY(params_status(&request->params));
    if (!params_has(&request->params, "remove") && !params_has(&request->params, "put"))
        return FAIL(error, STATUS_BAD_REQUEST, "give notes to put, or ids to remove");
    for (uint64_t id; removed; removed = removed->next) {
        if (!number_parse_u64(removed->text, &id))
            return FAIL(error, STATUS_BAD_REQUEST, "remove must be an array of ids");
        notes_remove(notes, id);
    }
    json_begin_array(request->out, "ids");
    for (; put; put = put->next)
        TRY(put_note(request, notes, put, error));
    json_end_array(request->out);
    return STATUS_OK;
}

Status handle_notes_change(Request *request)
{
    TRY(visit(request, change, request));
    return write_notes(request);
}

/* The notebook then differs from what is stored, so it is read afresh. */
static Status write_placed_notes(Request *request)
{
    Notebook *notebook = &request->trace->notebook;
    TRY(pin(request->trace));
    for (size_t i = notebook->notes.list.count; i--;) {
        const UserNote *note = &notebook->notes.list.items[i];
        if (note_has_place(note) && !notebook_pin_of(notebook, note->id))
            notes_remove(&notebook->notes, note->id);
    }
    notes_write_document(&notebook->notes, request->out);
    notebook_free(notebook);
    return visit(request, NULL, NULL);
}

Status handle_notes_export(Request *request)
{
    TRY(visit(request, NULL, NULL));
    request_set_media(request, MEDIA_DOCUMENT);
    if (params_bool(&request->params, "placed", false))
        return write_placed_notes(request);
    notes_write_document(&request->trace->notebook.notes, request->out);
    return STATUS_OK;
}

static Status merge(void *others, Notes *notes, Error *error)
{
    return notes_merge(notes, others, error);
}

Status handle_notes_import(Request *request)
{
    Notes others = notes_make(request->engine->host, &trace_kind(request->trace)->anchor_names);
    Error reason = {0};
    Status status =
        notes_from_json(&others, json_member(request->params.object, "document"), &reason);
    if (status == STATUS_BAD_REQUEST)
        error_word(request->params.error, "the document cannot be imported: %s", reason.message);
    if (status == STATUS_OK)
        status = visit(request, merge, &others);
    notes_free(&others);
    TRY(status);
    return write_notes(request);
}
