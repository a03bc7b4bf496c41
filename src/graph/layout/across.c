/* across.c: the x of each column, once their order is known. */
#include "graph/layout/plan.h"

#include <math.h>

enum {
    ALIGNING_ROUNDS = 6,
    SIDING_PITCH = GRID,
};

static void clear_outlines(Plan *plan)
{
    for (uint32_t rank = 0; rank < plan->rank_count; rank++)
        plan->outlines[rank] = (Outline){INFINITY, -INFINITY};
}

static void add_to_outlines(Plan *plan, const PlanColumn *column)
{
    const PlanCell *cell = &plan->cells[column->first_cell];
    for (uint32_t rank = column->top; rank <= column->bottom; rank++, cell++) {
        Outline *outline = &plan->outlines[rank];
        outline->left = MIN(outline->left, column->x + cell->left);
        outline->right = MAX(outline->right, column->x + cell->right);
    }
}

static void pack_column(Plan *plan, uint32_t number, bool is_right)
{
    PlanColumn *column = &plan->columns[number];
    const PlanCell *cell = &plan->cells[column->first_cell];
    double x = 0;
    for (uint32_t rank = column->top; rank <= column->bottom; rank++, cell++) {
        const Outline *outline = &plan->outlines[rank];
        x = is_right ? MAX(x, outline->right - cell->left) : MIN(x, outline->left - cell->right);
    }
    column->x = x;
    add_to_outlines(plan, column);
}

void plan_pack_columns(Plan *plan)
{
    for (uint32_t i = 0; i < plan->order_count; i++)
        plan->order[i].key = plan->columns[plan->order[i].index].x;
    keyed_sort(plan->order, plan->order_count);
    clear_outlines(plan);
    uint32_t middle = 0;
    while (plan->order[middle].index != plan->pivot)
        middle++;
    for (uint32_t i = middle; i < plan->order_count; i++)
        pack_column(plan, plan->order[i].index, true);
    for (uint32_t i = middle; i-- > 0;)
        pack_column(plan, plan->order[i].index, false);
}

/* The cells on each side of a cell, or NO_INDEX. */
typedef struct Neighbours {
    uint32_t left;
    uint32_t right;
} Neighbours;

static Status find_neighbours(Plan *plan, Neighbours *neighbours)
{
    uint32_t *rightmost = PLAN_ARRAY(plan, uint32_t, plan->rank_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t rank = 0; rank < plan->rank_count; rank++)
        rightmost[rank] = NO_INDEX;
    for (uint32_t i = 0; i < plan->order_count; i++) {
        const PlanColumn *column = &plan->columns[plan->order[i].index];
        uint32_t cell = column->first_cell;
        for (uint32_t rank = column->top; rank <= column->bottom; rank++, cell++) {
            neighbours[cell] = (Neighbours){rightmost[rank], NO_INDEX};
            if (rightmost[rank] != NO_INDEX)
                neighbours[rightmost[rank]].right = cell;
            rightmost[rank] = cell;
        }
    }
    return STATUS_OK;
}

/* The least and the greatest x that the column's neighbours leave it. */
static Outline room_for(const Plan *plan, const Neighbours *neighbours, const PlanColumn *column)
{
    Outline room = {-INFINITY, INFINITY};
    for (uint32_t i = column->first_cell; i < column->first_cell + column_height(column); i++) {
        const PlanCell *own = &plan->cells[i];
        if (neighbours[i].left != NO_INDEX) {
            const PlanCell *cell = &plan->cells[neighbours[i].left];
            room.left = MAX(room.left, plan->columns[cell->column].x + cell->right - own->left);
        }
        if (neighbours[i].right != NO_INDEX) {
            const PlanCell *cell = &plan->cells[neighbours[i].right];
            room.right = MIN(room.right, plan->columns[cell->column].x + cell->left - own->right);
        }
    }
    return room;
}

/* A median of the places where one of its strands would be straight: there they are shortest in
 * all. Of two medians, one that there is room for. */
