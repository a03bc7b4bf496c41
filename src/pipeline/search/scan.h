/* scan.h: going through every row of a loaded trace, in tasks, a page to each.
 *
 * Tasks read pages straight from the spill, so a scan does not push out of the cache what is being
 * looked at. A task stops after a few milliseconds and is started again later, so not even the
 * slowest regex holds up the engine. What the tasks find is collected in row order. */
#ifndef FERMATA_PIPELINE_SEARCH_SCAN_H
#define FERMATA_PIPELINE_SEARCH_SCAN_H

#include "pipeline/pipeline.h"
#include "scene/pins.h"

enum {
    SCAN_TASK_COUNT = 8
};

typedef struct Scan Scan;

/* Room that matching needs. Each task has its own. */
typedef struct Scratch {
    Buffer text;
    Buffer pattern;
    Buffer flags;
} Scratch;

Scratch scratch_make(Host *host);
void scratch_free(Scratch *scratch);
Status scratch_status(const Scratch *scratch);

typedef struct ScanTask {
    Task task;
    const Scan *scan;
    Page page;
    Decoding decoding;
    Buffer shapes;
    Buffer ops;
    Buffer texts;
    Buffer packed;
    const char *next_text; /* NULL until a row has asked for its text */
    size_t next_text_offset;
    size_t offset; /* of `op` in the page */
    size_t effort; /* bytes looked at since the clock was read */
    Status status;

    /* For the RowScanner. */
    const Op *op;
    Spot spot;
    Scratch scratch;
    Buffer found;
    uint64_t skipped;
} ScanTask;

/* Runs in a task, for task->op, and appends to task->found whatever its collector expects. */
typedef Status RowScanner(const void *context, ScanTask *task);

/* Runs in a task, at the end of its turn, and rewrites what was appended. */
typedef void Packer(Str found, Buffer *packed);

/* Runs on the engine's thread, with some of what was appended, cut between rows. */
typedef Status Collector(void *context, Str found);

struct Scan {
    const Pages *pages;
    RowScanner *scanner;
    Packer *packer; /* NULL, unless it is set before the first step */
    Collector *collector;
    void *context;
    size_t started_count; /* of pages */
    size_t collected_count;
    uint64_t skipped;
    ScanTask tasks[SCAN_TASK_COUNT];
};

/* `scan` must be zeroed, and not move afterwards. */
void scan_init(Scan *scan, const Pages *pages, RowScanner *scanner, Collector *collector,
               void *context);

/* Waits for its tasks. It may be called more than once. */
void scan_free(Scan *scan);

Status scan_step(Scan *scan);
bool scan_is_done(const Scan *scan);
double scan_progress(const Scan *scan);

/* The metadata of task->op. A page's is read only if some row asks. */
Status scan_text(ScanTask *task, OpText *text);

#endif
