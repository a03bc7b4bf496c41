#include "pipeline/search/scan.h"

enum {
    TURN_NANOSECONDS = 2 * 1000 * 1000,
    /* Reading the clock costs as much as a usual row, but one row may have a megabyte of text. */
    BYTES_BETWEEN_CLOCKS = 4096,
    USUAL_ROW_SIZE = 64,
};

Scratch scratch_make(Host *host)
{
    return (Scratch){buffer_make(host), buffer_make(host), buffer_make(host)};
}

void scratch_free(Scratch *scratch)
{
    buffer_free(&scratch->text);
    buffer_free(&scratch->pattern);
    buffer_free(&scratch->flags);
}

Status scratch_status(const Scratch *scratch)
{
    TRY(buffer_status(&scratch->text));
    TRY(buffer_status(&scratch->pattern));
    return buffer_status(&scratch->flags);
}

static Host *host_of(const Scan *scan)
{
    return scan->pages->cache->host;
}

Status scan_text(ScanTask *task, OpText *text)
{
    if (!task->next_text) {
        TRY(pages_copy_part(task->scan->pages, &task->page, PART_TEXTS, &task->texts));
        task->next_text = task->texts.data;
        task->next_text_offset = 0;
    }
    for (; task->next_text_offset < task->offset; task->next_text_offset++)
        page_take_text(&task->next_text);
    const char *own = task->next_text;
    *text = page_take_text(&own);
    task->effort += text->metadata.size + text->notes.size;
    return STATUS_OK;
}

static Status decode_page(ScanTask *task)
{
    TRY(pages_copy_part(task->scan->pages, &task->page, PART_SHAPES, &task->shapes));
    void *room = buffer_reserve(&task->ops, page_ops_size(buffer_str(&task->shapes)));
    if (!room)
        return STATUS_NO_MEMORY;
    page_decode_ops(buffer_str(&task->shapes), task->decoding, room);
    task->op = room;
    return STATUS_OK;
}

static bool is_time_up(ScanTask *task, uint64_t deadline)
{
    if (task->effort < BYTES_BETWEEN_CLOCKS)
        return false;
    task->effort = 0;
    return host_of(task->scan)->nanoseconds(host_of(task->scan)) > deadline;
}

static Status take_turn(ScanTask *task)
{
    Host *host = host_of(task->scan);
    if (!task->op)
        TRY(decode_page(task));
    uint64_t deadline = host->nanoseconds(host) + TURN_NANOSECONDS;
    while (task->offset < task->page.info.row_count) {
        TRY(task->scan->scanner(task->scan->context, task));
        task->spot.row++;
        task->spot.condensed_row += task->op->status != OP_FLUSHED;
        task->effort += USUAL_ROW_SIZE + task->op->label.size;
        task->op++;
        task->offset++;
        if (is_time_up(task, deadline))
            break;
    }
    TRY(scratch_status(&task->scratch));
    TRY(buffer_status(&task->found));
    task->packed.size = 0;
    if (task->scan->packer)
        task->scan->packer(buffer_str(&task->found), &task->packed);
    return buffer_status(&task->packed);
}

static void run_task(Task *base)
{
    ScanTask *task = (ScanTask *)base;
    task->status = take_turn(task);
}

void scan_init(Scan *scan, const Pages *pages, RowScanner *scanner, Collector *collector,
               void *context)
{
    scan->pages = pages;
    scan->scanner = scanner;
    scan->collector = collector;
    scan->context = context;
    Host *host = host_of(scan);
    for (ScanTask *task = scan->tasks; task < scan->tasks + SCAN_TASK_COUNT; task++) {
        task->task.run = run_task;
        task->scan = scan;
        task->shapes = task->ops = task->texts = task->packed = task->found = buffer_make(host);
        task->scratch = scratch_make(host);
    }
}

void scan_free(Scan *scan)
{
    if (!scan->pages)
        return;
    for (; scan->collected_count < scan->started_count; scan->collected_count++)
        host_of(scan)->wait_task(host_of(scan),
                                 &scan->tasks[scan->collected_count % SCAN_TASK_COUNT].task);
    for (ScanTask *task = scan->tasks; task < scan->tasks + SCAN_TASK_COUNT; task++) {
        buffer_free(&task->shapes);
        buffer_free(&task->ops);
        buffer_free(&task->texts);
        buffer_free(&task->packed);
        buffer_free(&task->found);
        scratch_free(&task->scratch);
    }
}

static void start_next_page(Scan *scan)
{
    size_t index = scan->started_count++;
    ScanTask *task = &scan->tasks[index % SCAN_TASK_COUNT];
    task->page = scan->pages->list.items[index];
    task->decoding = pages_decoding(scan->pages, index);
    task->next_text = NULL;
    task->offset = 0;
    task->op = NULL;
    task->spot = (Spot){task->page.before.all, task->page.before.kept};
    host_of(scan)->start_task(host_of(scan), &task->task);
}

bool scan_is_done(const Scan *scan)
{
    return scan->collected_count == scan->pages->list.count;
}

double scan_progress(const Scan *scan)
{
    return (double)scan->collected_count / (double)MAX(scan->pages->list.count, 1);
}

Status scan_step(Scan *scan)
{
    while (scan->started_count <
           MIN(scan->collected_count + SCAN_TASK_COUNT, scan->pages->list.count))
        start_next_page(scan);
    if (scan_is_done(scan))
        return STATUS_OK;
    Host *host = host_of(scan);
    ScanTask *task = &scan->tasks[scan->collected_count % SCAN_TASK_COUNT];
    host->wait_task(host, &task->task);
    Status status = task->status;
    if (status == STATUS_OK && task->found.size)
        status =
            scan->collector(scan->context, buffer_str(scan->packer ? &task->packed : &task->found));
    scan->skipped += task->skipped;
    task->skipped = 0;
    task->found.size = 0;
    if (status == STATUS_OK && task->offset < task->page.info.row_count)
        host->start_task(host, &task->task);
    else
        scan->collected_count++;
    return status;
}
