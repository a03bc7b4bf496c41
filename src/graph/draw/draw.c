#include "graph/draw/drawing.h"

#include <math.h>

#include "graph/draw/tints.h"
#include "scene/marks.h"

enum {
    OVERHANG = 16 /* ports, frames and shares of heat stand out from their box by less */
};

static Box box_of_vertex(const void *items, uint32_t index)
{
    const Layout *layout = items;
    return layout->placements[layout->downward[index]].box;
}

static Box box_of_wire(const void *items, uint32_t index)
{
    const Wire *wire = (const Wire *)items + index;
    return (Box){MIN(wire->from.x, wire->to.x), MIN(wire->from.y, wire->to.y),
                 fabs(wire->to.x - wire->from.x), fabs(wire->to.y - wire->from.y)};
}

Status drawing_reserve(Drawing *drawing, size_t vertex_count, size_t arc_count)
{
    Arena *arena = &drawing->arena;
    drawing->vertices = arena_allocate(arena, vertex_count, sizeof(Vertex));
    drawing->arcs = arena_allocate(arena, arc_count, sizeof(Arc));
    drawing->meanings = arena_allocate(arena, arc_count, sizeof(Meaning));
    drawing->place_of_node =
        arena_allocate(arena, drawing->arrangement.phase->nodes.count, sizeof(uint32_t));
    return arena_status(arena);
}

static Status arrange(Drawing *drawing, const Arrangement *arrangement)
{
    Layout *layout = &drawing->layout;
    TRY(drawing_is_sea(drawing) ? sea_arrange(drawing, arrangement)
                                : blocks_arrange(drawing, arrangement));
    Diagram diagram = {drawing->vertices, drawing->vertex_count, drawing->arcs, drawing->arc_count};
    TRY(layout_make(&diagram, &drawing->arena, layout));
    TRY(box_tree_make(&drawing->arena, layout, drawing->vertex_count, box_of_vertex,
                      &drawing->box_tree));
    return box_tree_make(&drawing->arena, layout->wires, layout->wire_count, box_of_wire,
                         &drawing->wire_tree);
}

Status drawing_create(Host *host, const Arrangement *arrangement, Drawing **drawing)
{
    Drawing *made = *drawing = MEMORY_NEW(host, Drawing);
    if (!made)
        return STATUS_NO_MEMORY;
    made->arena = arena_make(host);
    made->arrangement = *arrangement;
    made->arrangement.node_is_hidden = NULL;
    made->arrangement.block_is_folded = NULL;
    Status status = arrange(made, arrangement);
    if (status != STATUS_OK) {
        drawing_destroy(made);
        *drawing = NULL;
    }
    return status;
}

void drawing_destroy(Drawing *drawing)
{
    if (!drawing)
        return;
    arena_free(&drawing->arena);
    memory_free(drawing->arena.host, drawing);
}

/* NO_INDEX if it has no box. */
static uint32_t shifted_vertex(const Drawing *drawing, const Shift *shift)
{
    if (!drawing_is_sea(drawing))
        return shift->index < drawing->vertex_count ? shift->index : NO_INDEX;
    bool exists = shift->index < drawing->arrangement.phase->nodes.count;
    return exists ? drawing->place_of_node[shift->index] : NO_INDEX;
}

static Box box_after(const Drawing *drawing, uint32_t vertex, const Shift *shift)
{
    return box_moved(drawing->layout.placements[vertex].box, (Point){shift->x, shift->y});
}

static Box vertex_box(const Drawing *drawing, const Dress *dress, uint32_t vertex)
{
    for (size_t i = dress->shift_count; i-- > 0;) {
        if (shifted_vertex(drawing, &dress->shifts[i]) == vertex)
            return box_after(drawing, vertex, &dress->shifts[i]);
    }
    return drawing->layout.placements[vertex].box;
}

