/* summary.c: the headline figures of a pipeline trace. docs/pipelines.md defines each. */
#include <stdlib.h>

#include "pipeline/censuses.h"
#include "pipeline/explain/instruction.h"
#include "pipeline/kind_parts.h"
#include "pipeline/places.h"
#include "pipeline/stage_roles.h"

static const char *const cause_names[CAUSE_COUNT] = {"branch", "jump", "store", "other"};

/* The table for the whole trace is this one without its first column. */
static const Column cause_columns[] = {
    {"thread", "Thread", VALUE_ID, NULL},      {"cause", "Cause", VALUE_TEXT, NULL},
    {"misses", "Misses", VALUE_COUNT, NULL},   {"flushed_ops", "Ops flushed", VALUE_COUNT, NULL},
    {"retired", "Retired", VALUE_COUNT, NULL}, {"miss_rate", "Miss rate", VALUE_SHARE, NULL},
    {"mpki", "MPKI", VALUE_REAL, NULL},
};

static const Column thread_columns[] = {
    {"thread", "Thread", VALUE_ID, NULL},
    {"ops", "Ops", VALUE_COUNT, NULL},
    {"retired", "Retired", VALUE_COUNT, NULL},
    {"flushed", "Flushed", VALUE_COUNT, NULL},
    {"incomplete", "Incomplete", VALUE_COUNT, NULL},
    {"ipc", "IPC", VALUE_REAL, NULL},
    {"flushes", "Flushes", VALUE_COUNT, NULL},
};

static const Column gap_columns[] = {
    {"op", "Ends at op", VALUE_ID, NULL},  {"cycles", "Cycles", VALUE_SPAN, NULL},
    {"start", "From", VALUE_TIME, NULL},   {"end", "To", VALUE_TIME, NULL},
    {"thread", "Thread", VALUE_ID, NULL},  {"label", "Label", VALUE_TEXT, NULL},
    {"anchor", "Place", VALUE_LINK, NULL},
};

/* What a summary is about: a whole trace, which may still be loading, or a span of one. */
typedef struct Subject {
    const Census *census;
    const uint64_t *by_status;
    Range cycles; /* from the first to the last */
    Value phases;
} Subject;

typedef struct Thread {
    uint64_t number;
    const FlushCounts *counts;
} Thread;

typedef struct ThreadList {
    Thread *items;
    size_t count;
} ThreadList;

static int compare_threads(const void *left, const void *right)
{
    return ORDER(((const Thread *)left)->number, ((const Thread *)right)->number);
}

/* Those with ops, by number. */
static ThreadList list_threads(const Pipeline *pipeline, const Census *census, Arena *arena)
{
    size_t all = pipeline->threads.numbers.count;
    ThreadList list = {arena_allocate(arena, all, sizeof(Thread)), 0};
    if (!list.items)
        return list;
    for (size_t i = 0; i < all; i++) {
        const FlushCounts *counts = census->done ? &census->flushes.by_thread[i] : NULL;
        if (!counts || flush_counts_ops(counts))
            list.items[list.count++] = (Thread){pipeline->threads.numbers.items[i], counts};
    }
    qsort(list.items, list.count, sizeof(Thread), compare_threads);
    return list;
}

static void add_causes(Report *report, const FlushCounts *counts, const Thread *thread)
{
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        bool is_class = cause < CLASS_COUNT;
        uint64_t retired = is_class ? counts->retired[cause] : 0;
        double misses = (double)counts->misses[cause];
        Value row[] = {
            value_whole(thread ? thread->number : 0),
            value_text(str_from_c(cause_names[cause])),
            value_whole(counts->misses[cause]),
            value_whole(counts->flushed_ops[cause]),
            value_if(is_class, value_whole(retired)),
            value_ratio(misses, retired),
            value_ratio(1000 * misses, counts->by_status[OP_RETIRED]),
        };
        report_add_row(report, thread ? row : row + 1);
    }
}

static void add_thread(Report *report, const Thread *thread, uint64_t cycles)
{
    const uint64_t *by_status = thread->counts->by_status;
    Value row[] = {
        value_whole(thread->number),           value_whole(flush_counts_ops(thread->counts)),
        value_whole(by_status[OP_RETIRED]),    value_whole(by_status[OP_FLUSHED]),
        value_whole(by_status[OP_INCOMPLETE]), value_ratio((double)by_status[OP_RETIRED], cycles),
        value_whole(thread->counts->flushes),
    };
    report_add_row(report, row);
}

/* The sections are empty until the trace has been read to its end. */
static void add_sections(Report *report, const Census *census, ThreadList threads, uint64_t cycles)
{
    bool has_several = threads.count > 1;
    const char *title = has_several
                            ? "Flushes by estimated cause (threads mixed: trust those by thread)"
                            : "Flushes by estimated cause";
    report_begin_section(report, "flush_causes", title, cause_columns + 1,
                         COUNT_OF(cause_columns) - 1);
    if (census->done)
        add_causes(report, &census->flushes.whole, NULL);

    report_begin_section(report, "per_thread", has_several ? "Threads" : NULL, thread_columns,
                         COUNT_OF(thread_columns));
    for (size_t i = 0; census->done && i < threads.count; i++)
        add_thread(report, &threads.items[i], cycles);

    report_begin_section(report, "per_thread_flush_causes",
                         has_several ? "Flushes by thread and estimated cause" : NULL,
                         cause_columns, COUNT_OF(cause_columns));
    for (size_t i = 0; census->done && i < threads.count; i++)
        add_causes(report, threads.items[i].counts, &threads.items[i]);
}

