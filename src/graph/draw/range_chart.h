/* range_chart.h: where each value of a sequence lives, instruction by instruction.
 *
 * Instructions run down and each range has a column, or if flipped the other way round. The names
 * of both stay at the window's edges. Hits are HIT_NODE, HIT_BLOCK and HIT_RANGE of draw.h. */
#ifndef FERMATA_GRAPH_DRAW_RANGE_CHART_H
#define FERMATA_GRAPH_DRAW_RANGE_CHART_H

#include "graph/draw/draw.h"

typedef struct RangeChart {
    const Phase *phase; /* a sequence */
    const Interner *texts;
    const Dress *dress;      /* its marks and its heat */
    uint32_t selected_range; /* or NO_INDEX */
    bool is_flipped;
} RangeChart;

/* At scale 1, with the room that the names take when the camera is at (0, 0). */
Box range_chart_bounds(const RangeChart *chart);

/* An instruction's row or column. A phi has none. */
bool range_chart_node_box(const RangeChart *chart, uint32_t node, Box *box);

Status range_chart_paint(const RangeChart *chart, Camera camera, Scene *scene);
void range_chart_legend(Legend *legend);
void range_chart_size_figure(const RangeChart *chart, Str title, Scene *scene);
Status range_chart_paint_figure(const RangeChart *chart, Str title, Scene *scene);

#endif
