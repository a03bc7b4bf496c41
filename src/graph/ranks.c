/* ranks.c: where the samples fell, by instruction, source line, node or function. */
#include "graph/answers.h"
#include "graph/heat.h"
#include "graph/sheet.h"
#include "trace/ranking.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef enum Grain {
    GRAIN_INSTRUCTION,
    GRAIN_LINE,
    GRAIN_NODE,
    GRAIN_FUNCTION,
} Grain;

static const char *const grain_names[] = {"instruction", "line", "node", "function", NULL};

static const Column columns[] = {
    {"name", "Place", VALUE_TEXT, NULL},   {"cost", "Cost", VALUE_AMOUNT, "samples"},
    {"share", "Share", VALUE_SHARE, NULL}, {"function", NULL, VALUE_TEXT, NULL},
    {"label", "Text", VALUE_TEXT, NULL},   {"anchor", NULL, VALUE_LINK, NULL},
};

/* A line or a node is WHAT_FUNCTION where the code comes from none. */
typedef struct Entry {
    Place place;
    double cost;
    size_t number;
} Entry;

typedef struct Ranks {
    Sheet sheet;
    Params *params;
    Grain grain;
    uint32_t event;
    uint64_t total;
    ARRAY_OF(Entry) entries;
    IdMap numbers; /* within one function, from a place to one more than its entry's number */
    Arena arena;
} Ranks;

static Status charge(Ranks *ranks, uint64_t key, Place place, double cost)
{
    if (!id_map_get(&ranks->numbers, key)) {
        Entry entry = {place, 0, ranks->entries.count};
        TRY(ARRAY_APPEND(ranks->arena.host, &ranks->entries, entry));
        TRY(id_map_set(&ranks->numbers, key, ranks->entries.count));
    }
    ranks->entries.items[id_map_get(&ranks->numbers, key) - 1].cost += cost;
    return STATUS_OK;
}

static Status charge_function(Ranks *ranks, const Compilation *compilation, double cost)
{
    return charge(ranks, 0, place_in_source(compilation, WHAT_FUNCTION, NOT_INLINED, 0), cost);
}

/* The copies of an inlined function count as one. */
static Status charge_line(Ranks *ranks, const Compilation *compilation, Position position,
                          double cost)
{
    uint32_t line = compilation_line_of(compilation, position);
    if (line == NO_INDEX)
        return charge_function(ranks, compilation, cost);
    const SourceText *source = compilation_source(compilation, position.inlining);
    uint64_t key = (uint64_t)(source - compilation->sources.items) << 32 | (line + 1);
    return charge(ranks, key, place_in_source(compilation, WHAT_LINE, position.inlining, line + 1),
                  cost);
}

static Status charge_samples(Ranks *ranks, const Compilation *compilation)
{
    const Code *code = &compilation->code;
    for (size_t i = 0; i < code->samples.count; i++) {
        uint32_t line = (uint32_t)code->samples.items[i].place;
        double cost = (double)sample_weigh(&code->samples.items[i], ranks->event);
        if (cost > 0 && ranks->grain == GRAIN_LINE)
            TRY(charge_line(ranks, compilation, code->facts.items[line].position, cost));
        else if (cost > 0)
            TRY(charge(ranks, line, place_in_code(compilation, line), cost));
    }
    return STATUS_OK;
}

/* Shares have been summed, and the rounding must not make a count look shared out. */
static double whole_if_near(double count)
{
    const double rounding = 1e-6;
    return fabs(count - round(count)) < rounding ? round(count) : count;
}

static Status charge_nodes(Ranks *ranks, const Compilation *compilation)
{
    uint32_t step;
    Heat heat;
    TRY(program_choose_step(compilation, ranks->params, compilation_last_graph(compilation),
                            &step));
    TRY(heat_find(compilation, &ranks->arena, step, ranks->event, &heat));
    double rest = (double)heat.total;
    for (uint32_t i = 0; heat.nodes && i < compilation_phase(compilation, step)->nodes.count; i++) {
        double cost = whole_if_near(heat.nodes[i] * (double)heat.total);
        rest -= cost;
        if (cost > 0)
            TRY(charge(ranks, i + 1, place_in_phase(compilation, WHAT_NODE, step, i), cost));
    }
    rest = whole_if_near(rest);
    return rest > 0 ? charge_function(ranks, compilation, rest) : STATUS_OK;
}

static Status gather(Ranks *ranks, const Compilation *compilation)
{
    uint64_t total = code_total(&compilation->code, ranks->event);
    ranks->total += total;
    id_map_free(&ranks->numbers);
    if (ranks->grain == GRAIN_FUNCTION)
        return charge_function(ranks, compilation, (double)total);
    if (!total)
        return STATUS_OK;
    return (ranks->grain == GRAIN_NODE ? charge_nodes : charge_samples)(ranks, compilation);
}

