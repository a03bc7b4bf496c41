/* toolbox.c: what the buttons and keys of a graph do.
 *
 * Each takes a sight, and answers with its new `hidden`, `cut` and `folded`; and with a `pick`, if
 * other nodes are to be selected. */
#include "graph/describe.h"
#include "graph/history.h"
#include "graph/node_text.h"
#include "graph/runs.h"
#include "text/json_writer.h"

typedef struct Work {
    Sight *sight;
    const Phase *phase;
    Params *params;
    bool *selected; /* with the nodes of selected blocks */
    bool *picked;
    uint32_t index; /* of what was pointed at, or an input's number; or NO_INDEX */
} Work;

static void show_node(const Work *work, uint32_t index)
{
    uint32_t block = work->phase->nodes.items[index].block;
    work->sight->node_is_hidden[index] = false;
    if (block != NO_INDEX)
        work->sight->block_is_folded[block] = false;
}

static void pick(const Work *work, uint32_t index)
{
    show_node(work, index);
    work->picked[index] = true;
}

static Status reveal(const Work *work)
{
    for (uint32_t i = 0; i < work->phase->nodes.count; i++) {
        if (work->sight->highlights->selection.nodes[i])
            show_node(work, i);
    }
    return STATUS_OK;
}

static Status hide_selected(const Work *work)
{
    for (size_t i = 0; i < work->phase->nodes.count; i++)
        work->sight->node_is_hidden[i] |= work->selected[i];
    return STATUS_OK;
}

static Status hide_unselected(const Work *work)
{
    for (size_t i = 0; i < work->phase->nodes.count; i++)
        work->sight->node_is_hidden[i] = !work->selected[i];
    return STATUS_OK;
}

static Status select_all(const Work *work)
{
    for (size_t i = 0; i < work->phase->nodes.count; i++)
        work->picked[i] = !work->sight->node_is_hidden[i];
    return STATUS_OK;
}

/* Edges */

static bool is_drawn(const Work *work, uint32_t index)
{
    const Sight *sight = work->sight;
    const Edge *edge = &work->phase->edges.items[index];
    return !sight->edge_is_cut[index] && !sight->node_is_hidden[edge->source] &&
           !sight->node_is_hidden[edge->target];
}

static void set_drawn(const Work *work, uint32_t index, bool is_to_be_drawn)
{
    work->sight->edge_is_cut[index] = !is_to_be_drawn;
    if (!is_to_be_drawn)
        return;
    show_node(work, work->phase->edges.items[index].source);
    show_node(work, work->phase->edges.items[index].target);
}

/* With `edge`, only those of that type; with `index`, only that input. */
static void follow_edges(const Work *work, bool goes_up)
{
    bool has_type = params_has(work->params, "edge");
    EdgeType type = (EdgeType)params_choice(work->params, "edge", edge_type_names);
    for (uint32_t i = 0; i < work->phase->edges.count; i++) {
        const Edge *edge = &work->phase->edges.items[i];
        if (!work->selected[goes_up ? edge->target : edge->source] ||
            (has_type && edge->type != type) ||
            (work->index != NO_INDEX && edge->index != work->index))
            continue;
        set_drawn(work, i, true);
        work->picked[goes_up ? edge->source : edge->target] = true;
    }
}

static Status follow_inputs(const Work *work)
{
    follow_edges(work, true);
    return STATUS_OK;
}

static Status follow_uses(const Work *work)
{
    follow_edges(work, false);
    return STATUS_OK;
}

static Status toggle_input(const Work *work)
{
    for (uint32_t i = 0; i < work->phase->edges.count; i++) {
        const Edge *edge = &work->phase->edges.items[i];
        if (work->selected[edge->target] && edge->index == work->index)
            set_drawn(work, i, !is_drawn(work, i));
    }
    return STATUS_OK;
}

static Status toggle_edge(const Work *work)
{
    if (work->index < work->phase->edges.count)
        set_drawn(work, work->index, !is_drawn(work, work->index));
    return STATUS_OK;
}

/* Shows them all, unless all are in sight. */
static Status toggle_uses(const Work *work)
{
    if (work->index >= work->phase->nodes.count)
        return STATUS_OK;
    const Node *node = &work->phase->nodes.items[work->index];
    const uint32_t *uses = work->phase->uses + node->first_use;
    bool are_all_drawn = true;
    for (uint32_t i = 0; i < node->use_count; i++)
        are_all_drawn &= is_drawn(work, uses[i]);
    for (uint32_t i = 0; i < node->use_count; i++)
        set_drawn(work, uses[i], !are_all_drawn);
    return STATUS_OK;
}

/* Blocks */

static void set_folded(const Work *work, bool is_folded)
{
    for (size_t i = 0; work->phase->blocks.count && i < work->phase->nodes.count; i++) {
        if (work->selected[i])
            work->sight->block_is_folded[work->phase->nodes.items[i].block] = is_folded;
    }
}

static Status fold(const Work *work)
{
    set_folded(work, true);
    return STATUS_OK;
}

static Status unfold(const Work *work)
{
    set_folded(work, false);
    return STATUS_OK;
}

static Status toggle_fold(const Work *work)
{
    if (work->index < work->phase->blocks.count)
        work->sight->block_is_folded[work->index] ^= true;
    return STATUS_OK;
}

/* Leaves open the blocks of some nodes, of their inputs and of their uses. They are the selected
 * ones, or the one that `index` names. */
