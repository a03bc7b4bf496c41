#include "graph/selection.h"

#include "graph/runs.h"

Status selection_init(Selection *selection, const Compilation *compilation, Arena *arena,
                      uint32_t step)
{
    const Phase *phase = compilation_phase(compilation, step);
    *selection = (Selection){compilation,
                             arena,
                             step,
                             arena_allocate(arena, phase->nodes.count + 1, 1),
                             arena_allocate(arena, phase->blocks.count + 1, sizeof(bool)),
                             NO_INDEX,
                             arena_allocate(arena, compilation->code.facts.count + 1, 1),
                             .positions = id_map_make(compilation->host),
                             .bytecodes = id_map_make(compilation->host)};
    return arena_status(arena);
}

void selection_free(Selection *selection)
{
    id_map_free(&selection->positions);
    id_map_free(&selection->bytecodes);
}

/* The source */

static Status mark_position(Selection *selection, Position position)
{
    for (PositionRole role = ROLE_SELECTED; position.offset != NO_OFFSET; role = ROLE_CALL) {
        if (id_map_get(&selection->positions, position_key(position)) >= role)
            break;
        TRY(id_map_set(&selection->positions, position_key(position), role));
        const Inlining *copy = compilation_inlining(selection->compilation, position.inlining);
        position = copy ? copy->call : NO_POSITION;
    }
    return STATUS_OK;
}

static Status mark_bytecode(Selection *selection, Position bytecode)
{
    return bytecode.offset == NO_OFFSET
               ? STATUS_OK
               : id_map_set(&selection->bytecodes, position_key(bytecode), ROLE_SELECTED);
}

static Position bytecode_of(const Node *node)
{
    return (Position){node->origin.bytecode, node->position.inlining};
}

static Status mark_sources(Selection *selection, NodeSet set)
{
    const Phase *phase = compilation_phase(selection->compilation, set.step);
    for (size_t i = 0; i < phase->nodes.count; i++) {
        if (!set.nodes[i])
            continue;
        TRY(mark_position(selection, phase->nodes.items[i].position));
        TRY(mark_bytecode(selection, bytecode_of(&phase->nodes.items[i])));
    }
    return STATUS_OK;
}

/* The phase */

static bool is_any(const uint8_t *set, size_t count)
{
    while (count && !set[count - 1])
        count--;
    return count > 0;
}

static Status mark_nodes(Selection *selection, NodeSet set)
{
    TRY(node_set_carry(selection->compilation, selection->arena, selection->step, &set));
    size_t count = compilation_phase(selection->compilation, set.step)->nodes.count;
    for (size_t i = 0; i < count; i++)
        selection->nodes[i] = MAX(selection->nodes[i], set.nodes[i]);
    selection->is_by_position |= set.is_by_position && is_any(set.nodes, count);
    return STATUS_OK;
}

/* The code */

/* `keys` has a Certainty for each key that is wanted. */
typedef uint32_t LineKey(const Code *code, uint32_t line);

static uint32_t key_by_instruction(const Code *code, uint32_t line)
{
    uint64_t offset = code_routine(code)->lines[line].address;
    bool has_one = code->facts.items[line].instruction != NO_INDEX;
    return has_one ? landmark_before(&code->instructions, offset)->offset : NO_INDEX;
}

static uint32_t key_by_offset(const Code *code, uint32_t line)
{
    return (uint32_t)code->facts.items[line].listed_at;
}

static uint32_t key_by_block(const Code *code, uint32_t line)
{
    return code->facts.items[line].block;
}

/* Says whether there were any. */
static bool mark_lines(Selection *selection, LineKey *key_of, const IdMap *keys)
{
    const Code *code = &selection->compilation->code;
    bool has_any = false;
    for (uint32_t line = 0; line < code->facts.count; line++) {
        uint32_t key =
            routine_has_instruction_at(code_routine(code), line) ? key_of(code, line) : NO_INDEX;
        uint8_t certainty = key == NO_INDEX ? CERTAINTY_NONE : (uint8_t)id_map_get(keys, key);
        selection->lines[line] = MAX(selection->lines[line], certainty);
        has_any |= certainty != CERTAINTY_NONE;
    }
    return has_any;
}

static Status mark_code_of_instructions(Selection *selection, NodeSet set, IdMap *keys)
{
    const Landmarks *starts = &selection->compilation->code.instructions;
    const Phase *sequence = compilation_phase(selection->compilation, set.step);
    for (size_t i = 0; i < starts->count; i++) {
        Landmark start = starts->items[i];
        uint32_t index = phase_find_node(sequence, start.id);
        bool has_code = i + 1 == starts->count || starts->items[i + 1].offset > start.offset;
        if (index != NO_INDEX && set.nodes[index])
            TRY(id_map_set(keys, start.offset, has_code ? set.nodes[index] : CERTAINTY_GUESS));
    }
    mark_lines(selection, key_by_instruction, keys);
    return STATUS_OK;
}