static int compare_entries(const void *left_entry, const void *right_entry)
{
    const Entry *left = left_entry;
    const Entry *right = right_entry;
    if (left->cost != right->cost)
        return ORDER(right->cost, left->cost);
    return left->place.index != right->place.index ? ORDER(left->place.index, right->place.index)
                                                   : ORDER(left->number, right->number);
}

static void spell_line(Place place, Buffer *name, Buffer *label)
{
    const SourceText *source = compilation_source(place.compilation, place.inlining);
    if (source != place.compilation->sources.items) {
        buffer_append(name, STR(" > "));
        buffer_append(name, compilation_text(place.compilation, source->function));
    }
    buffer_printf(name, ":%" PRIu32, place.index);
    buffer_append(label, str_trim(source->lines.items[place.index - 1].text));
}

static Status add_row(Ranks *ranks, const Entry *entry)
{
    Sheet *sheet = &ranks->sheet;
    Place place = entry->place;
    const Compilation *compilation = place.compilation;
    buffer_append(&sheet->name, compilation->name);
    if (place.what == WHAT_CODE) {
        const Routine *routine = code_routine(&compilation->code);
        buffer_printf(&sheet->name, "@0x%" PRIx64, routine->lines[place.index].address);
        append_squeezed(&sheet->label, routine_text(routine, place.index));
    } else if (place.what == WHAT_NODE) {
        const Node *node = &compilation_phase(compilation, place.step)->nodes.items[place.index];
        buffer_printf(&sheet->name, "#%" PRIu32, node->id);
        buffer_append(&sheet->label, compilation_text(compilation, node->label));
    } else if (place.what == WHAT_LINE) {
        spell_line(place, &sheet->name, &sheet->label);
    } else if (ranks->grain == GRAIN_FUNCTION) {
        buffer_append(&sheet->label, base_name(compilation->file));
    } else {
        buffer_printf(&sheet->label, "(no %s)",
                      ranks->grain == GRAIN_LINE ? "source line" : "node");
    }
    return sheet_add(
        sheet, (Value[]){value_text(buffer_str(&sheet->name)), value_real(entry->cost),
                         value_ratio(entry->cost, ranks->total), value_text(compilation->name),
                         value_text(buffer_str(&sheet->label)), place_link(place, &sheet->link)});
}

static Status fill(Ranks *ranks)
{
    const Program *program = ranks->sheet.program;
    Extent chosen;
    TRY(program_choose_event(program, ranks->params, &ranks->event));
    TRY(program_choose_functions(program, ranks->params, &chosen));
    for (uint32_t i = chosen.first; i < chosen.end; i++)
        TRY(gather(ranks, program->compilations.items[i]));
    if (ranks->entries.count)
        qsort(ranks->entries.items, ranks->entries.count, sizeof(Entry), compare_entries);
    for (size_t i = 0; i < ranks->entries.count; i++)
        TRY(add_row(ranks, &ranks->entries.items[i]));
    return STATUS_OK;
}

static Status make_ranks(Program *program, Grain grain, Params *params, Table **table)
{
    Host *host = program->workspace.host;
    Ranks ranks = {
        .params = params, .grain = grain, .numbers = id_map_make(host), .arena = arena_make(host)};
    Status status = sheet_begin(&ranks.sheet, program, columns, COUNT_OF(columns));
    if (status == STATUS_OK)
        status = fill(&ranks);
    memory_free(host, ranks.entries.items);
    id_map_free(&ranks.numbers);
    arena_free(&ranks.arena);
    return sheet_end(&ranks.sheet, status, table);
}

static Status rank(void *model, Params *params, Table **table)
{
    Grain grain = (Grain)params_choice(params, "by", grain_names);
    if (grain != GRAIN_NODE)
        params_exclude(params, "phase", "a ranking that is not by node");
    return make_ranks(model, grain, params, table);
}

Status graph_make_function_table(void *model, Params *params, Table **table)
{
    return make_ranks(model, GRAIN_FUNCTION, params, table);
}

Status graph_start_top(void *model, Params *params, Search **search)
{
    Program *program = model;
    TRY(ranking_start_top(program->workspace.host, rank, program, params, search));
    if (!interner_count(&program->events))
        (*search)->remark = "the trace has no samples; add them with --perf FILE";
    else if (interner_count(&program->events) > 1 && !json_member(params->object, "reason"))
        (*search)->remark = "of the first event; --reason takes another, or all";
    return STATUS_OK;
}