static Status fold_unrelated(const Work *work)
{
    const Phase *phase = work->phase;
    for (size_t i = 0; i < phase->blocks.count; i++)
        work->sight->block_is_folded[i] = true;
    for (uint32_t i = 0; i < phase->nodes.count; i++) {
        const Node *node = &phase->nodes.items[i];
        if (work->index == NO_INDEX ? !work->selected[i] : i != work->index)
            continue;
        show_node(work, i);
        for (uint32_t k = 0; k < node->input_count; k++)
            show_node(work, phase_input(phase, node, k)->source);
        for (uint32_t k = 0; k < node->use_count; k++)
            show_node(work, phase_use(phase, node, k)->target);
    }
    return STATUS_OK;
}

static Status select_blocks_nodes(const Work *work)
{
    for (uint32_t i = 0; i < work->phase->blocks.count; i++) {
        const Block *block = &work->phase->blocks.items[i];
        bool has_one = false;
        for (uint32_t k = 0; k < block->node_count; k++)
            has_one |= work->selected[block->first_node + k];
        for (uint32_t k = 0; has_one && k < block->node_count; k++)
            pick(work, block->first_node + k);
    }
    return STATUS_OK;
}

/* Takes a search's parameters, and `everywhere` for hidden nodes too. */
static Status select_matches(const Work *work)
{
    const Sight *sight = work->sight;
    bool is_everywhere = params_bool(work->params, "everywhere", false);
    Sought sought;
    Status status = sought_init(&sought, sight->arena.host, work->params);
    for (uint32_t i = 0; status == STATUS_OK && i < work->phase->nodes.count; i++) {
        if ((is_everywhere || !sight->node_is_hidden[i]) &&
            node_matches(sight->compilation, &work->phase->nodes.items[i], &sought, NULL))
            pick(work, i);
    }
    status = status == STATUS_OK ? sought_status(&sought) : status;
    sought_free(&sought);
    return status;
}

static void put_pick(const Sight *sight, uint32_t step, const bool *picked, Buffer *out)
{
    size_t node_count = compilation_phase(sight->compilation, step)->nodes.count;
    uint32_t first = NO_INDEX;
    size_t count = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        first = picked[i] ? MIN(first, i) : first;
        count += picked[i];
    }
    if (!count)
        return;
    Anchor anchor = place_anchor(place_in_phase(sight->compilation, WHAT_NODE, step, first));
    anchor_write_json(out, "pick", &graph_anchor_names, &anchor);
    if (count > 1)
        runs_put(out, "indexes", picked, node_count);
}

static Status begin_work(Sight *sight, Work *work)
{
    const Phase *phase = sight->phase;
    const Selection *selection = &sight->highlights->selection;
    uint64_t index = params_u64(sight->params, "index", NO_INDEX);
    *work = (Work){sight, phase, sight->params, .index = (uint32_t)MIN(index, NO_INDEX)};
    work->selected = arena_allocate(&sight->arena, phase->nodes.count + 1, sizeof(bool));
    work->picked = arena_allocate(&sight->arena, phase->nodes.count + 1, sizeof(bool));
    if (!work->selected || !work->picked)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < phase->nodes.count; i++) {
        uint32_t block = phase->nodes.items[i].block;
        work->selected[i] = selection->nodes[i] || (block != NO_INDEX && selection->blocks[block]);
    }
    return params_status(sight->params);
}

Status describe_action(Sight *sight, void *context)
{
    static const struct {
        const char *name;
        Status (*run)(const Work *work);
    } actions[] = {
        {"reveal", reveal},
        {"hide-selected", hide_selected},
        {"hide-unselected", hide_unselected},
        {"all", select_all},
        {"inputs", follow_inputs},
        {"uses", follow_uses},
        {"toggle-input", toggle_input},
        {"toggle-edge", toggle_edge},
        {"toggle-uses", toggle_uses},
        {"fold", fold},
        {"unfold", unfold},
        {"toggle-fold", toggle_fold},
        {"fold-unrelated", fold_unrelated},
        {"blocks-nodes", select_blocks_nodes},
        {"matches", select_matches},
    };
    const char *names[COUNT_OF(actions) + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        names[i] = actions[i].name;
    size_t action = params_choice(sight->params, "action", names);
    Buffer *out = context;
    Work work;
    TRY(begin_work(sight, &work));
    TRY(actions[action].run(&work));
    runs_put(out, "hidden", sight->node_is_hidden, sight->phase->nodes.count);
    runs_put(out, "cut", sight->edge_is_cut, sight->phase->edges.count);
    runs_put(out, "folded", sight->block_is_folded, sight->phase->blocks.count);
    put_pick(sight, sight->step, work.picked, out);
    return STATUS_OK;
}

/* The origin of the first selected node that has one, in the latest phase that still has it. */
Status describe_origin(Sight *sight, void *context)
{
    for (size_t i = 0; i < sight->phase->nodes.count; i++) {
        Place origin;
        if (!sight->highlights->selection.nodes[i] ||
            !history_origin(sight->compilation, sight->step, &sight->phase->nodes.items[i],
                            &origin))
            continue;
        Anchor anchor = place_anchor(origin);
        anchor_write_json(context, "pick", &graph_anchor_names, &anchor);
        return STATUS_OK;
    }
    return FAIL(sight->params->error, STATUS_NOT_FOUND,
                "nothing that is selected was made from another node");
}
