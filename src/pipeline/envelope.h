/* envelope.h: what is left of many rows when they share a pixel.
 *
 * Zoomed out we summarise and never sample: the span that the rows cover and the longest phase
 * among them, so that one stall in ten million rows stays visible. Times are as stored. */
#ifndef FERMATA_PIPELINE_ENVELOPE_H
#define FERMATA_PIPELINE_ENVELOPE_H

#include "pipeline/op.h"

/* Zeroed means no rows. */
typedef struct Envelope {
    uint64_t row_count;
    int64_t first;
    int64_t last;       /* of all that is known; what is open goes on to the horizon */
    int64_t open_since; /* the earliest time from which something is only known to be open */
    uint64_t open_row;
    int64_t longest_start;
    uint64_t longest_span;
    uint64_t longest_row;   /* the earliest on a tie */
    uint32_t longest_phase; /* its index in the op, plus 1; 0 when no phase has ended */
    uint32_t longest_stage;
    uint16_t longest_thread;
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
