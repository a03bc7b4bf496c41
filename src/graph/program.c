#include "graph/program.h"

#include "text/utf8.h"

#include <inttypes.h>

/* Names come back in anchors, so they must be what JSON can carry unchanged. */
static Status enter_name(Program *program, Compilation *compilation, Buffer *name)
{
    Str function = compilation_text(compilation, compilation->function);
    utf8_append_printable(name, function.size ? function : STR("(anonymous)"));
    size_t size = name->size;
    uint32_t number;
    for (unsigned count = 2;
         !name->failed && interner_find(&program->names, buffer_str(name), &number); count++) {
        name->size = size;
        buffer_printf(name, " (%u)", count);
    }
    TRY(buffer_status(name));
    TRY(interner_add(&program->names, buffer_str(name), &number));
    compilation->name = interner_text(&program->names, number);
    return STATUS_OK;
}

Status program_add(Program *program, Compilation *compilation)
{
    Host *host = program->workspace.host;
    TRY(ARRAY_RESERVE(host, &program->compilations, program->compilations.count + 1));
    Buffer name = buffer_make(host);
    Status status = enter_name(program, compilation, &name);
    buffer_free(&name);
    if (status == STATUS_OK)
        program->compilations.items[program->compilations.count++] = compilation;
    return status;
}

Status program_add_event(Program *program, Str name, uint32_t *event)
{
    char safe[PERF_EVENT_NAME_LIMIT];
    perf_name_event(name, safe);
    return interner_add(&program->events, str_from_c(safe), event);
}

static Compilation *hottest(const Program *program)
{
    Compilation *found = NULL;
    uint64_t most = 0;
    for (size_t i = 0; i < program->compilations.count; i++) {
        uint64_t total = code_total(&program->compilations.items[i]->code, ALL_EVENTS);
        if (!found || total > most) {
            found = program->compilations.items[i];
            most = total;
        }
    }
    return found;
}

static Compilation *function_named(const Program *program, Str name)
{
    uint32_t number;
    if (interner_find(&program->names, name, &number))
        return program->compilations.items[number];
    for (size_t i = 0; i < program->compilations.count; i++) {
        if (str_equal(program->compilations.items[i]->file, name))
            return program->compilations.items[i];
    }
    return NULL;
}

Status program_find_function(const Program *program, Str name, Error *error,
                             Compilation **compilation)
{
    *compilation = name.size ? function_named(program, name) : hottest(program);
    if (*compilation)
        return STATUS_OK;
    if (!name.size)
        return FAIL(error, STATUS_NOT_FOUND, "no function has been read");
    return FAIL(error, STATUS_NOT_FOUND, "there is no function \"%.*s\"; summary lists them",
                STR_QUOTE(name));
}

Status program_choose_function(const Program *program, Params *params, Compilation **compilation)
{
    Str name = params_text(params, "function", STR(""));
    TRY(params_status(params));
    return program_find_function(program, name, params->error, compilation);
}

Extent program_extent_of(const Program *program, const Compilation *compilation)
{
    uint32_t index = 0;
    while (program->compilations.items[index] != compilation)
        index++;
    return (Extent){index, index + 1};
}

Status program_choose_functions(const Program *program, Params *params, Extent *chosen)
{
    *chosen = (Extent){0, (uint32_t)program->compilations.count};
    if (!params_has(params, "function"))
        return STATUS_OK;
    Compilation *compilation;
    TRY(program_choose_function(program, params, &compilation));
    *chosen = program_extent_of(program, compilation);
    return STATUS_OK;
}

static bool is_called(Str name, Str wanted)
{
    if (!str_equal_ignoring_case(name, wanted))
        str_take_prefix(&name, STR("V8.TF"));
    return str_equal_ignoring_case(name, wanted);
}

/* Of phases that have one name, the last is meant. */
static Status find_step_by_name(const Compilation *compilation, Str wanted, Error *error,
                                uint32_t *step)
{
    size_t partial_count = 0;
    for (uint32_t each = (uint32_t)compilation->phases.count; each--;) {
        Str name = compilation_text(compilation, compilation_phase(compilation, each)->name);
        bool is_whole = is_called(name, wanted);
        if (!is_whole && !str_contains_ignoring_case(name, wanted))
            continue;
        *step = each;
        if (is_whole)
            return STATUS_OK;
        partial_count++;
    }
    if (partial_count == 1)
        return STATUS_OK;
    if (str_is(wanted, "disassembly"))
        return FAIL(error, STATUS_NOT_FOUND,
                    "the disassembly is not a graph; see render --view code, or export --table "
                    "instructions");
    return FAIL(error, STATUS_NOT_FOUND, "%s \"%.*s\"; summary lists them",
                partial_count ? "several phases have a name with" : "there is no phase",
                STR_QUOTE(wanted));
}

Status program_find_step(const Compilation *compilation, Str name, Error *error, uint32_t *step)
{
    uint64_t number;
    if (!number_parse_u64(name, &number))
        return find_step_by_name(compilation, name, error, step);
    *step = compilation_find_step(compilation, number);
    if (*step != NO_INDEX)
        return STATUS_OK;
    return FAIL(error, STATUS_NOT_FOUND, "%s %" PRIu64 "; summary lists the phases",
                number < compilation->listed_phase_count ? "there is no graph in phase"
                                                         : "there is no phase",
                number);
}

Status program_choose_step(const Compilation *compilation, Params *params, uint32_t usual,
                           uint32_t *step)
{
    const Json *given = json_member(params->object, "phase");
    if (given && given->type != JSON_STRING && given->type != JSON_NUMBER)
        params_refuse(params, "phase", "a name or a number");
    TRY(params_status(params));
    if (given)
        return program_find_step(compilation, given->text, params->error, step);
    *step = usual;
    if (usual < compilation->phases.count)
        return STATUS_OK;
    return FAIL(params->error, STATUS_NOT_FOUND, "the trace of %.*s holds no whole graph",
                STR_QUOTE(compilation->name));
}

uint32_t program_usual_event(const Program *program)
{
    uint32_t count = interner_count(&program->events);
    for (uint32_t event = 0; count > 1 && event < count; event++) {
        for (size_t i = 0; i < program->compilations.count; i++) {
            if (code_total(&program->compilations.items[i]->code, event))
                return event;
        }
    }
    return ALL_EVENTS;
}

Status program_choose_event(const Program *program, Params *params, uint32_t *event)
{
    Str name = params_text(params, "reason", STR(""));
    TRY(params_status(params));
    *event = name.size ? ALL_EVENTS : program_usual_event(program);
    if (!name.size || interner_find(&program->events, name, event) || str_is(name, "all"))
        return STATUS_OK;
    return FAIL(params->error, STATUS_BAD_REQUEST, "there is no event \"%.*s\"; summary lists them",
                STR_QUOTE(name));
}

Status program_choose_code(const Program *program, Params *params, Code **code)
{
    Compilation *compilation;
    uint32_t event;
    TRY(program_choose_function(program, params, &compilation));
    TRY(program_choose_event(program, params, &event));
    *code = &compilation->code;
    program_list_event(program, *code, event);
    return STATUS_OK;
}
