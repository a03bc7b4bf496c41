#include "graph/heat.h"

#include "graph/carry.h"

/* Returns how many nodes of the run are there, and gives each `part`. */
static size_t add_at_position(const Phase *phase, Extent run, Position position, double part,
                              double *nodes)
{
    size_t count = 0;
    for (uint32_t i = run.first; i < run.end; i++) {
        const Node *node = &phase->nodes.items[i];
        if (!node->is_dead && position_key(node->position) == position_key(position)) {
            nodes[i] += part;
            count++;
        }
    }
    return count;
}

static bool share_out(const Phase *phase, Extent run, Position position, double share,
                      double *nodes)
{
    size_t count = add_at_position(phase, run, position, 0, nodes);
    return count && add_at_position(phase, run, position, share / (double)count, nodes);
}

static void add_by_position(const Compilation *compilation, uint32_t step, const LineFacts *facts,
                            double share, double *nodes)
{
    const Phase *phase = compilation_phase(compilation, step);
    bool has_block = compilation_has_final_blocks(compilation, step);
    uint32_t index = has_block ? phase_find_block(phase, facts->block) : NO_INDEX;
    Block block = index == NO_INDEX ? (Block){0} : phase->blocks.items[index];
    Extent own = {block.first_node, block.first_node + block.node_count};
    if (facts->position.offset != NO_OFFSET &&
        !share_out(phase, own, facts->position, share, nodes))
        share_out(phase, (Extent){0, (uint32_t)phase->nodes.count}, facts->position, share, nodes);
}

static void add_samples(const Compilation *compilation, uint32_t step, uint32_t event, Heat *heat)
{
    const Code *code = &compilation->code;
    const Phase *phase = compilation_phase(compilation, step);
    for (size_t i = 0; i < code->samples.count; i++) {
        const LineFacts *facts = &code->facts.items[code->samples.items[i].place];
        double share = (double)sample_weigh(&code->samples.items[i], event) / (double)heat->total;
        uint32_t instruction = phase_find_node(phase, facts->instruction);
        if (heat->is_by_position)
            add_by_position(compilation, step, facts, share, heat->nodes);
        else if (instruction != NO_INDEX)
            heat->nodes[instruction] += share;
    }
}

static double *make_shares(Arena *arena, size_t count)
{
    return arena_allocate(arena, count + 1, sizeof(double));
}

static Status carry_back(const Compilation *compilation, Arena *arena, uint32_t from, uint32_t to,
                         double **shares)
{
    while (from > to) {
        const Phase *phase = compilation_phase(compilation, from);
        uint32_t earlier = carry_stride(compilation, from, to);
        double *sums = make_shares(arena, compilation_phase(compilation, earlier)->nodes.count);
        if (!sums)
            return STATUS_NO_MEMORY;
        for (size_t i = 0; i < phase->nodes.count; i++) {
            uint32_t parent = (*shares)[i] > 0
                                  ? carry_parent(compilation, from, &phase->nodes.items[i], earlier)
                                  : NO_INDEX;
            if (parent != NO_INDEX)
                sums[parent] += (*shares)[i];
        }
        *shares = sums;
        from = earlier;
    }
    return STATUS_OK;
}

/* The machine code's own blocks also get the samples that belong to no node. */
static void add_up_blocks(const Compilation *compilation, uint32_t step, uint32_t event, Heat *heat)
{
    const Code *code = &compilation->code;
    const Phase *phase = compilation_phase(compilation, step);
    bool is_exact = compilation_has_final_blocks(compilation, step) && code->blocks.count;
    for (size_t i = 0; is_exact && i < code->samples.count; i++) {
        const Sample *sample = &code->samples.items[i];
        uint32_t block = phase_find_block(phase, code->facts.items[sample->place].block);
        if (block != NO_INDEX)
            heat->blocks[block] += (double)sample_weigh(sample, event) / (double)heat->total;
    }
    for (size_t i = 0; !is_exact && phase->blocks.count && i < phase->nodes.count; i++)
        heat->blocks[phase->nodes.items[i].block] += heat->nodes[i];
}

/* The latest step that the samples can be put on, and from which links lead back to `step`. */
static uint32_t choose_start(const Compilation *compilation, uint32_t step)
{
    const uint32_t steps[] = {compilation_last_sequence(compilation), compilation->final_step};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i] != NO_INDEX && steps[i] >= step &&
            !carry_lacks_links(compilation, step, steps[i]))
            return steps[i];
    }
    return step;
}

Status heat_find(const Compilation *compilation, Arena *arena, uint32_t step, uint32_t event,
                 Heat *heat)
{
    *heat = (Heat){.total = code_total(&compilation->code, event)};
    if (!heat->total)
        return STATUS_OK;
    uint32_t start = choose_start(compilation, step);
    heat->is_by_position = compilation_phase(compilation, start)->form != FORM_SEQUENCE;
    heat->nodes = make_shares(arena, compilation_phase(compilation, start)->nodes.count);
    heat->blocks = make_shares(arena, compilation_phase(compilation, step)->blocks.count);
    if (!heat->nodes || !heat->blocks)
        return STATUS_NO_MEMORY;
    add_samples(compilation, start, event, heat);
    TRY(carry_back(compilation, arena, start, step, &heat->nodes));
    add_up_blocks(compilation, step, event, heat);
    return STATUS_OK;
}
