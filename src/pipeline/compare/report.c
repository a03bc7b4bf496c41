/* report.c: two runs as wholes. docs/pipeline-analysis.md defines each figure. */
#include "pipeline/compare/spelling.h"
#include "pipeline/explain/remark.h"
#include "pipeline/stage_roles.h"

#include <inttypes.h>

enum {
    LISTED_THREAD_LIMIT = 64,
    LITTLE_IN_COMMON = 10, /* fewer than one op in so many are aligned */
};

static const Column change_columns[] = {{"name", "Stage", VALUE_TEXT, NULL}, CHANGE_COLUMNS};

static const Column program_columns[] = {
    {"before_op", "Op before", VALUE_ID, NULL},
    {"after_op", "Op after", VALUE_ID, NULL},
    {"thread", "Thread", VALUE_ID, NULL},
    {"before_label", "Label before", VALUE_TEXT, NULL},
    {"after_label", "Label after", VALUE_TEXT, NULL},
    {"before_anchor", NULL, VALUE_LINK, NULL},
    {"after_anchor", NULL, VALUE_LINK, NULL},
};

static const Column timing_columns[] = {
    {"before_op", "Op before", VALUE_ID, NULL}, {"after_op", "Op after", VALUE_ID, NULL},
    {"thread", "Thread", VALUE_ID, NULL},       {"before_cycle", NULL, VALUE_TIME, NULL},
    {"after_cycle", NULL, VALUE_TIME, NULL},    {"change", "Change", VALUE_CHANGE, "cycles"},
    {"label", "Label", VALUE_TEXT, NULL},       {"before_anchor", NULL, VALUE_LINK, NULL},
    {"after_anchor", NULL, VALUE_LINK, NULL},
};

static const Column stretch_columns[] = {
    {"place", "Place", VALUE_TEXT, NULL},       {"thread", "Thread", VALUE_ID, NULL},
    {"before_op", "Op before", VALUE_ID, NULL}, {"only_before", "Only before", VALUE_COUNT, NULL},
    {"after_op", "Op after", VALUE_ID, NULL},   {"only_after", "Only after", VALUE_COUNT, NULL},
    {"before_anchor", NULL, VALUE_LINK, NULL},  {"after_anchor", NULL, VALUE_LINK, NULL},
};

static uint64_t count_retired(const Comparison *comparison, Side side)
{
    const Sequences *sequences = &comparison->alignment.sequences[side];
    uint64_t count = 0;
    for (size_t i = 0; i < sequences->thread_count; i++) {
        uint64_t number = pipeline_thread_number(comparison->runs[side], (uint16_t)i);
        if (number_range_holds(comparison->terms[side].threads, number))
            count += sequences->threads[i].count;
    }
    return count;
}

static const char *what_is_lacking(const Comparison *comparison)
{
    const Alignment *alignment = &comparison->alignment;
    bool before_retires = count_retired(comparison, SIDE_BEFORE);
    bool after_retires = count_retired(comparison, SIDE_AFTER);
    if (!before_retires && !after_retires)
        return "No op retires in either run, so they cannot be aligned or compared.";
    if (!before_retires || !after_retires)
        return before_retires ? "No op retires in the later run, so it cannot be compared."
                              : "No op retires in the earlier run, so it cannot be compared.";
    if (!alignment->aligned_count)
        return "The runs have nothing in common: no thread runs the same code in both. They "
               "cannot be aligned or compared.";
    if (alignment_goes_by_order(alignment))
        return "A run has no labels, so the programs cannot be compared, nor cycles grouped by "
               "instruction. Ops are paired in the order they retire.";
    if (alignment->aligned_count < alignment->alignable_count / LITTLE_IN_COMMON)
        return "The runs have little in common. The figures cover only the time from the first "
               "aligned op to the last.";
    return NULL;
}

static bool is_stuck(const Comparison *comparison, Side side)
{
    for (size_t i = 0; i < comparison->alignment.pairs.count; i++) {
        uint16_t thread = comparison->alignment.pairs.items[i].threads[side];
        if (pipeline_thread_is_stuck(comparison->runs[side], thread))
            return true;
    }
    return false;
}

