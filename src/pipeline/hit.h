/* hit.h: what a scene's items say they show. A hit is private, and good for one revision. */
#ifndef FERMATA_PIPELINE_HIT_H
#define FERMATA_PIPELINE_HIT_H

#include "pipeline/live_op.h"

enum {
    HIT_PHASE_BITS = 21
};
_Static_assert(OP_PHASE_LIMIT < 1 << HIT_PHASE_BITS, "every phase has a hit");

typedef struct Hit {
    uint64_t row;
    uint32_t phase; /* its index in the op, plus 1; 0 for the op as a whole */
} Hit;

/* Never 0. */
static inline uint64_t hit_pack(uint64_t row, uint32_t phase)
{
    return (row + 1) << HIT_PHASE_BITS | phase;
}

static inline Hit hit_unpack(uint64_t packed)
{
    return (Hit){(packed >> HIT_PHASE_BITS) - 1, packed & ((1U << HIT_PHASE_BITS) - 1)};
}

#endif
