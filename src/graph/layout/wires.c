/* wires.c: the last steps, from ranks and tracks to boxes and lines. */
#include "graph/layout/plan.h"

enum {
    TRACK_PITCH = 5,
    ABOVE_TRACKS = 10,
    BELOW_TRACKS = 12,
    BEND_HEIGHT = 7, /* over the next rank */
    BEND_WIDTH = GRID / 2,
};

static double channel_height(const Plan *plan, uint32_t channel)
{
    uint32_t tracks = plan->track_counts[channel];
    bool is_unused = !tracks && plan->ranks[channel].top == plan->ranks[channel].bottom;
    return is_unused ? 0 : ABOVE_TRACKS + (double)(MAX(tracks, 1) - 1) * TRACK_PITCH + BELOW_TRACKS;
}

Status plan_stack_ranks(Plan *plan)
{
    Band *ranks = plan->ranks = PLAN_ARRAY(plan, Band, plan->rank_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        Band *rank = &ranks[plan->seats[i].rank];
        rank->bottom = MAX(rank->bottom, plan->vertices[i].height);
    }
    double y = MARGIN;
    for (uint32_t i = 0; i < plan->rank_count; i++) {
        ranks[i] = (Band){y, y + ranks[i].bottom};
        y = ranks[i].bottom + channel_height(plan, i);
    }
    plan->layout->height = y;
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        const Seat *seat = &plan->seats[i];
        double x = plan->columns[seat->column].x;
        plan->layout->placements[i] = (Placement){
            .box = {x + seat->left, ranks[seat->rank].top, seat->right - seat->left,
                    plan->vertices[i].height},
            .first_input_x = x + seat->first_input,
            .first_output_x = x + seat->first_output,
        };
    }
    return STATUS_OK;
}

/* Numbers the arcs so that every piece of wire carries a run of them: at each fork from left to
 * right, with all that go on counted where their pin is. */
static void number_arcs(Plan *plan)
{
    Extent onward = {0, 0};
    for (const Fork *fork = plan->forks; fork < plan->forks + plan->fork_count; fork++) {
        if (fork->source != NO_INDEX) {
            onward.first = plan->layout->bundled_count;
            onward.end = plan->layout->bundled_count += fork->arc_count;
        }
        plan->pins[fork->pins.first].arcs = onward;
        uint32_t next = onward.first;
        for (uint32_t i = fork->pins.first + 1; i < fork->pins.end; i++) {
            PlanPin *pin = &plan->pins[i];
            pin->arcs = (Extent){next, next + (pin->arc == NO_INDEX ? fork[1].arc_count : 1)};
            if (pin->arc == NO_INDEX)
                onward = pin->arcs;
            else
                plan->layout->bundled[next] = pin->arc;
            next = pin->arcs.end;
        }
    }
}

/* Without room for wires, it only counts them. */
static void add_wire(Plan *plan, Point from, Point to, Extent arcs)
{
    Layout *layout = plan->layout;
    if (layout->wires)
        layout->wires[layout->wire_count] = (Wire){from, to, arcs};
    layout->wire_count++;
}

static double track_y(const Plan *plan, const Fork *fork)
{
    return plan->ranks[fork->channel].bottom + ABOVE_TRACKS + (double)fork->track * TRACK_PITCH;
}

static double bend_y(const Plan *plan, const Fork *fork)
{
    return plan->ranks[fork->channel + 1].top - BEND_HEIGHT;
}

static double bottom_of(const Plan *plan, uint32_t vertex)
{
    Box box = plan->layout->placements[vertex].box;
    return box.y + box.height;
}

/* Where the wire was last seen before it came to this fork. */
static double stem_start_y(const Plan *plan, const Fork *fork)
{
    if (fork->source != NO_INDEX)
        return bottom_of(plan, fork->source);
    const Fork *before = fork - 1;
    const PlanPin *pin = &plan->pins[before->pins.first + 1];
    while (pin->arc != NO_INDEX)
        pin++;
    return pin->is_bent ? bend_y(plan, before) : track_y(plan, before);
}

static Point foot_of(const PlanPin *pin, double y)
{
    return (Point){pin->x + (pin->is_bent ? BEND_WIDTH : 0), y};
}

static void trace_branch(Plan *plan, const Fork *fork, const PlanPin *pin)
{
    Point at = foot_of(pin, track_y(plan, fork));
    if (pin->is_bent) {
        Point corner = {at.x, bend_y(plan, fork)};
        add_wire(plan, at, corner, pin->arcs);
        at = (Point){pin->x, corner.y};
        add_wire(plan, corner, at, pin->arcs);
    }
    if (pin->arc == NO_INDEX)
        return;
    const Arc *arc = &plan->arcs[pin->arc];
    const Placement *placements = plan->layout->placements;
    Route *route = &plan->layout->routes[pin->arc];
    route->from = (Point){placements[arc->source].first_output_x + (double)arc->output * PORT_PITCH,
                          bottom_of(plan, arc->source)};
    route->to = (Point){pin->x, pin->is_above ? bottom_of(plan, arc->target)
                                              : placements[arc->target].box.y};
    add_wire(plan, at, route->to, pin->arcs);
}

static void trace_fork(Plan *plan, const Fork *fork)
{
    const PlanPin *stem = &plan->pins[fork->pins.first];
    const PlanPin *first = stem + 1;
    const PlanPin *last = &plan->pins[fork->pins.end - 1];
    double y = track_y(plan, fork);
    Point middle = {stem->x, y};
    add_wire(plan, (Point){stem->x, stem_start_y(plan, fork)}, middle, stem->arcs);
    if (first < last && first->x <= stem->x && stem->x <= last->x)
        add_wire(plan, middle, middle, stem->arcs);
    for (const PlanPin *pin = first; pin <= last; pin++) {
        Point foot = foot_of(pin, y);
        if (pin->x < stem->x) {
            Point inner = pin < last && pin[1].x < stem->x ? foot_of(pin + 1, y) : middle;
            add_wire(plan, inner, foot, (Extent){stem->arcs.first, pin->arcs.end});
        } else if (pin->x > stem->x) {
            Point inner = pin > first && pin[-1].x > stem->x ? foot_of(pin - 1, y) : middle;
            add_wire(plan, inner, foot, (Extent){pin->arcs.first, stem->arcs.end});
        }
        bool is_passed = pin->x < stem->x ? pin > first : pin->x > stem->x && pin < last;
        if (is_passed)
            add_wire(plan, foot, foot, pin->arcs);
        trace_branch(plan, fork, pin);
    }
}

static void trace_all(Plan *plan)
{
    plan->layout->wire_count = 0;
    for (uint32_t i = 0; i < plan->fork_count; i++)
        trace_fork(plan, &plan->forks[plan->channels.members[i]]);
}

Status plan_trace_wires(Plan *plan)
{
    Layout *layout = plan->layout;
    layout->bundled = arena_allocate(plan->kept, plan->arc_count, sizeof *layout->bundled);
    TRY(arena_status(plan->kept));
    number_arcs(plan);
    trace_all(plan);
    layout->wires = arena_allocate(plan->kept, layout->wire_count, sizeof *layout->wires);
    TRY(arena_status(plan->kept));
    trace_all(plan);
    return STATUS_OK;
}
