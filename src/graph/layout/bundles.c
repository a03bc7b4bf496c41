/* bundles.c: arcs become wires. Those that leave one output go down together, and each turns off
 * just above its target. A constant with a thousand uses is one line, not a thousand. */
#include "graph/layout/plan.h"

static Tip output_tip(const Plan *plan, const Arc *arc)
{
    const Seat *seat = &plan->seats[arc->source];
    return (Tip){seat->column, seat->first_output + (double)arc->output * PORT_PITCH};
}

/* Ports that are free to move wait on the column's line until the order is known. */
static Tip input_tip(const Plan *plan, uint32_t number)
{
    const Arc *arc = &plan->arcs[number];
    const Seat *seat = &plan->seats[arc->target];
    if (plan->vertices[arc->target].has_free_inputs || plan_course(plan, number) == COURSE_BESIDE)
        return (Tip){seat->column, 0};
    return (Tip){seat->column, seat->first_input + (double)arc->input * PORT_PITCH};
}

static Tip add_wire_column(Plan *plan, uint32_t top, uint32_t bottom, Siding siding)
{
    plan->columns[plan->column_count] =
        (PlanColumn){.top = top, .bottom = bottom, .siding = siding};
    return (Tip){plan->column_count++, 0};
}

static void add_pin(Plan *plan, Tip tip, uint32_t arc, bool is_above)
{
    plan->pins[plan->pin_count++] = (PlanPin){.tip = tip, .arc = arc, .is_above = is_above};
    plan->forks[plan->fork_count - 1].pins.end = plan->pin_count;
}

static void add_fork(Plan *plan, uint32_t channel, uint32_t source, uint32_t arc_count)
{
    plan->forks[plan->fork_count++] = (Fork){
        .channel = channel,
        .pins = {plan->pin_count, plan->pin_count},
        .source = source,
        .arc_count = arc_count,
    };
}

static void add_back_wire(Plan *plan, uint32_t number)
{
    const Arc *arc = &plan->arcs[number];
    uint32_t top = plan->seats[arc->target].rank;
    uint32_t bottom = plan->seats[arc->source].rank;
    Tip riser = add_wire_column(plan, top, bottom, SIDING_RIGHT);
    add_fork(plan, bottom, arc->source, 1);
    add_pin(plan, output_tip(plan, arc), NO_INDEX, true);
    add_pin(plan, riser, NO_INDEX, true);
    add_fork(plan, top - 1, NO_INDEX, 1);
    add_pin(plan, riser, NO_INDEX, false);
    add_pin(plan, input_tip(plan, number), number, false);
}

static uint32_t arrival_channel(const Plan *plan, uint32_t arc)
{
    uint32_t rank = plan->seats[plan->arcs[arc].target].rank;
    return plan_course(plan, arc) == COURSE_BESIDE ? rank : rank - 1;
}

/* The last channel that the wire reaches without a column of its own. */
static uint32_t end_of_ride(const Plan *plan, const Arc *arc)
{
    const Seat *seat = &plan->seats[arc->source];
    bool is_in_chain = seat->arc_below != NO_INDEX &&
                       plan_course(plan, seat->arc_below) == COURSE_DOWN &&
                       plan->arcs[seat->arc_below].output == arc->output;
    return is_in_chain ? arrival_channel(plan, seat->arc_below) : seat->rank;
}

/* `arcs` leave one output, and are in the order of their arrival. */
static void add_bundle(Plan *plan, const uint32_t *arcs, uint32_t count)
{
    const Arc *first = &plan->arcs[arcs[0]];
    uint32_t ride_end = end_of_ride(plan, first);
    uint32_t last_channel = arrival_channel(plan, arcs[count - 1]);
    uint32_t source = first->source;
    Tip carrier = output_tip(plan, first);
    bool is_riding = true;
    for (uint32_t done = 0; done < count; source = NO_INDEX) {
        uint32_t channel = arrival_channel(plan, arcs[done]);
        channel = is_riding ? MIN(channel, ride_end) : channel;
        add_fork(plan, channel, source, count - done);
        add_pin(plan, carrier, NO_INDEX, true);
        for (; done < count && arrival_channel(plan, arcs[done]) == channel; done++)
            add_pin(plan, input_tip(plan, arcs[done]), arcs[done],
                    plan_course(plan, arcs[done]) == COURSE_BESIDE);
        if (done == count)
            break;
        if (channel == ride_end) {
            bool is_long = last_channel - channel > LONGEST_INNER_WIRE;
            carrier = add_wire_column(plan, channel + 1, last_channel,
                                      is_long ? SIDING_LEFT : SIDING_NONE);
            is_riding = false;
        }
        add_pin(plan, carrier, NO_INDEX, false);
    }
}

/* Groups the arcs that go down or beside by their output, and within that by their arrival. */
static Status group_by_output(Plan *plan, Groups *bundles, uint32_t *output_count)
{
    uint32_t *first_outputs = PLAN_ARRAY(plan, uint32_t, plan->vertex_count);
    uint32_t *keys = PLAN_ARRAY(plan, uint32_t, plan->arc_count);
    TRY(arena_status(&plan->scratch));
    *output_count = 0;
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        first_outputs[i] = *output_count;
        *output_count += plan->vertices[i].output_count;
    }
    for (uint32_t i = 0; i < plan->arc_count; i++) {
        Course course = plan_course(plan, i);
        bool is_bundled = course == COURSE_DOWN || course == COURSE_BESIDE;
        keys[i] = is_bundled ? arrival_channel(plan, i) : NO_INDEX;
    }
    Groups arrivals;
    TRY(groups_make(&plan->scratch, keys, plan->arc_count, plan->rank_count, &arrivals));
    uint32_t count = arrivals.starts[plan->rank_count];
    for (uint32_t i = 0; i < count; i++) {
        const Arc *arc = &plan->arcs[arrivals.members[i]];
        keys[i] = first_outputs[arc->source] + arc->output;
    }
    TRY(groups_make(&plan->scratch, keys, count, *output_count, bundles));
    for (uint32_t i = 0; i < count; i++)
        bundles->members[i] = arrivals.members[bundles->members[i]];
    return STATUS_OK;
}

Status plan_bundle_arcs(Plan *plan)
{
    /* The most is needed by an arc that has a wire to itself: two forks of two pins. */
    plan->forks = PLAN_ARRAY(plan, Fork, (size_t)plan->arc_count * 2);
    plan->pins = PLAN_ARRAY(plan, PlanPin, (size_t)plan->arc_count * 4);
    Groups bundles;
    uint32_t output_count;
    TRY(group_by_output(plan, &bundles, &output_count));
    for (uint32_t i = 0; i < output_count; i++) {
        uint32_t count = bundles.starts[i + 1] - bundles.starts[i];
        if (count)
            add_bundle(plan, bundles.members + bundles.starts[i], count);
    }
    for (uint32_t i = 0; i < plan->arc_count; i++) {
        if (plan_course(plan, i) == COURSE_BACK)
            add_back_wire(plan, i);
    }
    return STATUS_OK;
}
