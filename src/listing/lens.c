#include "listing/lens.h"

#include "listing/stall_columns.h"

#include <math.h>
#include <stdlib.h>

static size_t read_cause(const Listing *listing, Params *params)
{
    bool wants_first = listing->has_unlike_causes && !params_has(params, "reason");
    for (size_t i = 0; wants_first && i < listing->cause_count; i++) {
        if (listing->totals[i])
            return i;
    }
    const char *names[CAUSE_LIMIT + 2] = {"all"};
    const char *as_column = stall_reason_of_column(params_text(params, "reason", STR("")));
    for (size_t i = 0; i < listing->cause_count; i++) {
        if (as_column && strcmp(as_column, listing->causes[i].name) == 0)
            return i;
        names[i + 1] = listing->causes[i].name;
    }
    size_t choice = params_choice(params, "reason", names);
    return choice ? choice - 1 : ALL_CAUSES;
}

Status lens_from_params(const Listing *listing, Params *params, Lens *lens)
{
    *lens = (Lens){.cause = read_cause(listing, params)};
    lens->blames = params_bool(params, "blame", false);
    lens->filter = params_text(params, "shader", STR(""));
    if (listing->takes_function)
        lens->filter = params_text(params, "function", lens->filter);
    if (listing->takes_function && params_has(params, "shader"))
        params_exclude(params, "function", "a request that names a shader");
    lens->only = lens->filter.size ? listing_routine_named(listing, lens->filter) : NULL;
    TRY(params_status(params));
    if (lens->blames && listing->wait_cause == ALL_CAUSES)
        return FAIL(params->error, STATUS_BAD_REQUEST,
                    "blame moves sbid stalls, and these samples have none");
    return STATUS_OK;
}

bool lens_shows(const Lens *lens, const Routine *routine)
{
    if (lens->only)
        return routine == lens->only;
    bool has_wish = false;
    bool is_wished = false;
    for (Str rest = lens->filter; rest.size;) {
        Str word = str_trim(str_take_until(&rest, ','));
        bool excludes = str_take_prefix(&word, STR("-"));
        if (!word.size)
            continue;
        bool is_held = str_contains_ignoring_case(routine->name, word) ||
                       str_contains_ignoring_case(routine->detail, word);
        if (excludes && is_held)
            return false;
        has_wish |= !excludes;
        is_wished |= is_held;
    }
    return is_wished || !has_wish;
}

static int compare_weights(const void *left_routine, const void *right_routine)
{
    const RankedRoutine *left = left_routine;
    const RankedRoutine *right = right_routine;
    int order = ORDER(right->weight, left->weight);
    return order ? order : ORDER(left->routine, right->routine);
}

Status lens_rank_routines(const Listing *listing, const Lens *lens, RankedRoutines *ranked)
{
    for (size_t i = 0; i < listing->routines.count; i++) {
        Routine *routine = &listing->routines.items[i];
        RankedRoutine entry = {routine, listing_weigh(listing, routine->tally, lens->cause)};
        if (lens_shows(lens, routine))
            TRY(ARRAY_APPEND(listing->host, ranked, entry));
    }
    if (ranked->count)
        qsort(ranked->items, ranked->count, sizeof *ranked->items, compare_weights);
    return STATUS_OK;
}

const Routine *lens_hottest_routine(const Listing *listing, const Lens *lens)
{
    const Routine *hottest = lens->only;
    uint64_t most = 0;
    for (size_t i = 0; !lens->only && i < listing->routines.count; i++) {
        const Routine *routine = &listing->routines.items[i];
        uint64_t weight = listing_weigh(listing, routine->tally, lens->cause);
        if ((!hottest || weight > most) && lens_shows(lens, routine)) {
            hottest = routine;
            most = weight;
        }
    }
    return hottest;
}

Status lens_require_routine(const Listing *listing, const Lens *lens, Error *error,
                            const Routine **routine)
{
    *routine = lens_hottest_routine(listing, lens);
    if (*routine)
        return STATUS_OK;
    if (!listing->routines.count)
        return FAIL(error, STATUS_NOT_FOUND, "the trace has no disassembly; name it with -s DIR");
    return FAIL(error, STATUS_NOT_FOUND, "there is no shader \"%.*s\"", STR_QUOTE(lens->filter));
}

Slot heat_color(uint64_t weight, uint64_t peak)
{
    return palette_heat(sqrt((double)weight / (double)peak));
}

uint64_t lens_peak(const Listing *listing, const Lens *lens, const Routine *routine)
{
    uint32_t hottest = listing_hottest_line(listing, routine, lens->cause);
    return listing_weigh(listing, routine->lines[hottest].tally, lens->cause);
}
