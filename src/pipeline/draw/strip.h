/* strip.h: curves along a whole span of cycles, each in a track of its own, whatever the chart's
 * zoom. Their names stand in a gutter at the left. */
#ifndef FERMATA_PIPELINE_DRAW_STRIP_H
#define FERMATA_PIPELINE_DRAW_STRIP_H

#include "pipeline/binning.h"
#include "scene/viewport.h"

enum {
    STRIP_GUTTER = 124,
    STRIP_COLUMN_WIDTH = 3,
};

typedef struct Strip {
    Scene *scene;
    Range cycles;
    Box area; /* of the tracks */
    Viewport viewport;
    size_t column_count;
} Strip;

/* Fills the scene. For a figure it has a ruler. */
Strip strip_begin(Scene *scene, const Binning *binning, bool is_figure);

/* From one share of the strip's height to another. Draws its name, and `extreme` after it. */
Box strip_track(const Strip *strip, double from, double to, const char *name, const char *extreme);

/* `track`, cut to some cycles, in whole pixels and at least one. */
Box strip_column(const Strip *strip, Box track, Range cycles);

#endif
