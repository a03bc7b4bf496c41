/* pins.h: a user's markers, comments and span of time, on any chart of time against rows. */
#ifndef FERMATA_SCENE_PINS_H
#define FERMATA_SCENE_PINS_H

#include "scene/viewport.h"

/* A pin's hit is its id with this bit, which no kind's hits have. ui/notes/notes.ts reads it. */
#define PIN_HIT (UINT64_C(1) << 63)

/* A row, and its place when a kind hides the rows that it can hide. */
typedef struct Spot {
    uint64_t row;
    uint64_t condensed_row;
} Spot;

static inline uint64_t spot_shown(Spot spot, bool is_condensed)
{
    return is_condensed ? spot.condensed_row : spot.row;
}

typedef struct Pin {
    uint64_t id;
    int64_t time;
    Spot spot;
    Str comment; /* empty for a marker */
} Pin;

/* How far apart two pins are, whichever comes first. */
static inline uint64_t pins_time_apart(const Pin *one, const Pin *other)
{
    return number_distance(MIN(one->time, other->time), MAX(one->time, other->time));
}

static inline uint64_t pins_rows_apart(const Pin *one, const Pin *other)
{
    return MAX(one->spot.row, other->spot.row) - MIN(one->spot.row, other->spot.row);
}

typedef struct PinBoard {
    Scene *scene;
    const Viewport *viewport;
    Box area; /* that is seen */
    bool is_condensed;
    const char *time_unit; /* singular; NULL for nanoseconds */
    bool is_timeless;      /* so markers have no distances */
} PinBoard;

/* Each marker is joined to the one before it, and says how far that is. */
Status pins_draw(const PinBoard *board, const Pin *pins, size_t count);

/* Only a dot for each, for an overview. */
void pins_draw_dots(const PinBoard *board, const Pin *pins, size_t count);

/* A band down the chart, with its length. */
Status pins_draw_span(const PinBoard *board, Range span);

#endif
