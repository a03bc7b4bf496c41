#include "pipeline/explain/head.h"

HeadWalk head_walk_make(const Op *op, const Stages *stages, uint32_t dispatch, Range cycles)
{
    return (HeadWalk){
        .op = op,
        .stages = stages,
        .rest = cycles,
        .dispatch_phase = op_dispatch_phase(op, stages, dispatch),
        .stage = NO_STAGE,
        .beside_end = INT64_MIN,
    };
}

/* Of several phases beside the main lane, the one that lasts longest is named. */
static void enter_phase(HeadWalk *walk, const Phase *phase)
{
    int64_t end = phase_end(phase, INT64_MAX);
    if (stages_get(walk->stages, phase->stage)->lane == walk->stages->main_lane) {
        walk->stage = phase->stage;
    } else if (end > walk->beside_end) {
        walk->beside = phase->stage;
        walk->beside_end = end;
    }
}

bool head_walk_next(HeadWalk *walk, HeadRun *run)
{
    const Op *op = walk->op;
    int64_t now = walk->rest.first;
    if (now >= walk->rest.end)
        return false;
    while (walk->next_phase < op->phase_count && op->phases[walk->next_phase].start <= now)
        enter_phase(walk, &op->phases[walk->next_phase++]);

    bool is_dispatched = walk->next_phase > walk->dispatch_phase;
    bool is_stalled = is_dispatched && walk->beside_end > now;
    uint32_t coming = is_dispatched ? walk->next_phase : walk->dispatch_phase;
    int64_t end = is_stalled ? MIN(walk->rest.end, walk->beside_end) : walk->rest.end;
    if (coming < op->phase_count && op->phases[coming].start > now)
        end = MIN(end, op->phases[coming].start);
    *run = (HeadRun){
        {now, end}, is_dispatched ? walk->stage : NO_STAGE, is_stalled ? walk->beside : NO_STAGE};
    walk->rest.first = end;
    return true;
}
