/* ranks.c: how far down each box goes. A host and its guests count as one vertex here. */
#include "graph/layout/plan.h"

Status plan_seat_guests(Plan *plan)
{
    Seat *seats = plan->seats = PLAN_ARRAY(plan, Seat, plan->vertex_count);
    bool *has_guests = PLAN_ARRAY(plan, bool, plan->vertex_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t i = 0; i < plan->vertex_count; i++)
        seats[i] = (Seat){.host = i, .rank = 1, .arc_above = NO_INDEX, .arc_below = NO_INDEX};
    for (uint32_t i = 0; i < plan->arc_count; i++) {
        Arc arc = plan->arcs[i];
        bool can_be_beside = arc.source != arc.target && seats[arc.source].host == arc.source &&
                             seats[arc.target].host == arc.target && !has_guests[arc.target];
        if (arc.course == COURSE_BESIDE && can_be_beside) {
            seats[arc.target].host = arc.source;
            has_guests[arc.source] = true;
        } else if (arc.course == COURSE_BESIDE) {
            arc.course = COURSE_DOWN;
        }
        plan->layout->routes[i].course = arc.course;
    }
    return STATUS_OK;
}

static uint32_t target_host(const Plan *plan, uint32_t arc)
{
    return plan->seats[plan->arcs[arc].target].host;
}

static Status group_leaving_arcs(Plan *plan, const bool *closes_cycle)
{
    uint32_t *sources = PLAN_ARRAY(plan, uint32_t, plan->arc_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t i = 0; i < plan->arc_count; i++) {
        Course course = plan_course(plan, i);
        bool descends = (course == COURSE_DOWN || course == COURSE_UNSEEN) && !closes_cycle[i];
        sources[i] = descends ? plan->seats[plan->arcs[i].source].host : NO_INDEX;
    }
    return groups_make(&plan->scratch, sources, plan->arc_count, plan->vertex_count,
                       &plan->leaving);
}

typedef enum Visit {
    VISIT_NOT_YET,
    VISIT_UNDER_WAY,
    VISIT_OVER,
} Visit;

/* Depth first, with a stack of its own: a path can be as long as the graph is large. */
typedef struct DepthFirst {
    Visit *visits;
    uint32_t *arcs_taken;
    uint32_t *path;
    bool *closes_cycle;
    uint32_t unfinished;
} DepthFirst;

static void descend(Plan *plan, DepthFirst *search, uint32_t root)
{
    uint32_t depth = 0;
    search->path[depth++] = root;
    while (depth) {
        uint32_t vertex = search->path[depth - 1];
        uint32_t next = plan->leaving.starts[vertex] + search->arcs_taken[vertex]++;
        search->visits[vertex] = VISIT_UNDER_WAY;
        if (next == plan->leaving.starts[vertex + 1]) {
            search->visits[vertex] = VISIT_OVER;
            plan->flow_order[--search->unfinished] = vertex;
            depth--;
            continue;
        }
        uint32_t arc = plan->leaving.members[next];
        uint32_t target = target_host(plan, arc);
        search->closes_cycle[arc] = search->visits[target] == VISIT_UNDER_WAY;
        if (search->visits[target] == VISIT_NOT_YET)
            search->path[depth++] = target;
    }
}

Status plan_break_cycles(Plan *plan)
{
    DepthFirst search = {
        .visits = PLAN_ARRAY(plan, Visit, plan->vertex_count),
        .arcs_taken = PLAN_ARRAY(plan, uint32_t, plan->vertex_count),
        .path = PLAN_ARRAY(plan, uint32_t, plan->vertex_count),
        .closes_cycle = PLAN_ARRAY(plan, bool, plan->arc_count),
        .unfinished = plan->vertex_count,
    };
    plan->flow_order = PLAN_ARRAY(plan, uint32_t, plan->vertex_count);
    TRY(group_leaving_arcs(plan, search.closes_cycle));
    for (uint32_t root = 0; root < plan->vertex_count; root++) {
        if (search.visits[root] == VISIT_NOT_YET)
            descend(plan, &search, root);
    }
    return group_leaving_arcs(plan, search.closes_cycle);
}

static void push_below_inputs(Plan *plan)
{
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        uint32_t vertex = plan->flow_order[i];
        for (uint32_t j = plan->leaving.starts[vertex]; j < plan->leaving.starts[vertex + 1]; j++) {
            Seat *target = &plan->seats[target_host(plan, plan->leaving.members[j])];
            target->rank = MAX(target->rank, plan->seats[vertex].rank + 1);
        }
    }
}

/* Sinks towards the uses that are settled, and thereby settles. */
static void sink_to_uses(Plan *plan, bool *is_settled)
{
    for (uint32_t i = plan->vertex_count; i-- > 0;) {
        uint32_t vertex = plan->flow_order[i];
        if (plan->vertices[vertex].gravity != GRAVITY_SINKS) {
            is_settled[vertex] = true;
            continue;
        }
        uint32_t first_use = NO_INDEX;
        for (uint32_t j = plan->leaving.starts[vertex]; j < plan->leaving.starts[vertex + 1]; j++) {
            uint32_t target = target_host(plan, plan->leaving.members[j]);
            if (is_settled[target])
                first_use = MIN(first_use, plan->seats[target].rank);
        }
        if (first_use != NO_INDEX) {
            plan->seats[vertex].rank = first_use - 1;
            is_settled[vertex] = true;
        }
    }
}

/* What nothing uses must not hold its inputs at the top. So it is ignored at first, and then
 * follows them down. */
static Status sink_floating_boxes(Plan *plan)
{
    bool *is_settled = PLAN_ARRAY(plan, bool, plan->vertex_count);
    TRY(arena_status(&plan->scratch));
    sink_to_uses(plan, is_settled);
    push_below_inputs(plan);
    memset(is_settled, true, plan->vertex_count);
    sink_to_uses(plan, is_settled);
    return STATUS_OK;
}

static bool goes_last(const Plan *plan, uint32_t vertex)
{
    return plan->vertices[vertex].gravity == GRAVITY_LAST &&
           plan->leaving.starts[vertex] == plan->leaving.starts[vertex + 1];
}

static void drop_last_boxes(Plan *plan)
{
    uint32_t lowest = 0;
    for (uint32_t i = 0; i < plan->vertex_count; i++)
        lowest = MAX(lowest, goes_last(plan, i) ? 0 : plan->seats[i].rank);
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        if (goes_last(plan, i))
            plan->seats[i].rank = lowest + 1;
    }
}

Status plan_assign_ranks(Plan *plan)
{
    push_below_inputs(plan);
    TRY(sink_floating_boxes(plan));
    drop_last_boxes(plan);

    uint32_t *ranks = PLAN_ARRAY(plan, uint32_t, plan->vertex_count);
    TRY(arena_status(&plan->scratch));
    for (uint32_t i = 0; i < plan->vertex_count; i++) {
        ranks[i] = plan->seats[i].rank = plan->seats[plan->seats[i].host].rank;
        plan->rank_count = MAX(plan->rank_count, ranks[i] + 2);
    }
    for (uint32_t i = 0; i < plan->arc_count; i++) {
        Course *course = &plan->layout->routes[i].course;
        bool descends = ranks[plan->arcs[i].source] < ranks[plan->arcs[i].target];
        if (*course == COURSE_DOWN || *course == COURSE_BACK)
            *course = descends ? COURSE_DOWN : COURSE_BACK;
    }
    Groups by_rank;
    TRY(groups_make(plan->kept, ranks, plan->vertex_count, plan->rank_count, &by_rank));
    plan->layout->downward = by_rank.members;
    return STATUS_OK;
}
