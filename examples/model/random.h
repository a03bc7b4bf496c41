/* random.h: seeded random numbers (SplitMix64).
 *
 * Only integer arithmetic, so a seed gives the same numbers on every machine.
 * The state is a plain value: a copy replays what the original would draw. */
#ifndef MODEL_RANDOM_H
#define MODEL_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Random {
    uint64_t state; /* any value is a good seed */
} Random;

uint64_t random_next(Random *random);

/* A number in [0, limit). */
uint32_t random_below(Random *random, uint32_t limit);

/* True `percent` times in a hundred. */
bool random_chance(Random *random, unsigned percent);

#endif
