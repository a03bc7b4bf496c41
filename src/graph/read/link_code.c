/* link_code.c: the node, block and source position behind each instruction and line of code. */
#include "graph/compilation.h"

/* Extents do not overlap in a sound trace, so the budget only stops a damaged one. */
static Status find_owners(Code *code, const Phase *final, size_t budget)
{
    for (size_t i = 0; i < final->nodes.count; i++) {
        Extent extent;
        if (!code_extent_of(code, final->nodes.items[i].id, &extent))
            continue;
        for (uint32_t id = extent.first; id < extent.end && budget; id++, budget--)
            TRY(id_map_set(&code->owners, id, i + 1));
    }
    return STATUS_OK;
}

static const Node *owner_of(const Code *code, const Phase *final, uint32_t instruction)
{
    uint64_t number = id_map_get(&code->owners, instruction);
    return number ? &final->nodes.items[number - 1] : NULL;
}

/* V8's table has offsets without their inlining. A node at that offset supplies one, and best is
 * a node of the same block. */
static uint64_t copy_key(uint32_t block, int32_t offset)
{
    return (uint64_t)block << 32 | (uint32_t)offset;
}

static Status index_copies(const Phase *final, IdMap *copies)
{
    for (size_t i = 0; i < final->nodes.count; i++) {
        const Node *node = &final->nodes.items[i];
        uint64_t key = position_key(node->position);
        uint32_t block = node->block == NO_INDEX ? NO_INDEX : final->blocks.items[node->block].id;
        if (!key)
            continue;
        TRY(id_map_set(copies, copy_key(block, node->position.offset), key));
        TRY(id_map_set(copies, copy_key(NO_INDEX, node->position.offset), key));
    }
    return STATUS_OK;
}

static Position listed_position(const LineFacts *facts, const IdMap *copies)
{
    uint64_t key = id_map_get(copies, copy_key(facts->block, facts->listed_at));
    key = key ? key : id_map_get(copies, copy_key(NO_INDEX, facts->listed_at));
    return key ? position_from_key(key) : (Position){facts->listed_at, NOT_INLINED};
}

static void place_lines(Compilation *compilation, const Phase *final, const IdMap *copies)
{
    Code *code = &compilation->code;
    uint32_t step = compilation_last_sequence(compilation);
    Phase *sequence = step == NO_INDEX ? NULL : &compilation->phases.items[step];
    for (size_t line = 0; line < code->facts.count; line++) {
        LineFacts *facts = &code->facts.items[line];
        uint32_t index = sequence ? phase_find_node(sequence, facts->instruction) : NO_INDEX;
        Node *instruction = index == NO_INDEX ? NULL : &sequence->nodes.items[index];
        const Node *owner = owner_of(code, final, facts->instruction);
        if (instruction)
            facts->block = sequence->blocks.items[instruction->block].id;
        bool is_owned = owner && owner->position.offset != NO_OFFSET;
        facts->position = is_owned ? owner->position : listed_position(facts, copies);
        if (instruction && facts->position.offset != NO_OFFSET)
            instruction->position = facts->position;
    }
}

static void place_instructions(Compilation *compilation, const Phase *final, Phase *sequence)
{
    const Phase *last = compilation_phase(compilation, compilation_last_sequence(compilation));
    for (size_t i = 0; i < sequence->nodes.count; i++) {
        Node *node = &sequence->nodes.items[i];
        const Node *owner = owner_of(&compilation->code, final, node->id);
        uint32_t same = phase_find_node(last, node->id);
        if (owner)
            node->origin.bytecode = owner->origin.bytecode;
        if (owner && owner->position.offset != NO_OFFSET)
            node->position = owner->position;
        else if (same != NO_INDEX)
            node->position = last->nodes.items[same].position;
    }
}

static Status link_with(Compilation *compilation, IdMap *copies)
{
    const Phase none = {0};
    uint32_t last = compilation_last_sequence(compilation);
    const Phase *final = compilation->final_step == NO_INDEX
                             ? &none
                             : compilation_phase(compilation, compilation->final_step);
    size_t budget = last == NO_INDEX ? compilation->code.instructions.count
                                     : compilation_phase(compilation, last)->nodes.count;
    TRY(find_owners(&compilation->code, final, 2 * budget));
    TRY(index_copies(final, copies));
    place_lines(compilation, final, copies);
    for (size_t step = 0; step < compilation->phases.count; step++) {
        if (compilation->phases.items[step].form == FORM_SEQUENCE)
            place_instructions(compilation, final, &compilation->phases.items[step]);
    }
    return STATUS_OK;
}

Status compilation_link_code(Compilation *compilation)
{
    IdMap copies = id_map_make(compilation->host);
    Status status = link_with(compilation, &copies);
    id_map_free(&copies);
    return status;
}
