#include "timeline/ranks/recipe.h"

#include <math.h>

#include "text/json_writer.h"
#include "timeline/analyses.h"
#include "timeline/ranks/job.h"

static const struct {
    const char *name;
    const char *meaning;
} built_in[VARIABLE_FIRST_SYMBOL] = {
    [VARIABLE_SECONDS] = {"T", "seconds: of the step, or the function's own"},
    [VARIABLE_RUNTIME] = {"runtime", "the same as T"},
    [VARIABLE_CALLS] = {"CALLS", "the function's calls; 1 in a step"},
    [VARIABLE_CYCLES] = {"cycles", "CPU cycles"},
    [VARIABLE_CYCLE_TIME] = {"cycletime", "runtime / cycles"},
    [VARIABLE_MOMENT] = {"t", "seconds from the start to the step's end"},
};

static Status add_variable(Vocabulary *vocabulary, Str name, Str meaning)
{
    TRY(ARRAY_APPEND(vocabulary->arena.host, &vocabulary->names, name));
    return ARRAY_APPEND(vocabulary->arena.host, &vocabulary->meanings, meaning);
}

/* Whatever a formula could not spell becomes an underscore. */
static Status add_symbol(Vocabulary *vocabulary, Str wanted, Str meaning, uint32_t *variable)
{
    Buffer symbol = buffer_make(vocabulary->arena.host);
    buffer_append_c(&symbol, wanted.size && is_letter(wanted.data[0]) ? "" : "c");
    for (const char *byte = wanted.data; byte && byte < wanted.data + wanted.size; byte++)
        buffer_append_bytes(&symbol, is_letter_or_digit(*byte) ? byte : "_", 1);
    Status status = symbol.failed
                        ? STATUS_NO_MEMORY
                        : interner_add(&vocabulary->symbols, buffer_str(&symbol), variable);
    buffer_free(&symbol);
    TRY(status);
    Str name = interner_text(&vocabulary->symbols, *variable);
    *variable += VARIABLE_FIRST_SYMBOL;
    if (*variable < vocabulary->names.count)
        return STATUS_OK;
    for (size_t i = 0; i < VARIABLE_FIRST_SYMBOL; i++) {
        if (str_is(name, built_in[i].name))
            vocabulary->names.items[i] = STR("");
    }
    return add_variable(vocabulary, name, meaning);
}

/* `known` has the names of the formulas so far. */
static Status add_rank(Vocabulary *vocabulary, Rank *rank, Interner *known)
{
    Readings *readings = &rank->readings;
    for (size_t i = 0; readings->width && i < rank->counters.count; i++)
        TRY(add_symbol(vocabulary, rank_text(rank, rank->counters.items[i].symbol),
                       rank_text(rank, rank->counters.items[i].name), &readings->variables[i]));
    if (readings->has_own_time) {
        vocabulary->has_cycles = true;
        readings->variables[readings->width - 2] = VARIABLE_CYCLES;
        readings->variables[readings->width - 1] = VARIABLE_SECONDS;
    }
    for (size_t i = 0; readings->width && i < rank->observables.count; i++) {
        const Observable *each = &rank->observables.items[i];
        NamedFormula formula = {rank_text(rank, each->name), rank_text(rank, each->formula),
                                rank_text(rank, each->unit)};
        uint32_t number;
        TRY(interner_add(known, formula.name, &number));
        if (number == vocabulary->formulas.count)
            TRY(ARRAY_APPEND(vocabulary->arena.host, &vocabulary->formulas, formula));
    }
    return STATUS_OK;
}

static Status add_ranks(Vocabulary *vocabulary, const Job *job)
{
    Interner known = interner_make(vocabulary->arena.host);
    Status status = STATUS_OK;
    for (size_t i = 0; i < job->shown.count && status == STATUS_OK; i++)
        status = add_rank(vocabulary, job->shown.items[i], &known);
    interner_free(&known);
    return status;
}

static Status add_tracks(Vocabulary *vocabulary, const Timeline *timeline)
{
    uint32_t *variables =
        arena_allocate(&vocabulary->arena, timeline->tracks.count, sizeof *variables);
    vocabulary->track_variables = variables;
    if (!variables)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < timeline->track_order.count; i++) {
        const Track *track = timeline_ordered_track(timeline, i);
        Str name = track_name(timeline, track);
        if (track->kind == TRACK_COUNTER)
            TRY(add_symbol(vocabulary, name, name, &variables[timeline->track_order.items[i]]));
    }
    return STATUS_OK;
}