static Status mark_code_at_offsets(Selection *selection, NodeSet set, IdMap *keys)
{
    const Phase *phase = compilation_phase(selection->compilation, set.step);
    for (size_t i = 0; i < phase->nodes.count; i++) {
        if (set.nodes[i])
            TRY(id_map_set(keys, (uint32_t)phase->nodes.items[i].position.offset, CERTAINTY_SURE));
    }
    selection->is_by_position |= mark_lines(selection, key_by_offset, keys);
    return STATUS_OK;
}

static Status mark_code_of_blocks(Selection *selection, NodeSet set, IdMap *keys)
{
    const Compilation *compilation = selection->compilation;
    TRY(node_set_carry(compilation, selection->arena, compilation->final_step, &set));
    const Phase *phase = compilation_phase(compilation, set.step);
    for (size_t i = 0; phase->blocks.count && i < phase->nodes.count; i++) {
        if (set.nodes[i])
            TRY(id_map_set(keys, phase->blocks.items[phase->nodes.items[i].block].id,
                           CERTAINTY_GUESS));
    }
    selection->is_by_block |= mark_lines(selection, key_by_block, keys);
    return STATUS_OK;
}

static bool reaches_instructions(const Compilation *compilation, uint32_t step)
{
    uint32_t last = compilation_last_sequence(compilation);
    return last != NO_INDEX && compilation->code.instructions.count &&
           !carry_lacks_links(compilation, MIN(step, last), MAX(step, last));
}

/* By the best link that the trace has. */
static Status mark_code(Selection *selection, NodeSet set)
{
    const Compilation *compilation = selection->compilation;
    Status (*mark)(Selection *, NodeSet, IdMap *) = mark_code_at_offsets;
    if (reaches_instructions(compilation, set.step)) {
        mark = mark_code_of_instructions;
        TRY(node_set_carry(compilation, selection->arena, compilation_last_sequence(compilation),
                           &set));
    } else if (!compilation->code.has_positions && compilation->final_step != NO_INDEX) {
        mark = mark_code_of_blocks;
    }
    IdMap keys = id_map_make(compilation->host);
    Status status = mark(selection, set, &keys);
    id_map_free(&keys);
    return status;
}

/* Each kind of place */

static Status add_nodes(Selection *selection, NodeSet set)
{
    TRY(mark_nodes(selection, set));
    TRY(mark_sources(selection, set));
    return mark_code(selection, set);
}

static Status add_block(Selection *selection, Place place, NodeSet set)
{
    const Compilation *compilation = selection->compilation;
    const Code *code = &compilation->code;
    const Block *block = &compilation_phase(compilation, place.step)->blocks.items[place.index];
    bool is_final = compilation_has_final_blocks(compilation, place.step);
    uint32_t same = place.step == selection->step ? place.index : NO_INDEX;
    if (is_final && compilation_has_final_blocks(compilation, selection->step))
        same = phase_find_block(compilation_phase(compilation, selection->step), block->id);
    memset(set.nodes + block->first_node, CERTAINTY_SURE, block->node_count);
    if (same != NO_INDEX)
        selection->blocks[same] = true;
    else
        TRY(mark_nodes(selection, set));
    TRY(mark_sources(selection, set));
    if (!is_final || !code->blocks.count)
        return mark_code(selection, set);
    for (size_t line = 0; line < code->facts.count; line++) {
        if (code->facts.items[line].block == block->id)
            selection->lines[line] = CERTAINTY_SURE;
    }
    return STATUS_OK;
}

/* It stands for the instructions that use it. */
static Status add_range(Selection *selection, Place place, NodeSet set)
{
    const Phase *phase = compilation_phase(selection->compilation, place.step);
    const Allocation *allocation = &phase->allocation;
    Extent pieces = allocation->ranges.items[place.index].pieces;
    for (uint32_t piece = pieces.first; piece < pieces.end; piece++) {
        Extent uses = allocation->pieces.items[piece].uses;
        for (uint32_t use = uses.first; use < uses.end; use++) {
            uint32_t id = allocation->uses.items[use] / POSITIONS_PER_INSTRUCTION;
            uint32_t index = phase_find_node(phase, id);
            if (index != NO_INDEX)
                set.nodes[index] = CERTAINTY_SURE;
        }
    }
    if (place.step == selection->step)
        selection->range = place.index;
    return add_nodes(selection, set);
}

static bool is_at(const Compilation *compilation, const Node *node, Place place)
{
    if (node->position.inlining != place.inlining)
        return false;
    if (place.what == WHAT_LINE)
        return compilation_line_of(compilation, node->position) == place.index - 1;
    return (place.what == WHAT_SOURCE ? node->position.offset : node->origin.bytecode) ==
           (int32_t)place.index;
}

static Status find_nodes_at(Selection *selection, Place place, uint32_t step, NodeSet *set)
{
    const Phase *phase = compilation_phase(selection->compilation, step);
    TRY(node_set_make(selection->compilation, selection->arena, step, set));
    for (size_t i = 0; i < phase->nodes.count; i++) {
        if (is_at(selection->compilation, &phase->nodes.items[i], place))
            set->nodes[i] = CERTAINTY_SURE;
    }
    return STATUS_OK;
}

