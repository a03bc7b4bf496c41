#include "graph/compilation.h"

Compilation *compilation_create(Workspace workspace, Str file)
{
    Host *host = workspace.host;
    Compilation *compilation = MEMORY_NEW(host, Compilation);
    if (!compilation)
        return NULL;
    *compilation = (Compilation){host,
                                 interner_make(host),
                                 .file = file,
                                 .final_step = NO_INDEX,
                                 .origin_numbers = id_map_make(host),
                                 .code = code_make(workspace)};
    SourceText own = {NOT_INLINED, .start = NO_OFFSET};
    if (interner_add(&compilation->texts, STR(""), &compilation->function) == STATUS_OK &&
        ARRAY_APPEND(host, &compilation->sources, own) == STATUS_OK)
        return compilation;
    compilation_destroy(compilation);
    return NULL;
}

void compilation_destroy(Compilation *compilation)
{
    if (!compilation)
        return;
    Host *host = compilation->host;
    for (size_t i = 0; i < compilation->phases.count; i++)
        phase_free(host, &compilation->phases.items[i]);
    for (size_t i = 0; i < compilation->sources.count; i++)
        source_free(host, &compilation->sources.items[i]);
    memory_free(host, compilation->phases.items);
    memory_free(host, compilation->sources.items);
    memory_free(host, compilation->inlinings.items);
    memory_free(host, compilation->descents);
    memory_free(host, compilation->origins.items);
    id_map_free(&compilation->origin_numbers);
    code_free(&compilation->code);
    interner_free(&compilation->texts);
    memory_free(host, compilation);
}

uint32_t compilation_find_step(const Compilation *compilation, uint64_t number)
{
    for (uint32_t step = 0; step < compilation->phases.count; step++) {
        if (compilation_phase(compilation, step)->number == number)
            return step;
    }
    return NO_INDEX;
}

uint32_t compilation_last_graph(const Compilation *compilation)
{
    for (uint32_t step = (uint32_t)compilation->phases.count; step--;) {
        PhaseForm form = compilation_phase(compilation, step)->form;
        if (form == FORM_SEA || form == FORM_TURBOSHAFT)
            return step;
    }
    return 0;
}

uint32_t compilation_last_sequence(const Compilation *compilation)
{
    uint32_t step = (uint32_t)compilation->phases.count;
    while (step && compilation_phase(compilation, step - 1)->form != FORM_SEQUENCE)
        step--;
    return step - 1;
}

const Origin *compilation_origin(const Compilation *compilation, uint32_t id)
{
    uint64_t number = id_map_get(&compilation->origin_numbers, id);
    return number ? &compilation->origins.items[number - 1] : NULL;
}

Status compilation_add_origin(Compilation *compilation, uint32_t id, Origin origin)
{
    bool says_nothing = origin.node == NO_INDEX && origin.bytecode == NO_OFFSET;
    if (says_nothing || id_map_get(&compilation->origin_numbers, id))
        return STATUS_OK;
    TRY(ARRAY_APPEND(compilation->host, &compilation->origins, origin));
    return id_map_set(&compilation->origin_numbers, id, compilation->origins.count);
}

const Inlining *compilation_inlining(const Compilation *compilation, int32_t id)
{
    const Inlining *all = compilation->inlinings.items;
    size_t count = compilation->inlinings.count;
    if (id >= 0 && (size_t)id < count && all[id].id == id)
        return &all[id];
    for (size_t i = 0; id >= 0 && i < count; i++) {
        if (all[i].id == id)
            return &all[i];
    }
    return NULL;
}

const SourceText *compilation_source(const Compilation *compilation, int32_t inlining)
{
    if (inlining == NOT_INLINED)
        return compilation->sources.items;
    const Inlining *copy = compilation_inlining(compilation, inlining);
    for (size_t i = 0; copy && i < compilation->sources.count; i++) {
        if (compilation->sources.items[i].id == copy->source)
            return &compilation->sources.items[i];
    }
    return NULL;
}

uint32_t compilation_line_of(const Compilation *compilation, Position position)
{
    const SourceText *source = compilation_source(compilation, position.inlining);
    return source ? source_line_of(source, position.offset) : NO_INDEX;
}