static Status fill(Vocabulary *vocabulary, const Timeline *timeline)
{
    for (size_t i = 0; i < VARIABLE_FIRST_SYMBOL; i++)
        TRY(add_variable(vocabulary, str_from_c(built_in[i].name),
                         str_from_c(built_in[i].meaning)));
    return timeline->job ? add_ranks(vocabulary, timeline->job) : add_tracks(vocabulary, timeline);
}

void vocabulary_destroy(Vocabulary *vocabulary)
{
    if (!vocabulary)
        return;
    Host *host = vocabulary->arena.host;
    interner_free(&vocabulary->symbols);
    memory_free(host, vocabulary->names.items);
    memory_free(host, vocabulary->meanings.items);
    memory_free(host, vocabulary->formulas.items);
    arena_free(&vocabulary->arena);
    memory_free(host, vocabulary);
}

Status vocabulary_get(Timeline *timeline, const Vocabulary **vocabulary)
{
    static const Vocabulary none;
    Host *host = timeline->workspace.host;
    *vocabulary = timeline_is_settled(timeline) ? timeline->analyses->vocabulary : &none;
    if (*vocabulary)
        return STATUS_OK;
    Vocabulary *made = MEMORY_NEW(host, Vocabulary);
    if (!made)
        return STATUS_NO_MEMORY;
    *made = (Vocabulary){.arena = arena_make(host), .symbols = interner_make(host)};
    Status status = fill(made, timeline);
    if (status == STATUS_OK)
        *vocabulary = timeline->analyses->vocabulary = made;
    else
        vocabulary_destroy(made);
    return status;
}

static void write_variable(const Vocabulary *vocabulary, size_t variable, Buffer *out)
{
    bool needs_cycles = variable == VARIABLE_CYCLES || variable == VARIABLE_CYCLE_TIME;
    if (!vocabulary->names.items[variable].size || (needs_cycles && !vocabulary->has_cycles))
        return;
    json_begin_object(out, NULL);
    json_put_text(out, "name", vocabulary->names.items[variable]);
    json_put_text(out, "meaning", vocabulary->meanings.items[variable]);
    json_put_bool(out, "is_counter", variable >= VARIABLE_FIRST_SYMBOL);
    json_end_object(out);
}

void vocabulary_write_json(const Vocabulary *vocabulary, Buffer *out)
{
    size_t count = vocabulary_has_counters(vocabulary) ? vocabulary->names.count : 0;
    json_begin_array(out, "variables");
    for (size_t i = 0; i < count; i++)
        write_variable(vocabulary, (i + VARIABLE_FIRST_SYMBOL) % count, out);
    json_end_array(out);
    json_begin_array(out, "formulas");
    for (size_t i = 0; i < vocabulary->formulas.count; i++) {
        json_begin_object(out, NULL);
        json_put_text(out, "name", vocabulary->formulas.items[i].name);
        json_put_text(out, "text", vocabulary->formulas.items[i].text);
        json_put_text(out, "unit", vocabulary->formulas.items[i].unit);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "functions");
    for (size_t i = 0; count && formula_builtin_name(i); i++)
        json_put_c(out, NULL, formula_builtin_name(i));
    json_end_array(out);
}

Status recipe_compile(Recipe *recipe, const Vocabulary *vocabulary, Arena *arena, Str text,
                      Error *error)
{
    if (!vocabulary_has_counters(vocabulary))
        return FAIL(error, STATUS_NOT_FOUND, "the trace has no counters");
    const NamedFormula *named = NULL;
    for (size_t i = 0; !named && i < vocabulary->formulas.count; i++) {
        const NamedFormula *each = &vocabulary->formulas.items[i];
        bool is_meant = !text.size || str_equal(each->name, text) || str_equal(each->text, text);
        named = is_meant ? each : NULL;
    }
    text = named ? named->text : text.size ? text : vocabulary->names.items[VARIABLE_FIRST_SYMBOL];
    *recipe =
        (Recipe){.vocabulary = vocabulary, .title = arena_copy(arena, named ? named->name : text)};
    if (named && named->unit.size)
        recipe->title =
            arena_printf(arena, "%.*s [%.*s]", STR_QUOTE(named->name), STR_QUOTE(named->unit));
    TRY(formula_compile(arena, arena_copy(arena, text), vocabulary->names.items,
                        vocabulary->names.count, &recipe->formula, error));
    return arena_status(arena);
}

Value finite_value(double value)
{
    return value_if(isfinite(value), value_real(value));
}
