/* text_search.c: what holds a pattern, in the order of compiling: source, bytecode, the nodes of
 * each phase, machine code. With a `phase`, only its nodes. */
#include "graph/answers.h"
#include "graph/node_text.h"
#include "graph/sheet.h"

enum {
    NODES_PER_STEP = 4096
};

static const Column columns[] = {
    {"number", "#", VALUE_COUNT, NULL},   {"function", "Function", VALUE_TEXT, NULL},
    {"what", NULL, VALUE_TEXT, NULL},     {"phase", "Phase", VALUE_COUNT, NULL},
    {"where", "Where", VALUE_TEXT, NULL}, {"label", "Text", VALUE_TEXT, NULL},
    {"snippets", NULL, VALUE_LINK, NULL}, {"anchor", NULL, VALUE_LINK, NULL},
};

typedef struct TextSearch {
    Search search;
    Sheet sheet;
    Sought sought;
    Extent functions; /* those that are left */
    uint32_t function_count;
    uint32_t only_step; /* or NO_INDEX */
    uint32_t step;      /* with `node`, where the next step of work starts */
    uint32_t node;
} TextSearch;

/* The text is in sought.squeezed, and what it is part of in sheet.name. */
static Status add_found(TextSearch *search, Place place, Str match)
{
    Sheet *sheet = &search->sheet;
    Anchor anchor = place_anchor(place);
    TRY(sought_status(&search->sought));
    Value row[] = {
        value_whole(sheet->rows->table.row_count + 1),
        value_text(place.compilation->name),
        anchor.detail,
        place.what == WHAT_NODE
            ? value_whole(compilation_phase(place.compilation, place.step)->number)
            : (Value){0},
        value_text(buffer_str(&sheet->name)),
        value_text(buffer_str(&search->sought.squeezed)),
        sought_snippets(&search->sought, match, &sheet->label),
        place_link(place, &sheet->link),
    };
    return sheet_add(sheet, row);
}

static bool holds(Sought *sought, Str text, Str *match)
{
    sought->squeezed.size = 0;
    append_squeezed(&sought->squeezed, str_trim(text));
    return !sought->is_empty &&
           pattern_find(&sought->pattern, buffer_str(&sought->squeezed), &sought->scratch, match);
}

static Status search_source(TextSearch *search, const Compilation *compilation, int32_t inlining)
{
    const SourceText *source = compilation_source(compilation, inlining);
    Str function = compilation_text(compilation, source->function);
    Buffer *where = &search->sheet.name;
    Str match;
    for (uint32_t i = 0; i < source->lines.count; i++) {
        if (!holds(&search->sought, source->lines.items[i].text, &match))
            continue;
        buffer_append(where, function);
        buffer_printf(where, "%sline %u", function.size ? ", " : "", (unsigned)i + 1);
        TRY(add_found(search, place_in_source(compilation, WHAT_LINE, inlining, i + 1), match));
    }
    for (size_t i = 0; i < source->bytecodes.count; i++) {
        Bytecode bytecode = source->bytecodes.items[i];
        if (!holds(&search->sought, compilation_text(compilation, bytecode.text), &match))
            continue;
        buffer_append(where, function);
        buffer_printf(where, "%sbytecode %d", function.size ? ", " : "", (int)bytecode.offset);
        Place place =
            place_in_source(compilation, WHAT_BYTECODE, inlining, (uint32_t)bytecode.offset);
        TRY(add_found(search, place, match));
    }
    return STATUS_OK;
}

/* A function that is inlined several times is searched in its first copy. */
static Status search_sources(TextSearch *search, const Compilation *compilation)
{
    if (compilation_source(compilation, NOT_INLINED))
        TRY(search_source(search, compilation, NOT_INLINED));
    for (size_t i = 1; i < compilation->sources.count; i++) {
        for (size_t j = 0; j < compilation->inlinings.count; j++) {
            int32_t id = compilation->inlinings.items[j].id;
            if (compilation->inlinings.items[j].source == compilation->sources.items[i].id &&
                compilation_source(compilation, id) == &compilation->sources.items[i]) {
                TRY(search_source(search, compilation, id));
                break;
            }
        }
    }
    return STATUS_OK;
}

