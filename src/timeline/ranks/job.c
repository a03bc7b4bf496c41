#include "timeline/ranks/job.h"

Job *job_create(Host *host)
{
    Job *job = MEMORY_NEW(host, Job);
    if (job)
        *job = (Job){.callees = id_map_make(host), .functions = interner_make(host)};
    return job;
}

void job_destroy(Timeline *timeline)
{
    Job *job = timeline->job;
    Host *host = timeline->workspace.host;
    if (!job)
        return;
    job_withdraw(timeline);
    intake_destroy(job->intake, host);
    for (size_t i = 0; i < job->ranks.count; i++)
        rank_destroy(job->ranks.items[i]);
    memory_free(host, job->ranks.items);
    memory_free(host, job->shown.items);
    memory_free(host, job->paths.items);
    memory_free(host, job->colors.items);
    memory_free(host, job);
}

bool job_shows_messages(const Timeline *timeline, Place place, Direction direction)
{
    const Track *track = lane_track(timeline, place.lane);
    const Rank *rank = timeline->job->shown.items[track->domain];
    if (track->holds_messages)
        return rank->band_tracks[direction] == timeline->lanes.items[place.lane].track;
    uint32_t stack = timeline_slice(timeline, place)->label - rank->party.first_label;
    return timeline->job->paths.items[rank->stacks.items[stack].path].is_mpi;
}

/* Choosing */

/* Takes "A", "A:B", "A:" or ":B", and the comma after it. */
static bool take_range(Str *list, Range *range)
{
    Str end = str_trim(str_take_until(list, ','));
    bool has_colon = str_contains(end, STR(":"));
    Str first = str_take_until(&end, ':');
    *range = (Range){0, INT64_MAX};
    if ((first.size || !has_colon) && !number_parse_i64(first, &range->first))
        return false;
    if (!has_colon)
        range->end = number_add_saturating(range->first, 1);
    return (!end.size || number_parse_i64(end, &range->end)) && range->first >= 0 &&
           range->first < range->end;
}

static bool list_has(Str list, uint32_t id)
{
    for (Range range; list.size && take_range(&list, &range);) {
        if (id >= range.first && id < range.end)
            return true;
    }
    return false;
}

static Str read_list(Timeline *timeline, Params *params, const char *name, Str kept)
{
    Str list = params_text(params, name, kept);
    for (Str rest = list; rest.size;) {
        if (!take_range(&rest, &(Range){0}))
            params_refuse(params, name, "ranks and ranges of them, such as 0,4:8");
    }
    return str_equal(list, kept) ? kept : arena_copy(&timeline->arena, list);
}

static Status show_chosen(Timeline *timeline)
{
    const JobSettings *settings = &timeline->job_settings;
    const Job *job = timeline->job;
    for (size_t i = 0; i < job->ranks.count; i++) {
        Rank *rank = job->ranks.items[i];
        bool is_chosen = (!settings->ranks.size || list_has(settings->ranks, rank->id)) &&
                         !list_has(settings->without, rank->id);
        if (rank->standing != STANDING_DISPLACED)
            rank->standing = is_chosen ? STANDING_SHOWN : STANDING_REMOVED;
        rank->party.shift = settings->keeps_own_clocks ? 0 : rank->offset;
    }
    Status status = job_publish(timeline);
    if (status != STATUS_OK)
        job_withdraw(timeline);
    return status;
}

Status job_settle(Timeline *timeline)
{
    TRY(intake_finish(timeline));
    TRY(job_check(timeline));
    TRY(show_chosen(timeline));
    if (!timeline->job->shown.count)
        warnings_add(timeline->workspace.warnings, "no-rank-chosen",
                     "it has none of the ranks that were asked for");
    return STATUS_OK;
}

Status job_configure(Timeline *timeline, Params *params)
{
    const JobSettings *old = &timeline->job_settings;
    JobSettings settings = {
        .keeps_own_clocks = !params_bool(params, "align", !old->keeps_own_clocks),
        .ranks = read_list(timeline, params, "ranks", old->ranks),
        .without = read_list(timeline, params, "without", old->without),
    };
    TRY(params_status(params));
    TRY(arena_status(&timeline->arena));
    timeline->job_settings = settings;
    return timeline->job && timeline_is_settled(timeline) ? show_chosen(timeline) : STATUS_OK;
}

Status job_absorb(Timeline *timeline, Timeline *other, Error *error)
{
    Job *job = timeline->job;
    if (!job || !other->job)
        return FAIL(error, STATUS_BAD_REQUEST,
                    "only the .vfd files of MPI ranks can be added, and only to a run of such");
    TRY(ARRAY_RESERVE(timeline->workspace.host, &job->ranks,
                      job->ranks.count + other->job->ranks.count));
    job_withdraw(other);
    job_withdraw(timeline);
    job->arrival_count++;
    for (size_t i = 0; i < other->job->ranks.count; i++) {
        other->job->ranks.items[i]->arrival = job->arrival_count;
        job->ranks.items[job->ranks.count++] = other->job->ranks.items[i];
    }
    other->job->ranks.count = 0;
    warnings_merge(timeline->workspace.warnings, other->workspace.warnings, &timeline->arena);
    TRY(job_check(timeline));
    return show_chosen(timeline);
}
