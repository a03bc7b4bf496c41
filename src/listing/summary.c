/* summary.c: the headline figures of a listing. */
#include "listing/answers.h"
#include "listing/lens.h"

enum {
    HOT_ROUTINE_COUNT = 5
};

/* A report keeps pointers to the columns of its sections. */
static void begin_section(Report *report, const char *name, const char *title,
                          const Column *columns, size_t count)
{
    Column *kept = arena_allocate(&report->arena, count, sizeof *kept);
    if (kept)
        report_begin_section(report, name, title, memcpy(kept, columns, count * sizeof *kept),
                             count);
    else
        report->status = STATUS_NO_MEMORY;
}

static Value optional_text(const char *text)
{
    return text ? value_text(str_from_c(text)) : (Value){0};
}

void listing_report_causes(const Listing *listing, const uint64_t *counts, Report *report)
{
    const Column columns[] = {
        {"reason", listing->words->cause, VALUE_TEXT, NULL},
        {"samples", "Samples", VALUE_COUNT, NULL},
        {"share", "Share", VALUE_SHARE, NULL},
        {"meaning", listing->causes[0].meaning ? "Meaning" : NULL, VALUE_TEXT, NULL},
        {"remedy", NULL, VALUE_TEXT, NULL},
    };
    begin_section(report, "reasons", "Made up of", columns, COUNT_OF(columns));
    uint64_t total = listing_pick(listing, counts, ALL_CAUSES);
    uint64_t left[CAUSE_LIMIT] = {0};
    memcpy(left, counts, listing->cause_count * sizeof *left);
    for (size_t most = 0; listing_pick(listing, left, ALL_CAUSES); left[most] = 0) {
        for (size_t i = listing->cause_count; i--;)
            most = left[i] >= left[most] ? i : most;
        const Cause *cause = &listing->causes[most];
        Value row[] = {optional_text(cause->name), value_whole(left[most]),
                       value_ratio((double)left[most], total), optional_text(cause->meaning),
                       optional_text(cause->remedy)};
        report_add_row(report, row);
    }
}

static void add_misses(const Listing *listing, uint64_t total, Report *report)
{
    static const Column columns[] = {
        {"cause", "Cause", VALUE_TEXT, NULL},
        {"samples", "Samples", VALUE_COUNT, NULL},
        {"share", "Share", VALUE_SHARE, NULL},
        {"addresses", "Addresses", VALUE_COUNT, NULL},
    };
    uint64_t sums[MISS_COUNT] = {0};
    uint64_t places[MISS_COUNT] = {0};
    for (size_t i = 0; i < listing->strays.count; i++) {
        sums[listing->strays.items[i].miss] += listing->strays.items[i].total;
        places[listing->strays.items[i].miss]++;
    }
    report_begin_section(report, "unmatched", "Unmatched", columns, COUNT_OF(columns));
    for (Miss miss = 0; miss < MISS_COUNT; miss++) {
        Value row[] = {optional_text(listing->words->misses[miss]), value_whole(sums[miss]),
                       value_ratio((double)sums[miss], total), value_whole(places[miss])};
        if (places[miss])
            report_add_row(report, row);
    }
}

static Status add_hot_routines(const Listing *listing, const RankedRoutines *ranked, uint64_t total,
                               Report *report)
{
    const Column columns[] = {
        {"shader", listing->words->routine, VALUE_TEXT, NULL},
        {"samples", "Samples", VALUE_COUNT, NULL},
        {"share", "Share", VALUE_SHARE, NULL},
        {"offset", "Hottest at", VALUE_ADDRESS, NULL},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    begin_section(report, "hottest", "Hottest", columns, COUNT_OF(columns));
    Buffer link = buffer_make(listing->host);
    for (size_t i = 0; i < MIN(ranked->count, HOT_ROUTINE_COUNT) && ranked->items[i].weight; i++) {
        const RankedRoutine *each = &ranked->items[i];
        Site site = {each->routine, listing_hottest_line(listing, each->routine, ALL_CAUSES)};
        Value row[] = {value_text(each->routine->name), value_whole(each->weight),
                       value_ratio((double)each->weight, total), site_anchor(site).item,
                       site_link(site, &link)};
        report_add_row(report, row);
    }
    Status status = buffer_status(&link);
    buffer_free(&link);
    return status;
}

static void add_fields(const Listing *listing, const RankedRoutines *ranked, uint64_t total,
                       Report *report)
{
    uint64_t unmatched = listing_pick(listing, listing->stray_totals, ALL_CAUSES);
    Anchor hottest = {0};
    if (ranked->count && ranked->items[0].weight) {
        const Routine *routine = ranked->items[0].routine;
        hottest = site_anchor((Site){routine, listing_hottest_line(listing, routine, ALL_CAUSES)});
    }
    const Field fields[] = {
        {{"shaders", listing->words->routines, VALUE_COUNT, NULL},
         value_whole(listing->routines.count)},
        {{"instructions", "Instructions", VALUE_COUNT, NULL},
         value_whole(listing->instruction_count)},
        {{"samples", "Samples", VALUE_COUNT, NULL}, value_whole(total)},
        {{"matched_samples", "Matched", VALUE_COUNT, NULL}, value_whole(total - unmatched)},
        {{"unmatched_samples", "Unmatched", VALUE_COUNT, NULL}, value_whole(unmatched)},
        {{"hottest_shader", NULL, VALUE_TEXT, NULL}, hottest.scope},
        {{"hottest_offset", NULL, VALUE_ADDRESS, NULL}, hottest.item},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        report_add(report, fields[i].column, fields[i].value);
}

Status listing_summarise(void *model, Report *report)
{
    const Listing *listing = model;
    uint64_t total = listing_pick(listing, listing->totals, ALL_CAUSES);
    RankedRoutines ranked = {0};
    Status status = lens_rank_routines(listing, &(Lens){.cause = ALL_CAUSES}, &ranked);
    if (status == STATUS_OK) {
        add_fields(listing, &ranked, total, report);
        status = add_hot_routines(listing, &ranked, total, report);
        listing_report_causes(listing, listing->totals, report);
        add_misses(listing, total, report);
    }
    memory_free(listing->host, ranked.items);
    return status;
}
