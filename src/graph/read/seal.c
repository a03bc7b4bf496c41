#include "graph/read/seal.h"

#include "base/id_map.h"
#include "base/number.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Sealer {
    Host *host;
    Phase *phase;
    Warnings *warnings;
    IdMap nodes;  /* from an id to one more than an index */
    IdMap blocks; /* likewise */
} Sealer;

static uint32_t index_of(const IdMap *map, uint32_t id)
{
    return (uint32_t)id_map_get(map, id) - 1;
}

static Status drop_repeated_nodes(Sealer *sealer)
{
    Phase *phase = sealer->phase;
    size_t kept = 0;
    for (size_t i = 0; i < phase->nodes.count; i++) {
        const Node *node = &phase->nodes.items[i];
        if (node->id == NO_INDEX || id_map_get(&sealer->nodes, node->id)) {
            warnings_add(sealer->warnings, "bad-node",
                         "phase %" PRIu32 ": a node was skipped: its id is missing or taken",
                         phase->number);
            continue;
        }
        TRY(id_map_set(&sealer->nodes, node->id, 1));
        phase->nodes.items[kept++] = *node;
    }
    phase->nodes.count = kept;
    return STATUS_OK;
}

/* A block that a node names and the trace does not list is made. */
static Status place_nodes_in_blocks(Sealer *sealer)
{
    Phase *phase = sealer->phase;
    for (size_t i = phase->blocks.count; i--;)
        TRY(id_map_set(&sealer->blocks, phase->blocks.items[i].id, i + 1));
    for (size_t i = 0; i < phase->nodes.count; i++) {
        Node *node = &phase->nodes.items[i];
        node->block = node->block == NO_INDEX ? 0 : node->block;
        if (!id_map_get(&sealer->blocks, node->block)) {
            warnings_add(sealer->warnings, "missing-block",
                         "phase %" PRIu32 ": block %" PRIu32 " has nodes, and is not listed",
                         phase->number, node->block);
            TRY(ARRAY_APPEND(sealer->host, &phase->blocks, (Block){.id = node->block}));
            TRY(id_map_set(&sealer->blocks, node->block, phase->blocks.count));
        }
        node->block = index_of(&sealer->blocks, node->block);
        phase->blocks.items[node->block].node_count++;
    }
    for (size_t i = 1; i < phase->blocks.count; i++) {
        const Block *before = &phase->blocks.items[i - 1];
        phase->blocks.items[i].first_node = before->first_node + before->node_count;
    }
    return STATUS_OK;
}

/* Returns how many are left. */
static uint32_t resolve_links(Sealer *sealer, uint32_t first, uint32_t count)
{
    uint32_t *links = sealer->phase->links.items;
    uint32_t kept = 0;
    for (uint32_t i = first; i < first + count; i++) {
        uint32_t block = index_of(&sealer->blocks, links[i]);
        if (block != NO_INDEX)
            links[first + kept++] = block;
        else
            warnings_add(sealer->warnings, "missing-block",
                         "phase %" PRIu32 ": an edge was skipped: there is no block %" PRIu32,
                         sealer->phase->number, links[i]);
    }
    return kept;
}

static Status derive_successors(Host *host, Phase *phase)
{
    TRY(ARRAY_RESERVE(host, &phase->links, 2 * phase->links.count));
    Block *blocks = phase->blocks.items;
    uint32_t *links = phase->links.items;
    for (size_t i = 0; i < phase->blocks.count; i++) {
        for (uint32_t k = 0; k < blocks[i].predecessor_count; k++)
            blocks[links[blocks[i].first_predecessor + k]].successor_count++;
    }
    for (size_t i = 0; i < phase->blocks.count; i++) {
        blocks[i].first_successor = (uint32_t)phase->links.count;
        phase->links.count += blocks[i].successor_count;
        blocks[i].successor_count = 0;
    }
    for (uint32_t i = 0; i < phase->blocks.count; i++) {
        for (uint32_t k = 0; k < blocks[i].predecessor_count; k++) {
            Block *before = &blocks[links[blocks[i].first_predecessor + k]];
            links[before->first_successor + before->successor_count++] = i;
        }
    }
    return STATUS_OK;
}

static Status link_blocks(Sealer *sealer)
{
    Phase *phase = sealer->phase;
    bool has_successors = false;
    for (uint32_t i = 0; i < phase->blocks.count; i++) {
        Block *block = &phase->blocks.items[i];
        block->predecessor_count =
            resolve_links(sealer, block->first_predecessor, block->predecessor_count);
        block->successor_count =
            resolve_links(sealer, block->first_successor, block->successor_count);
        has_successors |= block->successor_count > 0;
        /* A schedule marks no loops, but lists its blocks so that only back edges lead up. */
        for (uint32_t k = 1; phase->form == FORM_SCHEDULE && k < block->predecessor_count; k++)
            block->is_loop |= phase->links.items[block->first_predecessor + k] >= i;
    }
    return has_successors ? STATUS_OK : derive_successors(sealer->host, phase);
}

/* Sorts by the upper halves, and keeps the order of ties. `keys` has room for twice the count. */
static void sort_keys(uint64_t *keys, size_t count)
{
    uint64_t *from = keys;
    uint64_t *to = keys + count;
    for (unsigned shift = 32; shift < 64; shift += 8) {
        size_t starts[UINT8_MAX + 2] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i] >> shift & UINT8_MAX) + 1]++;
        for (size_t digit = 0; digit < UINT8_MAX; digit++)
            starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i] >> shift & UINT8_MAX]++] = from[i];
        uint64_t *spent = from;
        from = to;
        to = spent;
    }
}

