/* views.h: what a sight is shown on: its drawing, or with `view` "ranges" its chart. */
#ifndef FERMATA_GRAPH_VIEWS_H
#define FERMATA_GRAPH_VIEWS_H

#include "graph/draw/range_chart.h"
#include "graph/sight.h"

typedef struct Surface {
    Sight *sight;
    const Drawing *drawing; /* NULL for the chart */
    RangeChart chart;
} Surface;

Status surface_open(Sight *sight, Surface *surface);
Box surface_bounds(const Surface *surface);
void surface_legend(const Surface *surface, Legend *legend);

/* Of a node or a block. False for what is not in sight. */
bool surface_box(const Surface *surface, What what, uint32_t index, Box *box);

#endif
