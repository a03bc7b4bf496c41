/* job_summary.c: a job's headline figures, and its ranks as a table. docs/mpi-runs.md defines
 * each. */
#include "text/json_writer.h"
#include "timeline/kind_parts.h"
#include "timeline/ranks/merged.h"
#include "timeline/ranks/traffic.h"

enum {
    SUMMARISED_RANK_LIMIT = 32,
    SUMMARISED_COLUMN_COUNT = 7,
};

static const Column rank_columns[] = {
    {"rank", "Rank", RANK_TYPE, NULL},
    {"duration", "Duration", VALUE_SPAN, "ns"},
    {"mpi_time", "In MPI", VALUE_SPAN, "ns"},
    {"accuracy", "Accuracy", VALUE_TEXT, NULL},
    {"bytes_sent", "Bytes sent", VALUE_COUNT, NULL},
    {"clock_offset", "Offset (est.)", VALUE_SPAN, "ns"},
    {"file", "File", VALUE_TEXT, NULL},
    {"state", "State", VALUE_TEXT, NULL},
    {"id", NULL, VALUE_ID, NULL},
};

/* Unknown where no call of MPI's was timed. */
static Value time_in_mpi(const Rank *rank, unsigned *estimates)
{
    Value time = {0};
    for (size_t i = 1; i < rank->stacks.count; i++) {
        if (!is_mpi_function(rank_text(rank, rank->stacks.items[i].name)))
            continue;
        time = value_whole(time.whole + rank->whole.costs[i].self);
        *estimates |= rank->stacks.items[i].estimates ? ESTIMATED_ALL : 0U;
    }
    return time;
}

static void fill_rank_row(const Rank *rank, Value *row)
{
    static const char *const standings[] = {"shown", "removed", "left out"};
    unsigned estimates = 0;
    Value mpi_time = time_in_mpi(rank, &estimates);
    const Value values[COUNT_OF(rank_columns)] = {
        rank_value(rank->party.number),
        value_whole((uint64_t)rank->end),
        mpi_time,
        value_if(mpi_time.known, accuracy_value(estimates)),
        value_whole(rank->bytes_sent),
        value_if(rank->has_offset, value_whole((uint64_t)rank->offset)),
        value_text(rank_text(rank, rank->file)),
        value_text(str_from_c(standings[rank->standing])),
        value_whole(rank->id),
    };
    memcpy(row, values, sizeof values);
}

Status job_make_ranks(void *model, Params *params, Table **table)
{
    const Timeline *timeline = model;
    const Job *job = timeline->job;
    if (!job)
        return FAIL(params->error, STATUS_NOT_FOUND, "only Vftrace's files have that table");
    StoredTable *rows =
        stored_table_create(timeline->workspace.cache, rank_columns, COUNT_OF(rank_columns));
    Status status = rows ? STATUS_OK : STATUS_NO_MEMORY;
    size_t count = timeline_is_settled(timeline) ? job->ranks.count : 0;
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        Value row[COUNT_OF(rank_columns)];
        fill_rank_row(job->ranks.items[i], row);
        status = stored_table_append(rows, row);
    }
    *table = rows ? &rows->table : NULL;
    if (status != STATUS_OK)
        table_destroy(*table);
    return status;
}

#define ALIGNED_AT(landmark)                                                                       \
    {                                                                                              \
        "aligned by estimate, at the end of " landmark,                                            \
            "aligned by estimate, at the end of " landmark " and by the order of messages"         \
    }

static const char *alignment_of(const Timeline *timeline)
{
    static const char *const words[][2] = {
        [LANDMARK_INIT] = ALIGNED_AT("MPI_Init"),
        [LANDMARK_BARRIER] = ALIGNED_AT("the first barrier"),
        [LANDMARK_COLLECTIVE] = ALIGNED_AT("the first collective"),
        [LANDMARK_COUNT] = {"each rank's own; nothing was found to align them by",
                            "aligned by estimate, by the order of messages"},
    };
    const Job *job = timeline->job;
    if (job->ranks.count < 2 || !timeline_is_settled(timeline))
        return NULL;
    return timeline->job_settings.keeps_own_clocks ? "each rank's own"
                                                   : words[job->landmark][job->is_mended];
}

/* The summary */

typedef struct Census {
    uint64_t stacks;
    uint64_t function_samples;
    uint64_t messages;
    uint64_t bytes_sent;
    uint64_t unfinished;
    uint64_t calls;
} Census;

static Census take_census(const Job *job)
{
    Census census = {0};
    for (size_t i = 0; i < job->shown.count; i++) {
        const Rank *rank = job->shown.items[i];
        const Mailbag *bags = rank->party.bags;
        census.stacks += rank->stack_entries;
        census.function_samples += rank->function_samples;
        census.messages += bags[DIRECTION_SEND].list.count + bags[DIRECTION_RECEIVE].list.count;
        census.bytes_sent = number_sum_saturating(census.bytes_sent, rank->bytes_sent);
        census.unfinished += rank->is_unfinished;
        for (size_t depth = 0; depth < rank->lanes.count; depth++)
            census.calls += rank->lanes.items[depth].slices.count;
    }
    return census;
}

