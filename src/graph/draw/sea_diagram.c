/* sea_diagram.c: what the nodes of a sea mean for its layout. */
#include "graph/draw/sea.h"
#include "graph/family.h"

#include <inttypes.h>

#include "graph/draw/labels.h"
#include "text/utf8.h"

enum {
    LABEL_LIMIT = 30,
    LONGEST_OPCODE_WITH_OPTIONS = 22, /* of a label that is cut; too little would be left of them */
    TYPE_LIMIT = 40,
};

typedef struct Sea {
    Drawing *drawing;
    const Phase *phase;
    uint8_t *outputs;  /* for each node, a bit for each Output that is used */
    uint32_t *bridges; /* for a hidden node, the shown one that its control comes from */
    bool *is_bridged;  /* whether that has been looked for */
    Buffer text;
} Sea;

/* The start of a frame state's options says nothing either, and there are many of them. */
void sea_write_label(const Drawing *drawing, const Node *node, Buffer *out)
{
    Str label = drawing_text(drawing, node->label);
    Str opcode = drawing_text(drawing, node->opcode);
    bool drops_options =
        label.size > LABEL_LIMIT && str_starts_with(label, opcode) &&
        (opcode.size > LONGEST_OPCODE_WITH_OPTIONS || str_contains(opcode, STR("State")));
    out->size = 0;
    buffer_printf(out, "%" PRIu32 ": ", node->id);
    append_short_label(out, drops_options ? opcode : label,
                       drops_options ? TYPE_LIMIT : LABEL_LIMIT);
}

void sea_write_type(const Drawing *drawing, const Node *node, Buffer *out)
{
    out->size = 0;
    if (drawing->arrangement.shows_types)
        append_short_label(out, drawing_text(drawing, node->type), TYPE_LIMIT);
}

static bool has_opcode(const Sea *sea, const Node *node, const char *opcode)
{
    return str_is(drawing_text(sea->drawing, node->opcode), opcode);
}

/* The port that an output has, among those that are used. */
static uint32_t port_of(unsigned outputs, Output output)
{
    return (uint32_t)__builtin_popcount(outputs & ((1U << output) - 1));
}

static Gravity gravity_of(const Sea *sea, const Node *node)
{
    if (node->is_control)
        return has_opcode(sea, node, "End") ? GRAVITY_LAST : GRAVITY_RISES;
    bool is_tied = node->input_count &&
                   phase_input(sea->phase, node, node->input_count - 1)->type >= EDGE_EFFECT;
    /* To V8 5.1, Start is a parameter's control. */
    return is_tied && !has_opcode(sea, node, "Parameter") ? GRAVITY_RISES : GRAVITY_SINKS;
}

static void add_vertex(Sea *sea, uint32_t index)
{
    Drawing *drawing = sea->drawing;
    const Node *node = &sea->phase->nodes.items[index];
    sea_write_label(drawing, node, &sea->text);
    double label_width = text_width(utf8_count(buffer_str(&sea->text)), GRAPH_FONT_SIZE);
    sea_write_type(drawing, node, &sea->text);
    double type_width = text_width(utf8_count(buffer_str(&sea->text)), SMALL_FONT_SIZE);

    drawing->place_of_node[index] = drawing->vertex_count;
    drawing->node_of_vertex[drawing->vertex_count] = index;
    drawing->vertices[drawing->vertex_count++] = (Vertex){
        .width = MAX(label_width, type_width) + 2 * NODE_PADDING,
        .height = NODE_HEIGHT + (sea->text.size ? TYPE_HEIGHT : 0),
        .input_count = node->input_count,
        .output_count = port_of(sea->outputs[index], OUTPUT_COUNT),
        .gravity = gravity_of(sea, node),
    };
}

static uint32_t first_control_input(const Phase *phase, uint32_t index)
{
    const Node *node = &phase->nodes.items[index];
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (phase_input(phase, node, i)->type == EDGE_CONTROL)
            return phase_input(phase, node, i)->source;
    }
    return NO_INDEX;
}

/* Calls and checks carry control without being control nodes. Without a bridge over them, the
 * view of control alone would fall to pieces. */
static uint32_t bridge_from(Sea *sea, uint32_t hidden)
{
    const uint32_t *places = sea->drawing->place_of_node;
    uint32_t end = hidden;
    size_t steps = 0;
    for (; end != NO_INDEX && places[end] == NO_INDEX && !sea->is_bridged[end]; steps++) {
        sea->is_bridged[end] = true;
        sea->bridges[end] = NO_INDEX;
        end = first_control_input(sea->phase, end);
    }
    uint32_t shown = end == NO_INDEX || places[end] != NO_INDEX ? end : sea->bridges[end];
    for (; steps--; hidden = first_control_input(sea->phase, hidden))
        sea->bridges[hidden] = shown;
    return shown;
}

