#include "graph/phase.h"

const char *const edge_type_names[EDGE_TYPE_COUNT + 1] = {"value",  "context", "frame-state",
                                                          "effect", "control", NULL};

const char *const phase_form_names[] = {"graph", "turboshaft_graph", "schedule", "sequence", NULL};

void phase_free(Host *host, Phase *phase)
{
    for (size_t i = 0; i < phase->custom.count; i++)
        memory_free(host, phase->custom.items[i].values);
    memory_free(host, phase->custom.items);
    memory_free(host, phase->nodes.items);
    memory_free(host, phase->edges.items);
    memory_free(host, phase->uses);
    memory_free(host, phase->by_id);
    memory_free(host, phase->blocks.items);
    memory_free(host, phase->links.items);
    memory_free(host, phase->allocation.ranges.items);
    memory_free(host, phase->allocation.pieces.items);
    memory_free(host, phase->allocation.intervals.items);
    memory_free(host, phase->allocation.uses.items);
    *phase = (Phase){0};
}

uint32_t phase_find_node(const Phase *phase, uint32_t id)
{
    for (size_t low = 0, high = phase->nodes.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        uint32_t found = phase->nodes.items[phase->by_id[middle]].id;
        if (found == id)
            return phase->by_id[middle];
        if (found < id)
            low = middle + 1;
        else
            high = middle;
    }
    return NO_INDEX;
}

uint32_t phase_find_block(const Phase *phase, uint32_t id)
{
    if (id < phase->blocks.count && phase->blocks.items[id].id == id)
        return id;
    for (uint32_t block = 0; block < phase->blocks.count; block++) {
        if (phase->blocks.items[block].id == id)
            return block;
    }
    return NO_INDEX;
}
