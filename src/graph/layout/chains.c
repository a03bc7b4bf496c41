/* chains.c: boxes that stand in one line, joined by a straight wire. Each box is in one chain,
 * though it may be alone there. */
#include "graph/layout/plan.h"

static Status group_spine_arcs(Plan *plan, Groups *entering)
{
    uint32_t *targets = PLAN_ARRAY(plan, uint32_t, plan->arc_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t i = 0; i < plan->arc_count; i++) {
        const Arc *arc = &plan->arcs[i];
        uint32_t from = plan->seats[arc->source].rank;
        uint32_t to = plan->seats[arc->target].rank;
        bool can_chain = arc->is_spine && from < to && to - from <= LONGEST_INNER_WIRE;
        targets[i] = can_chain ? arc->target : NO_INDEX;
    }
    return groups_make(&plan->scratch, targets, plan->arc_count, plan->vertex_count, entering);
}

/* The arc from the vertex with the longest path above it, among those in no chain yet. */
static uint32_t best_arc_above(const Plan *plan, Groups entering, const uint32_t *path_lengths,
                               uint32_t vertex)
{
    uint32_t best = NO_INDEX;
    uint32_t longest = 0;
    for (uint32_t i = entering.starts[vertex]; i < entering.starts[vertex + 1]; i++) {
        uint32_t source = plan->arcs[entering.members[i]].source;
        if (plan->seats[source].column == NO_INDEX && path_lengths[source] > longest) {
            best = entering.members[i];
            longest = path_lengths[source];
        }
    }
    return best;
}

static void add_chain(Plan *plan, Groups entering, const uint32_t *path_lengths, uint32_t vertex)
{
    uint32_t number = plan->column_count++;
    PlanColumn *column = &plan->columns[number];
    column->bottom = plan->seats[vertex].rank;
    for (;;) {
        Seat *seat = &plan->seats[vertex];
        seat->column = number;
        seat->arc_above = best_arc_above(plan, entering, path_lengths, vertex);
        column->top = seat->rank;
        if (seat->arc_above == NO_INDEX)
            break;
        vertex = plan->arcs[seat->arc_above].source;
        plan->seats[vertex].arc_below = seat->arc_above;
    }
    if (column_height(column) > column_height(&plan->columns[plan->pivot]))
        plan->pivot = number;
}

static bool has_ports(const Plan *plan, uint32_t arc)
{
    return arc != NO_INDEX && plan_course(plan, arc) != COURSE_UNSEEN;
}

static double centered(uint32_t port_count)
{
    return port_count ? -(double)(port_count - 1) * GRID : 0;
}

/* The chain's own ports lie on its line. */
static void place_ports(Plan *plan, uint32_t vertex)
{
    Seat *seat = &plan->seats[vertex];
    seat->first_input = centered(plan->vertices[vertex].input_count);
    seat->first_output = centered(plan->vertices[vertex].output_count);
    if (has_ports(plan, seat->arc_above))
        seat->first_input = -(double)plan->arcs[seat->arc_above].input * PORT_PITCH;
    if (has_ports(plan, seat->arc_below))
        seat->first_output = -(double)plan->arcs[seat->arc_below].output * PORT_PITCH;
}

Status plan_straighten_chains(Plan *plan)
{
    uint32_t *path_lengths = PLAN_ARRAY(plan, uint32_t, plan->vertex_count);
    Keyed *ends = PLAN_ARRAY(plan, Keyed, plan->vertex_count);
    /* Later passes add a column for an arc, at most. */
    plan->columns = PLAN_ARRAY(plan, PlanColumn, (size_t)plan->vertex_count + plan->arc_count);
    Groups entering;
    TRY(group_spine_arcs(plan, &entering));
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        uint32_t vertex = plan->layout->downward[i];
        uint32_t above = best_arc_above(plan, entering, path_lengths, vertex);
        path_lengths[vertex] = 1 + (above == NO_INDEX ? 0 : path_lengths[plan->arcs[above].source]);
        plan->seats[vertex].column = NO_INDEX;
        bool is_last = plan->vertices[vertex].gravity == GRAVITY_LAST;
        ends[i] = (Keyed){is_last ? -(double)NO_INDEX : -(double)path_lengths[vertex], vertex};
    }
    keyed_sort(ends, plan->vertex_count);
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        if (plan->seats[ends[i].index].column == NO_INDEX)
            add_chain(plan, entering, path_lengths, ends[i].index);
    }
    for (uint32_t i = 0; i < plan->vertex_count; i++)
        place_ports(plan, i);
    return STATUS_OK;
}
