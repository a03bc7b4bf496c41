/* job_lanes.c: makes a timeline's domains, labels and lanes of the ranks that are shown. */
#include <inttypes.h>

#include "timeline/analyses.h"
#include "timeline/call_paths.h"
#include "timeline/ranks/job.h"

enum {
    PLACER_COUNT = 8,
    MESSAGE_CATEGORY = 1,
};

static const struct {
    const char *track;
    const char *label;
    uint32_t color;
} bands[DIRECTION_COUNT] = {{"Sends", "send", 0xFF5598EE}, {"Receives", "receive", 0xFFD170B6}};

typedef struct Publishing {
    Timeline *timeline;
    Job *job;
    Host *host;
    Buffer text;
    ARRAY_OF(uint32_t) latest_groups; /* by name: the label that began its latest group */
} Publishing;

void job_withdraw(Timeline *timeline)
{
    Job *job = timeline->job;
    if (timeline->analyses)
        analyses_forget(timeline->workspace.host, timeline->analyses);
    timeline->processes.count = timeline->threads.count = timeline->domains.count = 0;
    timeline->categories.count = timeline->labels.count = 0;
    timeline->tracks.count = timeline->lanes.count = 0;
    timeline->domain_order.count = timeline->track_order.count = 0;
    timeline->start = timeline->end = 0;
    job->shown.count = job->paths.count = 0;
    job->legend = (Legend){0};
    id_map_free(&job->callees);
    interner_free(&job->functions);
}

/* Paths */

static Status add_path(Publishing *publishing, JobPath path, Str function)
{
    Job *job = publishing->job;
    JobPath *paths = job->paths.items;
    path.key = call_path_key(paths[path.caller].key, function);
    path.is_mpi = is_mpi_function(function);
    for (uint32_t above = path.caller; above && !path.is_recursive; above = paths[above].caller)
        path.is_recursive = paths[above].function == path.function;
    for (uint32_t above = path.caller; path.is_mpi && !paths[above].calls_mpi;
         above = paths[above].caller)
        paths[above].calls_mpi = true;
    return ARRAY_APPEND(publishing->host, &job->paths, path);
}

static Status merge_stack(Publishing *publishing, Rank *rank, Stack *stack)
{
    Job *job = publishing->job;
    Buffer *function = &publishing->text;
    function->size = 0;
    buffer_append(function, rank_text(rank, stack->name));
    if (rank->is_unfinished)
        buffer_append_bytes(function, &rank->id, sizeof rank->id);
    TRY(buffer_status(function));
    JobPath path = {.caller = rank->stacks.items[stack->caller].path};
    TRY(interner_add(&job->functions, buffer_str(function), &path.function));
    uint64_t key = (uint64_t)path.caller << 32 | path.function;
    stack->path = (uint32_t)id_map_get(&job->callees, key);
    if (stack->path)
        return STATUS_OK;
    stack->path = (uint32_t)job->paths.count;
    TRY(interner_add(&publishing->timeline->names, rank_text(rank, stack->name), &path.name));
    TRY(add_path(publishing, path, buffer_str(function)));
    return id_map_set(&job->callees, key, stack->path);
}

/* Labels */

static Status add_label(Publishing *publishing, Label label)
{
    Timeline *timeline = publishing->timeline;
    if (timeline->labels.count == INT32_MAX)
        return STATUS_NO_MEMORY;
    while (publishing->latest_groups.count <= label.name)
        TRY(ARRAY_APPEND(publishing->host, &publishing->latest_groups, NONE));
    uint32_t *group = &publishing->latest_groups.items[label.name];
    if (*group == NONE || timeline->labels.items[*group].category != label.category)
        *group = (uint32_t)timeline->labels.count;
    label.group = *group;
    return ARRAY_APPEND(publishing->host, &timeline->labels, label);
}

static Status add_labels(Publishing *publishing, Rank *rank)
{
    Timeline *timeline = publishing->timeline;
    uint32_t category = (uint32_t)timeline->categories.count;
    Category calls = {.domain = rank->party.domain};
    Category messages = {rank->party.domain, MESSAGE_CATEGORY, .name = {STR("messages"), 0, true}};
    TRY(ARRAY_APPEND(publishing->host, &timeline->categories, calls));
    TRY(ARRAY_APPEND(publishing->host, &timeline->categories, messages));
    rank->party.first_label = (uint32_t)timeline->labels.count;
    for (size_t i = 0; i < rank->stacks.count; i++) {
        Stack *stack = &rank->stacks.items[i];
        if (i)
            TRY(merge_stack(publishing, rank, stack));
        TRY(add_label(publishing, (Label){publishing->job->paths.items[stack->path].name, category,
                                          .estimates = stack->estimates}));
    }
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Label label = {
            .category = category + 1, .color = bands[direction].color, .has_color = true};
        TRY(interner_add(&timeline->names, str_from_c(bands[direction].label), &label.name));
        TRY(add_label(publishing, label));
    }
    return STATUS_OK;
}

