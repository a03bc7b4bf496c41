/* sequence.c: blocks of instructions. Each becomes a node that is labelled
 *
 *     outputs = Opcode flags inputs temps: temps
 *
 * and has an edge from whatever defines each virtual register that it reads. */
#include "graph/read/reading.h"

/* Phis have no ids. Theirs count from here, above any instruction's. */
#define FIRST_PHI_ID (UINT32_C(1) << 30)

typedef enum Part {
    PART_OUTPUTS,
    PART_FLAGS,
    PART_INPUTS,
    PART_TEMPS,
    PART_MOVES,
    PART_TOOLTIPS,
    PART_OPERAND,
    PART_LABEL,
    PART_COUNT
} Part;

typedef struct SequenceReader {
    Walk *walk;
    Phase *phase;
    Buffer parts[PART_COUNT];
    IdMap definers; /* from a virtual register to one more than a node's index */
    uint32_t phi_count;
} SequenceReader;

static void append_listed(Buffer *list, const char *separator, Str item)
{
    if (list->size)
        buffer_append_c(list, separator);
    buffer_append(list, item);
}

/* Its text. A phi's operands are bare strings. */
static Str read_operand(SequenceReader *reader, bool keeps_tooltip)
{
    Walk *walk = reader->walk;
    Buffer *text = &reader->parts[PART_OPERAND];
    Buffer *tooltips = &reader->parts[PART_TOOLTIPS];
    if (walk_peek(walk) != '{')
        return walk_string(walk);
    text->size = 0;
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "text")) {
            buffer_append(text, walk_string(walk));
        } else if (keeps_tooltip && walk_key_is(walk, "tooltip")) {
            append_listed(tooltips, "; ", buffer_str(text));
            buffer_append(tooltips, STR(": "));
            buffer_append(tooltips, walk_string(walk));
        } else {
            walk_skip(walk);
        }
    }
    return buffer_str(text);
}

/* Until all is read, an edge has a virtual register for its source and an index for its target. */
static void add_operand(SequenceReader *reader, Part part)
{
    Str text = read_operand(reader, true);
    uint32_t node = (uint32_t)reader->phase->nodes.count;
    uint64_t number;
    append_listed(&reader->parts[part], ", ", text);
    if (!str_take_prefix(&text, STR("v")) || !number_parse_u64(text, &number) || number > INT32_MAX)
        return;
    Edge edge = {(uint32_t)number, node, NO_INDEX, EDGE_VALUE};
    if (part == PART_OUTPUTS)
        walk_keep_status(reader->walk, id_map_set(&reader->definers, number, node + 1));
    else if (part == PART_INPUTS)
        WALK_APPEND(reader->walk, &reader->phase->edges, edge);
}

static void read_operands(SequenceReader *reader, Part part)
{
    FOR_ELEMENTS (reader->walk)
        add_operand(reader, part);
}

static void read_move(SequenceReader *reader)
{
    const char *separator = "; ";
    FOR_ELEMENTS (reader->walk) {
        append_listed(&reader->parts[PART_MOVES], separator, read_operand(reader, false));
        separator = " = ";
    }
}

static void read_gap(SequenceReader *reader)
{
    FOR_ELEMENTS (reader->walk)
        read_move(reader);
}

static void read_gaps(SequenceReader *reader)
{
    FOR_ELEMENTS (reader->walk)
        read_gap(reader);
}

static void append_part(Buffer *label, const char *before, const Buffer *part, const char *after)
{
    if (!part->size)
        return;
    buffer_append_c(label, before);
    buffer_append(label, buffer_str(part));
    buffer_append_c(label, after);
}

static void add_node(SequenceReader *reader, Node node)
{
    Walk *walk = reader->walk;
    Buffer *parts = reader->parts;
    Buffer *label = &parts[PART_LABEL];
    append_part(label, "", &parts[PART_OUTPUTS], " = ");
    buffer_append(label, interner_text(walk->texts, node.opcode));
    append_part(label, " ", &parts[PART_FLAGS], "");
    append_part(label, " ", &parts[PART_INPUTS], "");
    append_part(label, " temps: ", &parts[PART_TEMPS], "");
    node.label = walk_intern(walk, buffer_str(label));
    node.title = walk_intern(walk, buffer_str(&parts[PART_TOOLTIPS]));
    node.detail = walk_intern(walk, buffer_str(&parts[PART_MOVES]));
    WALK_APPEND(walk, &reader->phase->nodes, node);
    for (Buffer *part = parts; part < parts + PART_COUNT; part++) {
        walk_keep_status(walk, buffer_status(part));
        part->size = 0;
    }
}

