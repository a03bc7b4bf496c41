/* json.c: a drawing's geometry, for scripts and for other painters. */
#include "graph/draw/drawing.h"

#include "text/json_writer.h"

static uint32_t id_of(const Drawing *drawing, uint32_t vertex)
{
    const Phase *phase = drawing->arrangement.phase;
    return drawing_is_sea(drawing) ? phase->nodes.items[drawing->node_of_vertex[vertex]].id
                                   : phase->blocks.items[vertex].id;
}

/* A layout has only whole numbers, and none below 0. */
static void put_length(Buffer *out, const char *name, double length)
{
    json_put_count(out, name, (uint64_t)length);
}

static void put_point(Buffer *out, const char *name, Point point)
{
    json_begin_array(out, name);
    put_length(out, NULL, point.x);
    put_length(out, NULL, point.y);
    json_end_array(out);
}

static void write_box(const Drawing *drawing, uint32_t vertex, Buffer *out)
{
    Box box = drawing->layout.placements[vertex].box;
    json_begin_object(out, NULL);
    json_put_id(out, "id", id_of(drawing, vertex));
    put_length(out, "x", box.x);
    put_length(out, "y", box.y);
    put_length(out, "width", box.width);
    put_length(out, "height", box.height);
    json_end_object(out);
}

static void write_edge(const Drawing *drawing, uint32_t arc, Buffer *out)
{
    static const char *const courses[] = {
        [COURSE_DOWN] = "down", [COURSE_BACK] = "back", [COURSE_BESIDE] = "beside"};
    const Route *route = &drawing->layout.routes[arc];
    json_begin_object(out, NULL);
    json_put_id(out, "source", id_of(drawing, drawing->arcs[arc].source));
    json_put_id(out, "target", id_of(drawing, drawing->arcs[arc].target));
    json_put_c(out, "type", edge_type_names[drawing->meanings[arc].type]);
    json_put_c(out, "course", courses[route->course]);
    put_point(out, "from", route->from);
    put_point(out, "to", route->to);
    json_end_object(out);
}

static void write_wire(const Wire *wire, Buffer *out)
{
    if (wire->from.x == wire->to.x && wire->from.y == wire->to.y)
        return;
    json_begin_object(out, NULL);
    put_point(out, "from", wire->from);
    put_point(out, "to", wire->to);
    json_put_count(out, "first_edge", wire->arcs.first);
    json_put_count(out, "edge_count", wire->arcs.end - wire->arcs.first);
    json_end_object(out);
}

void drawing_write_json(const Drawing *drawing, Buffer *out)
{
    const Layout *layout = &drawing->layout;
    put_length(out, "width", layout->width);
    put_length(out, "height", layout->height);
    json_begin_array(out, "boxes");
    for (uint32_t i = 0; i < drawing->vertex_count; i++)
        write_box(drawing, i, out);
    json_end_array(out);
    json_begin_array(out, "edges");
    for (uint32_t i = 0; i < layout->bundled_count; i++)
        write_edge(drawing, layout->bundled[i], out);
    json_end_array(out);
    json_begin_array(out, "wires");
    for (uint32_t i = 0; i < layout->wire_count; i++)
        write_wire(&layout->wires[i], out);
    json_end_array(out);
}
