/* envelope.h: what is left of many rows when they share a pixel.
 *
 * Zoomed out we summarise and never sample: the span that the rows cover and the longest phase
 * among them, so that one stall in ten million rows stays visible. Times are as stored. */
#ifndef FERMATA_PIPELINE_ENVELOPE_H
#define FERMATA_PIPELINE_ENVELOPE_H

#include "pipeline/op.h"

/* An op's time in one stage: a phase, or several in a row, as a stalled core may restart a stage
 * every cycle. Zeroed means none. */
typedef struct Stay {
    int64_t start;
    uint64_t span;
    uint64_t row;
    uint32_t phase; /* the index of its first in the op, plus 1 */
    uint32_t stage;
    uint16_t thread;
} Stay;

/* Zeroed means no rows. */
typedef struct Envelope {
    uint64_t row_count;
    int64_t first;
    int64_t last; /* of all that is known; what is open goes on to the horizon */
    Stay longest; /* of those that have ended; the earliest on a tie */
    Stay open;    /* the earliest that has not; without a phase, when only its op has not */
    bool has_open;
} Envelope;

/* Flushed rows are kept apart, since they can be dimmed or hidden. */
typedef struct Outline {
    Envelope kept;
    Envelope flushed;
} Outline;

Envelope envelope_of_op(const Op *op, uint64_t row);
void envelope_merge(Envelope *into, const Envelope *later);

void outline_add_op(Outline *outline, const Op *op, uint64_t row);

/* A ZoomMerge. */
void outline_merge(void *into, const void *later);

/* Both parts together, or only the rows that are not flushed. */
Envelope outline_shown(const Outline *outline, bool hide_flushed);

/* The same envelope with its times in cycles. */
Envelope envelope_in_cycles(Envelope envelope, Clock clock);

#endif