static Status search_code(TextSearch *search, const Compilation *compilation)
{
    const Routine *routine = code_routine(&compilation->code);
    for (uint32_t i = 0; routine && !search->sought.is_empty && i < routine->line_count; i++) {
        Str match = {0};
        if (!holds(&search->sought, routine_text(routine, i), &match) &&
            !sought_is_at(&search->sought, (Site){routine, i}))
            continue;
        buffer_printf(&search->sheet.name, "code 0x%x",
                      (unsigned)routine->lines[routine_owner(routine, i)].address);
        TRY(add_found(search, place_in_code(compilation, i), match));
    }
    return STATUS_OK;
}

static Status search_nodes(TextSearch *search, const Compilation *compilation)
{
    const Phase *phase = compilation_phase(compilation, search->step);
    size_t end = MIN(phase->nodes.count, search->node + NODES_PER_STEP);
    for (; search->node < end; search->node++) {
        Str match = {0};
        if (!node_matches(compilation, &phase->nodes.items[search->node], &search->sought, &match))
            continue;
        buffer_append(&search->sheet.name, compilation_short_name(compilation, phase));
        TRY(add_found(search, place_in_phase(compilation, WHAT_NODE, search->step, search->node),
                      match));
    }
    if (search->node == phase->nodes.count) {
        search->node = 0;
        search->step++;
    }
    return STATUS_OK;
}

static Status search_further(TextSearch *search)
{
    const Compilation *compilation =
        search->sheet.program->compilations.items[search->functions.first];
    bool is_whole = search->only_step == NO_INDEX;
    size_t end = is_whole ? compilation->phases.count : search->only_step + 1;
    if (is_whole && !search->step && !search->node)
        TRY(search_sources(search, compilation));
    if (search->step < end)
        TRY(search_nodes(search, compilation));
    double left =
        search->functions.end - search->functions.first - search->step / (double)MAX(end, 1);
    search->search.progress = 1 - left / search->function_count;
    if (search->step < end)
        return STATUS_OK;
    search->functions.first++;
    search->step = 0;
    return is_whole ? search_code(search, compilation) : STATUS_OK;
}

static Status step(Search *base)
{
    TextSearch *search = (TextSearch *)base;
    if (search->functions.first < search->functions.end)
        TRY(search_further(search));
    base->done = search->functions.first == search->functions.end;
    return sought_status(&search->sought);
}

static void destroy(Search *base)
{
    TextSearch *search = (TextSearch *)base;
    Table *found;
    sheet_end(&search->sheet, STATUS_OK, &found);
    table_destroy(found);
    sought_free(&search->sought);
    memory_free(search->sheet.program->workspace.host, search);
}

/* A phase is of one function: the usual one, if none is named. */
static Status choose_scope(TextSearch *search, const Program *program, Params *params)
{
    search->only_step = NO_INDEX;
    if (!params_has(params, "phase"))
        return program_choose_functions(program, params, &search->functions);
    Compilation *compilation;
    TRY(program_choose_function(program, params, &compilation));
    TRY(program_choose_step(compilation, params, NO_INDEX, &search->only_step));
    search->functions = program_extent_of(program, compilation);
    search->step = search->only_step;
    return STATUS_OK;
}

Status graph_start_search(void *model, Params *params, Search **started)
{
    Program *program = model;
    TextSearch *search = MEMORY_NEW(program->workspace.host, TextSearch);
    if (!search)
        return STATUS_NO_MEMORY;
    Status status = sheet_begin(&search->sheet, program, columns, COUNT_OF(columns));
    search->search = (Search){(Table *)search->sheet.rows, .step = step, .destroy = destroy};
    *started = &search->search;
    TRY(status);
    TRY(sought_init(&search->sought, program->workspace.host, params));
    TRY(choose_scope(search, program, params));
    search->function_count = search->functions.end - search->functions.first;
    return STATUS_OK;
}
