/* wires.c: the lines between boxes. A wire carries several edges, and shows if any does. */
#include "graph/draw/drawing.h"

#include <math.h>

#include "scene/marks.h"

enum {
    DOT_SIZE = 3, /* beyond the wire's thickness */
    ARROW_SIZE = 4,
    SHORTEST_WIRE = 2, /* pixels, when zoomed out: the boxes around it cover a shorter one */
    CONTEXT_CATEGORY = 3,
    EFFECT_CATEGORY = 11,
    FRAME_STATE_CATEGORY = 7,
};

static const double faint_opacity = 0.4;

typedef struct Stroke {
    Ink ink;
    double thickness; /* in pixels; 0 if there is nothing to draw */
} Stroke;

Slot edge_color(EdgeType type)
{
    static const Slot colors[EDGE_TYPE_COUNT] = {
        [EDGE_VALUE] = SLOT_ENVELOPE,
        [EDGE_CONTEXT] = SLOT_CATEGORY + CONTEXT_CATEGORY,
        [EDGE_FRAME_STATE] = SLOT_CATEGORY + FRAME_STATE_CATEGORY,
        [EDGE_EFFECT] = SLOT_CATEGORY + EFFECT_CATEGORY,
        [EDGE_CONTROL] = SLOT_TEXT,
    };
    return colors[type];
}

bool frame_hides_arc(const Frame *frame, uint32_t arc)
{
    const bool *is_hidden = frame->dress->edge_is_hidden;
    const Meaning *meaning = &frame->drawing->meanings[arc];
    return is_hidden && meaning->edge != NO_INDEX && !meaning->is_faint && is_hidden[meaning->edge];
}

static bool is_selected(const Frame *frame, uint32_t vertex)
{
    if (drawing_is_sea(frame->drawing))
        return marks_at(frame->dress->node_marks, frame->drawing->node_of_vertex[vertex]) &
               MARK_SELECTED;
    return marks_at(frame->dress->block_marks, vertex) & MARK_SELECTED;
}

static bool touches_selection(const Frame *frame, const Arc *arc)
{
    return is_selected(frame, arc->source) || is_selected(frame, arc->target);
}

static bool has_moved(const Frame *frame, const Arc *arc)
{
    return frame_is_shifted(frame, arc->source) || frame_is_shifted(frame, arc->target);
}

static Stroke stroke_of(const Frame *frame, uint32_t arc)
{
    const Drawing *drawing = frame->drawing;
    const Meaning *meaning = &drawing->meanings[arc];
    bool is_lit = touches_selection(frame, &drawing->arcs[arc]);
    bool is_loop = !drawing_is_sea(drawing) && drawing->layout.routes[arc].course == COURSE_BACK;
    Slot color = is_loop ? SLOT_ALERT : edge_color(meaning->type);
    double scale = frame->pen.camera.scale;
    double thickness = is_lit || meaning->type >= EDGE_EFFECT ? 2 : 1;
    /* Far out, wires grow pale as they cannot grow thin. */
    double opacity = is_lit ? 1 : CLAMP(2 * scale, faint_opacity, 1);
    return (Stroke){
        .ink = {is_lit ? SLOT_ACCENT : color, meaning->is_faint ? faint_opacity : opacity, 0, 0},
        .thickness = MAX(round(thickness * MIN(scale, 2)), 1),
    };
}

/* The arc that a wire looks like: a selected one, else the plainest. NO_INDEX if none shows. */
static uint32_t leading_arc(const Frame *frame, const Wire *wire)
{
    const Drawing *drawing = frame->drawing;
    /* Far out, a long wire is in sight in a thousand pieces, of a thousand arcs each. */
    bool takes_any = !frame->has_selection && !pen_writes(&frame->pen);
    uint32_t leading = NO_INDEX;
    for (uint32_t i = wire->arcs.first; i < wire->arcs.end; i++) {
        uint32_t arc = drawing->layout.bundled[i];
        if (frame_hides_arc(frame, arc) || has_moved(frame, &drawing->arcs[arc]))
            continue;
        if (takes_any || touches_selection(frame, &drawing->arcs[arc]))
            return arc;
        if (leading == NO_INDEX || drawing->meanings[leading].is_faint ||
            drawing->meanings[arc].type < drawing->meanings[leading].type)
            leading = arc;
    }
    return leading;
}

/* Wires flow down, but for these. */
static void paint_upward_arrow(Frame *frame, Box path, Ink ink)
{
    double size = ARROW_SIZE * frame->pen.camera.scale;
    double ends[] = {path.y + path.height + 3 * size, path.y - 5 * size};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        scene_line(frame->pen.scene, (Box){path.x, ends[i], -size, 2 * size}, ink);
        scene_line(frame->pen.scene, (Box){path.x, ends[i], size, 2 * size}, ink);
    }
}

static void paint_wire(void *context, uint32_t index)
{
    Frame *frame = context;
    Pen *pen = &frame->pen;
    const Wire *wire = &frame->drawing->layout.wires[index];
    Box path = pen_project(pen, (Box){wire->from.x, wire->from.y, wire->to.x - wire->from.x,
                                      wire->to.y - wire->from.y});
    double length = fabs(path.width + path.height);
    uint32_t arc = pen_writes(pen) || length >= SHORTEST_WIRE ? leading_arc(frame, wire) : NO_INDEX;
    if (arc == NO_INDEX)
        return;
    Stroke stroke = stroke_of(frame, arc);
    double size = stroke.thickness + (length == 0 ? round(DOT_SIZE * pen->camera.scale) : 0);
    Box line = {MIN(path.x, path.x + path.width), MIN(path.y, path.y + path.height),
                fabs(path.width), fabs(path.height)};
    pen_fill_pixels(pen, box_grown(line, size, size), stroke.ink);
    if (path.height < 0 && pen_writes(pen) &&
        frame->drawing->layout.routes[arc].course == COURSE_BACK)
        paint_upward_arrow(frame, path, stroke.ink);
}

/* The layout knows nothing of dragging, so these go the shortest way. */
static void paint_moved_arcs(Frame *frame)
{
    const Drawing *drawing = frame->drawing;
    for (uint32_t i = 0; i < drawing->arc_count; i++) {
        const Arc *arc = &drawing->arcs[i];
        const Route *route = &drawing->layout.routes[i];
        if (!has_moved(frame, arc) || route->course == COURSE_UNSEEN || frame_hides_arc(frame, i))
            continue;
        Point from = frame_shift(frame, arc->source);
        Point to = frame_shift(frame, arc->target);
        Box path = {route->from.x + from.x, route->from.y + from.y, 0, 0};
        path.width = route->to.x + to.x - path.x;
        path.height = route->to.y + to.y - path.y;
        scene_arrow(frame->pen.scene, pen_project(&frame->pen, path), stroke_of(frame, i).ink);
    }
}

void wires_paint(Frame *frame)
{
    Box window = box_grown(pen_window(&frame->pen), PORT_PITCH, PORT_PITCH);
    for (uint32_t i = 0; i < frame->drawing->vertex_count && !pen_writes(&frame->pen); i++)
        frame->has_selection |= is_selected(frame, i);
    box_tree_visit(&frame->drawing->wire_tree, window, paint_wire, frame);
    if (frame->shifts)
        paint_moved_arcs(frame);
}