static Status remark_on_stuck_run(const Comparison *comparison, Side side, Report *report)
{
    uint64_t rows[SIDE_COUNT] = {NO_ROW, NO_ROW};
    rows[side] = pipeline_standstill(comparison->runs[side])->row;
    SpeltOps ops;
    TRY(spell_ops(comparison, rows, &report->arena, &ops));
    Str remark =
        arena_printf(&report->arena, "The %s run may be stuck: its op %" PRIu64 " never ends.",
                     side == SIDE_BEFORE ? "earlier" : "later", ops.ids[side].whole);
    report_remark(report, remark.data);
    return STATUS_OK;
}

static const char *what_is_alike(const Comparison *comparison, bool stages_differ)
{
    const Alignment *alignment = &comparison->alignment;
    if (alignment->program_difference_count || alignment->timing_difference_count)
        return NULL;
    if (alignment->aligned_count != count_retired(comparison, SIDE_BEFORE) ||
        alignment->aligned_count != count_retired(comparison, SIDE_AFTER))
        return "Where the runs overlap, the same instructions retire at the same times.";
    if (stages_differ)
        return "The same instructions retire at the same times. Only what they wait in, or the "
               "wait after the last, differs.";
    return "The runs differ nowhere: the same instructions retire at the same times.";
}

static Status add_remark(const Comparison *comparison, bool stages_differ, Report *report)
{
    const char *lack = what_is_lacking(comparison);
    bool is_after_stuck = is_stuck(comparison, SIDE_AFTER);
    if (!lack && is_stuck(comparison, SIDE_BEFORE) != is_after_stuck)
        return remark_on_stuck_run(comparison, is_after_stuck ? SIDE_AFTER : SIDE_BEFORE, report);
    report_remark(report, lack ? lack : what_is_alike(comparison, stages_differ));
    return STATUS_OK;
}

static void add_totals(const Comparison *comparison, Report *report)
{
    const Alignment *alignment = &comparison->alignment;
    uint64_t aligned = alignment->aligned_count;
    uint64_t totals[] = {comparison->costs[SIDE_BEFORE].total, comparison->costs[SIDE_AFTER].total};
    Value values[CHANGE_COLUMN_COUNT];
    spell_amounts(comparison, totals, values);
    for (size_t i = 0; i < CHANGE_COLUMN_COUNT; i++)
        report_add(report, change_columns[i + 1], value_if(aligned, values[i]));
    report_add_count(report, "aligned", "Aligned ops", value_whole(aligned));
    uint64_t retired[] = {count_retired(comparison, SIDE_BEFORE),
                          count_retired(comparison, SIDE_AFTER)};
    report_add_count(report, "only_before", "Only before",
                     value_whole(retired[0] - MIN(retired[0], aligned)));
    report_add_count(report, "only_after", "Only after",
                     value_whole(retired[1] - MIN(retired[1], aligned)));
    report_add_count(report, "program_differences", "Program differences",
                     value_if(!alignment_goes_by_order(alignment),
                              value_whole(alignment->program_difference_count)));
    report_add_count(report, "timing_differences", "Timing differences",
                     value_if(aligned, value_whole(alignment->timing_difference_count)));
    report_add(report, (Column){"dispatch_stage", "Dispatch stage", VALUE_TEXT, NULL},
               stage_name_value(&comparison->runs[SIDE_BEFORE]->stages,
                                comparison->terms[SIDE_BEFORE].dispatch));
}

static Value thread_of(const Comparison *comparison, const ThreadPair *pair)
{
    return value_whole(
        pipeline_thread_number(comparison->runs[SIDE_BEFORE], pair->threads[SIDE_BEFORE]));
}

static Status add_program_difference(const Comparison *comparison, const ThreadPair *pair,
                                     Report *report)
{
    SpeltOps ops;
    TRY(spell_ops(comparison, pair->first_program_difference.rows, &report->arena, &ops));
    report_add_row(report, (Value[]){ops.ids[0], ops.ids[1], thread_of(comparison, pair),
                                     ops.labels[0], ops.labels[1], ops.links[0], ops.links[1]});
    return STATUS_OK;
}