static Status add_domain(Publishing *publishing, Rank *rank)
{
    Timeline *timeline = publishing->timeline;
    uint32_t number = (uint32_t)timeline->domains.count;
    Str file = rank_text(rank, rank->file);
    Buffer *title = &publishing->text;
    title->size = 0;
    if (rank->party.number == UNKNOWN_RANK)
        buffer_printf(title, "rank ? (%.*s)", STR_QUOTE(base_name(file)));
    else
        buffer_printf(title, "rank %" PRId32, rank->party.number);
    TRY(buffer_status(title));
    uint32_t kept;
    TRY(interner_add(&timeline->names, buffer_str(title), &kept));
    Name name = {interner_text(&timeline->names, kept), 0, true};
    Domain domain = {
        .process = number, .id = rank->id, .merged_into = number, .name = name, .has_ranges = true};
    Process process = {rank->id, name, .range_edges = event_log_make(publishing->host, false),
                       .resource_edges = event_log_make(publishing->host, false)};
    rank->party.domain = number;
    TRY(ARRAY_APPEND(publishing->host, &timeline->processes, process));
    TRY(ARRAY_APPEND(publishing->host, &timeline->domains, domain));
    TRY(ARRAY_APPEND(publishing->host, &timeline->domain_order, number));
    TRY(ARRAY_APPEND(publishing->host, &publishing->job->shown, rank));
    return add_labels(publishing, rank);
}

/* Slices */

typedef struct Placer {
    Task task;
    const Job *job;
    size_t first;
    Status status;
} Placer;

static void place_some(Task *task)
{
    Placer *placer = (Placer *)task;
    const Job *job = placer->job;
    for (size_t i = placer->first; i < job->shown.count && placer->status == STATUS_OK;
         i += PLACER_COUNT)
        placer->status = rank_place(job->shown.items[i]);
}

static Status place_ranks(const Job *job, Host *host)
{
    Placer placers[PLACER_COUNT];
    size_t count = MIN(job->shown.count, PLACER_COUNT);
    for (size_t i = 0; i < count; i++) {
        placers[i] = (Placer){{.run = place_some}, job, i, STATUS_OK};
        host->start_task(host, &placers[i].task);
    }
    Status status = STATUS_OK;
    for (size_t i = 0; i < count; i++) {
        host->wait_task(host, &placers[i].task);
        status = status == STATUS_OK ? placers[i].status : status;
    }
    return status;
}

/* `track` has its domain and its count of lanes. */
static Status add_track(Timeline *timeline, Track track, Thread thread, const Lane *lanes)
{
    Host *host = timeline->workspace.host;
    uint32_t number = (uint32_t)timeline->tracks.count;
    track.thread = (uint32_t)timeline->threads.count;
    track.name = NONE;
    track.first_lane = (uint32_t)timeline->lanes.count;
    track.is_stack = true;
    thread.process = track.domain;
    TRY(ARRAY_APPEND(host, &timeline->threads, thread));
    TRY(ARRAY_APPEND(host, &timeline->tracks, track));
    for (uint32_t depth = 0; depth < track.lane_count; depth++) {
        Lane lent = lanes[depth];
        lent.track = number;
        TRY(ARRAY_APPEND(host, &timeline->lanes, lent));
    }
    return ARRAY_APPEND(host, &timeline->track_order, number);
}

static Status add_tracks(Timeline *timeline, Rank *rank)
{
    Domain *domain = &timeline->domains.items[rank->party.domain];
    Track track = {.domain = rank->party.domain, .lane_count = (uint32_t)rank->lanes.count};
    domain->first_track = (uint32_t)timeline->tracks.count;
    rank->first_lane = (uint32_t)timeline->lanes.count;
    if (track.lane_count)
        TRY(add_track(timeline, track, (Thread){.name.text = STR("Calls")}, rank->lanes.items));
    track.lane_count = 1;
    track.holds_messages = true;
    for (Direction direction = 0; direction < DIRECTION_COUNT; direction++) {
        Thread thread = {.id = direction + 1U, .name.text = str_from_c(bands[direction].track)};
        bool has_any = rank->bands[direction].slices.count;
        rank->band_tracks[direction] = has_any ? (uint32_t)timeline->tracks.count : NONE;
        if (has_any)
            TRY(add_track(timeline, track, thread, &rank->bands[direction]));
    }
    domain->end_track = (uint32_t)timeline->tracks.count;
    timeline->start =
        rank->party.domain ? MIN(timeline->start, rank->party.shift) : rank->party.shift;
    timeline->end = MAX(timeline->end, rank->end + rank->party.shift);
    timeline->last_serial = MAX(timeline->last_serial, rank->last_serial);
    return STATUS_OK;
}

static Status publish(Publishing *publishing)
{
    Timeline *timeline = publishing->timeline;
    Job *job = publishing->job;
    JobPath root = {.key = ROOT_PATH_KEY};
    TRY(interner_add(&timeline->names, STR("init"), &root.name));
    /* No function's name holds a NUL. */
    TRY(interner_add(&job->functions, STR("\0"), &root.function));
    TRY(ARRAY_APPEND(publishing->host, &job->paths, root));
    for (size_t i = 0; i < job->ranks.count; i++) {
        if (job->ranks.items[i]->standing == STANDING_SHOWN)
            TRY(add_domain(publishing, job->ranks.items[i]));
    }
    TRY(job_choose_colors(timeline));
    TRY(place_ranks(job, publishing->host));
    for (size_t i = 0; i < job->shown.count; i++)
        TRY(add_tracks(timeline, job->shown.items[i]));
    timeline->has_events = true;
    return STATUS_OK;
}

Status job_publish(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    Publishing publishing = {timeline, timeline->job, host, .text = buffer_make(host)};
    job_withdraw(timeline);
    Status status = publish(&publishing);
    buffer_free(&publishing.text);
    memory_free(host, publishing.latest_groups.items);
    return status;
}
