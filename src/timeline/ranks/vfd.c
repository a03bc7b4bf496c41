/* vfd.c: Vftrace's files as a format. A file's tables follow its samples, so it is gathered whole,
 * and then read by a task while the next ones come. */
#include "timeline/formats.h"
#include "timeline/ranks/job.h"
#include "timeline/ranks/vfd_file.h"

enum {
    DESK_COUNT = 6,
    WAITING_SIZE_LIMIT = 64 << 20, /* bytes of the files that wait for their tasks, but one */
    TRUSTED_SIZE_LIMIT = 1 << 30,
};

/* Where one file is read. Its buffer serves the next file too. */
typedef struct Desk {
    Task task;
    Buffer bytes;
    Rank *rank; /* NULL while it is free */
    bool has_started;
    Status status;
    Error error;
    Warnings warnings;
} Desk;

struct Intake {
    Desk desks[DESK_COUNT];
    size_t begun_count;
    size_t cleared_count;
    Error last_refusal;
};

static void read_file(Task *task)
{
    Desk *desk = (Desk *)task;
    VfdFile file = {buffer_str(&desk->bytes), desk->rank, &desk->warnings, .error = &desk->error};
    desk->status = vfd_read_tables(&file);
    if (desk->status == STATUS_OK)
        desk->status = vfd_read_samples(&file);
}

static void await_desk(Desk *desk)
{
    if (desk->has_started)
        desk->bytes.host->wait_task(desk->bytes.host, &desk->task);
    desk->has_started = false;
}

/* Files join the job in the order in which they came, whichever task is done first. */
static Status clear_oldest_desk(Timeline *timeline)
{
    Intake *intake = timeline->job->intake;
    Desk *desk = &intake->desks[intake->cleared_count++ % DESK_COUNT];
    await_desk(desk);
    Rank *rank = desk->rank;
    desk->rank = NULL;
    Status status = desk->status;
    if (status == STATUS_UNREADABLE) {
        intake->last_refusal = desk->error;
        warnings_add(&desk->warnings, desk->bytes.size ? "damaged-rank" : "empty-file", "%s",
                     desk->error.message);
    }
    warnings_merge(timeline->workspace.warnings, &desk->warnings, NULL);
    if (desk->bytes.capacity > WAITING_SIZE_LIMIT)
        buffer_free(&desk->bytes);
    if (status == STATUS_OK)
        status = ARRAY_APPEND(timeline->workspace.host, &timeline->job->ranks, rank);
    if (status != STATUS_OK)
        rank_destroy(rank);
    return status == STATUS_UNREADABLE ? STATUS_OK : status;
}

static bool is_crowded(const Intake *intake)
{
    uint64_t size = 0;
    for (size_t i = intake->cleared_count; i + 1 < intake->begun_count; i++)
        size += intake->desks[i % DESK_COUNT].bytes.size;
    return size > WAITING_SIZE_LIMIT || intake->begun_count - intake->cleared_count == DESK_COUNT;
}

void intake_destroy(Intake *intake, Host *host)
{
    for (size_t i = 0; intake && i < DESK_COUNT; i++) {
        await_desk(&intake->desks[i]);
        rank_destroy(intake->desks[i].rank);
        buffer_free(&intake->desks[i].bytes);
    }
    memory_free(host, intake);
}

Status intake_finish(Timeline *timeline)
{
    Job *job = timeline->job;
    Intake *intake = job->intake;
    while (intake->cleared_count < intake->begun_count)
        TRY(clear_oldest_desk(timeline));
    if (!job->ranks.count)
        return FAIL(timeline->workspace.error, STATUS_UNREADABLE, "%s%s",
                    intake->begun_count > 1 ? "none of its files can be read; of the last: " : "",
                    intake->last_refusal.message);
    intake_destroy(intake, timeline->workspace.host);
    job->intake = NULL;
    return STATUS_OK;
}

static Status require_intake(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    if (timeline->job)
        return STATUS_OK;
    timeline->job = job_create(host);
    Intake *intake = timeline->job ? MEMORY_NEW(host, Intake) : NULL;
    if (!intake)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < DESK_COUNT; i++)
        intake->desks[i].bytes = buffer_make(host);
    timeline->job->intake = intake;
    return STATUS_OK;
}

/* The format */

static Sniff sniff(Head head)
{
    bool has_writer = str_starts_with(str_skip(head.bytes, 4), STR("VFTRACE ")) ||
                      str_starts_with(str_skip(head.bytes, 8), STR("Vftrace "));
    bool is_binary = has_writer && (uint32_t)vfd_i32(head.bytes.data) <= UINT8_MAX;
    return (Sniff){is_binary ? LIKENESS_CERTAIN : LIKENESS_NONE, 0};
}

static Status open_reader(void *model, Opening opening, void **reader)
{
    Timeline *timeline = model;
    TRY(require_intake(timeline));
    Intake *intake = timeline->job->intake;
    while (is_crowded(intake))
        TRY(clear_oldest_desk(timeline));
    Desk *desk = &intake->desks[intake->begun_count++ % DESK_COUNT];
    if (desk->warnings.total)
        desk->warnings = (Warnings){0};
    desk->warnings.file = timeline->workspace.warnings->file;
    desk->status =
        FAIL(&desk->error, STATUS_UNREADABLE,
             "it is empty, as when a run is killed before its first samples are written");
    desk->rank = rank_create(timeline->workspace.host, opening.name);
    buffer_clear(&desk->bytes);
    buffer_reserve(&desk->bytes, (size_t)MIN(opening.size, TRUSTED_SIZE_LIMIT));
    *reader = desk;
    return desk->rank ? buffer_status(&desk->bytes) : STATUS_NO_MEMORY;
}

static Status feed(void *reader, Str chunk)
{
    Desk *desk = reader;
    buffer_append(&desk->bytes, chunk);
    return buffer_status(&desk->bytes);
}

static Status finish(void *reader, bool was_cut)
{
    (void)was_cut;
    Desk *desk = reader;
    desk->task.run = read_file;
    desk->has_started = desk->bytes.size > 0;
    if (desk->has_started)
        desk->bytes.host->start_task(desk->bytes.host, &desk->task);
    return STATUS_OK;
}

/* The desk is the job's. */
static void close_reader(void *reader)
{
    (void)reader;
}

const Format vfd_format = {
    .name = "vfd",
    .title = "Vftrace .vfd",
    .kind = &timeline_kind,
    .role = FILE_PART,
    .is_binary = true,
    .endings = {".vfd", ".tmpvfd"},
    .settings = NAMES("align", "ranks", "without"),
    .sniff = sniff,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
