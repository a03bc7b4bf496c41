/* request.h: what the handlers in requests.c's table are given, and the handlers themselves. */
#ifndef FERMATA_ENGINE_REQUEST_H
#define FERMATA_ENGINE_REQUEST_H

#include "engine/engine.h"
#include "text/json_writer.h"

typedef struct Request {
    Engine *engine;
    Str method;
    Trace *trace; /* if the method takes one */
    Params params;
    const char *const *parameters; /* of the method itself; or NULL */
    bool takes_any;                /* none is refused for its name */
    bool waits; /* for loading and other jobs to finish, instead of answering with what there is */
    Arena arena;
    Reply *reply;
    Buffer *out; /* the reply's body, inside an open object */
} Request;

typedef Status Handler(Request *request);

extern const char *const request_common_parameters[];

/* Refuses any parameter that neither the method takes, nor its subject: the `noun` of that `name`
 * in the trace's kind, such as a table. Both may be NULL: the subject is then the method for that
 * kind. */
Status request_check_parameters(Request *request, const char *noun, const char *name,
                                const char *const *parameters);

/* For a reply that is not JSON: drops the open object. */
void request_set_media(Request *request, Media media);

/* Reads `format`, which is json, text or csv, and sets the media to match. */
Media request_choose_format(Request *request);

/* The same for rows, which may also be jsonl or tsv. */
Media request_choose_row_format(Request *request);

/* The trace that a parameter names; without it, the one at `usual` in the order of opening. */
Status request_find_trace(Request *request, const char *parameter, size_t usual, Trace **trace);
Status request_require_model(Request *request, const Trace *trace);

/* about_traces.c */
Handler handle_list, handle_summary, handle_panel_summary, handle_warnings;
Handler handle_configure, handle_absorb, handle_cancel, handle_close;

/* about_files.c */
Handler handle_group;

/* about_tables.c */
Handler handle_tables, handle_table;
/* Reads `offset`, `limit` and `header`. The format must have been chosen. */
Status request_write_rows(Request *request, Table *table);

/* about_documents.c */
Handler handle_documents, handle_document;

/* about_searches.c */
Handler handle_search, handle_query, handle_suggest, handle_query_parts, handle_top, handle_diff;
Handler handle_align;
/* What the parameters `search` and `query` describe, each as its text or as its parameters; and
 * `diff`. */
Status request_overlaid_searches(Request *request, Overlays *overlays);

/* about_notes.c */
Handler handle_notes_list, handle_notes_change, handle_notes_export, handle_notes_import;
/* The pins, if the parameter `notes` asks for them: as last read, or as they are stored now. */
Status request_overlaid_pins(Request *request, bool reads_again, Overlays *overlays);

/* about_places.c */
Handler handle_locate, handle_inspect, handle_panel_inspect;

/* about_views.c */
Handler handle_view, handle_scene, handle_figure, handle_figure_scene, handle_palette;
Handler handle_drawn;

#endif
