/* graph.c: seas of nodes, Turboshaft's graphs, and the custom data beside those. */
#include "graph/read/reading.h"

#include <inttypes.h>

Position read_position(Walk *walk)
{
    Position position = NO_POSITION;
    if (walk_peek(walk) != '{')
        return (Position){walk_offset(walk), NOT_INLINED};
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "scriptOffset"))
            position.offset = walk_offset(walk);
        else if (walk_key_is(walk, "inliningId"))
            position.inlining = walk_offset(walk);
        else
            walk_skip(walk);
    }
    return position.offset == NO_OFFSET ? NO_POSITION : position;
}

Origin read_origin(Walk *walk)
{
    Origin origin = node_make().origin;
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "nodeId"))
            origin.node = walk_index(walk);
        else if (walk_key_is(walk, "bytecodePosition"))
            origin.bytecode = walk_offset(walk);
        else if (walk_key_is(walk, "reducer"))
            origin.reducer = walk_text(walk);
        else if (walk_key_is(walk, "phase"))
            origin.phase = walk_text(walk);
        else
            walk_skip(walk);
    }
    return origin;
}

static TextId *text_field(const Walk *walk, Node *node)
{
    if (walk_key_is(walk, "label"))
        return &node->label;
    if (walk_key_is(walk, "title"))
        return &node->title;
    if (walk_key_is(walk, "opcode"))
        return &node->opcode;
    if (walk_key_is(walk, "opinfo"))
        return &node->detail;
    if (walk_key_is(walk, "type") || walk_key_is(walk, "upper_type"))
        return &node->type;
    bool is_properties = walk_key_is(walk, "properties") || walk_key_is(walk, "op_effects") ||
                         walk_key_is(walk, "op_properties_type");
    return is_properties ? &node->properties : NULL;
}

static void read_node(Walk *walk, Phase *phase)
{
    Node node = node_make();
    FOR_MEMBERS (walk) {
        TextId *text = text_field(walk, &node);
        if (text)
            *text = walk_text(walk);
        else if (walk_key_is(walk, "id"))
            node.id = walk_index(walk);
        else if (walk_key_is(walk, "live"))
            node.is_dead = !walk_bool(walk);
        else if (walk_key_is(walk, "control"))
            node.is_control = walk_bool(walk);
        else if (walk_key_is(walk, "sourcePosition") || walk_key_is(walk, "pos"))
            node.position = read_position(walk);
        else if (walk_key_is(walk, "origin"))
            node.origin = read_origin(walk);
        else if (walk_key_is(walk, "block_id") && phase->form != FORM_SEA)
            node.block = walk_index(walk);
        else
            walk_skip(walk);
    }
    node.label = node.label ? node.label : node.title;
    node.label = node.label ? node.label : node.opcode;
    node.opcode = node.opcode ? node.opcode : node.label;
    WALK_APPEND(walk, &phase->nodes, node);
}

static EdgeType edge_type_named(Str name)
{
    EdgeType type = EDGE_CONTROL;
    while (type != EDGE_VALUE && !str_is(name, edge_type_names[type]))
        type--;
    return type;
}

static void read_edge(Walk *walk, Phase *phase)
{
    Edge edge = {NO_INDEX, NO_INDEX, NO_INDEX, EDGE_VALUE};
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "source"))
            edge.source = walk_index(walk);
        else if (walk_key_is(walk, "target"))
            edge.target = walk_index(walk);
        else if (walk_key_is(walk, "index"))
            edge.index = walk_index(walk);
        else if (walk_key_is(walk, "type"))
            edge.type = edge_type_named(walk_string(walk));
        else
            walk_skip(walk);
    }
    WALK_APPEND(walk, &phase->edges, edge);
}

uint32_t read_links(Walk *walk, Phase *phase, uint32_t *first)
{
    *first = (uint32_t)phase->links.count;
    FOR_ELEMENTS (walk) {
        uint32_t id = walk_index(walk);
        WALK_APPEND(walk, &phase->links, id);
    }
    return (uint32_t)phase->links.count - *first;
}

static void read_block(Walk *walk, Phase *phase)
{
    Block block = {0};
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "id"))
            block.id = walk_index(walk);
        else if (walk_key_is(walk, "type"))
            block.is_loop = str_is(walk_string(walk), "LOOP");
        else if (walk_key_is(walk, "deferred"))
            block.is_deferred = walk_bool(walk);
        else if (walk_key_is(walk, "predecessors"))
            block.predecessor_count = read_links(walk, phase, &block.first_predecessor);
        else
            walk_skip(walk);
    }
    WALK_APPEND(walk, &phase->blocks, block);
}

static void read_each(Walk *walk, Phase *phase, void (*read)(Walk *, Phase *))
{
    FOR_ELEMENTS (walk)
        read(walk, phase);
}

void read_graph(Walk *walk, Phase *phase)
{
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "nodes"))
            read_each(walk, phase, read_node);
        else if (walk_key_is(walk, "edges"))
            read_each(walk, phase, read_edge);
        else if (walk_key_is(walk, "blocks") && phase->form != FORM_SEA)
            read_each(walk, phase, read_block);
        else
            walk_skip(walk);
    }
}

static void read_custom_value(Walk *walk, const Phase *phase, const CustomData *custom)
{
    uint32_t id = NO_INDEX;
    TextId value = 0;
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "key"))
            id = walk_index(walk);
        else if (walk_key_is(walk, "value"))
            value = walk_text(walk);
        else
            walk_skip(walk);
    }
    uint32_t index = (custom->is_of_blocks ? phase_find_block : phase_find_node)(phase, id);
    if (index != NO_INDEX)
        custom->values[index] = value;
    else if (!walk->is_faulty)
        warnings_add(walk->warnings, "stray-data",
                     "phase %" PRIu32 ": custom data was skipped: there is no %s %" PRId32,
                     phase->number, custom->is_of_blocks ? "block" : "node", (int32_t)id);
}

/* An operation's title is only its opcode. */
static void add_options_to_labels(Walk *walk, Phase *phase, const TextId *options)
{
    Buffer *label = walk->scratch;
    for (size_t i = 0; i < phase->nodes.count; i++) {
        Node *node = &phase->nodes.items[i];
        label->size = 0;
        buffer_append(label, interner_text(walk->texts, node->opcode));
        buffer_append(label, interner_text(walk->texts, options[i]));
        node->label = node->title = walk_intern(walk, buffer_str(label));
    }
    walk_keep_status(walk, buffer_status(label));
}

static void copy_types(Phase *phase, const TextId *types)
{
    for (size_t i = 0; i < phase->nodes.count; i++)
        phase->nodes.items[i].type = types[i];
}

void read_custom_data(Walk *walk, Phase *phase, CustomData custom)
{
    size_t count = custom.is_of_blocks ? phase->blocks.count : phase->nodes.count;
    Host *host = walk->scratch->host;
    walk_keep_status(walk, ARRAY_RESERVE(host, &phase->custom, phase->custom.count + 1));
    if (walk->status == STATUS_OK)
        custom.values = memory_allocate_zeroed(host, count + 1, sizeof(TextId));
    if (!custom.values) {
        walk_keep_status(walk, STATUS_NO_MEMORY);
        return;
    }
    phase->custom.items[phase->custom.count++] = custom;
    FOR_ELEMENTS (walk)
        read_custom_value(walk, phase, &custom);
    Str name = interner_text(walk->texts, custom.name);
    if (!custom.is_of_blocks && str_is(name, "Properties"))
        add_options_to_labels(walk, phase, custom.values);
    if (!custom.is_of_blocks && str_is(name, "Types"))
        copy_types(phase, custom.values);
}
