/* arrows.h: a routine's jumps, laid out in the lanes of a gutter. */
#ifndef FERMATA_LISTING_ARROWS_H
#define FERMATA_LISTING_ARROWS_H

#include "listing/flow.h"

enum {
    LANE_LIMIT = 6
};

/* All the jumps to one block. */
struct Arrow {
    const Block *target;
    uint32_t top; /* lines */
    uint32_t bottom;
    uint32_t lane; /* 0 is nearest to the code */
};

/* Fills flow->arrows and flow->lane_count. Short arrows lie within long ones, and only those in
 * the outermost lane may overlap. */
Status flow_lay_out_arrows(Flow *flow);

static inline const Jump *arrow_jumps(const Flow *flow, const Arrow *arrow)
{
    return flow->jumps.items + arrow->target->first_jump;
}

#endif
