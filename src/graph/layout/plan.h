/* plan.h: a layout in the making, and the passes that fill it in.
 *
 * Channel c is the space between ranks c and c + 1, where wires run level. The first rank and the
 * last are empty, so every box has a channel on both sides.
 *
 * All that stands upright is a column, with one x for all its ranks: a box, a straight chain of
 * boxes, or a wire that passes ranks by. So long wires have no bends, and move as one. */
#ifndef FERMATA_GRAPH_LAYOUT_PLAN_H
#define FERMATA_GRAPH_LAYOUT_PLAN_H

#include "graph/layout/groups.h"
#include "graph/layout/layout.h"

enum {
    GRID = PORT_PITCH / 2, /* every x is a multiple, so wires are in line or clearly apart */
    MARGIN = 4 * GRID,
    /* A wire that passes more ranks runs outside all boxes. It then costs the same however long
     * it is, and so do the ranks that it passes. */
    LONGEST_INNER_WIRE = 48,
};

/* What is known of a vertex. Offsets are from its column's x. */
typedef struct Seat {
    uint32_t host; /* the vertex that it stands beside, or itself */
    uint32_t rank;
    uint32_t column;
    uint32_t arc_above; /* to its neighbours in a chain, or NO_INDEX */
    uint32_t arc_below;
    double first_input; /* offsets */
    double first_output;
    double left;
    double right;
} Seat;

typedef enum Siding {
    SIDING_NONE, /* it is among the boxes, and has a cell in each of its ranks */
    SIDING_LEFT,
    SIDING_RIGHT,
} Siding;

typedef struct PlanColumn {
    uint32_t top; /* ranks, both included */
    uint32_t bottom;
    uint32_t first_cell;
    Siding siding;
    double x;
} PlanColumn;

/* A column in one rank. */
typedef struct PlanCell {
    uint32_t column;
    double left; /* the offsets that it keeps clear */
    double right;
} PlanCell;

typedef struct Tip {
    uint32_t column;
    double offset;
} Tip;

/* Where a wire meets the edge of a channel. */
typedef struct PlanPin {
    Tip tip;
    uint32_t arc;  /* that ends here; NO_INDEX for a stem, or where the wire goes on */
    bool is_above; /* the channel */
    bool is_bent;  /* it keeps half a step aside, to avoid the pin that faces it */
    double x;
    Extent arcs; /* in Layout.bundled */
} PlanPin;

/* What a wire does in one channel: it comes in by its first pin, the stem, and leaves by the
 * others. If it goes on, then to the next Fork. */
typedef struct Fork {
    uint32_t channel;
    Extent pins;
    uint32_t source;    /* the vertex whose port is the stem, or NO_INDEX */
    uint32_t arc_count; /* that come in by the stem */
    uint32_t track;     /* from the channel's top */
} Fork;

/* A line from a cell to the next rank, up or down. */
typedef struct Strand {
    double offset;
    Tip far;
    int weight;
} Strand;

/* How far a rank reaches to each side. */
typedef struct Outline {
    double left;
    double right;
} Outline;

typedef struct Band {
    double top;
    double bottom;
} Band;

/* For sorting: by key, then by index. */
typedef struct Keyed {
    double key;
    uint32_t index;
} Keyed;

typedef struct Plan {
    const Vertex *vertices;
    uint32_t vertex_count;
    const Arc *arcs;
    uint32_t arc_count;
    Arena scratch;
    Arena *kept;
    Layout *layout;

    Seat *seats;
    Groups leaving;       /* the arcs that decide ranks, by their source's host */
    uint32_t *flow_order; /* the vertices, each before all that those arcs lead to */
    uint32_t rank_count;

    PlanColumn *columns;
    uint32_t column_count;
    uint32_t pivot; /* the tallest chain, which stays at x = 0 */
    Fork *forks;
    uint32_t fork_count;
    PlanPin *pins;
    uint32_t pin_count;

    PlanCell *cells;
    uint32_t cell_count;
    Groups rows;             /* cells, by rank */
    Strand *strands;         /* by cell; the upward ones first */
    uint32_t *strand_starts; /* two for each cell, and an end */
    bool *is_crowded; /* for each rank: too much so for its strands to be compared in pairs */
    Keyed *order;     /* the columns that have cells, from the left */
    uint32_t order_count;
    Outline *outlines; /* for each rank */

    Groups channels; /* forks */
    uint32_t *track_counts;
    Band *ranks;
} Plan;

void keyed_sort(Keyed *items, size_t count);

#define PLAN_ARRAY(plan, Type, count)                                                              \
    ((Type *)arena_allocate(&(plan)->scratch, (count), sizeof(Type)))

static inline Course plan_course(const Plan *plan, uint32_t arc)
{
    return plan->layout->routes[arc].course;
}

static inline uint32_t column_height(const PlanColumn *column)
{
    return column->bottom - column->top + 1;
}

static inline double tip_x(const Plan *plan, Tip tip)
{
    return plan->columns[tip.column].x + tip.offset;
}

/* The passes, in order. layout.c says what each is for. */
Status plan_seat_guests(Plan *plan);
Status plan_break_cycles(Plan *plan);
Status plan_assign_ranks(Plan *plan);
Status plan_straighten_chains(Plan *plan);
Status plan_bundle_arcs(Plan *plan);
Status plan_fill_rows(Plan *plan);
Status plan_order_columns(Plan *plan);
Status plan_untangle_ports(Plan *plan);
Status plan_align_columns(Plan *plan);
Status plan_park_long_wires(Plan *plan);
Status plan_assign_tracks(Plan *plan);
Status plan_stack_ranks(Plan *plan);
Status plan_trace_wires(Plan *plan);

/* Gives a vertex's box, and its cell, the width that its label and its ports need. */
void plan_measure_box(Plan *plan, uint32_t number);

/* Sorts `order` by x, and then moves each column as near to the pivot as that order allows. */
void plan_pack_columns(Plan *plan);

#endif