/* The code is that of the last graph's nodes there, so it is the same whichever phase is shown. */
static Status add_source(Selection *selection, Place place)
{
    const Compilation *compilation = selection->compilation;
    Position position = {(int32_t)place.index, place.inlining};
    NodeSet set;
    if (place.what != WHAT_LINE)
        TRY((place.what == WHAT_SOURCE ? mark_position : mark_bytecode)(selection, position));
    TRY(find_nodes_at(selection, place, selection->step, &set));
    TRY(mark_nodes(selection, set));
    TRY(mark_sources(selection, set));
    if (compilation->final_step == NO_INDEX)
        return STATUS_OK;
    TRY(find_nodes_at(selection, place, compilation->final_step, &set));
    if (selection->step > set.step && !carry_lacks_links(compilation, set.step, selection->step))
        TRY(mark_nodes(selection, set));
    return mark_code(selection, set);
}

static Status find_nodes_of_code(Selection *selection, const LineFacts *facts, NodeSet *set)
{
    const Compilation *compilation = selection->compilation;
    bool is_linked = reaches_instructions(compilation, selection->step);
    bool is_by_block = !is_linked && !compilation->code.has_positions;
    uint32_t step = is_linked ? compilation_last_sequence(compilation) : selection->step;
    if (is_by_block && compilation->final_step != NO_INDEX)
        step = compilation->final_step;
    TRY(node_set_make(compilation, selection->arena, step, set));
    const Phase *phase = compilation_phase(compilation, step);
    for (size_t i = 0; i < phase->nodes.count; i++) {
        const Node *node = &phase->nodes.items[i];
        bool is_it = node->position.offset == facts->listed_at && facts->listed_at != NO_OFFSET;
        if (is_by_block)
            is_it = node->block != NO_INDEX && phase->blocks.items[node->block].id == facts->block;
        else if (is_linked)
            is_it = node->id == facts->instruction;
        set->nodes[i] = is_it ? CERTAINTY_SURE : CERTAINTY_NONE;
    }
    set->is_by_position = !is_linked && !is_by_block;
    selection->is_by_block |= is_by_block && is_any(set->nodes, phase->nodes.count);
    return node_set_carry(compilation, selection->arena, selection->step, set);
}

static Status add_code(Selection *selection, uint32_t line)
{
    const LineFacts *facts = &selection->compilation->code.facts.items[line];
    NodeSet set;
    selection->lines[line] = CERTAINTY_SURE;
    TRY(mark_position(selection, facts->position));
    TRY(find_nodes_of_code(selection, facts, &set));
    TRY(mark_nodes(selection, set));
    return mark_sources(selection, set);
}

static Status selection_add_place(Selection *selection, Place place)
{
    if (place.what == WHAT_FUNCTION)
        return STATUS_OK;
    if (place.what == WHAT_CODE)
        return add_code(selection, place.index);
    if (!what_is_in_phase(place.what))
        return add_source(selection, place);
    NodeSet set;
    TRY(node_set_make(selection->compilation, selection->arena, place.step, &set));
    if (place.what != WHAT_NODE)
        return (place.what == WHAT_BLOCK ? add_block : add_range)(selection, place, set);
    set.nodes[place.index] = CERTAINTY_SURE;
    return add_nodes(selection, set);
}

static Status add_many_nodes(Selection *selection, uint32_t step, Params *pick)
{
    size_t count = compilation_phase(selection->compilation, step)->nodes.count;
    bool *flags = arena_allocate(selection->arena, count + 1, sizeof *flags);
    if (!flags)
        return STATUS_NO_MEMORY;
    NodeSet set;
    TRY(node_set_make(selection->compilation, selection->arena, step, &set));
    runs_read(pick, "indexes", flags, count);
    TRY(params_status(pick));
    for (size_t i = 0; i < count; i++)
        set.nodes[i] = flags[i] ? CERTAINTY_SURE : CERTAINTY_NONE;
    return add_nodes(selection, set);
}

static Status add_pick(Selection *selection, const Program *program, Params *pick)
{
    Anchor anchor = anchor_from_members(pick, &graph_anchor_names);
    Place place;
    TRY(params_status(pick));
    if (place_from_anchor(program, &anchor, &(Error){0}, &place) != STATUS_OK ||
        place.compilation != selection->compilation)
        return STATUS_OK;
    if (place.what == WHAT_NODE && params_has(pick, "indexes"))
        return add_many_nodes(selection, place.step, pick);
    return selection_add_place(selection, place);
}

/* Each pick has an arena of its own for the sets on its way. */
Status selection_add_picks(Selection *selection, const Program *program, Params *params)
{
    Arena *lasting = selection->arena;
    Arena passing = arena_make(lasting->host);
    Status status = STATUS_OK;
    selection->arena = &passing;
    for (const Json *pick = params_array(params, "selection"); pick && status == STATUS_OK;
         pick = pick->next) {
        status = add_pick(selection, program, &(Params){pick, params->error, false});
        arena_free(&passing);
    }
    selection->arena = lasting;
    TRY(status);
    return params_status(params);
}
