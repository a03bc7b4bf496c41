/* stall.h: plants one execute phase that is longer than any other phase.
 *
 * Left alone, ops behind the planted one would wait as long as it runs, or
 * longer, and O3PipeView has no way to split a wait. So fetch pauses after the
 * planted op until its phase is half over. Nothing younger retires before it
 * does, in either thread, or the other thread could use up the rest of the trace. */
#ifndef MODEL_STALL_H
#define MODEL_STALL_H

#include "op.h"

typedef enum StallState {
    STALL_NONE, /* not asked for, or over */
    STALL_WANTED,
    STALL_IN_FLIGHT,
} StallState;

typedef struct Stall {
    StallState state;
    uint64_t op; /* the least id that will do, and then the id chosen */
    uint64_t cycles;
    uint64_t fetch_cycle; /* nothing is fetched before this */
} Stall;

/* The shortest stall that is sure to outlast every natural phase. */
uint64_t stall_least_cycles(uint64_t memory_latency);

/* Plants nothing if `cycles` is 0. */
void stall_init(Stall *stall, uint64_t op, uint64_t cycles);

/* Offer each op that will retire, as it is fetched. The chosen one becomes `planted`. */
void stall_offer(Stall *stall, Op *op);

/* The planted op starts executing at `cycle`. Returns the cycle of its result. */
uint64_t stall_begin(Stall *stall, uint64_t cycle);

/* The planted op has retired. */
void stall_end(Stall *stall);

bool stall_blocks_retirement(const Stall *stall, const Op *op);

#endif
