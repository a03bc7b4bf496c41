/* opcodes.c: how many nodes of each opcode there are in two phases, of one trace or of two. */
#include "graph/answers.h"
#include "graph/sheet.h"
#include "graph/sight.h"
#include "trace/ranking.h"

static const Column columns[] = {
    {"name", "Opcode", VALUE_TEXT, NULL},
    {"cost", "Count", VALUE_COUNT, "nodes"},
    {"anchor", NULL, VALUE_LINK, NULL},
};

typedef struct Side {
    Program *program;
    Compilation *compilation;
    uint32_t step;
} Side;

/* A row leads to the first node with its opcode. */
static Status count_opcodes(Sheet *sheet, const Side *side, Show show, uint32_t *counts)
{
    const Phase *phase = compilation_phase(side->compilation, side->step);
    for (size_t i = 0; i < phase->nodes.count; i++)
        counts[phase->nodes.items[i].opcode] += !show_hides(show, phase, &phase->nodes.items[i]);
    for (uint32_t i = 0; i < phase->nodes.count; i++) {
        const Node *node = &phase->nodes.items[i];
        if (!counts[node->opcode] || show_hides(show, phase, node))
            continue;
        Place place = place_in_phase(side->compilation, WHAT_NODE, side->step, i);
        TRY(sheet_add(
            sheet, (Value[]){value_text(compilation_text(side->compilation, node->opcode)),
                             value_whole(counts[node->opcode]), place_link(place, &sheet->link)}));
        counts[node->opcode] = 0;
    }
    return STATUS_OK;
}

static Status rank(void *model, Params *params, Table **table)
{
    const Side *side = model;
    Host *host = side->program->workspace.host;
    Show show = show_from_params(params);
    TRY(params_status(params));
    uint32_t *counts =
        memory_allocate_zeroed(host, interner_count(&side->compilation->texts), sizeof *counts);
    Sheet sheet;
    Status status = sheet_begin(&sheet, side->program, columns, COUNT_OF(columns));
    if (status == STATUS_OK)
        status = counts ? count_opcodes(&sheet, side, show, counts) : STATUS_NO_MEMORY;
    memory_free(host, counts);
    return sheet_end(&sheet, status, table);
}

/* `phase` is one for both sides, or "A:B". */
static Status choose_side(Side *side, Params *params, bool is_after)
{
    TRY(program_choose_function(side->program, params, &side->compilation));
    const Json *given = json_member(params->object, "phase");
    if (!given || given->type != JSON_STRING || !str_contains(given->text, STR(":")))
        return program_choose_step(side->compilation, params,
                                   compilation_last_graph(side->compilation), &side->step);
    Str after = given->text;
    Str before = str_take_until(&after, ':');
    return program_find_step(side->compilation, is_after ? after : before, params->error,
                             &side->step);
}

Status graph_start_diff(void *before, void *after, Params *params, Search **search)
{
    static const char *const grains[] = {"opcode", NULL};
    Side earlier = {.program = before};
    Side later = {.program = after};
    params_choice(params, "by", grains);
    TRY(choose_side(&earlier, params, false));
    TRY(choose_side(&later, params, true));
    return ranking_start_diff(earlier.program->workspace.host, rank, &earlier, &later, params,
                              search);
}
