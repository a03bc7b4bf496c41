/* dice.h: seeded random numbers (SplitMix64), so that a failure comes again on every machine. */
#ifndef FERMATA_TESTS_DICE_H
#define FERMATA_TESTS_DICE_H

#include "base/memory.h"

typedef struct Dice {
    uint64_t state;
} Dice;

static inline uint64_t dice_roll(Dice *dice)
{
    dice->state += UINT64_C(0x9E3779B97F4A7C15);
    uint64_t value = dice->state;
    value = (value ^ (value >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    value = (value ^ (value >> 27)) * UINT64_C(0x94D049BB133111EB);
    return value ^ (value >> 31);
}

static inline size_t dice_below(Dice *dice, size_t end)
{
    return end ? (size_t)(dice_roll(dice) % end) : 0;
}

#define DICE_PICK(dice, array) ((array)[dice_below((dice), COUNT_OF(array))])

#endif
