#include "graph/layout/plan.h"

#include <stdlib.h>

enum {
    FEW_ITEMS = 32
};

static Status (*const passes[])(Plan *plan) = {
    plan_seat_guests,       /* a phi shares the rank of its merge */
    plan_break_cycles,      /* what still closes a cycle becomes a back arc */
    plan_assign_ranks,      /* each box below its inputs; those that float sink to their uses */
    plan_straighten_chains, /* each path of control becomes one column */
    plan_bundle_arcs,       /* the arcs of one output become one wire, with forks */
    plan_fill_rows,         /* what stands in each rank, and what that is tied to */
    plan_order_columns,     /* from left to right, for few crossings */
    plan_untangle_ports,    /* ports that are free to move face their wires */
    plan_align_columns,     /* in that order, for short and straight wires */
    plan_park_long_wires,   /* these, and back arcs, go outside */
    plan_assign_tracks,     /* a height in its channel for each level piece of wire */
    plan_stack_ranks,       /* every y */
    plan_trace_wires,
};

static int compare_keyed(const void *one, const void *other)
{
    const Keyed *left = one;
    const Keyed *right = other;
    if (left->key != right->key)
        return left->key < right->key ? -1 : 1;
    return (left->index > right->index) - (left->index < right->index);
}

void keyed_sort(Keyed *items, size_t count)
{
    if (count > FEW_ITEMS) {
        qsort(items, count, sizeof *items, compare_keyed);
        return;
    }
    for (size_t sorted = 1; sorted < count; sorted++) {
        Keyed item = items[sorted];
        size_t place = sorted;
        for (; place && compare_keyed(&item, &items[place - 1]) < 0; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

Status layout_make(const Diagram *diagram, Arena *arena, Layout *layout)
{
    *layout = (Layout){
        .placements = arena_allocate(arena, diagram->vertex_count, sizeof(Placement)),
        .routes = arena_allocate(arena, diagram->arc_count, sizeof(Route)),
    };
    TRY(arena_status(arena));
    if (!diagram->vertex_count)
        return STATUS_OK;
    Plan plan = {
        .vertices = diagram->vertices,
        .vertex_count = diagram->vertex_count,
        .arcs = diagram->arcs,
        .arc_count = diagram->arc_count,
        .scratch = arena_make(arena->host),
        .kept = arena,
        .layout = layout,
    };
    Status status = STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(passes) && status == STATUS_OK; i++)
        status = passes[i](&plan);
    arena_free(&plan.scratch);
    return status;
}
