#include "walker.h"

enum {
    FORGOTTEN_TARGET_PERCENT = 1,
    MEMORY_ORDER_PERCENT = 1,
};

void walker_init(Walker *walker, const Routine *routine, uint64_t seed)
{
    *walker = (Walker){.routine = routine, .random = {seed}, .pc = routine->entry};
}

static uint32_t next_element(Walker *walker)
{
    uint32_t offset = walker->array_offset;
    walker->array_offset = (offset + walker->routine->element_bytes) % ARRAY_BYTES;
    return walker->routine->array_address + offset;
}

static uint32_t draw_address(Walker *walker, const Instruction *instruction, uint32_t heap_bytes)
{
    if (instruction->access == ACCESS_NONE)
        return 0;
    if (instruction->access == ACCESS_NEXT_ELEMENT)
        return next_element(walker);
    if (instruction->access == ACCESS_NEW_RECORD) {
        uint32_t record = random_below(&walker->random, heap_bytes / HEAP_RECORD_BYTES);
        walker->record_offset = record * HEAP_RECORD_BYTES;
    }
    return walker->routine->heap_address + walker->record_offset + instruction->offset;
}

/* Outcomes are independent draws, so the best any predictor can do is bet on the likelier one. */
static void take_branch(Walker *walker, Step *step)
{
    const Instruction *branch = step->instruction;
    if (branch->taken_percent > 50)
        step->predicted_pc = branch->target;
    if (random_chance(&walker->random, branch->taken_percent))
        walker->pc = branch->target;
    if (walker->pc != step->predicted_pc)
        step->surprise = SURPRISE_DIRECTION;
}

static void take_jump(Walker *walker, Step *step)
{
    walker->pc = step->instruction->target;
    if (random_chance(&walker->random, FORGOTTEN_TARGET_PERCENT))
        step->surprise = SURPRISE_TARGET;
    else
        step->predicted_pc = walker->pc;
}

/* A wrong path can run off the end of the routine; it comes round to the start. */
static uint32_t following_pc(const Routine *routine, uint32_t pc)
{
    uint32_t next = pc + INSTRUCTION_BYTES;
    return next < routine->code_address + routine->code_bytes ? next : routine->code_address;
}

Step walker_step(Walker *walker, uint32_t heap_bytes)
{
    const Routine *routine = walker->routine;
    Step step = {
        .instruction = &routine->code[(walker->pc - routine->code_address) / INSTRUCTION_BYTES],
        .pc = walker->pc,
        .predicted_pc = following_pc(routine, walker->pc),
    };
    step.address = draw_address(walker, step.instruction, heap_bytes);
    walker->pc = step.predicted_pc;

    Kind kind = step.instruction->kind;
    if (kind == KIND_BRANCH)
        take_branch(walker, &step);
    else if (kind == KIND_JUMP)
        take_jump(walker, &step);
    else if (kind == KIND_STORE && random_chance(&walker->random, MEMORY_ORDER_PERCENT))
        step.surprise = SURPRISE_MEMORY_ORDER;
    return step;
}

void step_mispredict(Step *step, uint32_t true_pc)
{
    uint32_t target = step->instruction->target;
    step->predicted_pc = true_pc == target ? step->pc + INSTRUCTION_BYTES : target;
    step->surprise = SURPRISE_DIRECTION;
}
