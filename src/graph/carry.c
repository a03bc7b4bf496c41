#include "graph/carry.h"

Status node_set_make(const Compilation *compilation, Arena *arena, uint32_t step, NodeSet *set)
{
    size_t count = compilation_phase(compilation, step)->nodes.count;
    *set = (NodeSet){step, arena_allocate(arena, count + 1, 1), false};
    return set->nodes ? STATUS_OK : STATUS_NO_MEMORY;
}

uint32_t carry_stride(const Compilation *compilation, uint32_t from, uint32_t to)
{
    const Descent *descents = compilation->descents;
    uint32_t step = from;
    while (step < to && descents[step + 1] == DESCENT_SAME_IDS)
        step++;
    while (step > to && descents[step] == DESCENT_SAME_IDS)
        step--;
    if (step != from || from == to)
        return step;
    return from < to ? from + 1 : from - 1;
}

bool carry_lacks_links(const Compilation *compilation, uint32_t earlier, uint32_t step)
{
    while (step > earlier && compilation->descents[step] != DESCENT_POSITIONS)
        step--;
    return step > earlier;
}

/* The first of a node, its origin, that one's origin and so on which `phase` has; and with a set,
 * which that has too. */
static uint32_t find_ancestor(const Compilation *compilation, const Node *node, const Phase *phase,
                              const uint8_t *set)
{
    uint32_t id = node->id;
    const Origin *origin = &node->origin;
    for (int left = ORIGIN_CHAIN_LIMIT; left && id != NO_INDEX; left--) {
        uint32_t index = phase_find_node(phase, id);
        if (index != NO_INDEX && (!set || set[index]))
            return index;
        id = origin ? origin->node : NO_INDEX;
        origin = compilation_origin(compilation, id);
    }
    return NO_INDEX;
}

uint32_t carry_parent(const Compilation *compilation, uint32_t step, const Node *node,
                      uint32_t earlier)
{
    const Phase *before = compilation_phase(compilation, earlier);
    switch (compilation->descents[step]) {
    case DESCENT_SAME_IDS:
        return find_ancestor(compilation, node, before, NULL);
    case DESCENT_IN_PLACE:
        return phase_find_node(before, node->id);
    case DESCENT_ORIGINS:
        return phase_find_node(before, node->origin.node);
    case DESCENT_INSTRUCTIONS:
        return (uint32_t)id_map_get(&compilation->code.owners, node->id) - 1;
    default:
        return NO_INDEX;
    }
}

static void strengthen(uint8_t *certainty, uint8_t other)
{
    *certainty = MAX(*certainty, other);
}

static void carry_forward(const Compilation *compilation, NodeSet from, NodeSet to)
{
    const Phase *before = compilation_phase(compilation, from.step);
    const Phase *phase = compilation_phase(compilation, to.step);
    for (size_t i = 0; i < phase->nodes.count; i++) {
        const Node *node = &phase->nodes.items[i];
        uint32_t parent = compilation->descents[to.step] == DESCENT_SAME_IDS
                              ? find_ancestor(compilation, node, before, from.nodes)
                              : carry_parent(compilation, to.step, node, from.step);
        to.nodes[i] = parent == NO_INDEX ? CERTAINTY_NONE : from.nodes[parent];
    }
}

static void carry_backward(const Compilation *compilation, NodeSet from, NodeSet to)
{
    const Phase *phase = compilation_phase(compilation, from.step);
    for (size_t i = 0; i < phase->nodes.count; i++) {
        uint32_t parent =
            from.nodes[i] ? carry_parent(compilation, from.step, &phase->nodes.items[i], to.step)
                          : NO_INDEX;
        if (parent != NO_INDEX)
            strengthen(&to.nodes[parent], from.nodes[i]);
    }
}

/* Constants and frame states have no code either. Going back from an instruction, only a node of
 * the same expression as its owner is taken to have been folded into it. */
static bool may_be_folded_into(const Compilation *compilation, const Phase *final, const Node *node,
                               uint32_t instruction)
{
    uint64_t owner = id_map_get(&compilation->code.owners, instruction);
    return owner &&
           position_key(final->nodes.items[owner - 1].position) == position_key(node->position);
}

static void add_guesses(const Compilation *compilation, NodeSet from, NodeSet to)
{
    const Phase *final = compilation_phase(compilation, MIN(from.step, to.step));
    const Phase *sequence = compilation_phase(compilation, MAX(from.step, to.step));
    for (size_t i = 0; i < final->nodes.count; i++) {
        const Node *node = &final->nodes.items[i];
        Extent extent;
        if (!code_extent_of(&compilation->code, node->id, &extent) || extent.first < extent.end)
            continue;
        uint32_t neighbour = phase_find_node(sequence, extent.first);
        if (neighbour == NO_INDEX)
            continue;
        if (from.step < to.step && from.nodes[i])
            strengthen(&to.nodes[neighbour], CERTAINTY_GUESS);
        else if (from.step > to.step && from.nodes[neighbour] &&
                 may_be_folded_into(compilation, final, node, extent.first))
            strengthen(&to.nodes[i], CERTAINTY_GUESS);
    }
}

static Status carry_by_offset(const Compilation *compilation, NodeSet from, NodeSet to)
{
    const Phase *given = compilation_phase(compilation, from.step);
    const Phase *phase = compilation_phase(compilation, to.step);
    IdMap offsets = id_map_make(compilation->host);
    Status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < given->nodes.count; i++) {
        int32_t offset = given->nodes.items[i].position.offset;
        if (from.nodes[i] && offset != NO_OFFSET)
            status = id_map_set(&offsets, (uint32_t)offset, CERTAINTY_SURE);
    }
    for (size_t i = 0; i < phase->nodes.count; i++)
        to.nodes[i] =
            (uint8_t)id_map_get(&offsets, (uint32_t)phase->nodes.items[i].position.offset);
    id_map_free(&offsets);
    return status;
}

Status node_set_carry(const Compilation *compilation, Arena *arena, uint32_t step, NodeSet *set)
{
    NodeSet next;
    if (carry_lacks_links(compilation, MIN(set->step, step), MAX(set->step, step))) {
        TRY(node_set_make(compilation, arena, step, &next));
        TRY(carry_by_offset(compilation, *set, next));
        *set = (NodeSet){step, next.nodes, true};
    }
    while (set->step != step) {
        TRY(node_set_make(compilation, arena, carry_stride(compilation, set->step, step), &next));
        (set->step < step ? carry_forward : carry_backward)(compilation, *set, next);
        if (compilation->descents[MAX(set->step, next.step)] == DESCENT_INSTRUCTIONS)
            add_guesses(compilation, *set, next);
        *set = (NodeSet){next.step, next.nodes, set->is_by_position};
    }
    return STATUS_OK;
}