static void align_column(Plan *plan, const Neighbours *neighbours, uint32_t number, Keyed *wishes)
{
    PlanColumn *column = &plan->columns[number];
    uint32_t count = 0;
    uint32_t end = plan->strand_starts[2 * (column->first_cell + column_height(column))];
    for (uint32_t i = plan->strand_starts[2 * column->first_cell]; i < end; i++) {
        const Strand *strand = &plan->strands[i];
        if (strand->far.column != number && plan->columns[strand->far.column].siding == SIDING_NONE)
            wishes[count++] = (Keyed){tip_x(plan, strand->far) - strand->offset, i};
    }
    if (!count)
        return;
    keyed_sort(wishes, count);
    Outline room = room_for(plan, neighbours, column);
    double low = wishes[(count - 1) / 2].key;
    double high = wishes[count / 2].key;
    bool low_fits = low >= room.left && low <= room.right;
    bool high_fits = high >= room.left && high <= room.right;
    bool takes_low = low_fits == high_fits ? fabs(low) < fabs(high) : low_fits;
    column->x = CLAMP(takes_low ? low : high, room.left, room.right);
}

Status plan_align_columns(Plan *plan)
{
    Neighbours *neighbours = PLAN_ARRAY(plan, Neighbours, plan->cell_count);
    Keyed *wishes = PLAN_ARRAY(plan, Keyed, plan->pin_count);
    TRY(arena_status(&plan->scratch));
    plan_pack_columns(plan);
    TRY(find_neighbours(plan, neighbours));
    for (int round = 0; round < ALIGNING_ROUNDS; round++) {
        for (uint32_t i = 0; i < plan->order_count; i++) {
            uint32_t column = plan->order[round % 2 ? plan->order_count - 1 - i : i].index;
            if (column != plan->pivot)
                align_column(plan, neighbours, column, wishes);
        }
    }
    return STATUS_OK;
}

/* It also keeps clear of the ranks just beyond its ends, whose wires share its channels. */
static void park(Plan *plan, PlanColumn *column)
{
    bool is_right = column->siding == SIDING_RIGHT;
    Outline *first = &plan->outlines[column->top - 1];
    Outline *last = &plan->outlines[column->bottom + 1];
    double x = 0;
    for (const Outline *outline = first; outline <= last; outline++)
        x = is_right ? MAX(x, outline->right) : MIN(x, outline->left);
    column->x = x + (is_right ? SIDING_PITCH : -SIDING_PITCH);
    for (Outline *outline = first; outline <= last; outline++)
        *(is_right ? &outline->right : &outline->left) = column->x;
}

static void move_to_margin(Plan *plan)
{
    Outline whole = {0, 0};
    for (uint32_t rank = 0; rank < plan->rank_count; rank++) {
        whole.left = MIN(whole.left, plan->outlines[rank].left);
        whole.right = MAX(whole.right, plan->outlines[rank].right);
    }
    for (uint32_t i = 0; i < plan->column_count; i++)
        plan->columns[i].x += MARGIN - whole.left;
    plan->layout->width = whole.right - whole.left + 2 * MARGIN;
}

/* The shorter are inside, so loops nest. */
Status plan_park_long_wires(Plan *plan)
{
    Keyed *parked = PLAN_ARRAY(plan, Keyed, plan->column_count - plan->order_count);
    TRY(arena_status(&plan->scratch));
    uint32_t count = 0;
    clear_outlines(plan);
    for (uint32_t i = 0; i < plan->column_count; i++) {
        if (plan->columns[i].siding == SIDING_NONE)
            add_to_outlines(plan, &plan->columns[i]);
        else
            parked[count++] = (Keyed){column_height(&plan->columns[i]), i};
    }
    keyed_sort(parked, count);
    for (uint32_t i = 0; i < count; i++)
        park(plan, &plan->columns[parked[i].index]);
    move_to_margin(plan);
    return STATUS_OK;
}
