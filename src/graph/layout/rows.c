/* rows.c: the cells of each rank, their widths, and the strands that tie them to other ranks. */
#include "graph/layout/plan.h"

#include <math.h>

enum {
    BOX_CLEARANCE = GRID,
    WIRE_CLEARANCE = GRID,
    MOST_STRANDS_IN_ROW = 600,
    GUEST_WEIGHT = 3, /* little should come between a guest and its host */
};

static uint32_t cell_at(const Plan *plan, uint32_t number, uint32_t rank)
{
    const PlanColumn *column = &plan->columns[number];
    bool exists = column->siding == SIDING_NONE && rank >= column->top && rank <= column->bottom;
    return exists ? column->first_cell + rank - column->top : NO_INDEX;
}

void plan_measure_box(Plan *plan, uint32_t number)
{
    const Vertex *vertex = &plan->vertices[number];
    Seat *seat = &plan->seats[number];
    /* A guest has one more port below, on either side. */
    double extra = seat->host == number ? 0 : PORT_PITCH;
    double ports_left = MIN(seat->first_input, seat->first_output - extra) - PORT_PITCH;
    double ports_right =
        MAX(seat->first_input + (double)vertex->input_count * PORT_PITCH,
            seat->first_output + (double)vertex->output_count * PORT_PITCH + extra);
    double half = ceil(vertex->width / PORT_PITCH) * GRID;
    seat->left = MIN(ports_left, MAX(-half, ports_right - 2 * half));
    seat->right = MAX(ports_right, seat->left + 2 * half);

    PlanCell *cell = &plan->cells[cell_at(plan, seat->column, seat->rank)];
    cell->left = seat->left - BOX_CLEARANCE;
    cell->right = seat->right + BOX_CLEARANCE;
}

static Status make_cells(Plan *plan)
{
    for (uint32_t i = 0; i < plan->column_count; i++) {
        PlanColumn *column = &plan->columns[i];
        column->first_cell = plan->cell_count;
        plan->cell_count += column->siding == SIDING_NONE ? column_height(column) : 0;
    }
    plan->cells = PLAN_ARRAY(plan, PlanCell, plan->cell_count);
    plan->order = PLAN_ARRAY(plan, Keyed, plan->column_count);
    plan->outlines = PLAN_ARRAY(plan, Outline, plan->rank_count);
    uint32_t *ranks = PLAN_ARRAY(plan, uint32_t, plan->cell_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t i = 0; i < plan->column_count; i++) {
        const PlanColumn *column = &plan->columns[i];
        if (column->siding != SIDING_NONE)
            continue;
        plan->order[plan->order_count++].index = i;
        for (uint32_t step = 0; step < column_height(column); step++) {
            plan->cells[column->first_cell + step] = (PlanCell){i, -WIRE_CLEARANCE, WIRE_CLEARANCE};
            ranks[column->first_cell + step] = column->top + step;
        }
    }
    for (uint32_t i = 0; i < plan->vertex_count; i++)
        plan_measure_box(plan, i);
    return groups_make(&plan->scratch, ranks, plan->cell_count, plan->rank_count, &plan->rows);
}

/* Without room for strands it counts them. With room, it fills each list from its end. */
static void add_strand(Plan *plan, uint32_t cell, bool is_downward, Strand strand)
{
    if (cell == NO_INDEX)
        return;
    uint32_t *start = &plan->strand_starts[2 * cell + is_downward];
    if (plan->strands)
        plan->strands[--*start] = strand;
    else
        ++*start;
}

static void tie(Plan *plan, uint32_t channel, Tip upper, Tip lower, int weight)
{
    add_strand(plan, cell_at(plan, upper.column, channel), true,
               (Strand){upper.offset, lower, weight});
    add_strand(plan, cell_at(plan, lower.column, channel + 1), false,
               (Strand){lower.offset, upper, weight});
}

static void tie_fork(Plan *plan, const Fork *fork)
{
    Tip stem = plan->pins[fork->pins.first].tip;
    for (uint32_t i = fork->pins.first + 1; i < fork->pins.end; i++) {
        const PlanPin *pin = &plan->pins[i];
        if (pin->tip.column == stem.column)
            continue;
        if (pin->is_above && pin->arc != NO_INDEX)
            tie(plan, fork->channel, pin->tip, stem, GUEST_WEIGHT);
        else
            tie(plan, fork->channel, stem, pin->tip, 1);
    }
}

static void tie_all(Plan *plan)
{
    for (uint32_t i = 0; i < plan->fork_count; i++)
        tie_fork(plan, &plan->forks[i]);
    for (uint32_t i = 0; i < plan->order_count; i++) {
        Tip line = {plan->order[i].index, 0};
        const PlanColumn *column = &plan->columns[line.column];
        for (uint32_t channel = column->top; channel < column->bottom; channel++)
            tie(plan, channel, line, line, 1);
    }
}

static void find_crowded_rows(Plan *plan)
{
    for (uint32_t rank = 0; rank < plan->rank_count; rank++) {
        size_t count = 0;
        for (uint32_t i = plan->rows.starts[rank]; i < plan->rows.starts[rank + 1]; i++) {
            uint32_t cell = plan->rows.members[i];
            count += 1 + plan->strand_starts[2 * cell + 2] - plan->strand_starts[2 * cell];
        }
        plan->is_crowded[rank] = count > MOST_STRANDS_IN_ROW;
    }
}

Status plan_fill_rows(Plan *plan)
{
    TRY(make_cells(plan));
    size_t list_count = (size_t)plan->cell_count * 2;
    plan->strand_starts = PLAN_ARRAY(plan, uint32_t, list_count + 1);
    TRY(arena_status(&plan->scratch));
    tie_all(plan);
    for (size_t i = 0; i < list_count; i++)
        plan->strand_starts[i + 1] += plan->strand_starts[i];
    plan->strands = PLAN_ARRAY(plan, Strand, plan->strand_starts[list_count]);
    plan->is_crowded = PLAN_ARRAY(plan, bool, plan->rank_count);
    TRY(arena_status(&plan->scratch));
    tie_all(plan);
    find_crowded_rows(plan);
    return STATUS_OK;
}
