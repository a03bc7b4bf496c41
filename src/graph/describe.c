/* describe.c: for the page: the functions, one function's outline, one phase, and its code. */
#include "graph/describe.h"

#include "graph/answers.h"
#include "graph/changes.h"
#include "graph/views.h"
#include "listing/answers.h"
#include "text/json_writer.h"

enum {
    FACT_COUNT_LIMIT = 2000
};

static Status describe_program(Program *program, Params *params, Buffer *out)
{
    Compilation *usual;
    TRY(program_find_function(program, STR(""), params->error, &usual));
    json_put_text(out, "usual", usual->name);
    uint32_t event = program_usual_event(program);
    if (event != ALL_EVENTS)
        json_put_text(out, "usual_event", interner_text(&program->events, event));
    json_begin_array(out, "events");
    for (uint32_t i = 0; i < interner_count(&program->events); i++)
        json_put_text(out, NULL, interner_text(&program->events, i));
    json_end_array(out);
    json_begin_array(out, "functions");
    for (size_t i = 0; i < program->compilations.count; i++) {
        const Compilation *compilation = program->compilations.items[i];
        json_begin_object(out, NULL);
        json_put_text(out, "name", compilation->name);
        json_put_text(out, "file", compilation->file);
        json_put_count(out, "phases", compilation->phases.count);
        json_put_count(out, "code_size", compilation->code.size);
        json_put_count(out, "samples", code_total(&compilation->code, ALL_EVENTS));
        json_end_object(out);
    }
    json_end_array(out);
    return STATUS_OK;
}

static Status put_phase(const Compilation *compilation, uint32_t step, Buffer *out)
{
    const Phase *phase = compilation_phase(compilation, step);
    Arena arena = arena_make(compilation->host);
    Changes changes;
    Status status = changes_find(compilation, &arena, step, &changes);
    arena_free(&arena);
    json_begin_object(out, NULL);
    json_put_id(out, "number", phase->number);
    json_put_text(out, "name", compilation_text(compilation, phase->name));
    json_put_c(out, "form", phase_form_names[phase->form]);
    json_put_count(out, "nodes", phase->nodes.count);
    json_put_bool(out, "has_ranges", phase->allocation.ranges.count > 0);
    if (changes.baseline != NO_INDEX) {
        json_put_count(out, "added", changes.added);
        json_put_count(out, "changed", changes.changed);
        json_put_count(out, "removed", changes.removed);
    }
    json_begin_array(out, "custom");
    for (size_t i = 0; i < phase->custom.count; i++)
        json_put_text(out, NULL, compilation_text(compilation, phase->custom.items[i].name));
    json_end_array(out);
    json_end_object(out);
    return status;
}

static void put_copy(const Compilation *compilation, Inlining copy, Buffer *out)
{
    const SourceText *source = compilation_source(compilation, copy.id);
    const SourceText *caller = compilation_source(compilation, copy.call.inlining);
    uint32_t line = compilation_line_of(compilation, copy.call);
    if (!source)
        return;
    json_begin_object(out, NULL);
    json_put_time(out, "inlining", copy.id);
    json_put_text(out, "function", compilation_text(compilation, source->function));
    json_put_text(out, "script", compilation_text(compilation, source->script));
    if (caller && line != NO_INDEX) {
        json_put_text(out, "caller", compilation_text(compilation, caller->function));
        json_put_time(out, "caller_inlining", copy.call.inlining);
        json_put_count(out, "line", line + 1);
    }
    json_end_object(out);
}

static Status describe_function(Program *program, Params *params, Buffer *out)
{
    Compilation *compilation;
    TRY(program_choose_function(program, params, &compilation));
    json_put_text(out, "name", compilation->name);
    json_begin_array(out, "phases");
    for (uint32_t step = 0; step < compilation->phases.count; step++)
        TRY(put_phase(compilation, step, out));
    json_end_array(out);
    json_begin_array(out, "sources");
    put_copy(compilation, (Inlining){NOT_INLINED, NOT_INLINED, NO_POSITION}, out);
    for (size_t i = 0; i < compilation->inlinings.count; i++)
        put_copy(compilation, compilation->inlinings.items[i], out);
    json_end_array(out);
    return STATUS_OK;
}

static void put_box(Buffer *out, const char *name, Box box)
{
    json_begin_object(out, name);
    json_put_real(out, "x", box.x);
    json_put_real(out, "y", box.y);
    json_put_real(out, "width", box.width);
    json_put_real(out, "height", box.height);
    json_end_object(out);
}

/* The first box of those that are added, and the one round them all. */
typedef struct Hull {
    size_t count;
    Box first;
    Box all;
} Hull;

static void add_to_hull(Hull *hull, const Surface *surface, What what, uint32_t index)
{
    Box box;
    if (!surface_box(surface, what, index, &box))
        return;
    if (!hull->count++)
        hull->first = hull->all = box;
    Box all = hull->all;
    double left = MIN(all.x, box.x);
    double top = MIN(all.y, box.y);
    hull->first = box.y < hull->first.y ? box : hull->first;
    hull->all = (Box){left, top, MAX(all.x + all.width, box.x + box.width) - left,
                      MAX(all.y + all.height, box.y + box.height) - top};
}

