/* sea.c: a node's box, its colour and its ports. */
#include "graph/draw/sea.h"

#include "graph/draw/tints.h"
#include "graph/family.h"
#include "scene/marks.h"

enum {
    PORT_WIDTH = 8,
    PORT_HEIGHT = 6,
    HALO = 4,
    DOOM_WIDTH = 4,
};

static const double dead_opacity = 0.3;
static const double rim_opacity = 0.25;
static const double type_opacity = 0.75;

/* The pale categories are for boxes, and the deep ones for wires. */
static const struct {
    const char *name;
    Slot color;
} families[FAMILY_COUNT] = {
    [FAMILY_CONTROL] = {"control", SLOT_CATEGORY + 6},
    [FAMILY_PHI] = {"phi", SLOT_CATEGORY + 12},
    [FAMILY_INPUT] = {"constant, parameter", SLOT_CATEGORY + 2},
    [FAMILY_JAVASCRIPT] = {"JavaScript", SLOT_CATEGORY + 8},
    [FAMILY_SIMPLIFIED] = {"simplified", SLOT_CATEGORY + 0},
    [FAMILY_MACHINE] = {"machine", SLOT_CATEGORY + 4},
    [FAMILY_STATE] = {"frame state", SLOT_RAISED},
};

static Family family_of(const Drawing *drawing, const Node *node)
{
    return node->is_control ? FAMILY_CONTROL : opcode_family(drawing_text(drawing, node->opcode));
}

static bool shows_edge(const Frame *frame, uint32_t edge)
{
    uint32_t arc = frame->drawing->arc_of_edge[edge];
    return arc != NO_INDEX && !frame_hides_arc(frame, arc);
}

/* Full if all its edges are drawn, hollow if none is, and else half full. */
static void paint_port(Pen *pen, Point at, Ink ink, uint32_t shown, uint32_t count)
{
    Box port = {at.x - PORT_WIDTH / 2.0, at.y - PORT_HEIGHT / 2.0, PORT_WIDTH, PORT_HEIGHT};
    pen_fill(pen, port, ink);
    if (shown == count)
        return;
    Box hole = box_grown(pen_project(pen, port), -2, -2);
    hole.width /= shown ? 2 : 1;
    ink.slot = SLOT_BACKGROUND;
    pen_fill_pixels(pen, hole, ink);
}

static void paint_inputs(Frame *frame, uint32_t vertex, const Node *node)
{
    const Layout *layout = &frame->drawing->layout;
    const Placement *placement = &layout->placements[vertex];
    Point shift = frame_shift(frame, vertex);
    for (uint32_t input = 0; input < node->input_count; input++) {
        uint32_t edge = node->first_input + input;
        uint32_t arc = frame->drawing->arc_of_edge[edge];
        Point at = {placement->first_input_x + (double)input * PORT_PITCH, placement->box.y};
        at = arc == NO_INDEX ? at : layout->routes[arc].to;
        Ink ink = {edge_color(frame->phase->edges.items[edge].type), 1, 0,
                   graph_hit(HIT_INPUT, edge)};
        paint_port(&frame->pen, (Point){at.x + shift.x, at.y + shift.y}, ink,
                   shows_edge(frame, edge), 1);
    }
}

static void paint_outputs(Frame *frame, uint32_t vertex, const Node *node)
{
    static const EdgeType types[OUTPUT_COUNT] = {EDGE_VALUE, EDGE_EFFECT, EDGE_CONTROL};
    uint32_t counts[OUTPUT_COUNT] = {0};
    uint32_t shown[OUTPUT_COUNT] = {0};
    for (uint32_t i = 0; i < node->use_count; i++) {
        Output output = output_for(phase_use(frame->phase, node, i)->type);
        counts[output]++;
        shown[output] += shows_edge(frame, frame->phase->uses[node->first_use + i]);
    }
    const Placement *placement = &frame->drawing->layout.placements[vertex];
    Point shift = frame_shift(frame, vertex);
    Point at = {placement->first_output_x + shift.x,
                placement->box.y + placement->box.height + shift.y};
    uint64_t hit = graph_hit(HIT_USES, frame->drawing->node_of_vertex[vertex]);
    for (Output output = 0; output < OUTPUT_COUNT; output++) {
        if (!counts[output])
            continue;
        paint_port(&frame->pen, at, (Ink){edge_color(types[output]), 1, 0, hit}, shown[output],
                   counts[output]);
        at.x += PORT_PITCH;
    }
}