static void add_counts(const Timeline *timeline, const Vocabulary *vocabulary, Report *report)
{
    const Job *job = timeline->job;
    Census census = take_census(job);
    const Rank *first = job->shown.count ? job->shown.items[0] : NULL;
    size_t counters =
        vocabulary_has_counters(vocabulary) ? vocabulary->names.count - VARIABLE_FIRST_SYMBOL : 0;
    report_add_count(report, "format_version", "Version",
                     first ? value_whole(first->layout == LAYOUT_V2 ? 2 : 3) : (Value){0});
    report_add_count(report, "ranks", "Ranks", value_whole(job->shown.count));
    report_add(report,
               (Column){"job_size",
                        !job->size || job->size == job->shown.count ? NULL : "Ranks in the run",
                        VALUE_COUNT, NULL},
               value_if(job->size, value_whole(job->size)));
    report_add_count(report, "unfinished", census.unfinished ? "Unfinished" : NULL,
                     value_whole(census.unfinished));
    report_add_count(report, "stacks", "Stacks", value_whole(census.stacks));
    report_add_count(report, "function_samples", "Function samples",
                     value_whole(census.function_samples));
    report_add_count(report, "ranges", NULL, value_whole(census.calls));
    report_add_count(report, "messages", "Messages", value_whole(census.messages));
    report_add_count(report, "bytes_sent", "Bytes sent", value_whole(census.bytes_sent));
    report_add_count(report, "counters", counters ? "Counters" : NULL, value_whole(counters));
    report_add(report, (Column){"start", NULL, VALUE_TIME, NULL}, value_time(timeline->start));
    report_add(report, (Column){"end", NULL, VALUE_TIME, NULL}, value_time(timeline->end));
    report_add(report, (Column){"duration", "Duration", VALUE_SPAN, "ns"},
               value_whole(number_distance(timeline->start, timeline->end)));
    const char *clocks = alignment_of(timeline);
    report_add(report, (Column){"clocks", clocks ? "Clocks" : NULL, VALUE_TEXT, NULL},
               clocks ? value_text(str_from_c(clocks)) : (Value){0});
}

/* On a tie the caller wins, since it comes first. */
static const MergedNode *find_most_imbalanced(const Merged *merged)
{
    const MergedNode *most = NULL;
    for (size_t i = 0; i < merged->node_count; i++) {
        const MergedNode *node = &merged->nodes[i];
        if (node->path && merged_excess(merged, node) > (most ? merged_excess(merged, most) : 0))
            most = node;
    }
    return most;
}

static void add_imbalance(const Merged *merged, Report *report)
{
    static const Column columns[] = {
        {"imbalanced_function", "Most imbalanced", VALUE_TEXT, NULL},
        {"slow_rank", "Its slow rank", RANK_TYPE, NULL},
        {"slow_rank_time", "Its time there", VALUE_SPAN, "ns"},
        {"mean_rank_time", "Its mean time", VALUE_SPAN, "ns"},
        {"imbalance_accuracy", "These times are", VALUE_TEXT, NULL},
    };
    const MergedNode *node = find_most_imbalanced(merged);
    Value values[COUNT_OF(columns)] = {0};
    if (node) {
        values[0] = value_text(merged_name(merged, node));
        values[1] = rank_value(node->slowest->party.number);
        values[2] = value_whole(node->high);
        values[3] = value_whole(merged_mean(merged, node));
        values[4] = merged_accuracy(merged, node);
    }
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        Column column = columns[i];
        column.title = node ? column.title : NULL;
        report_add(report, column, values[i]);
    }
}

Status job_summarise(Timeline *timeline, Report *report)
{
    const Job *job = timeline->job;
    const Vocabulary *vocabulary;
    TRY(vocabulary_get(timeline, &vocabulary));
    add_counts(timeline, vocabulary, report);
    Error error = {0};
    Merged merged = {timeline, YARDSTICK_WORK, .is_flat = true};
    Status status = timeline_is_settled(timeline)
                        ? merged_from_params(&merged, &(Params){.error = &error})
                        : STATUS_OK;
    if (status == STATUS_OK)
        add_imbalance(&merged, report);
    merged_free(&merged);
    TRY(status);
    report_begin_section(report, "by_rank",
                         job->shown.count > SUMMARISED_RANK_LIMIT ? "The first ranks" : "Ranks",
                         rank_columns, SUMMARISED_COLUMN_COUNT);
    for (size_t i = 0; i < MIN(job->shown.count, SUMMARISED_RANK_LIMIT); i++) {
        Value row[COUNT_OF(rank_columns)];
        fill_rank_row(job->shown.items[i], row);
        report_add_row(report, row);
    }
    return report_status(report);
}

Status timeline_describe_ranks(Timeline *timeline, Buffer *out)
{
    const Parties *parties;
    const Vocabulary *vocabulary;
    TRY(timeline_parties(timeline, &parties));
    TRY(vocabulary_get(timeline, &vocabulary));
    json_put_count(out, "matrix_side", parties->has_messages ? matrix_side(parties) : 0);
    vocabulary_write_json(vocabulary, out);
    if (!timeline->job) {
        json_put_null(out, "job");
        return STATUS_OK;
    }
    json_begin_object(out, "job");
    json_put_bool(out, "has_many_ranks", job_has_many_ranks(timeline->job));
    json_put_bool(out, "has_calls", timeline->job->paths.count != 1 || !timeline->job->shown.count);
    json_put_bool(out, "align", !timeline->job_settings.keeps_own_clocks);
    json_put_c(out, "clocks", alignment_of(timeline));
    json_put_text(out, "ranks", timeline->job_settings.ranks);
    json_put_text(out, "without", timeline->job_settings.without);
    json_end_object(out);
    return STATUS_OK;
}
