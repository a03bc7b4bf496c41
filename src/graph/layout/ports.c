/* ports.c: the ports that had to wait for the order of the columns. */
#include "graph/layout/plan.h"

static void face_host(Plan *plan, PlanPin *pin)
{
    const Arc *arc = &plan->arcs[pin->arc];
    const Seat *guest = &plan->seats[arc->target];
    bool is_host_left =
        plan->columns[plan->seats[arc->source].column].x < plan->columns[guest->column].x;
    double slot = is_host_left ? -1 : (double)plan->vertices[arc->target].output_count;
    pin->tip.offset = guest->first_output + slot * PORT_PITCH;
}

/* `pins` are the vertex's inputs, each with the x that its wire comes from. */
static void sort_inputs(Plan *plan, uint32_t vertex, Keyed *pins, uint32_t count)
{
    Seat *seat = &plan->seats[vertex];
    keyed_sort(pins, count);
    seat->first_input = -(double)(count - 1) * GRID;
    for (uint32_t i = 0; i < count; i++) {
        if (plan->pins[pins[i].index].arc == seat->arc_above)
            seat->first_input = -(double)i * PORT_PITCH;
    }
    for (uint32_t i = 0; i < count; i++)
        plan->pins[pins[i].index].tip.offset = seat->first_input + (double)i * PORT_PITCH;
    plan_measure_box(plan, vertex);
}

Status plan_untangle_ports(Plan *plan)
{
    uint32_t *owners = PLAN_ARRAY(plan, uint32_t, plan->pin_count);
    Keyed *sorted = PLAN_ARRAY(plan, Keyed, plan->arc_count);
    TRY(arena_status(&plan->scratch));
    for (const Fork *fork = plan->forks; fork < plan->forks + plan->fork_count; fork++) {
        for (uint32_t i = fork->pins.first; i < fork->pins.end; i++) {
            PlanPin *pin = &plan->pins[i];
            owners[i] = NO_INDEX;
            pin->x = tip_x(plan, plan->pins[fork->pins.first].tip);
            if (pin->arc != NO_INDEX && pin->is_above)
                face_host(plan, pin);
            else if (pin->arc != NO_INDEX &&
                     plan->vertices[plan->arcs[pin->arc].target].has_free_inputs)
                owners[i] = plan->arcs[pin->arc].target;
        }
    }
    Groups inputs;
    TRY(groups_make(&plan->scratch, owners, plan->pin_count, plan->vertex_count, &inputs));
    for (uint32_t vertex = 0; vertex < plan->vertex_count; vertex++) {
        uint32_t count = 0;
        for (uint32_t i = inputs.starts[vertex]; i < inputs.starts[vertex + 1]; i++)
            sorted[count++] = (Keyed){plan->pins[inputs.members[i]].x, inputs.members[i]};
        if (count)
            sort_inputs(plan, vertex, sorted, count);
    }
    return STATUS_OK;
}