static Status add_gap(Report *report, Pipeline *pipeline, const Gap *gap)
{
    Row row;
    TRY(row_at(&pipeline->pages, gap->row, false, &row));
    Buffer link = buffer_make(pipeline->workspace.host);
    Value values[] = {
        value_whole(row.op->id),
        value_whole(range_length(gap->cycles)),
        value_time(gap->cycles.first),
        value_if(!gap->is_open, value_time(gap->cycles.end)),
        value_whole(pipeline_thread_number(pipeline, row.op->thread)),
        value_text(label_head(row.op->label)),
        link_to(pipeline, row.op, NULL, &link),
    };
    Status status = buffer_status(&link);
    if (status == STATUS_OK)
        report_add_row(report, values);
    buffer_free(&link);
    row_release(&pipeline->pages, &row);
    return status;
}

static Status add_gaps(Report *report, Pipeline *pipeline, const Census *census)
{
    report_begin_section(report, "retirement_gaps", "Longest gaps between retirements", gap_columns,
                         COUNT_OF(gap_columns));
    for (size_t i = 0; census->done && i < census->gap_count; i++)
        TRY(add_gap(report, pipeline, &census->gaps[i]));
    return STATUS_OK;
}

static Status summarise(Pipeline *pipeline, const Subject *subject, Report *report)
{
    const Census *census = subject->census;
    const uint64_t *by_status = subject->by_status;
    ThreadList threads = list_threads(pipeline, census, &report->arena);
    uint64_t cycles = range_length(subject->cycles);
    Clock clock = pipeline->pages.clock;

    report_add_count(
        report, "ops", "Ops",
        value_whole(by_status[OP_RETIRED] + by_status[OP_FLUSHED] + by_status[OP_INCOMPLETE]));
    report_add_count(report, "retired", "Retired", value_whole(by_status[OP_RETIRED]));
    report_add_count(report, "flushed", "Flushed", value_whole(by_status[OP_FLUSHED]));
    report_add_count(report, "incomplete", "Incomplete", value_whole(by_status[OP_INCOMPLETE]));
    report_add_count(report, "threads", "Threads", value_whole(threads.count));
    report_add(report,
               (Column){"phases", subject->phases.known ? "Phases" : NULL, VALUE_COUNT, NULL},
               subject->phases);
    report_add(report, (Column){"first_cycle", "First cycle", VALUE_TIME, NULL},
               value_time(subject->cycles.first));
    report_add(report, (Column){"last_cycle", "Last cycle", VALUE_TIME, NULL},
               value_time(subject->cycles.end));
    report_add(report, (Column){"cycles", "Cycles", VALUE_SPAN, NULL}, value_whole(cycles));
    report_add(report,
               (Column){"ticks_per_cycle", clock.counts_ticks ? "Ticks per cycle" : NULL,
                        VALUE_COUNT, NULL},
               value_if(clock.counts_ticks, value_whole((uint64_t)clock.ticks_per_cycle)));
    report_add(report, (Column){"ipc", "IPC", VALUE_REAL, NULL},
               value_ratio((double)by_status[OP_RETIRED], cycles));
    report_add_count(report, "flushes", "Flushes",
                     value_if(census->done, value_whole(census->flushes.whole.flushes)));
    report_add(report, (Column){"dispatch_stage", "Dispatch at", VALUE_TEXT, NULL},
               stage_name_value(&pipeline->stages, dispatch_stage_of(pipeline)));
    add_sections(report, census, threads, cycles);
    TRY(add_gaps(report, pipeline, census));
    return report_status(report);
}

Status pipeline_summarise(void *model, Report *report)
{
    Pipeline *pipeline = model;
    pipeline_set_clock(pipeline);
    if (pipeline->is_settled)
        TRY(pipeline_require_loaded(pipeline, NULL));
    const OpTally *tally = &pipeline->window.tally;
    Range cycles = {pipeline_cycles(pipeline).first, pipeline_last_cycle(pipeline)};
    Subject whole = {&pipeline->census, tally->by_status, cycles, value_whole(tally->phases)};
    return summarise(pipeline, &whole, report);
}

Status pipeline_summarise_cycles(void *model, Params *params, Report *report)
{
    Pipeline *pipeline = model;
    const Census *census;
    TRY(pipeline_census(pipeline, params, &census));
    Range whole = {pipeline_cycles(pipeline).first, pipeline_last_cycle(pipeline)};
    Subject span = {census, census->flushes.whole.by_status,
                    .cycles = range_within(census->cycles, whole)};
    return summarise(pipeline, &span, report);
}
