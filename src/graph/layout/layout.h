/* layout.h: where the boxes of a directed graph go, and the wires that join them.
 *
 * Boxes stand in ranks, with their inputs along the top and their outputs along the bottom. Wires
 * run level or upright, and the arcs that leave one output share a wire until they part. No boxes
 * overlap, and no wire enters a box. Any graph will do, with cycles or in pieces.
 *
 * The result depends on the Diagram alone, and the time is close to linear in its size. */
#ifndef FERMATA_GRAPH_LAYOUT_LAYOUT_H
#define FERMATA_GRAPH_LAYOUT_LAYOUT_H

#include "base/arena.h"
#include "graph/phase.h"
#include "scene/scene.h"

enum {
    PORT_PITCH = 12
};

typedef enum Gravity {
    GRAVITY_RISES, /* to just below its inputs */
    GRAVITY_SINKS, /* to just above its first use */
    GRAVITY_LAST,  /* below all else, if nothing uses it */
} Gravity;

typedef struct Vertex {
    double width; /* the least; its ports may need more */
    double height;
    uint32_t input_count;
    uint32_t output_count;
    Gravity gravity;
    bool has_free_inputs; /* they may change places, and each has one arc */
} Vertex;

typedef enum Course {
    COURSE_DOWN,
    COURSE_BACK,   /* up the side */
    COURSE_BESIDE, /* both ends in one rank; it enters from below */
    COURSE_UNSEEN, /* only keeps its target below its source, and has no ports */
} Course;

typedef struct Arc {
    uint32_t source;
    uint32_t output;
    uint32_t target;
    uint32_t input; /* no two arcs enter by the same one */
    Course course;  /* a wish; Route.course is what became of it */
    bool is_spine;  /* paths of these are kept straight, the longest first */
} Arc;

typedef struct Diagram {
    const Vertex *vertices;
    uint32_t vertex_count;
    const Arc *arcs;
    uint32_t arc_count;
} Diagram;

typedef struct Point {
    double x;
    double y;
} Point;

typedef struct Placement {
    Box box;
    double first_input_x; /* the other ports follow, PORT_PITCH apart */
    double first_output_x;
} Placement;

typedef struct Route {
    Point from;
    Point to;
    Course course;
} Route;

/* A straight piece, in the direction of flow. One of no length marks a fork. */
typedef struct Wire {
    Point from;
    Point to;
    Extent arcs; /* that run along it, in Layout.bundled */
} Wire;

typedef struct Layout {
    double width; /* from (0, 0) */
    double height;
    Placement *placements; /* one for each vertex */
    uint32_t *downward;    /* the vertices, from the top */
    Route *routes;         /* one for each arc */
    uint32_t *bundled;     /* all arcs but the unseen */
    uint32_t bundled_count;
    Wire *wires; /* roughly from the top */
    uint32_t wire_count;
} Layout;

/* The layout's arrays belong to `arena`. Fails only when memory runs out. */
Status layout_make(const Diagram *diagram, Arena *arena, Layout *layout);

#endif
