/* describe_selection.c: all that a selection stands for, which is the reply of graph.follow. */
#include "graph/describe.h"
#include "text/json_writer.h"

#include <stdlib.h>

enum {
    LISTED_NODE_LIMIT = 1000,
};

static Status put_nodes(const Sight *sight, Buffer *out)
{
    const Selection *selection = &sight->highlights->selection;
    uint64_t limit = params_u64(sight->params, "limit", LISTED_NODE_LIMIT);
    uint64_t count = 0;
    json_begin_array(out, "nodes");
    for (size_t i = 0; i < sight->phase->nodes.count; i++) {
        const Node *node = &sight->phase->nodes.items[i];
        if (!selection->nodes[i] || count++ >= limit)
            continue;
        json_begin_object(out, NULL);
        json_put_id(out, "id", node->id);
        json_put_text(out, "label", compilation_text(sight->compilation, node->label));
        json_put_bool(out, "guess", selection->nodes[i] == CERTAINTY_GUESS);
        json_end_object(out);
    }
    json_end_array(out);
    json_put_count(out, "node_count", count);
    uint32_t lead = sight_lead_node(sight);
    if (lead != NO_INDEX)
        json_put_id(out, "lead", sight->phase->nodes.items[lead].id);
    json_begin_array(out, "blocks");
    for (size_t i = 0; i < sight->phase->blocks.count; i++) {
        if (selection->blocks[i])
            json_put_id(out, NULL, sight->phase->blocks.items[i].id);
    }
    json_end_array(out);
    return params_status(sight->params);
}

static int compare_positions(const void *left_position, const void *right_position)
{
    const Position *left = left_position;
    const Position *right = right_position;
    return left->inlining != right->inlining ? ORDER(left->inlining, right->inlining)
                                             : ORDER(left->offset, right->offset);
}

/* NULL when memory runs out. */
static Position *sort_positions(Arena *arena, const IdMap *map)
{
    Position *positions = arena_allocate(arena, map->count + 1, sizeof *positions);
    if (!positions)
        return NULL;
    for (size_t i = 0, count = 0; i < map->capacity; i++) {
        if (map->slots[i].value)
            positions[count++] = position_from_key(map->slots[i].key);
    }
    qsort(positions, map->count, sizeof *positions, compare_positions);
    return positions;
}

/* A position outside the source is left out. */
static Status put_positions(Sight *sight, const IdMap *map, bool are_bytecodes, Buffer *out)
{
    const Position *positions = sort_positions(&sight->arena, map);
    if (!positions)
        return STATUS_NO_MEMORY;
    json_begin_array(out, are_bytecodes ? "bytecodes" : "positions");
    for (const Position *each = positions; each < positions + map->count; each++) {
        uint32_t line = are_bytecodes ? 0 : compilation_line_of(sight->compilation, *each);
        if (line == NO_INDEX)
            continue;
        json_begin_object(out, NULL);
        json_put_time(out, "inlining", each->inlining);
        json_put_time(out, "offset", each->offset);
        if (!are_bytecodes) {
            json_put_count(out, "line", line + 1);
            json_put_bool(out, "call", id_map_get(map, position_key(*each)) == ROLE_CALL);
        }
        json_end_object(out);
    }
    json_end_array(out);
    return STATUS_OK;
}

static void put_run(const Code *code, uint32_t first, uint32_t next, bool is_guess, Buffer *out)
{
    const CodeLine *lines = code_routine(code)->lines;
    json_begin_object(out, NULL);
    json_put_count(out, "first", lines[first].address);
    json_put_count(out, "end", next == NO_LINE ? code->size : lines[next].address);
    json_put_count(out, "row", first);
    json_put_bool(out, "guess", is_guess);
    json_end_object(out);
}

/* As runs of bytes. */
static void put_code(const Code *code, const uint8_t *marks, Buffer *out)
{
    const Routine *routine = code_routine(code);
    json_begin_array(out, "code");
    for (uint32_t first = routine ? routine_instruction_from(routine, 0) : NO_LINE;
         first != NO_LINE;) {
        uint32_t next = first;
        while (next != NO_LINE && marks[next] == marks[first])
            next = routine_instruction_from(routine, next + 1);
        if (marks[first])
            put_run(code, first, next, marks[first] == CERTAINTY_GUESS, out);
        first = next;
    }
    json_end_array(out);
}

Status describe_selection(Sight *sight, void *context)
{
    const Selection *selection = &sight->highlights->selection;
    Buffer *out = context;
    const char *fallback = selection->is_by_position ? "position" : NULL;
    json_put_text(out, "function", sight->compilation->name);
    json_put_count(out, "phase", sight->phase->number);
    json_put_c(out, "linked_by", selection->is_by_block ? "block" : fallback);
    TRY(put_nodes(sight, out));
    TRY(put_positions(sight, &selection->positions, false, out));
    TRY(put_positions(sight, &selection->bytecodes, true, out));
    put_code(&sight->compilation->code, selection->lines, out);
    return STATUS_OK;
}
