/* request.h: what the handlers in requests.c's table are given, and the handlers themselves. */
#ifndef FERMATA_ENGINE_REQUEST_H
#define FERMATA_ENGINE_REQUEST_H

#include "engine/engine.h"
#include "text/json_writer.h"

typedef struct Request {
    Engine *engine;
    Trace *trace; /* if the method takes one */
    Params params;
    bool waits; /* for loading and other jobs to finish, instead of answering with what there is */
    Arena arena;
    Reply *reply;
    Buffer *out; /* the reply's body, inside an open object */
} Request;

typedef Status Handler(Request *request);

/* For a reply that is not JSON: drops the open object. */
void request_set_media(Request *request, Media media);

/* Reads `format`, which is json, text or csv, and sets the media to match. */
Media request_choose_format(Request *request);

/* about_traces.c */
Handler handle_list, handle_summary, handle_panel_summary, handle_warnings;
Handler handle_configure, handle_cancel, handle_close;

/* about_tables.c */
Handler handle_tables, handle_table;

/* about_places.c */
Handler handle_locate, handle_inspect, handle_panel_inspect;

/* about_views.c */
Handler handle_view, handle_scene, handle_figure, handle_figure_scene, handle_palette;

#endif
