/* walker.h: steps through a routine, drawing addresses and branch outcomes.
 *
 * The walker is an oracle: it says at fetch whether an instruction will turn out
 * to flush the ones after it. It is a plain value, so a copy is a checkpoint. */
#ifndef MODEL_WALKER_H
#define MODEL_WALKER_H

#include "program.h"
#include "random.h"

/* Why an instruction flushes the ones fetched after it. */
typedef enum Surprise {
    SURPRISE_NONE,
    SURPRISE_DIRECTION,    /* a branch went its less likely way */
    SURPRISE_TARGET,       /* the predictor had forgotten a jump or return */
    SURPRISE_MEMORY_ORDER, /* a later load ran ahead of this store */
} Surprise;

/* One execution of one instruction. */
typedef struct Step {
    const Instruction *instruction;
    uint32_t pc;
    uint32_t predicted_pc; /* where fetch goes next, rightly or not */
    uint32_t address;      /* of a load or store */
    Surprise surprise;
} Step;

typedef struct Walker {
    const Routine *routine;
    Random random;
    uint32_t pc;
    uint32_t array_offset;
    uint32_t record_offset;
} Walker;

void walker_init(Walker *walker, const Routine *routine, uint64_t seed);

/* Executes the instruction at `walker->pc`. Heap accesses fall in the first `heap_bytes`. */
Step walker_step(Walker *walker, uint32_t heap_bytes);

/* Has a branch, which goes on at `true_pc`, predicted to go the other way. */
void step_mispredict(Step *step, uint32_t true_pc);

#endif
