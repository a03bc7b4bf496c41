/* job_checks.c: which of a job's files belong together, and which are missing. */
#include <inttypes.h>
#include <stdlib.h>

#include "timeline/ranks/job.h"

enum {
    DATE_LEEWAY =
        60, /* seconds: the ranks of a run overlap in time, but their hosts' dates may be off */
    NAMED_GAP_LIMIT = 8,
};

static Str file_name(const Rank *rank)
{
    return base_name(rank_text(rank, rank->file));
}

/* "halo_" of "halo_12.vfd"; empty where the name has no such form. */
static Str program_of(const Rank *rank)
{
    return str_head(file_name(rank), str_after_last(file_name(rank), '_'));
}

static bool lasts_until(const Rank *rank, int64_t date)
{
    return date <= MAX(rank->dates.high, rank->dates.low + rank->end / 1000000000) + DATE_LEEWAY;
}

/* What tells that they are of two runs, or NULL. */
static const char *difference(const Rank *one, const Rank *other)
{
    if (one->job_size && other->job_size && one->job_size != other->job_size)
        return "number of ranks";
    bool are_sure = one->job_size && other->job_size;
    if (one->layout != other->layout &&
        (are_sure || one->layout == LAYOUT_V2 || other->layout == LAYOUT_V2))
        return "layout";
    if (program_of(one).size && program_of(other).size &&
        !str_equal(program_of(one), program_of(other)))
        return "program";
    if (are_sure &&
        (one->counters.count != other->counters.count || one->interval != other->interval))
        return "configuration";
    if (one->dates.low && other->dates.low &&
        (!lasts_until(one, other->dates.low) || !lasts_until(other, one->dates.low)))
        return "date";
    return NULL;
}

static size_t count_alike(const Job *job, const Rank *rank)
{
    size_t count = 0;
    for (size_t i = 0; i < job->ranks.count; i++)
        count += !difference(rank, job->ranks.items[i]);
    return count;
}

/* Of the run that most of the first files are of, if there is one; else of the first file's. */
static const Rank *find_typical(const Job *job)
{
    const Rank *first = job->ranks.items[0];
    const Rank *leader = first;
    size_t lead = 0;
    for (size_t i = 0; i < job->ranks.count; i++) {
        const Rank *rank = job->ranks.items[i];
        if (rank->arrival)
            continue;
        first = first->arrival ? rank : first;
        leader = lead ? leader : rank;
        lead = difference(leader, rank) ? lead - 1 : lead + 1;
    }
    return count_alike(job, leader) > count_alike(job, first) ? leader : first;
}

/* Of several with one number, the first is shown: one of this run, and the latest to be added. */
static int compare_ranks(const void *left, const void *right)
{
    const Rank *one = *(Rank *const *)left;
    const Rank *other = *(Rank *const *)right;
    int order = ORDER(one->party.number, other->party.number);
    order = order ? order : ORDER(one->is_foreign, other->is_foreign);
    order = order ? order : ORDER(other->arrival, one->arrival);
    order = order ? order : str_compare(rank_text(one, one->file), rank_text(other, other->file));
    return order ? order : ORDER(one->end, other->end);
}

static void name_strangers(Job *job, const Rank *typical, Warnings *warnings)
{
    const Rank *holder = NULL;
    for (uint32_t i = 0; i < job->ranks.count; i++) {
        Rank *rank = job->ranks.items[i];
        int32_t number = rank->party.number;
        bool is_taken = holder && holder->party.number == number && number != UNKNOWN_RANK;
        holder = is_taken ? holder : rank;
        rank->id = number == UNKNOWN_RANK ? RANK_LIMIT + i : (uint32_t)number;
        rank->standing = is_taken ? STANDING_DISPLACED : STANDING_SHOWN;
        if (rank->is_foreign)
            warnings_add(warnings, "mixed-runs",
                         "%.*s is of another run than %.*s: the %s differs%s",
                         STR_QUOTE(file_name(rank)), STR_QUOTE(file_name(typical)),
                         difference(typical, rank), is_taken ? "; it is left out" : "");
        else if (is_taken)
            warnings_add(warnings, "mixed-runs",
                         "%.*s is left out: it is rank %" PRId32 ", and so is %.*s",
                         STR_QUOTE(rank_text(rank, rank->file)), number,
                         STR_QUOTE(rank_text(holder, holder->file)));
    }
}

static Status name_missing(const Job *job, Warnings *warnings, Host *host)
{
    Buffer list = buffer_make(host);
    int64_t next = 0;
    int64_t missing = 0;
    size_t gaps = 0;
    for (size_t i = 0; i <= job->ranks.count; i++) {
        int64_t number = i < job->ranks.count ? job->ranks.items[i]->party.number : INT32_MAX;
        number = MIN(number, job->size);
        if (number > next && gaps++ < NAMED_GAP_LIMIT) {
            buffer_printf(&list, "%s%" PRId64, gaps > 1 ? ", " : "", next);
            if (number > next + 1)
                buffer_printf(&list, " to %" PRId64, number - 1);
        }
        missing += MAX(number - next, 0);
        next = MAX(next, number + 1);
    }
    const char *text = buffer_c_str(&list);
    if (missing && text)
        warnings_add(warnings, "missing-ranks", "%" PRId64 " of %" PRIu32 " ranks %s missing: %s%s",
                     missing, job->size, missing > 1 ? "are" : "is", text,
                     gaps > NAMED_GAP_LIMIT ? " and more" : "");
    buffer_free(&list);
    return text ? STATUS_OK : STATUS_NO_MEMORY;
}

Status job_check(Timeline *timeline)
{
    Job *job = timeline->job;
    Warnings *warnings = timeline->workspace.warnings;
    warnings_forget(warnings, "mixed-runs");
    warnings_forget(warnings, "missing-ranks");
    const Rank *typical = find_typical(job);
    job->size = 0;
    for (size_t i = 0; i < job->ranks.count; i++) {
        Rank *rank = job->ranks.items[i];
        rank->is_foreign = difference(typical, rank) != NULL;
        job->size = MAX(job->size, rank->is_foreign ? 0 : rank->job_size);
    }
    qsort(job->ranks.items, job->ranks.count, sizeof(Rank *), compare_ranks);
    name_strangers(job, typical, warnings);
    TRY(job_estimate_offsets(job, timeline->workspace.host));
    return name_missing(job, warnings, timeline->workspace.host);
}
