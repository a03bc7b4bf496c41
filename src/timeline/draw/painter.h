/* painter.h: one lane or counter, drawn into a strip of a scene at any zoom.
 *
 * What is narrower than a pixel is summarised: the pixel shows the longest range that starts in it,
 * a little paler than a range that is drawn whole. */
#ifndef FERMATA_TIMELINE_DRAW_PAINTER_H
#define FERMATA_TIMELINE_DRAW_PAINTER_H

#include "scene/viewport.h"
#include "timeline/sieve.h"

#define UNMARKED_OPACITY 0.22

typedef struct Painter {
    Timeline *timeline;
    Scene *scene;
    Viewport viewport;
    double left;         /* of what is in sight: text keeps to the right of it */
    const Sieve *chosen; /* or NULL for all */
    const Sieve *marked; /* or NULL. The rest are then pale. */
    unsigned style;
    Buffer text;
} Painter;

/* Free it also after a failure. */
Status painter_init(Painter *painter, Timeline *timeline, Scene *scene);
void painter_free(Painter *painter);

/* Only `y` and `height` of a strip are read. */
Status paint_lane(Painter *painter, uint32_t lane, Box strip, bool has_text);
void paint_counter(Painter *painter, uint32_t track, Box strip);

/* The program's own, or else the one that its name has in every view and every trace. */
Slot label_color(const Timeline *timeline, uint32_t number);

/* The same, remembered. Needs a painter to have been made. */
Slot label_slot(const Timeline *timeline, uint32_t number);

/* Of what the scene can show, as finely as it can. */
LaneVisit painter_visit(const Painter *painter, void (*take)(void *context, const Cluster *cluster),
                        void *context);

/* As much of `text` as fits between the two edges, or nothing. */
void paint_fitted_text(Scene *scene, Buffer *scratch, Str text, Box room, Ink ink);

#endif
