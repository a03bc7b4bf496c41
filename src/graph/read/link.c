/* link.c: fills in what a trace only implies: how each phase descends from the one before, and
 * the source position and bytecode behind every node. */
#include "graph/compilation.h"

static bool has_own_ids(const Phase *phase)
{
    return phase->form == FORM_TURBOSHAFT || phase->form == FORM_SEQUENCE;
}

static bool has_any_origin(const Phase *phase)
{
    for (size_t i = 0; i < phase->nodes.count; i++) {
        if (phase->nodes.items[i].origin.node != NO_INDEX)
            return true;
    }
    return false;
}

/* A phase that copies nothing leaves the origins as the one before it wrote them. The one that
 * makes a schedule again copies nothing either, but writes the schedule's origins over them. */
static bool has_worked_in_place(const Compilation *compilation, const Phase *phase)
{
    const Phase *before = phase - 1;
    bool is_rescheduled = phase + 1 < compilation->phases.items + compilation->phases.count &&
                          phase[1].form == FORM_SCHEDULE && phase[1].name == phase->name;
    if (before->form != FORM_TURBOSHAFT || before->nodes.count != phase->nodes.count)
        return false;
    for (size_t i = 0; i < phase->nodes.count; i++) {
        const Node *old = &before->nodes.items[before->by_id[i]];
        const Node *new = &phase->nodes.items[phase->by_id[i]];
        if (old->id != new->id || old->opcode != new->opcode ||
            (old->origin.node != new->origin.node && !is_rescheduled))
            return false;
    }
    return true;
}

static Descent find_descent(const Compilation *compilation, const Phase *phase)
{
    const Phase *before = phase - 1;
    if (phase->form == FORM_SEQUENCE && before->form == FORM_SEQUENCE)
        return DESCENT_IN_PLACE;
    if (phase->form == FORM_SEQUENCE)
        return compilation->code.node_extents.count &&
                       before == compilation_phase(compilation, compilation->final_step)
                   ? DESCENT_INSTRUCTIONS
                   : DESCENT_POSITIONS;
    if (!has_own_ids(phase) && !has_own_ids(before))
        return DESCENT_SAME_IDS;
    if (phase->form == FORM_TURBOSHAFT && has_worked_in_place(compilation, phase))
        return DESCENT_IN_PLACE;
    return has_any_origin(phase) ? DESCENT_ORIGINS : DESCENT_POSITIONS;
}

static const Origin *late_origin(const LateTables *tables, uint32_t id)
{
    uint64_t number = id_map_get(&tables->origin_numbers, id);
    return number ? &tables->origins.items[number - 1] : NULL;
}

/* A schedule's text says little of a node, and the graph before it says the rest. */
static void describe_scheduled(Phase *phase, const Phase *graph, const LateTables *tables)
{
    for (size_t i = 0; i < phase->nodes.count; i++) {
        Node *node = &phase->nodes.items[i];
        uint32_t same = graph ? phase_find_node(graph, node->id) : NO_INDEX;
        const Origin *origin = late_origin(tables, node->id);
        if (same != NO_INDEX) {
            const Node *known = &graph->nodes.items[same];
            node->position = known->position;
            node->origin = known->origin;
            node->properties = known->properties;
            node->is_control |= known->is_control;
        } else if (origin) {
            node->origin = *origin;
        }
    }
}

static void add_late_positions(Phase *phase, const LateTables *tables)
{
    for (size_t i = 0; i < phase->nodes.count; i++) {
        Node *node = &phase->nodes.items[i];
        if (node->position.offset == NO_OFFSET)
            node->position = position_from_key(id_map_get(&tables->positions, node->id));
    }
}

/* The late tables tell of the ids that were in use last. Where Turboshaft is turned back into a
 * schedule, those are not the ids of the seas before it. */
static uint32_t first_step_of_late_tables(const Compilation *compilation)
{
    uint32_t step = (uint32_t)compilation->phases.count;
    while (step && has_own_ids(compilation_phase(compilation, step - 1)))
        step--;
    while (step && !has_own_ids(compilation_phase(compilation, step - 1)))
        step--;
    return step;
}

