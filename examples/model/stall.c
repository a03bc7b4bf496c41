#include "stall.h"

/* The routines chain at most three loads (array, record, record), and nothing limits
 * how many misses overlap. So no op waits for much more than three misses. */
uint64_t stall_least_cycles(uint64_t memory_latency)
{
    return 4 * memory_latency + 80;
}

void stall_init(Stall *stall, uint64_t op, uint64_t cycles)
{
    *stall = (Stall){.state = cycles > 0 ? STALL_WANTED : STALL_NONE, .op = op, .cycles = cycles};
}

void stall_offer(Stall *stall, Op *op)
{
    if (stall->state != STALL_WANTED || op->id < stall->op)
        return;
    op->planted = true;
    stall->state = STALL_IN_FLIGHT;
    stall->op = op->id;
    stall->fetch_cycle = UINT64_MAX;
}

uint64_t stall_begin(Stall *stall, uint64_t cycle)
{
    stall->fetch_cycle = cycle + stall->cycles / 2;
    return cycle + stall->cycles;
}

void stall_end(Stall *stall)
{
    stall->state = STALL_NONE;
}

bool stall_blocks_retirement(const Stall *stall, const Op *op)
{
    return stall->state == STALL_IN_FLIGHT && op->id > stall->op;
}
