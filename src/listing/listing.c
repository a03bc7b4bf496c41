#include "listing/listing.h"

#include "listing/flow.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdlib.h>

const AnchorNames listing_anchor_names = LISTING_ANCHOR_NAMES;

Listing listing_make(Workspace workspace, const Vocabulary *words)
{
    return (Listing){workspace.host, workspace.cache, words, .wait_cause = ALL_CAUSES,
                     .names = interner_make(workspace.host)};
}

void listing_free(Listing *listing)
{
    Host *host = listing->host;
    for (size_t i = 0; i < KEPT_FLOW_COUNT; i++)
        flow_destroy(listing->flows[i]);
    for (size_t i = 0; i < listing->routines.count; i++)
        routine_free(host, &listing->routines.items[i]);
    memory_free(host, listing->routines.items);
    memory_free(host, listing->strays.items);
    memory_free(host, listing->counts.items);
    interner_free(&listing->names);
}

Status listing_make_tally(Listing *listing, Tally *tally)
{
    size_t size = listing->tally_size;
    if (listing->counts.count >= (uint64_t)TALLY_LIMIT * size)
        return STATUS_NO_MEMORY;
    TRY(ARRAY_RESERVE(listing->host, &listing->counts, listing->counts.count + size));
    memset(listing->counts.items + listing->counts.count, 0, size * sizeof(uint64_t));
    listing->counts.count += size;
    *tally = (Tally)(listing->counts.count / size);
    return STATUS_OK;
}

const uint64_t *listing_counts(const Listing *listing, Tally tally)
{
    static const uint64_t none[CAUSE_LIMIT];
    return tally ? listing->counts.items + (size_t)(tally - 1) * listing->tally_size : none;
}

static void add_counts(const Listing *listing, uint64_t *sums, Tally part)
{
    const uint64_t *counts = listing_counts(listing, part);
    for (size_t i = 0, count = listing->cause_count; i < count; i++)
        sums[i] += counts[i];
}

void listing_add_tally(Listing *listing, Tally sum, Tally part)
{
    add_counts(listing, listing_counts_to_change(listing, sum), part);
}

uint64_t listing_pick(const Listing *listing, const uint64_t *counts, size_t cause)
{
    if (cause != ALL_CAUSES)
        return counts[cause];
    uint64_t sum = 0;
    for (size_t i = 0; i < listing->cause_count; i++)
        sum += counts[i];
    return sum;
}

Value listing_main_cause(const Listing *listing, const uint64_t *counts)
{
    size_t most = 0;
    for (size_t i = 1; i < listing->cause_count; i++)
        most = counts[i] > counts[most] ? i : most;
    return counts[most] ? value_text(str_from_c(listing->causes[most].name)) : (Value){0};
}

/* Names come back in anchors, so they must be what JSON can carry unchanged. */
static Status enter_name(Listing *listing, Routine *routine)
{
    Buffer name = buffer_make(listing->host);
    utf8_append_printable(&name, routine->name);
    size_t size = name.size;
    uint32_t number;
    if (interner_find(&listing->names, buffer_str(&name), &number)) {
        uint32_t *repeats = &listing->routines.items[number].namesake_count;
        do {
            name.size = size;
            buffer_printf(&name, " (%" PRIu32 ")", ++*repeats + 1);
        } while (!name.failed && interner_find(&listing->names, buffer_str(&name), &number));
    }
    Status status = buffer_status(&name);
    if (status == STATUS_OK)
        status = interner_add(&listing->names, buffer_str(&name), &number);
    if (status == STATUS_OK)
        routine->name = interner_text(&listing->names, number);
    buffer_free(&name);
    return status;
}

static Status add_up(Listing *listing, Routine *routine)
{
    for (const CodeLine *line = routine->lines; line < routine->lines + routine->line_count;
         line++) {
        if (!line->tally)
            continue;
        if (!routine->tally)
            TRY(listing_make_tally(listing, &routine->tally));
        listing_add_tally(listing, routine->tally, line->tally);
    }
    add_counts(listing, listing->totals, routine->tally);
    return STATUS_OK;
}

Status listing_add_routine(Listing *listing, Routine *routine)
{
    TRY(ARRAY_RESERVE(listing->host, &listing->routines, listing->routines.count + 1));
    TRY(add_up(listing, routine));
    TRY(enter_name(listing, routine));
    routine->first_row = listing->row_count;
    listing->row_count += routine->line_count;
    listing->instruction_count += routine->instruction_count;
    listing->routines.items[listing->routines.count++] = *routine;
    *routine = (Routine){0};
    return STATUS_OK;
}

Status listing_add_stray(Listing *listing, Stray stray)
{
    stray.total = listing_weigh(listing, stray.tally, ALL_CAUSES);
    if (!stray.total)
        return STATUS_OK;
    add_counts(listing, listing->totals, stray.tally);
    add_counts(listing, listing->stray_totals, stray.tally);
    return ARRAY_APPEND(listing->host, &listing->strays, stray);
}

static int compare_strays(const void *left_stray, const void *right_stray)
{
    const Stray *left = left_stray;
    const Stray *right = right_stray;
    int order = ORDER(right->total, left->total);
    return order ? order : ORDER(left->tally, right->tally);
}

void listing_sort_strays(Listing *listing)
{
    if (listing->strays.count)
        qsort(listing->strays.items, listing->strays.count, sizeof(Stray), compare_strays);
}

const Routine *listing_routine_named(const Listing *listing, Str name)
{
    uint32_t number;
    return interner_find(&listing->names, name, &number) ? &listing->routines.items[number] : NULL;
}

uint32_t listing_hottest_line(const Listing *listing, const Routine *routine, size_t cause)
{
    uint32_t hottest = routine_owner(routine, 0);
    uint64_t most = 0;
    for (uint32_t i = 0; routine->tally && i < routine->line_count; i++) {
        const CodeLine *line = &routine->lines[i];
        uint64_t weight = listing_weigh(listing, line->tally, cause);
        if (weight > most ||
            (weight && weight == most && line->address < routine->lines[hottest].address)) {
            hottest = i;
            most = weight;
        }
    }
    return hottest;
}

Anchor site_anchor(Site site)
{
    uint64_t address = site.routine->lines[routine_owner(site.routine, site.line)].address;
    return (Anchor){.scope = value_text(site.routine->name), .item = value_whole(address)};
}

Value site_link(Site site, Buffer *scratch)
{
    Anchor anchor = site_anchor(site);
    return anchor_link(scratch, &listing_anchor_names, &anchor);
}
