#include "graph/changes.h"

/* A schedule in between is no state of the graph, and the first sequence is like nothing before. */
static uint32_t baseline_of(const Compilation *compilation, uint32_t step)
{
    Descent descent = compilation->descents[step];
    if (descent == DESCENT_NONE || descent == DESCENT_INSTRUCTIONS || descent == DESCENT_POSITIONS)
        return NO_INDEX;
    bool skips = descent == DESCENT_SAME_IDS && compilation->descents[step - 1] == descent &&
                 compilation_phase(compilation, step - 1)->form == FORM_SCHEDULE;
    return step - 1 - skips;
}

uint32_t changes_successor(const Compilation *compilation, uint32_t step)
{
    for (uint32_t later = step + 2; later > step; later--) {
        if (later < compilation->phases.count && baseline_of(compilation, later) == step)
            return later;
    }
    return NO_INDEX;
}

static uint32_t find_former(const Compilation *compilation, uint32_t step, const Node *node,
                            const Changes *changes)
{
    const Phase *before = compilation_phase(compilation, changes->baseline);
    bool is_by_id = compilation->descents[step] != DESCENT_ORIGINS;
    uint32_t former = phase_find_node(before, is_by_id ? node->id : node->origin.node);
    if (node->is_dead || former == NO_INDEX || !changes->is_removed[former])
        return NO_INDEX;
    return is_by_id || before->nodes.items[former].opcode == node->opcode ? former : NO_INDEX;
}

/* Each form words a node in its own way, so across two only the opcode can be compared. */
static Fate fate_of(const Phase *before, const Phase *phase, const uint32_t *formers, size_t index)
{
    const Node *node = &phase->nodes.items[index];
    if (formers[index] == NO_INDEX)
        return node->is_dead ? FATE_KEPT : FATE_ADDED;
    const Node *old = &before->nodes.items[formers[index]];
    if (before->form != phase->form)
        return old->opcode == node->opcode ? FATE_KEPT : FATE_CHANGED;
    if (old->label != node->label || old->detail != node->detail)
        return FATE_CHANGED;
    if (old->type != node->type)
        return FATE_RETYPED;
    if (old->input_count != node->input_count)
        return FATE_REWIRED;
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (formers[phase_input(phase, node, i)->source] != phase_input(before, old, i)->source)
            return FATE_REWIRED;
    }
    return FATE_KEPT;
}

Status changes_find(const Compilation *compilation, Arena *arena, uint32_t step, Changes *changes)
{
    *changes = (Changes){.baseline = baseline_of(compilation, step)};
    if (changes->baseline == NO_INDEX)
        return STATUS_OK;
    const Phase *phase = compilation_phase(compilation, step);
    const Phase *before = compilation_phase(compilation, changes->baseline);
    uint32_t *formers = arena_allocate(arena, phase->nodes.count + 1, sizeof *formers);
    changes->fates = arena_allocate(arena, phase->nodes.count + 1, 1);
    changes->is_removed = arena_allocate(arena, before->nodes.count + 1, sizeof(bool));
    if (!formers || !changes->fates || !changes->is_removed)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < before->nodes.count; i++)
        changes->is_removed[i] = !before->nodes.items[i].is_dead;
    for (size_t i = 0; i < phase->nodes.count; i++) {
        formers[i] = find_former(compilation, step, &phase->nodes.items[i], changes);
        if (formers[i] != NO_INDEX)
            changes->is_removed[formers[i]] = false;
    }
    for (size_t i = 0; i < phase->nodes.count; i++) {
        changes->fates[i] = (uint8_t)fate_of(before, phase, formers, i);
        changes->added += changes->fates[i] == FATE_ADDED;
        changes->changed += changes->fates[i] >= FATE_CHANGED;
    }
    for (size_t i = 0; i < before->nodes.count; i++)
        changes->removed += changes->is_removed[i];
    return STATUS_OK;
}