/* Into an array of just their size, since a growing one has up to twice the room. */
static Status order_nodes_with(Sealer *sealer, uint64_t *keys)
{
    Phase *phase = sealer->phase;
    size_t count = phase->nodes.count;
    phase->by_id = memory_allocate(sealer->host, count + 1, sizeof(uint32_t));
    Node *ordered = phase->by_id ? memory_allocate(sealer->host, count + 1, sizeof(Node)) : NULL;
    if (!ordered)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const Node *node = &phase->nodes.items[i];
        keys[i] = (uint64_t)(phase->form == FORM_SEA ? node->id : node->block) << 32 | i;
    }
    sort_keys(keys, count);
    for (size_t i = 0; i < count; i++) {
        ordered[i] = phase->nodes.items[(uint32_t)keys[i]];
        keys[i] = (uint64_t)ordered[i].id << 32 | i;
    }
    memory_free(sealer->host, phase->nodes.items);
    phase->nodes.items = ordered;
    phase->nodes.capacity = count;
    sort_keys(keys, count);
    for (size_t i = 0; i < count; i++) {
        phase->by_id[i] = (uint32_t)keys[i];
        TRY(id_map_set(&sealer->nodes, ordered[i].id, i + 1));
    }
    return STATUS_OK;
}

static Status order_nodes(Sealer *sealer)
{
    uint64_t *keys =
        memory_allocate(sealer->host, sealer->phase->nodes.count + 1, 2 * sizeof *keys);
    Status status = keys ? order_nodes_with(sealer, keys) : STATUS_NO_MEMORY;
    memory_free(sealer->host, keys);
    return status;
}

/* A schedule that was made from Turboshaft names Start, node 0, and does not list it. */
static void warn_of_missing_node(const Sealer *sealer, uint32_t id)
{
    if (id || sealer->phase->form != FORM_SCHEDULE)
        warnings_add(sealer->warnings, "missing-node",
                     "phase %" PRIu32 ": an edge was skipped: there is no node %" PRId32,
                     sealer->phase->number, (int32_t)id);
}

static void resolve_edges(Sealer *sealer)
{
    Phase *phase = sealer->phase;
    size_t kept = 0;
    for (size_t i = 0; i < phase->edges.count; i++) {
        Edge edge = phase->edges.items[i];
        uint32_t source = index_of(&sealer->nodes, edge.source);
        uint32_t target = index_of(&sealer->nodes, edge.target);
        if (source == NO_INDEX || target == NO_INDEX) {
            warn_of_missing_node(sealer, source == NO_INDEX ? edge.source : edge.target);
            continue;
        }
        uint32_t number = phase->nodes.items[target].input_count++;
        phase->nodes.items[source].use_count++;
        phase->edges.items[kept++] =
            (Edge){source, target, edge.index == NO_INDEX ? number : edge.index, edge.type};
    }
    phase->edges.count = kept;
}

static int compare_inputs(const void *left_edge, const void *right_edge)
{
    const Edge *left = left_edge;
    const Edge *right = right_edge;
    if (left->index != right->index)
        return ORDER(left->index, right->index);
    return left->source != right->source ? ORDER(left->source, right->source)
                                         : ORDER(left->type, right->type);
}

static void order_inputs(Edge *inputs, size_t count)
{
    size_t ordered = 1;
    while (ordered < count && inputs[ordered - 1].index <= inputs[ordered].index)
        ordered++;
    if (ordered < count)
        qsort(inputs, count, sizeof *inputs, compare_inputs);
}

static Status order_edges(Host *host, Phase *phase)
{
    size_t count = phase->edges.count;
    phase->uses = memory_allocate(host, count + 1, sizeof(uint32_t));
    Edge *ordered = phase->uses ? memory_allocate_zeroed(host, count + 1, sizeof(Edge)) : NULL;
    if (!ordered)
        return STATUS_NO_MEMORY;
    Node *nodes = phase->nodes.items;
    for (uint32_t i = 0, inputs = 0, uses = 0; i < phase->nodes.count; i++) {
        nodes[i].first_input = inputs;
        nodes[i].first_use = uses;
        inputs += nodes[i].input_count;
        uses += nodes[i].use_count;
        nodes[i].input_count = nodes[i].use_count = 0;
    }
    for (size_t i = 0; i < count; i++) {
        Node *target = &nodes[phase->edges.items[i].target];
        ordered[target->first_input + target->input_count++] = phase->edges.items[i];
    }
    for (size_t i = 0; i < phase->nodes.count; i++)
        order_inputs(ordered + nodes[i].first_input, nodes[i].input_count);
    for (uint32_t i = 0; i < count; i++) {
        Node *source = &nodes[ordered[i].source];
        phase->uses[source->first_use + source->use_count++] = i;
    }
    memory_free(host, phase->edges.items);
    phase->edges.items = ordered;
    phase->edges.capacity = count;
    return STATUS_OK;
}

static Status seal(Sealer *sealer)
{
    TRY(drop_repeated_nodes(sealer));
    if (sealer->phase->form != FORM_SEA) {
        TRY(place_nodes_in_blocks(sealer));
        TRY(link_blocks(sealer));
    }
    TRY(order_nodes(sealer));
    resolve_edges(sealer);
    return order_edges(sealer->host, sealer->phase);
}

Status phase_seal(Host *host, Phase *phase, Warnings *warnings)
{
    Sealer sealer = {host, phase, warnings, id_map_make(host), id_map_make(host)};
    Status status = seal(&sealer);
    id_map_free(&sealer.nodes);
    id_map_free(&sealer.blocks);
    return status;
}
