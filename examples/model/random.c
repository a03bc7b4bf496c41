#include "random.h"

uint64_t random_next(Random *random)
{
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

uint32_t random_below(Random *random, uint32_t limit)
{
    uint64_t fraction = random_next(random) >> 32;
    return (uint32_t)((fraction * limit) >> 32);
}

bool random_chance(Random *random, unsigned percent)
{
    return random_below(random, 100) < percent;
}
