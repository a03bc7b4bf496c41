/* blame.h: what a wait on a token may be waiting for.
 *
 * Its producers are found by walking back along every path to it, each as far as the first
 * instruction that sets the token. A walk costs the blocks that it passes. */
#ifndef FERMATA_LISTING_BLAME_H
#define FERMATA_LISTING_BLAME_H

#include "listing/flow.h"

enum {
    WAIT_NAME_SIZE = sizeof "$63.dst"
};

typedef struct Wait {
    uint64_t token; /* its bit */
    char name[WAIT_NAME_SIZE];
} Wait;

/* Takes one of the waits that `effects` has. False when none is left. */
bool effects_take_wait(Effects *effects, Wait *wait);

static inline uint64_t effects_awaited(const Effects *effects)
{
    return effects->awaits_result | effects->awaits_reading;
}

/* Lines, ascending. */
typedef struct Producers {
    const uint32_t *lines;
    size_t count;
} Producers;

/* Those of any of `tokens`. They are good until the next call about this flow. */
Status flow_find_producers(Flow *flow, uint32_t line, uint64_t tokens, Producers *producers);

/* Fills flow->blamed: for each line, the counts of the listing's wait cause once those of every
 * wait have been split evenly among its producers. A wait with none keeps its own. */
Status flow_blame(const Listing *listing, Flow *flow);

#endif