static Status add_timing_difference(const Comparison *comparison, const ThreadPair *pair,
                                    Report *report)
{
    const Step *step = &pair->first_timing_difference;
    SpeltOps ops;
    TRY(spell_ops(comparison, step->rows, &report->arena, &ops));
    report_add_row(report, (Value[]){ops.ids[0], ops.ids[1], thread_of(comparison, pair),
                                     ops.cycles[0], ops.cycles[1], value_real(step_change(step)),
                                     ops.labels[0], ops.links[0], ops.links[1]});
    return STATUS_OK;
}

static Status add_first_differences(const Comparison *comparison, Report *report)
{
    const ThreadPair *pairs = comparison->alignment.pairs.items;
    size_t count = comparison->alignment.pairs.count;
    report_begin_section(report, "first_program_difference", "Where the programs first differ",
                         program_columns, COUNT_OF(program_columns));
    for (size_t i = 0, listed = 0; i < count; i++) {
        if (pairs[i].programs_differ && listed++ < LISTED_THREAD_LIMIT)
            TRY(add_program_difference(comparison, &pairs[i], report));
    }
    report_begin_section(report, "first_timing_difference", "Where the timing first differs",
                         timing_columns, COUNT_OF(timing_columns));
    for (size_t i = 0, listed = 0; i < count; i++) {
        if (pairs[i].timings_differ && listed++ < LISTED_THREAD_LIMIT)
            TRY(add_timing_difference(comparison, &pairs[i], report));
    }
    return STATUS_OK;
}

static Status add_stretches(const Comparison *comparison, Report *report)
{
    static const char *const places[] = {"start", "middle", "end"};
    const Alignment *alignment = &comparison->alignment;
    bool is_full = alignment->stretch_count == LISTED_STRETCH_LIMIT;
    report_begin_section(report, "unaligned",
                         is_full ? "The first stretches that are not aligned"
                                 : "Stretches that are not aligned",
                         stretch_columns, COUNT_OF(stretch_columns));
    for (size_t i = 0; i < alignment->stretch_count; i++) {
        const Stretch *stretch = &alignment->stretches[i];
        SpeltOps ops;
        TRY(spell_ops(comparison, stretch->rows, &report->arena, &ops));
        report_add_row(report,
                       (Value[]){value_text(str_from_c(places[stretch->place])),
                                 value_whole(stretch->thread), ops.ids[0],
                                 value_whole(stretch->counts[0]), ops.ids[1],
                                 value_whole(stretch->counts[1]), ops.links[0], ops.links[1]});
    }
    return STATUS_OK;
}

static void add_stages(const Comparison *comparison, const Ranks *stages, bool is_shown,
                       Report *report)
{
    report_begin_section(report, "stages", is_shown ? "By stage" : NULL, change_columns,
                         COUNT_OF(change_columns));
    for (size_t i = 0; i < stages->count; i++) {
        Value row[COUNT_OF(change_columns)];
        row[0] = value_text(reason_name(&comparison->glossary.reasons, stages->items[i].reason));
        spell_amounts(comparison, stages->items[i].amounts, row + 1);
        report_add_row(report, row);
    }
}

static Status fill_report(Comparison *comparison, Ranks *stages, bool lists_stages, Report *report)
{
    TRY(ranks_gather(stages, &comparison->costs[SIDE_BEFORE], &comparison->costs[SIDE_AFTER],
                     GRAIN_REASON));
    TRY(add_remark(comparison, stages->count, report));
    add_totals(comparison, report);
    TRY(add_first_differences(comparison, report));
    TRY(add_stretches(comparison, report));
    add_stages(comparison, stages, lists_stages, report);
    return report_status(report);
}

Status comparison_report(Comparison *comparison, bool lists_stages, Report *report)
{
    Ranks stages = {0};
    Status status = fill_report(comparison, &stages, lists_stages, report);
    memory_free(report->arena.host, stages.items);
    return status;
}
