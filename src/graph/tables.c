/* tables.c: a phase, the list of phases and the machine code, as rows. */
#include "graph/answers.h"
#include "graph/changes.h"
#include "graph/sheet.h"
#include "graph/sight.h"

#include <inttypes.h>

/* What makes a table of some of a function. */
typedef struct Recipe {
    const Column *columns;
    size_t column_count;
    Status (*fill)(Sheet *sheet, Sight *sight);
    Table **table;
} Recipe;

static Status follow_recipe(Sight *sight, void *context)
{
    const Recipe *recipe = context;
    Sheet sheet;
    Status status = sheet_begin(&sheet, sight->program, recipe->columns, recipe->column_count);
    if (status == STATUS_OK)
        status = recipe->fill(&sheet, sight);
    return sheet_end(&sheet, status, recipe->table);
}

static Value flag(bool is_set)
{
    return value_whole(is_set);
}

static Value id_value(uint32_t id)
{
    return value_if(id != NO_INDEX, value_whole(id));
}

static Value heat_value(const double *heat, uint32_t index)
{
    return heat ? value_real(heat[index]) : (Value){0};
}

static Value link_to(Sheet *sheet, const Sight *sight, What what, uint32_t index)
{
    return place_link(place_in_phase(sight->compilation, what, sight->step, index), &sheet->link);
}

static void append_id(Buffer *list, uint32_t id)
{
    buffer_printf(list, "%s%" PRIu32, list->size ? " " : "", id);
}

static Status add_node(Sheet *sheet, const Sight *sight, uint32_t index)
{
    const Compilation *compilation = sight->compilation;
    const Phase *phase = sight->phase;
    const Node *node = &phase->nodes.items[index];
    for (uint32_t i = 0; i < node->input_count; i++)
        append_id(&sheet->name, phase->nodes.items[phase_input(phase, node, i)->source].id);
    bool has_position = node->position.offset != NO_OFFSET;
    uint32_t line = compilation_line_of(compilation, node->position);
    Value row[] = {
        value_whole(node->id),
        text_value(compilation, node->opcode),
        text_value(compilation, node->label),
        text_value(compilation, node->type),
        value_text(buffer_str(&sheet->name)),
        id_value(node->block == NO_INDEX ? NO_INDEX : phase->blocks.items[node->block].id),
        flag(!node->is_dead),
        value_if(has_position, value_time(node->position.offset)),
        value_if(has_position, value_time(node->position.inlining)),
        value_if(line != NO_INDEX, value_whole(line + 1ULL)),
        id_value(node->origin.node),
        heat_value(sight->dress.node_heat, index),
        link_to(sheet, sight, WHAT_NODE, index),
    };
    return sheet_add(sheet, row);
}

static Status fill_nodes(Sheet *sheet, Sight *sight)
{
    for (uint32_t i = 0; i < sight->phase->nodes.count; i++) {
        if (!sight->node_is_hidden[i])
            TRY(add_node(sheet, sight, i));
    }
    return STATUS_OK;
}

