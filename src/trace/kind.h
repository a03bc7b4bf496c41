/* kind.h: all that a kind of trace implements.
 *
 * The engine, the verbs and the page's shell reach a trace only through this table, and never ask
 * which kind it is. `model` is the kind's own struct. Every call may come while the trace is still
 * loading, and then answers for what has been read. Failures are worded in params->error.
 *
 * Each list of `parameters` is made with NAMES, or is NULL for none. The engine refuses any other
 * name, but for its own and for the page's private ones (params_are_from_page). */
#ifndef FERMATA_TRACE_KIND_H
#define FERMATA_TRACE_KIND_H

#include "base/warnings.h"
#include "scene/pins.h"
#include "scene/scene.h"
#include "trace/anchor.h"
#include "trace/report.h"
#include "trace/search.h"

/* What a model is given to work with. All of it outlives the model. */
typedef struct Workspace {
    Host *host;
    Cache *cache;
    Warnings *warnings;
    Error *error; /* for a reader that can save nothing of its file; the engine adds the name */
} Workspace;

/* What the user has laid over a view. Zeroed means nothing. */
typedef struct Overlays {
    const Search *marked;   /* by the kind's "search" */
    const Search *drawn;    /* by its "query" */
    const Search *compared; /* by its "diff", once that is done; it may be either run */
    const Pin *pins;
    size_t pin_count;
} Overlays;

typedef struct View {
    const char *name;
    /* The window that `params` describes, for the page. */
    Status (*draw)(void *model, Params *params, const Overlays *overlays, Scene *scene);
    /* A picture that stands alone, with labels and a legend, filling the scene; or NULL. */
    Status (*figure)(void *model, Params *params, const Overlays *overlays, Scene *scene);
    const char *const *parameters; /* of the figure */
} View;

typedef struct TableMaker {
    const char *name;
    const char *title;
    /* The caller destroys the table, before the model next changes. */
    Status (*make)(void *model, Params *params, Table **table);
    const char *const *parameters;
    const char *const *page_columns; /* that only the page is given; or NULL */
} TableMaker;

/* A whole file that a trace can be written as. It comes in pieces of the kind's own choosing, such
 * as lines, so that it need not fit in memory. There is at least one. */
typedef struct Document {
    const char *name;
    const char *title;
    const char *ending; /* of its file's name, by which `export` chooses it */
    Status (*count)(void *model, Params *params, uint64_t *count);
    /* Needs first < end <= count. The trace has loaded. */
    Status (*write)(void *model, Params *params, uint64_t first, uint64_t end, Buffer *out);
    const char *const *parameters;
} Document;

typedef struct Answer {
    Buffer *out; /* inside an open object */
    Arena *arena;
    bool is_refusal; /* it fails, and `out` has the whole failure, in the service's own form */
} Answer;

/* A request that only this kind answers, in a form that is given to us. */
typedef struct Service {
    const char *method;
    Status (*answer)(void *model, Params *params, Answer *answer);
    const char *const *parameters;
} Service;

typedef struct Kind {
    const char *name;
    AnchorNames anchor_names;

    /* NULL when memory runs out. */
    void *(*create)(Workspace workspace);
    void (*destroy)(void *model);

    /* Takes the settings that it knows, before loading or after. */
    Status (*configure)(void *model, Params *params);
    const char *const *settings; /* besides those of the trace's format */
    /* Those that still hold when the trace is read anew, ending with NULL; or NULL. */
    const char *const *lasting_settings;

    /* May be NULL. Takes in the files of another model of this kind, which is then destroyed. Both
     * have loaded. A refusal changes neither. */
    Status (*absorb)(void *model, void *other, Error *error);

    /* Called after the last source has ended, until it sets `done`; a few milliseconds each. */
    Status (*settle)(void *model, bool *done);

    /* May be NULL. A few milliseconds of what a request began when it answered STATUS_BUSY. False
     * when nothing was pending. */
    bool (*work)(void *model);

    /* May be NULL. What the capture calls itself, or empty. */
    Str (*uuid)(void *model);

    Status (*summarise)(void *model, Report *report);
    /* May be NULL. The same for the span that the parameter `cycles` gives. */
    Status (*summarise_cycles)(void *model, Params *params, Report *report);

    /* The first is the one that a figure shows by default. */
    const View *views;
    size_t view_count;
    /* Members of an open object: the extent, the legend, and whatever else the page's module for
     * this kind needs in order to ask for scenes. */
    Status (*describe)(void *model, Params *params, Buffer *out);

    const TableMaker *tables;
    size_t table_count;

    const Document *documents;
    size_t document_count;

    const Searcher *searchers;
    size_t searcher_count;

    const Service *services;
    size_t service_count;

    /* The anchor for a `hit` in a scene, or for a jump named in the kind's own terms. Its text
     * lasts as long as the model. */
    Status (*find)(void *model, Params *params, Anchor *anchor);
    /* Members of an open object: where the anchor lies in the views. */
    Status (*place)(void *model, const Anchor *anchor, Params *params, Buffer *out);
    /* The same for a marker or a comment. */
    Status (*spot)(void *model, const Anchor *anchor, Error *error, Spot *spot);
    /* May be NULL. Where the views show a note's time, if its anchor has a clock of its own. */
    int64_t (*note_time)(void *model, const Anchor *anchor, int64_t time);
    /* All that is known about the place; with `brief` in params, enough for a tooltip. */
    Status (*inspect)(void *model, const Anchor *anchor, Params *params, Report *report);
    const char *const *place_parameters;   /* of `find` and `place` */
    const char *const *inspect_parameters; /* those, and what `inspect` adds */
} Kind;

#endif
