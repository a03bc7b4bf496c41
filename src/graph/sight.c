#include "graph/sight.h"
#include "graph/family.h"

#include "graph/runs.h"

#include <stdlib.h>

static const double shift_limit = 1e7;

Show show_from_params(Params *params)
{
    static const char *const names[] = {"all", "live", "control", NULL};
    return (Show)params_choice(params, "show", names);
}

static void hide_nodes(Sight *sight)
{
    const Phase *phase = sight->phase;
    Show show = show_from_params(sight->params);
    if (params_has(sight->params, "hidden")) {
        runs_read(sight->params, "hidden", sight->node_is_hidden, phase->nodes.count);
        return;
    }
    for (size_t i = 0; i < phase->nodes.count; i++)
        sight->node_is_hidden[i] = show_hides(show, phase, &phase->nodes.items[i]);
}

/* Takes an element of an array. */
static double take_number(const Json **element)
{
    const Json *own = *element;
    *element = own ? own->next : NULL;
    double number = own && own->type == JSON_NUMBER ? strtod(own->text.data, NULL) : 0;
    return CLAMP(number, -shift_limit, shift_limit);
}

static Status read_shifts(Sight *sight)
{
    const Phase *phase = sight->phase;
    size_t box_count = phase->form == FORM_SEA ? phase->nodes.count : phase->blocks.count;
    const Json *first = params_array(sight->params, "shifts");
    size_t count = 0;
    for (const Json *each = first; each; each = each->next)
        count++;
    Shift *shifts = arena_allocate(&sight->arena, count + 1, sizeof *shifts);
    if (!shifts)
        return STATUS_NO_MEMORY;
    sight->dress.shifts = shifts;
    for (const Json *each = first; each; each = each->next) {
        const Json *element = each->first_child;
        double index = take_number(&element);
        double x = take_number(&element);
        if (index >= 0 && index < (double)box_count)
            shifts[sight->dress.shift_count++] = (Shift){(uint32_t)index, x, take_number(&element)};
    }
    return STATUS_OK;
}

static uint32_t find_custom(const Sight *sight)
{
    Str name = params_text(sight->params, "custom", STR(""));
    uint32_t count = (uint32_t)sight->phase->custom.count;
    while (count && !str_equal(name, compilation_text(sight->compilation,
                                                      sight->phase->custom.items[count - 1].name)))
        count--;
    return count - 1;
}

static Status arrange(Sight *sight)
{
    const Phase *phase = sight->phase;
    Params *params = sight->params;
    sight->node_is_hidden = arena_allocate(&sight->arena, phase->nodes.count + 1, sizeof(bool));
    sight->edge_is_cut = arena_allocate(&sight->arena, phase->edges.count + 1, sizeof(bool));
    sight->block_is_folded = arena_allocate(&sight->arena, phase->blocks.count + 1, sizeof(bool));
    TRY(arena_status(&sight->arena));
    hide_nodes(sight);
    runs_read(params, "cut", sight->edge_is_cut, phase->edges.count);
    runs_read(params, "folded", sight->block_is_folded, phase->blocks.count);
    Arrangement *arrangement = &sight->arrangement;
    *arrangement = (Arrangement){phase, &sight->compilation->texts, sight->node_is_hidden,
                                 sight->block_is_folded, .custom = find_custom(sight)};
    arrangement->shows_types = params_bool(params, "types", false);
    arrangement->shows_moves = params_bool(params, "moves", true);
    arrangement->is_compact = params_bool(params, "compact", false);
    return params_status(params);
}

/* The first phase; but live ranges are shown as the register allocator left them. */
static uint32_t usual_step(const Sight *sight)
{
    if (!str_is(params_text(sight->params, "view", STR("")), "ranges"))
        return 0;
    for (uint32_t step = (uint32_t)sight->compilation->phases.count; step--;) {
        if (compilation_phase(sight->compilation, step)->allocation.ranges.count)
            return step;
    }
    return 0;
}

static Status open_sight(Sight *sight)
{
    TRY(program_choose_function(sight->program, sight->params, &sight->compilation));
    TRY(program_choose_step(sight->compilation, sight->params, usual_step(sight), &sight->step));
    sight->phase = compilation_phase(sight->compilation, sight->step);
    TRY(arrange(sight));
    TRY(memos_highlights(sight, &sight->highlights));
    const Highlights *highlights = sight->highlights;
    sight->dress = (Dress){.node_marks = highlights->node_marks,
                           .block_marks = highlights->block_marks,
                           .shows_changes = params_bool(sight->params, "changes", false),
                           .edge_is_hidden = sight->edge_is_cut,
                           .node_heat = highlights->heat.nodes,
                           .block_heat = highlights->heat.blocks};
    sight->arrangement.has_heat = highlights->heat.nodes != NULL;
    TRY(read_shifts(sight));
    return params_status(sight->params);
}

Status sight_visit(Program *program, Params *params, Status (*use)(Sight *sight, void *context),
                   void *context)
{
    Sight sight = {program, params, .arena = arena_make(program->workspace.host)};
    Status status = open_sight(&sight);
    if (status == STATUS_OK)
        status = use(&sight, context);
    if (status == STATUS_OK)
        status = arena_status(&sight.arena);
    arena_free(&sight.arena);
    return status;
}

uint32_t sight_lead_node(const Sight *sight)
{
    for (uint32_t i = 0; i < sight->phase->nodes.count; i++) {
        Str opcode = compilation_text(sight->compilation, sight->phase->nodes.items[i].opcode);
        if (sight->highlights->selection.nodes[i] && !family_only_serves(opcode_family(opcode)))
            return i;
    }
    return NO_INDEX;
}