static void paint_texts(Frame *frame, const Node *node, Box box, Slot fill)
{
    Pen *pen = &frame->pen;
    Slot color = node->is_dead ? SLOT_MUTED : fill == SLOT_RAISED ? SLOT_TEXT : SLOT_CELL_TEXT;
    sea_write_label(frame->drawing, node, &pen->text);
    pen_write(pen, box.x + NODE_PADDING, box.y + NODE_HEIGHT / 2.0, GRAPH_FONT_SIZE,
              buffer_str(&pen->text), ink_solid(color));
    sea_write_type(frame->drawing, node, &pen->text);
    pen_write(pen, box.x + NODE_PADDING, box.y + NODE_HEIGHT + 1, SMALL_FONT_SIZE,
              buffer_str(&pen->text), (Ink){color, type_opacity, 0, 0});
}

void sea_paint_vertex(Frame *frame, uint32_t vertex)
{
    Pen *pen = &frame->pen;
    const Dress *dress = frame->dress;
    uint32_t index = frame->drawing->node_of_vertex[vertex];
    const Node *node = &frame->phase->nodes.items[index];
    Box box = box_moved(frame->drawing->layout.placements[vertex].box, frame_shift(frame, vertex));
    unsigned marks = marks_at(dress->node_marks, index);
    double heat = heat_at(dress->node_heat, index);
    Slot fill = dress->shows_changes ? change_color(marks)
                                     : families[family_of(frame->drawing, node)].color;

    if (heat > 0)
        pen_fill_pixels(pen, box_grown(pen_project(pen, box), 2 * HALO, 2 * HALO),
                        ink_solid(heat_slot(heat, frame->peak_heat)));
    if (heat > 0 && node->is_dead)
        pen_fill(pen, box, ink_solid(SLOT_BACKGROUND));
    pen_fill(pen, box,
             (Ink){fill, node->is_dead ? dead_opacity : 1, 0, graph_hit(HIT_NODE, index)});
    if (dress->shows_changes && marks & MARK_DOOMED)
        pen_fill(pen, (Box){box.x, box.y, DOOM_WIDTH, box.height},
                 ink_solid(change_color(MARK_DOOMED)));
    pen_mark(pen, box, marks);
    if (!pen_writes(pen))
        return;
    pen_outline(pen, box, (Ink){SLOT_TEXT, rim_opacity, 0, 0});
    paint_texts(frame, node, box, fill);
    paint_inputs(frame, vertex, node);
    paint_outputs(frame, vertex, node);
    /* On the lower edge: beside the box there may be another. */
    pen_write_heat(pen, (Box){box.x + HALO, box.y + box.height + 2, box.width + HALO, 0}, heat,
                   frame->peak_heat);
}

void sea_legend(const Drawing *drawing, const Dress *dress, Legend *legend)
{
    static const char *const edge_names[EDGE_TYPE_COUNT] = {
        "value edge", "context edge", "frame-state edge", "effect edge", "control edge",
    };
    bool has_family[FAMILY_COUNT] = {0};
    bool has_type[EDGE_TYPE_COUNT] = {0};
    const Node *nodes = drawing->arrangement.phase->nodes.items;
    for (uint32_t i = 0; i < drawing->vertex_count && !dress->shows_changes; i++)
        has_family[family_of(drawing, &nodes[drawing->node_of_vertex[i]])] = true;
    for (uint32_t i = 0; i < drawing->arc_count; i++)
        has_type[drawing->meanings[i].type] = true;
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        if (has_family[family])
            legend_add(legend, str_from_c(families[family].name), families[family].color);
    }
    for (EdgeType type = 0; type < EDGE_TYPE_COUNT; type++) {
        if (has_type[type])
            legend_add(legend, str_from_c(edge_names[type]), edge_color(type));
    }
}
