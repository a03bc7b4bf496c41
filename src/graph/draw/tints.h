/* tints.h: how heat and changes show, in every form of drawing. */
#ifndef FERMATA_GRAPH_DRAW_TINTS_H
#define FERMATA_GRAPH_DRAW_TINTS_H

#include "graph/draw/pen.h"

enum {
    HEAT_ROOM = 46
};

/* `heat` may be NULL. */
double heat_peak(const double *heat, size_t count);
Slot heat_slot(double heat, double peak);

/* A share of the samples, at the right end of `box`. It takes HEAT_ROOM at most. */
void pen_write_heat(Pen *pen, Box box, double heat, double peak);

/* SLOT_RAISED if the marks tell of no change. */
Slot change_color(unsigned marks);
void changes_legend(Legend *legend);

#endif
