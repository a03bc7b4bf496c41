/* stages.h: the lanes and stages of a trace, numbered in order of first appearance.
 *
 * A stage is a name within a lane: `X` in lane 0 and `X` in lane 1 are two stages. */
#ifndef FERMATA_PIPELINE_STAGES_H
#define FERMATA_PIPELINE_STAGES_H

#include "base/intern.h"
#include "base/warnings.h"
#include "scene/palette.h"

enum {
    STAGE_LIMIT = 1 << 18, /* further stages all become one, called "(other)" */
    STAGE_NAME_LIMIT = 255,
};

typedef struct Stage {
    Str name;
    uint32_t lane;
    Slot color;
    bool executes; /* dependency arrows start and end here */
} Stage;

typedef struct Stages {
    Interner keys; /* lane, tab, name */
    Interner lanes;
    ARRAY_OF(Stage) list;
    uint32_t main_lane; /* lane "0" if there is one, else the first */
} Stages;

Stages stages_make(Host *host);
void stages_free(Stages *stages);

/* Both names must be trimmed. */
bool stages_find(const Stages *stages, Str lane, Str name, uint32_t *stage);
Status stages_add(Stages *stages, Str lane, Str name, Warnings *warnings, uint32_t *stage);

static inline const Stage *stages_get(const Stages *stages, uint32_t stage)
{
    return &stages->list.items[stage];
}

static inline Str stages_lane_name(const Stages *stages, uint32_t stage)
{
    return interner_text(&stages->lanes, stages_get(stages, stage)->lane);
}

#endif