/* `around` is a node or a block that is to stay where it is while the layout changes. */
static void put_pivot(const Surface *surface, Buffer *out)
{
    const Sight *sight = surface->sight;
    if (!params_has(sight->params, "around"))
        return;
    Anchor anchor = anchor_from_params(sight->params, "around", &graph_anchor_names);
    Place place;
    Box box;
    if (place_from_anchor(sight->program, &anchor, &(Error){0}, &place) == STATUS_OK &&
        place.compilation == sight->compilation && place.step == sight->step &&
        surface_box(surface, place.what, place.index, &box))
        put_box(out, "around", box);
}

static Status describe_layout(Sight *sight, void *context)
{
    const Selection *selection = &sight->highlights->selection;
    Buffer *out = context;
    Surface surface;
    TRY(surface_open(sight, &surface));
    Hull selected = {0};
    Hull shown = {0};
    for (uint32_t i = 0; i < sight->phase->nodes.count; i++) {
        add_to_hull(&shown, &surface, WHAT_NODE, i);
        if (selection->nodes[i])
            add_to_hull(&selected, &surface, WHAT_NODE, i);
    }
    for (uint32_t i = 0; i < sight->phase->blocks.count; i++) {
        if (selection->blocks[i])
            add_to_hull(&selected, &surface, WHAT_BLOCK, i);
    }
    json_put_count(out, "shown", shown.count);
    put_box(out, "bounds", surface_bounds(&surface));
    put_box(out, "top", shown.first);
    if (selected.count) {
        uint32_t lead = sight_lead_node(sight);
        Box box;
        if (lead != NO_INDEX && surface_box(&surface, WHAT_NODE, lead, &box))
            selected.first = box;
        put_box(out, "selected", selected.all);
        put_box(out, "first_selected", selected.first);
    }
    put_pivot(&surface, out);
    Legend legend = {0};
    surface_legend(&surface, &legend);
    legend_write_json(&legend, out);
    return STATUS_OK;
}

static void put_facts(const Compilation *compilation, const uint8_t *marks, Params *params,
                      Buffer *out)
{
    const Code *code = &compilation->code;
    uint64_t first = params_u64(params, "first", 0);
    uint64_t count = params_u64(params, "count", 0);
    json_begin_array(out, "facts");
    for (uint64_t line = first;
         line < code->facts.count && line - first < MIN(count, FACT_COUNT_LIMIT); line++) {
        json_begin_object(out, NULL);
        if (routine_has_instruction_at(code_routine(code), (uint32_t)line)) {
            value_write_json(out, &(Column){.name = "address", .type = VALUE_ADDRESS},
                             value_whole(code->address + code_routine(code)->lines[line].address));
            json_put_text(out, "bytes",
                          compilation_text(compilation, code->facts.items[line].bytes));
        }
        if (code->facts.items[line].is_move)
            json_put_bool(out, "move", true);
        if (marks && marks[line])
            json_put_c(out, "mark", marks[line] == CERTAINTY_SURE ? "sure" : "guess");
        json_end_object(out);
    }
    json_end_array(out);
}

static Status put_marked_facts(Sight *sight, void *context)
{
    put_facts(sight->compilation, sight->highlights->selection.lines, sight->params, context);
    return STATUS_OK;
}

/* The listing's own parts. Its lines come with what only a compilation knows of them. */
static Status describe_code(Program *program, Params *params, Buffer *out)
{
    Code *code;
    Compilation *compilation;
    TRY(program_choose_code(program, params, &code));
    TRY(listing_describe(&code->listing, params, out));
    if (!str_is(params_text(params, "part", STR("")), "lines"))
        return STATUS_OK;
    TRY(program_choose_function(program, params, &compilation));
    if (compilation->phases.count)
        return sight_visit(program, params, put_marked_facts, out);
    put_facts(compilation, NULL, params, out);
    return STATUS_OK;
}

Status graph_describe(void *model, Params *params, Buffer *out)
{
    static const struct {
        const char *name;
        Status (*of_program)(Program *, Params *, Buffer *);
        Status (*of_sight)(Sight *, void *);
    } parts[] = {
        {"program", describe_program, NULL},     {"function", describe_function, NULL},
        {"source", describe_source, NULL},       {"layout", NULL, describe_layout},
        {"selection", NULL, describe_selection}, {"action", NULL, describe_action},
        {"origin", NULL, describe_origin},
    };
    Str name = params_text(params, "part", STR(""));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (str_is(name, parts[i].name))
            return parts[i].of_program ? parts[i].of_program(model, params, out)
                                       : sight_visit(model, params, parts[i].of_sight, out);
    }
    return describe_code(model, params, out);
}

Status graph_follow(void *model, Params *params, Answer *answer)
{
    return sight_visit(model, params, describe_selection, answer->out);
}
