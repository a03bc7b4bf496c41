/* sight.h: one phase as a request wants to see it.
 *
 * The page keeps the state of a view and sends it with each request, so a link, a figure and a
 * second window need nothing from the engine. Layouts and highlights are remembered by what they
 * were made from, and a frame that only moves the camera computes neither.
 *
 *   function, phase          see program.h
 *   show                     all, live or control: the nodes of a sea that are in sight, unless
 *   hidden                   names the others, as runs.h has it; and so do the next two
 *   cut, folded              edges that are not drawn, and blocks
 *   shifts                   [[index, x, y], ...] of boxes that were dragged
 *   types, moves, compact    see draw.h; and `custom`, the name of some custom data
 *   selection, search        see selection.h; and a search's parameters
 *   reason, changes          the event whose heat is shown; whether to colour what has changed */
#ifndef FERMATA_GRAPH_SIGHT_H
#define FERMATA_GRAPH_SIGHT_H

#include "graph/draw/draw.h"
#include "graph/heat.h"
#include "graph/selection.h"

typedef enum Show {
    SHOW_ALL,
    SHOW_LIVE,
    SHOW_CONTROL,
} Show;

Show show_from_params(Params *params);

static inline bool show_hides(Show show, const Phase *phase, const Node *node)
{
    return phase->form == FORM_SEA &&
           ((show >= SHOW_LIVE && node->is_dead) || (show == SHOW_CONTROL && !node->is_control));
}

typedef struct Highlights {
    Selection selection;
    Heat heat;
    uint8_t *node_marks;
    uint8_t *block_marks;
} Highlights;

typedef struct Sight {
    Program *program;
    Params *params;
    Arena arena;
    Compilation *compilation;
    uint32_t step;
    const Phase *phase;
    bool *node_is_hidden; /* the arrangement and the dress point at these three */
    bool *edge_is_cut;
    bool *block_is_folded;
    Arrangement arrangement;
    Dress dress;
    const Highlights *highlights;
} Sight;

/* Makes the sight, has `use` use it, and frees it. */
Status sight_visit(Program *program, Params *params, Status (*use)(Sight *sight, void *context),
                   void *context);

/* Of the arrangement as it is now. It is good until the next call. */
Status sight_drawing(Sight *sight, const Drawing **drawing);

/* The selected node that speaks for the rest: the first that does more than serve another.
 * NO_INDEX if there is none of that sort. */
uint32_t sight_lead_node(const Sight *sight);

/* memos.c */
Status memos_highlights(Sight *sight, const Highlights **highlights);

/* When the samples change, and at the end. */
void memos_forget(Program *program);

#endif