Box drawing_bounds(const Drawing *drawing, const Dress *dress)
{
    Box bounds = {0, 0, drawing->layout.width, drawing->layout.height};
    for (size_t i = 0; i < dress->shift_count; i++) {
        uint32_t vertex = shifted_vertex(drawing, &dress->shifts[i]);
        if (vertex != NO_INDEX)
            bounds = box_union(bounds, box_after(drawing, vertex, &dress->shifts[i]));
    }
    return bounds;
}

bool drawing_node_box(const Drawing *drawing, const Dress *dress, uint32_t node, Box *box)
{
    uint32_t place = drawing->place_of_node[node];
    if (place == NO_INDEX)
        return false;
    uint32_t block = drawing->arrangement.phase->nodes.items[node].block;
    *box = vertex_box(drawing, dress, drawing_is_sea(drawing) ? place : block);
    if (!drawing_is_sea(drawing) && !drawing->block_is_folded[block]) {
        box->y += drawing->rows[place].top;
        box->height = drawing->rows[place].height;
    }
    return true;
}

Box drawing_block_box(const Drawing *drawing, const Dress *dress, uint32_t block)
{
    return vertex_box(drawing, dress, block);
}

static void paint_vertex(Frame *frame, uint32_t vertex)
{
    if (drawing_is_sea(frame->drawing))
        sea_paint_vertex(frame, vertex);
    else
        blocks_paint_vertex(frame, vertex);
}

static void paint_if_in_place(void *context, uint32_t index)
{
    Frame *frame = context;
    uint32_t vertex = frame->drawing->layout.downward[index];
    if (!frame_is_shifted(frame, vertex))
        paint_vertex(frame, vertex);
}

static void paint_boxes(Frame *frame)
{
    const Drawing *drawing = frame->drawing;
    Box window = box_grown(pen_window(&frame->pen), 2 * OVERHANG, 2 * OVERHANG);
    box_tree_visit(&drawing->box_tree, window, paint_if_in_place, frame);
    for (const Shift *shift = frame->dress->shifts;
         frame->shifts && shift < frame->dress->shifts + frame->dress->shift_count; shift++) {
        uint32_t vertex = shifted_vertex(drawing, shift);
        if (vertex != NO_INDEX && frame_is_shifted(frame, vertex) &&
            boxes_meet(box_after(drawing, vertex, shift), window))
            paint_vertex(frame, vertex);
    }
}

static Status gather_shifts(Frame *frame)
{
    const Drawing *drawing = frame->drawing;
    if (!frame->dress->shift_count)
        return STATUS_OK;
    frame->shifts =
        memory_allocate_zeroed(drawing->arena.host, drawing->vertex_count, sizeof(Point));
    if (!frame->shifts)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < frame->dress->shift_count; i++) {
        const Shift *shift = &frame->dress->shifts[i];
        uint32_t vertex = shifted_vertex(drawing, shift);
        if (vertex != NO_INDEX)
            frame->shifts[vertex] = (Point){shift->x, shift->y};
    }
    return STATUS_OK;
}

Status drawing_paint(const Drawing *drawing, const Dress *dress, Camera camera, Scene *scene)
{
    const Phase *phase = drawing->arrangement.phase;
    Frame frame = {.drawing = drawing, .phase = phase, .dress = dress};
    TRY(gather_shifts(&frame));
    frame.peak_heat = heat_peak(dress->node_heat, phase->nodes.count);
    frame.peak_block_heat = heat_peak(dress->block_heat, phase->blocks.count);
    pen_begin(&frame.pen, scene, camera);
    wires_paint(&frame);
    paint_boxes(&frame);
    memory_free(drawing->arena.host, frame.shifts);
    return pen_end(&frame.pen);
}

void drawing_legend(const Drawing *drawing, const Dress *dress, Legend *legend)
{
    if (dress->shows_changes)
        changes_legend(legend);
    if (drawing_is_sea(drawing))
        sea_legend(drawing, dress, legend);
    else
        blocks_legend(dress, legend);
}