static void apply_late_tables(Compilation *compilation, const LateTables *tables)
{
    const LateTables none = {0};
    uint32_t first = first_step_of_late_tables(compilation);
    for (uint32_t step = 0; step < compilation->phases.count; step++) {
        Phase *phase = &compilation->phases.items[step];
        const LateTables *own = step >= first ? tables : &none;
        if (phase->form == FORM_SCHEDULE)
            describe_scheduled(phase, step && !has_own_ids(phase - 1) ? phase - 1 : NULL, own);
        if (!has_own_ids(phase))
            add_late_positions(phase, own);
    }
}

static Status gather_origins(Compilation *compilation, const LateTables *tables)
{
    for (size_t step = 0; step < compilation->phases.count; step++) {
        const Phase *phase = &compilation->phases.items[step];
        for (size_t i = 0; phase->form == FORM_SEA && i < phase->nodes.count; i++)
            TRY(compilation_add_origin(compilation, phase->nodes.items[i].id,
                                       phase->nodes.items[i].origin));
    }
    if (first_step_of_late_tables(compilation))
        return STATUS_OK;
    for (size_t i = 0; i < tables->origin_numbers.capacity; i++) {
        IdMapSlot slot = tables->origin_numbers.slots[i];
        if (slot.value)
            TRY(compilation_add_origin(compilation, (uint32_t)slot.key,
                                       tables->origins.items[slot.value - 1]));
    }
    return STATUS_OK;
}

static int32_t bytecode_in_sea(const Compilation *compilation, const Node *node)
{
    const Origin *origin = &node->origin;
    for (int left = ORIGIN_CHAIN_LIMIT; left && origin && origin->bytecode == NO_OFFSET; left--)
        origin = compilation_origin(compilation, origin->node);
    return origin ? origin->bytecode : NO_OFFSET;
}

static int32_t bytecode_before(const Phase *before, uint32_t id)
{
    uint32_t index = phase_find_node(before, id);
    return index == NO_INDEX ? NO_OFFSET : before->nodes.items[index].origin.bytecode;
}

static void add_bytecodes(const Compilation *compilation, Phase *phase, Descent descent)
{
    for (size_t i = 0; i < phase->nodes.count; i++) {
        Node *node = &phase->nodes.items[i];
        Origin *origin = &node->origin;
        if (descent == DESCENT_IN_PLACE)
            *origin = phase[-1].nodes.items[phase_find_node(phase - 1, node->id)].origin;
        else if (origin->bytecode == NO_OFFSET && descent == DESCENT_ORIGINS)
            origin->bytecode = bytecode_before(phase - 1, origin->node);
        else if (!has_own_ids(phase))
            origin->bytecode = bytecode_in_sea(compilation, node);
        if (compilation->is_wasm && node->position.offset == NO_OFFSET)
            node->position = (Position){origin->bytecode, NOT_INLINED};
    }
}

Status compilation_link(Compilation *compilation, const LateTables *tables)
{
    size_t count = compilation->phases.count;
    compilation->descents = memory_allocate_zeroed(compilation->host, count + 1, sizeof(Descent));
    if (!compilation->descents)
        return STATUS_NO_MEMORY;
    apply_late_tables(compilation, tables);
    TRY(gather_origins(compilation, tables));
    for (uint32_t step = 0; step < count; step++) {
        if (compilation_phase(compilation, step)->form != FORM_SEQUENCE)
            compilation->final_step = step;
    }
    for (uint32_t step = 0; step < count; step++) {
        Phase *phase = &compilation->phases.items[step];
        compilation->descents[step] = step ? find_descent(compilation, phase) : DESCENT_NONE;
        if (phase->form != FORM_SEQUENCE)
            add_bytecodes(compilation, phase, compilation->descents[step]);
    }
    return compilation_link_code(compilation);
}
