/* samples.c: from counts by address to counts by line of code. */
#include "graph/program.h"

#include <inttypes.h>

uint64_t code_total(const Code *code, uint32_t event)
{
    uint64_t total = 0;
    for (size_t i = 0; i < code->samples.count; i++)
        total += sample_weigh(&code->samples.items[i], event);
    return total;
}

/* A listing has room for a few causes. With more events than that, the last but one is whichever
 * was asked for, and the last is all the rest. */
static size_t cause_of(const Program *program, const Code *code, uint32_t event)
{
    if (interner_count(&program->events) <= CAUSE_LIMIT || event < CAUSE_LIMIT - 2)
        return event;
    return event == code->listed_event ? CAUSE_LIMIT - 2 : CAUSE_LIMIT - 1;
}

static void name_causes(const Program *program, Code *code)
{
    Listing *listing = &code->listing;
    uint32_t count = interner_count(&program->events);
    listing->cause_count = MIN(count, CAUSE_LIMIT);
    listing->has_unlike_causes = count > 1;
    for (uint32_t event = 0; event < count; event++) {
        size_t cause = cause_of(program, code, event);
        bool is_rest = count > CAUSE_LIMIT && cause == CAUSE_LIMIT - 1;
        listing->causes[cause] =
            (Cause){is_rest ? "more-events" : interner_text(&program->events, event).data,
                    .color = perf_event_color(cause)};
    }
}

static void fill_listing(const Program *program, Code *code)
{
    Listing *listing = &code->listing;
    const Routine *routine = code_routine(code);
    name_causes(program, code);
    memset(listing->totals, 0, sizeof listing->totals);
    if (listing->counts.count)
        memset(listing->counts.items, 0, listing->counts.count * sizeof(uint64_t));
    for (size_t i = 0; i < code->samples.count; i++) {
        const Sample *sample = &code->samples.items[i];
        size_t cause = cause_of(program, code, sample->event);
        listing_counts_to_change(listing, routine->lines[sample->place].tally)[cause] +=
            sample->count;
        listing_counts_to_change(listing, routine->tally)[cause] += sample->count;
        listing->totals[cause] += sample->count;
    }
}

void program_list_event(const Program *program, Code *code, uint32_t event)
{
    if (event == ALL_EVENTS || event < CAUSE_LIMIT - 2 || event == code->listed_event)
        return;
    code->listed_event = event;
    fill_listing(program, code);
}

static Status add_sample(Code *code, Sample sample)
{
    Routine *routine = code->listing.routines.items;
    Tally tally = routine->lines[sample.place].tally;
    if (!routine->tally)
        TRY(listing_make_tally(&code->listing, &routine->tally));
    if (!tally)
        TRY(listing_make_tally(&code->listing, &tally));
    routine->lines[sample.place].tally = tally & TALLY_LIMIT;
    return ARRAY_APPEND(code->listing.host, &code->samples, sample);
}

static bool has_event(const Sample *samples, size_t count, uint32_t event)
{
    while (count && samples[count - 1].event != event)
        count--;
    return count > 0;
}

static Status match_profile(const PerfProfile *profile, Code *code, IdMap *lines)
{
    const Routine *routine = code_routine(code);
    for (uint32_t line = 0; routine && line < routine->line_count; line++) {
        uint64_t address = code->address + routine->lines[line].address;
        if (!routine_has_instruction_at(routine, line) || id_map_get(lines, address))
            continue;
        TRY(id_map_set(lines, address, line + 1));
        for (uint32_t event = 0; event < profile->events.count; event++) {
            Sample sample = {line, event, id_map_get(&profile->events.items[event], address)};
            if (sample.count)
                TRY(add_sample(code, sample));
        }
    }
    return STATUS_OK;
}

static Status match_stored(Code *code, const IdMap *lines)
{
    size_t profiled_count = code->samples.count;
    bool gives_way = false;
    for (size_t i = 0; i < code->stored.count; i++) {
        Sample sample = code->stored.items[i];
        if (!i || sample.event != code->stored.items[i - 1].event)
            gives_way = has_event(code->samples.items, profiled_count, sample.event);
        uint64_t number = id_map_get(lines, sample.place);
        sample.place = number - 1;
        if (number && sample.count && !gives_way)
            TRY(add_sample(code, sample));
    }
    return STATUS_OK;
}

static Status match_samples(const Program *program, Code *code)
{
    IdMap lines = id_map_make(program->workspace.host);
    code->samples.count = 0;
    code->listed_event = CAUSE_LIMIT - 2;
    Status status = match_profile(&program->profile, code, &lines);
    if (status == STATUS_OK)
        status = match_stored(code, &lines);
    fill_listing(program, code);
    id_map_free(&lines);
    return status;
}

Status program_match_samples(Program *program)
{
    uint64_t matched = 0;
    for (size_t i = 0; interner_count(&program->events) && i < program->compilations.count; i++) {
        TRY(match_samples(program, &program->compilations.items[i]->code));
        matched += code_total(&program->compilations.items[i]->code, ALL_EVENTS);
    }
    warnings_forget(program->workspace.warnings, "foreign-profile");
    if (program->profile.total && !matched)
        warnings_add(program->workspace.warnings, "foreign-profile",
                     "none of the %" PRIu64 " samples is in this code; the trace and the profile "
                     "must come from one process",
                     program->profile.total);
    return STATUS_OK;
}