Status graph_make_node_table(void *model, Params *params, Table **table)
{
    static const Column columns[] = {
        {"id", "Id", VALUE_ID, NULL},
        {"opcode", "Opcode", VALUE_TEXT, NULL},
        {"label", "Label", VALUE_TEXT, NULL},
        {"type", "Type", VALUE_TEXT, NULL},
        {"inputs", "Inputs", VALUE_TEXT, NULL},
        {"block", "Block", VALUE_ID, NULL},
        {"live", "Live", VALUE_COUNT, NULL},
        {"position", "Position", VALUE_TIME, NULL},
        {"inlining", "Inlining", VALUE_TIME, NULL},
        {"line", "Line", VALUE_COUNT, NULL},
        {"origin", "Origin", VALUE_ID, NULL},
        {"share", "Share", VALUE_SHARE, NULL},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    return sight_visit(model, params, follow_recipe,
                       &(Recipe){columns, COUNT_OF(columns), fill_nodes, table});
}

static Status fill_edges(Sheet *sheet, Sight *sight)
{
    const Phase *phase = sight->phase;
    for (size_t i = 0; i < phase->edges.count; i++) {
        const Edge *edge = &phase->edges.items[i];
        if (sight->node_is_hidden[edge->source] || sight->node_is_hidden[edge->target])
            continue;
        Value row[] = {value_whole(phase->nodes.items[edge->source].id),
                       value_whole(phase->nodes.items[edge->target].id), value_whole(edge->index),
                       value_text(str_from_c(edge_type_names[edge->type]))};
        TRY(sheet_add(sheet, row));
    }
    return STATUS_OK;
}

Status graph_make_edge_table(void *model, Params *params, Table **table)
{
    static const Column columns[] = {
        {"source", "Source", VALUE_ID, NULL},
        {"target", "Target", VALUE_ID, NULL},
        {"index", "Input", VALUE_COUNT, NULL},
        {"type", "Type", VALUE_TEXT, NULL},
    };
    return sight_visit(model, params, follow_recipe,
                       &(Recipe){columns, COUNT_OF(columns), fill_edges, table});
}

static Value list_blocks(const Phase *phase, uint32_t first, uint32_t count, Buffer *list)
{
    for (uint32_t i = first; i < first + count; i++)
        append_id(list, phase->blocks.items[phase->links.items[i]].id);
    return value_text(buffer_str(list));
}

static Status fill_blocks(Sheet *sheet, Sight *sight)
{
    const Phase *phase = sight->phase;
    for (uint32_t i = 0; i < phase->blocks.count; i++) {
        const Block *block = &phase->blocks.items[i];
        Value row[] = {
            value_whole(block->id),
            value_whole(block->node_count),
            list_blocks(phase, block->first_predecessor, block->predecessor_count, &sheet->name),
            list_blocks(phase, block->first_successor, block->successor_count, &sheet->label),
            flag(block->is_loop),
            flag(block->is_deferred),
            heat_value(sight->dress.block_heat, i),
            link_to(sheet, sight, WHAT_BLOCK, i),
        };
        TRY(sheet_add(sheet, row));
    }
    return STATUS_OK;
}

Status graph_make_block_table(void *model, Params *params, Table **table)
{
    static const Column columns[] = {
        {"id", "Id", VALUE_ID, NULL},
        {"nodes", "Nodes", VALUE_COUNT, NULL},
        {"predecessors", "From", VALUE_TEXT, NULL},
        {"successors", "To", VALUE_TEXT, NULL},
        {"loop", "Loop", VALUE_COUNT, NULL},
        {"deferred", "Deferred", VALUE_COUNT, NULL},
        {"share", "Share", VALUE_SHARE, NULL},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    return sight_visit(model, params, follow_recipe,
                       &(Recipe){columns, COUNT_OF(columns), fill_blocks, table});
}

static Status fill_phases(Sheet *sheet, Sight *sight)
{
    const Compilation *compilation = sight->compilation;
    for (uint32_t step = 0; step < compilation->phases.count; step++) {
        const Phase *phase = compilation_phase(compilation, step);
        Changes changes;
        TRY(changes_find(compilation, &sight->arena, step, &changes));
        bool is_compared = changes.baseline != NO_INDEX;
        Value row[] = {
            value_whole(phase->number),
            text_value(compilation, phase->name),
            value_text(str_from_c(phase_form_names[phase->form])),
            value_whole(phase->nodes.count),
            value_whole(phase->edges.count),
            value_if(phase->form != FORM_SEA, value_whole(phase->blocks.count)),
            value_if(is_compared, value_whole(changes.added)),
            value_if(is_compared, value_whole(changes.changed)),
            value_if(is_compared, value_whole(changes.removed)),
        };
        TRY(sheet_add(sheet, row));
    }
    return STATUS_OK;
}

Status graph_make_phase_table(void *model, Params *params, Table **table)
{
    static const Column columns[] = {
        {"phase", "Phase", VALUE_COUNT, NULL},     {"name", "Name", VALUE_TEXT, NULL},
        {"type", "Type", VALUE_TEXT, NULL},        {"nodes", "Nodes", VALUE_COUNT, NULL},
        {"edges", "Edges", VALUE_COUNT, NULL},     {"blocks", "Blocks", VALUE_COUNT, NULL},
        {"added", "Added", VALUE_COUNT, NULL},     {"changed", "Changed", VALUE_COUNT, NULL},
        {"removed", "Removed", VALUE_COUNT, NULL},
    };
    return sight_visit(model, params, follow_recipe,
                       &(Recipe){columns, COUNT_OF(columns), fill_phases, table});
}

static Status fill_instructions(Sheet *sheet, Sight *sight)
{
    const Compilation *compilation = sight->compilation;
    const Code *code = &compilation->code;
    const Routine *routine = code_routine(code);
    uint32_t event;
    TRY(program_choose_event(sight->program, sight->params, &event));
    uint64_t *samples = arena_allocate(&sight->arena, code->facts.count, sizeof *samples);
    TRY(arena_status(&sight->arena));
    for (size_t i = 0; i < code->samples.count; i++)
        samples[code->samples.items[i].place] += sample_weigh(&code->samples.items[i], event);
    for (uint32_t i = 0; routine && i < routine->line_count; i++) {
        if (!routine_has_instruction_at(routine, i))
            continue;
        const LineFacts *facts = &code->facts.items[i];
        uint32_t line = compilation_line_of(compilation, facts->position);
        append_squeezed(&sheet->label, routine_text(routine, i));
        Value row[] = {
            value_whole(routine->lines[i].address),
            value_text(buffer_str(&sheet->label)),
            id_value(facts->block),
            id_value(facts->instruction),
            value_if(line != NO_INDEX, value_time(facts->position.inlining)),
            value_if(line != NO_INDEX, value_whole(line + 1ULL)),
            value_if(interner_count(&sight->program->events) > 0, value_whole(samples[i])),
            place_link(place_in_code(compilation, i), &sheet->link),
        };
        TRY(sheet_add(sheet, row));
    }
    return STATUS_OK;
}

Status graph_make_instruction_table(void *model, Params *params, Table **table)
{
    static const Column columns[] = {
        {"offset", "Offset", VALUE_ADDRESS, NULL},  {"label", "Text", VALUE_TEXT, NULL},
        {"block", "Block", VALUE_ID, NULL},         {"instruction", "Instruction", VALUE_ID, NULL},
        {"inlining", "Inlining", VALUE_TIME, NULL}, {"line", "Line", VALUE_COUNT, NULL},
        {"samples", "Samples", VALUE_COUNT, NULL},  {"anchor", NULL, VALUE_LINK, NULL},
    };
    return sight_visit(model, params, follow_recipe,
                       &(Recipe){columns, COUNT_OF(columns), fill_instructions, table});
}
