/* legend.h: what the colours mean, for the page and at the foot of a figure. */
#ifndef FERMATA_SCENE_LEGEND_H
#define FERMATA_SCENE_LEGEND_H

#include "scene/scene.h"

enum {
    LEGEND_LIMIT = 48
};

typedef struct LegendEntry {
    Str name; /* borrowed */
    Slot color;
} LegendEntry;

/* Zeroed means empty. */
typedef struct Legend {
    LegendEntry entries[LEGEND_LIMIT];
    size_t count;
    bool has_more;
} Legend;

/* An entry that is there already is not added again. */
void legend_add(Legend *legend, Str name, Slot color);

/* The members `legend` and `legend_has_more`, into an open object. */
void legend_write_json(const Legend *legend, Buffer *out);

/* Wrapped to `width`, in at most a few lines. */
double legend_height(const Legend *legend, double width);
void legend_draw(const Legend *legend, Scene *scene, Box box);

#endif
