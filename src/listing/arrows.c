#include "listing/arrows.h"

#include <stdlib.h>

static int compare_lengths(const void *left_arrow, const void *right_arrow)
{
    const Arrow *left = left_arrow;
    const Arrow *right = right_arrow;
    int order = ORDER(left->bottom - left->top, right->bottom - right->top);
    return order ? order : ORDER(left->target->first, right->target->first);
}

static void gather(Flow *flow)
{
    for (size_t i = 0; i < flow->blocks.count; i++) {
        Arrow arrow = {.target = &flow->blocks.items[i]};
        if (!arrow.target->jump_count)
            continue;
        const Jump *jumps = arrow_jumps(flow, &arrow);
        arrow.top = MIN(jumps[0].from, arrow.target->first);
        arrow.bottom = MAX(jumps[arrow.target->jump_count - 1].from, arrow.target->first);
        flow->arrows[flow->arrow_count++] = arrow;
    }
    qsort(flow->arrows, flow->arrow_count, sizeof(Arrow), compare_lengths);
}

/* `taken` has a bit for each lane on each line. The outermost lane is never marked, so every line
 * is marked a few times at most. */
static void choose_lane(Arrow *arrow, uint8_t *taken)
{
    const unsigned inner_lanes = (1U << (LANE_LIMIT - 1)) - 1;
    unsigned crossed = 0;
    for (uint32_t line = arrow->top; line <= arrow->bottom && crossed != inner_lanes; line++)
        crossed |= taken[line];
    arrow->lane = (uint32_t)__builtin_ctz(~crossed);
    for (uint32_t line = arrow->top; line <= arrow->bottom && crossed != inner_lanes; line++)
        taken[line] |= (uint8_t)(1U << arrow->lane);
}

Status flow_lay_out_arrows(Flow *flow)
{
    if (flow->arrows)
        return STATUS_OK;
    uint8_t *taken = memory_allocate_zeroed(flow->host, flow->routine.line_count, 1);
    flow->arrows = taken ? memory_allocate(flow->host, flow->blocks.count, sizeof(Arrow)) : NULL;
    if (flow->arrows)
        gather(flow);
    for (size_t i = 0; flow->arrows && i < flow->arrow_count; i++) {
        choose_lane(&flow->arrows[i], taken);
        flow->lane_count = MAX(flow->lane_count, flow->arrows[i].lane + 1);
    }
    memory_free(flow->host, taken);
    return flow->arrows ? STATUS_OK : STATUS_NO_MEMORY;
}
