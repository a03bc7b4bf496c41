/* page_stream.h: every op of a loaded trace, in row order, a page at a time.
 *
 * Tasks decode a few pages ahead, and read them straight from the spill, so a pass neither waits
 * for decoding nor pushes out of the cache what is being looked at. Unlike a Scan, which suits work
 * that each row can do alone, it leaves the walk itself to the engine's thread. */
#ifndef FERMATA_PIPELINE_EXPLAIN_PAGE_STREAM_H
#define FERMATA_PIPELINE_EXPLAIN_PAGE_STREAM_H

#include "pipeline/explain/instruction.h"
#include "pipeline/pages.h"

enum {
    STREAM_TASK_COUNT = 6
};

typedef struct StreamedPage {
    Task task;
    const Pages *pages;
    Page page;
    Decoding decoding;
    Buffer shapes;
    Buffer room;
    Status status;

    /* For the reader. */
    size_t index;
    uint64_t first_row;
    size_t count;
    const Op *ops;
    InstructionKey keys[PAGE_ROW_LIMIT];
} StreamedPage;

typedef struct PageStream {
    const Pages *pages;
    size_t started_count;
    size_t taken_count;
    StreamedPage ring[STREAM_TASK_COUNT];
} PageStream;

/* NULL when memory runs out. */
PageStream *page_stream_create(const Pages *pages);

/* Waits for its tasks. `stream` may be NULL. */
void page_stream_destroy(PageStream *stream);

/* `page` lasts until the next call, and is NULL after the last. */
Status page_stream_next(PageStream *stream, const StreamedPage **page);

static inline double page_stream_progress(const PageStream *stream)
{
    return (double)stream->taken_count / (double)MAX(stream->pages->list.count, 1);
}

#endif
