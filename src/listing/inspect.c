/* inspect.c: all that is known about one instruction. */
#include "listing/answers.h"
#include "listing/blame.h"

#include <inttypes.h>

typedef struct Inspection {
    Listing *listing;
    Site site;
    Flow *flow;
    Report *report;
    Buffer label;
    Buffer link;
} Inspection;

static const Column partner_columns[] = {
    {"offset", "Offset", VALUE_ADDRESS, NULL},  {"wait", "Wait", VALUE_TEXT, NULL},
    {"label", "Instruction", VALUE_TEXT, NULL}, {"line", NULL, VALUE_COUNT, NULL},
    {"anchor", NULL, VALUE_LINK, NULL},
};

static Value label_of(Inspection *inspection, uint32_t line)
{
    inspection->label.size = 0;
    routine_append_squeezed(inspection->site.routine, line, &inspection->label);
    return value_text(buffer_str(&inspection->label));
}

static void add_partner(Inspection *inspection, uint32_t line, const Wait *wait)
{
    const Routine *routine = inspection->site.routine;
    Value row[] = {value_whole(routine->lines[line].address), value_text(str_from_c(wait->name)),
                   label_of(inspection, line), value_whole(line),
                   site_link((Site){routine, line}, &inspection->link)};
    report_add_row(inspection->report, row);
}

static Status add_producers(Inspection *inspection)
{
    report_begin_section(inspection->report, "producers", "May be waiting for", partner_columns,
                         COUNT_OF(partner_columns));
    Effects effects = inspection->flow->steps[inspection->site.line].effects;
    for (Wait wait; effects_take_wait(&effects, &wait);) {
        Producers producers;
        TRY(flow_find_producers(inspection->flow, inspection->site.line, wait.token, &producers));
        for (size_t i = 0; i < producers.count; i++)
            add_partner(inspection, producers.lines[i], &wait);
    }
    return STATUS_OK;
}

static Status add_if_waiting(Inspection *inspection, uint32_t line, const Wait *wait)
{
    Producers producers;
    TRY(flow_find_producers(inspection->flow, line, wait->token, &producers));
    for (size_t i = 0; i < producers.count; i++) {
        if (producers.lines[i] == inspection->site.line)
            add_partner(inspection, line, wait);
    }
    return STATUS_OK;
}

static Status add_waiters(Inspection *inspection)
{
    report_begin_section(inspection->report, "waiters", "May be waited for by", partner_columns,
                         COUNT_OF(partner_columns));
    const Step *steps = inspection->flow->steps;
    uint64_t tokens = steps[inspection->site.line].effects.sets;
    for (uint32_t line = 0; tokens && line < inspection->site.routine->line_count; line++) {
        Effects effects = {.awaits_result = steps[line].effects.awaits_result & tokens,
                           .awaits_reading = steps[line].effects.awaits_reading & tokens};
        for (Wait wait; effects_take_wait(&effects, &wait);)
            TRY(add_if_waiting(inspection, line, &wait));
    }
    return STATUS_OK;
}

static void add_fields(Inspection *inspection)
{
    const Listing *listing = inspection->listing;
    const Flow *flow = inspection->flow;
    Site site = inspection->site;
    const CodeLine *line = &site.routine->lines[site.line];
    uint64_t weight = listing_weigh(listing, line->tally, ALL_CAUSES);
    Str source = routine_source(site.routine, site.line);
    const Block *block = flow_block_of(flow, site.line);
    const Field fields[] = {
        {{"shader", NULL, VALUE_TEXT, NULL}, value_text(site.routine->name)},
        {{"offset", NULL, VALUE_ADDRESS, NULL}, value_whole(line->address)},
        {{"label", "Instruction", VALUE_TEXT, NULL}, label_of(inspection, site.line)},
        {{"source", "Source", VALUE_TEXT, NULL}, value_if(source.size, value_text(source))},
        {{"samples", "Samples", VALUE_COUNT, NULL}, value_whole(weight)},
        {{"share", "Share", VALUE_SHARE, NULL},
         value_ratio((double)weight, listing_pick(listing, listing->totals, ALL_CAUSES))},
        {{"block_samples", "In its block", VALUE_COUNT, NULL},
         value_whole(flow_weigh_block(listing, flow, block, ALL_CAUSES))},
        {{"blame", "Blame (estimate)", VALUE_AMOUNT, NULL},
         flow->blamed ? value_real(flow->blamed[site.line]) : (Value){0}},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        report_add(inspection->report, fields[i].column, fields[i].value);
}

static Status inspect(Inspection *inspection)
{
    Listing *listing = inspection->listing;
    Site site = inspection->site;
    Report *report = inspection->report;
    const CodeLine *line = &site.routine->lines[site.line];
    TRY(listing_flow(listing, site.routine, &inspection->flow));
    if (listing->wait_cause != ALL_CAUSES)
        TRY(flow_blame(listing, inspection->flow));
    report->title =
        arena_printf(&report->arena, "0x%" PRIx64 " in %s", line->address, site.routine->name.data);
    add_fields(inspection);
    TRY(add_producers(inspection));
    TRY(add_waiters(inspection));
    listing_report_causes(listing, listing_counts(listing, line->tally), report);
    TRY(buffer_status(&inspection->label));
    TRY(buffer_status(&inspection->link));
    return report_status(report);
}

Status listing_inspect(void *model, const Anchor *anchor, Params *params, Report *report)
{
    Listing *listing = model;
    Inspection inspection = {listing, .report = report, .label = buffer_make(listing->host),
                             .link = buffer_make(listing->host)};
    TRY(listing_site_of(listing, anchor, params->error, &inspection.site));
    Status status = inspect(&inspection);
    buffer_free(&inspection.label);
    buffer_free(&inspection.link);
    return status;
}
