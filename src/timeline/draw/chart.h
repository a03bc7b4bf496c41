/* chart.h: the rows of an outline, with what lies over them: for the page, and for figures. */
#ifndef FERMATA_TIMELINE_DRAW_CHART_H
#define FERMATA_TIMELINE_DRAW_CHART_H

#include "timeline/draw/painter.h"
#include "timeline/outline.h"

enum {
    ROW_HEIGHT = 20
};

typedef struct LaneChart {
    Params *params;
    const Overlays *overlays;
    Outline outline;
    Painter painter;
    Box area; /* where rows are in sight: below the ruler and the pinned lanes, beside the labels */
} LaneChart;

/* Reads an outline, and `highlight`: the hit of a range, whose namesakes are then marked. The
 * caller sets the viewport and the area. End it also after a failure. */
Status lane_chart_begin(LaneChart *chart, Timeline *timeline, Params *params,
                        const Overlays *overlays, Scene *scene);
void lane_chart_end(LaneChart *chart);

/* The grid, the rows, arrows, the selection, notes, the span, the pinned lanes and the ruler. */
Status lane_chart_draw(LaneChart *chart);

/* Where a row, or the nth pinned lane, lies. It is as wide as the scene's clip. */
Box lane_chart_row(const LaneChart *chart, uint64_t row, uint32_t row_count);
Box lane_chart_pinned_row(const LaneChart *chart, size_t nth);

/* overlays.c */
Status lane_chart_draw_overlays(LaneChart *chart);
/* Frames the selected slice, if it is in that lane. */
void lane_chart_frame_selection(const LaneChart *chart, uint32_t lane, Box strip);

#endif