static void read_instruction(SequenceReader *reader)
{
    Walk *walk = reader->walk;
    Node node = node_make();
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "id"))
            node.id = walk_index(walk);
        else if (walk_key_is(walk, "opcode"))
            node.opcode = walk_text(walk);
        else if (walk_key_is(walk, "flags"))
            buffer_append(&reader->parts[PART_FLAGS], str_trim(walk_string(walk)));
        else if (walk_key_is(walk, "gaps"))
            read_gaps(reader);
        else if (walk_key_is(walk, "outputs"))
            read_operands(reader, PART_OUTPUTS);
        else if (walk_key_is(walk, "inputs"))
            read_operands(reader, PART_INPUTS);
        else if (walk_key_is(walk, "temps"))
            read_operands(reader, PART_TEMPS);
        else
            walk_skip(walk);
    }
    add_node(reader, node);
}

static void read_phi(SequenceReader *reader)
{
    Walk *walk = reader->walk;
    Node node = node_make();
    node.id = FIRST_PHI_ID + reader->phi_count++;
    node.is_unnumbered = true;
    node.opcode = walk_intern(walk, STR("Phi"));
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "output"))
            add_operand(reader, PART_OUTPUTS);
        else if (walk_key_is(walk, "operands"))
            read_operands(reader, PART_INPUTS);
        else
            walk_skip(walk);
    }
    add_node(reader, node);
}

static void read_each(SequenceReader *reader, void (*read)(SequenceReader *))
{
    FOR_ELEMENTS (reader->walk)
        read(reader);
}

static void read_block(SequenceReader *reader)
{
    Walk *walk = reader->walk;
    Phase *phase = reader->phase;
    Block block = {0};
    size_t first_node = phase->nodes.count;
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "id"))
            block.id = walk_index(walk);
        else if (walk_key_is(walk, "deferred"))
            block.is_deferred = walk_bool(walk);
        else if (walk_key_is(walk, "loop_header"))
            block.is_loop = walk_bool(walk);
        else if (walk_key_is(walk, "predecessors"))
            block.predecessor_count = read_links(walk, phase, &block.first_predecessor);
        else if (walk_key_is(walk, "successors"))
            block.successor_count = read_links(walk, phase, &block.first_successor);
        else if (walk_key_is(walk, "phis"))
            read_each(reader, read_phi);
        else if (walk_key_is(walk, "instructions"))
            read_each(reader, read_instruction);
        else
            walk_skip(walk);
    }
    for (size_t i = first_node; i < phase->nodes.count; i++)
        phase->nodes.items[i].block = block.id;
    WALK_APPEND(walk, &phase->blocks, block);
}

/* Once registers are allocated, most virtual ones are defined nowhere. That is no damage. */
static void resolve_registers(const SequenceReader *reader)
{
    Phase *phase = reader->phase;
    size_t kept = 0;
    for (size_t i = 0; i < phase->edges.count; i++) {
        Edge edge = phase->edges.items[i];
        uint64_t definer = id_map_get(&reader->definers, edge.source);
        if (!definer)
            continue;
        edge.source = phase->nodes.items[definer - 1].id;
        edge.target = phase->nodes.items[edge.target].id;
        phase->edges.items[kept++] = edge;
    }
    phase->edges.count = kept;
}

void read_sequence(Walk *walk, Phase *phase)
{
    Host *host = walk->scratch->host;
    SequenceReader reader = {walk, phase, .definers = id_map_make(host)};
    for (size_t i = 0; i < PART_COUNT; i++)
        reader.parts[i] = buffer_make(host);
    phase->edges.count = 0;
    read_each(&reader, read_block);
    if (walk->status == STATUS_OK)
        resolve_registers(&reader);
    for (size_t i = 0; i < PART_COUNT; i++)
        buffer_free(&reader.parts[i]);
    id_map_free(&reader.definers);
}