/* The Merge or Loop of a phi; else NULL. */
static const Node *merge_of(const Sea *sea, const Node *node)
{
    if (!node->input_count || !opcode_is_phi(drawing_text(sea->drawing, node->opcode)))
        return NULL;
    const Edge *last = phase_input(sea->phase, node, node->input_count - 1);
    const Node *merge = &sea->phase->nodes.items[last->source];
    return has_opcode(sea, merge, "Merge") || has_opcode(sea, merge, "Loop") ? merge : NULL;
}

/* One past the last input that comes round a loop; those start at 1. */
static uint32_t end_of_back_inputs(const Sea *sea, const Node *node, const Node *merge)
{
    const Node *loop = merge ? merge : node;
    return has_opcode(sea, loop, "Loop") ? loop->input_count : 0;
}

static void add_inputs(Sea *sea, uint32_t vertex)
{
    Drawing *drawing = sea->drawing;
    const Node *node = &sea->phase->nodes.items[drawing->node_of_vertex[vertex]];
    const Node *merge = merge_of(sea, node);
    uint32_t back_end = end_of_back_inputs(sea, node, merge);
    for (uint32_t input = 0; input < node->input_count; input++) {
        const Edge *edge = phase_input(sea->phase, node, input);
        uint32_t source = edge->source;
        bool is_bridge = drawing->place_of_node[source] == NO_INDEX;
        if (is_bridge)
            source = node->is_control && edge->type == EDGE_CONTROL ? bridge_from(sea, source)
                                                                    : NO_INDEX;
        if (source == NO_INDEX)
            continue;
        /* A constant belongs above its use even if it is only needed the second time round. */
        bool is_back = edge->index > 0 && edge->index < back_end &&
                       sea->phase->nodes.items[source].input_count;
        bool is_beside = merge && input == node->input_count - 1;
        if (!is_bridge)
            drawing->arc_of_edge[node->first_input + input] = drawing->arc_count;
        drawing->meanings[drawing->arc_count] =
            (Meaning){node->first_input + input, edge->type, is_bridge};
        drawing->arcs[drawing->arc_count++] = (Arc){
            .source = drawing->place_of_node[source],
            .output = port_of(sea->outputs[source], output_for(edge->type)),
            .target = vertex,
            .input = input,
            .course = is_beside ? COURSE_BESIDE
                      : is_back ? COURSE_BACK
                                : COURSE_DOWN,
            .is_spine = edge->type == EDGE_CONTROL && !has_opcode(sea, node, "Terminate") &&
                        (node->is_control || sea->outputs[edge->target] & 1U << OUTPUT_CONTROL),
        };
    }
}

static Status arrange(Sea *sea, const bool *node_is_hidden)
{
    Drawing *drawing = sea->drawing;
    const Phase *phase = sea->phase;
    for (size_t i = 0; i < phase->edges.count; i++) {
        const Edge *edge = &phase->edges.items[i];
        sea->outputs[edge->source] |= (uint8_t)(1U << output_for(edge->type));
        drawing->arc_of_edge[i] = NO_INDEX;
    }
    for (uint32_t i = 0; i < phase->nodes.count; i++) {
        drawing->place_of_node[i] = NO_INDEX;
        if (!node_is_hidden || !node_is_hidden[i])
            add_vertex(sea, i);
    }
    for (uint32_t i = 0; i < drawing->vertex_count; i++)
        add_inputs(sea, i);
    return buffer_status(&sea->text);
}

Status sea_arrange(Drawing *drawing, const Arrangement *arrangement)
{
    const Phase *phase = arrangement->phase;
    size_t node_count = phase->nodes.count;
    drawing->node_of_vertex = arena_allocate(&drawing->arena, node_count, sizeof(uint32_t));
    drawing->arc_of_edge = arena_allocate(&drawing->arena, phase->edges.count, sizeof(uint32_t));
    TRY(drawing_reserve(drawing, node_count, phase->edges.count));

    Arena scratch = arena_make(drawing->arena.host);
    Sea sea = {
        .drawing = drawing,
        .phase = phase,
        .outputs = arena_allocate(&scratch, node_count, sizeof(uint8_t)),
        .bridges = arena_allocate(&scratch, node_count, sizeof(uint32_t)),
        .is_bridged = arena_allocate(&scratch, node_count, sizeof(bool)),
        .text = buffer_make(scratch.host),
    };
    Status status = arena_status(&scratch);
    if (status == STATUS_OK)
        status = arrange(&sea, arrangement->node_is_hidden);
    buffer_free(&sea.text);
    arena_free(&scratch);
    return status;
}
