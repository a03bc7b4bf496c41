#include "pipeline/explain/page_stream.h"

static Status decode(StreamedPage *page)
{
    TRY(pages_copy_part(page->pages, &page->page, PART_SHAPES, &page->shapes));
    void *room = buffer_reserve(&page->room, page_ops_size(buffer_str(&page->shapes)));
    if (!room)
        return STATUS_NO_MEMORY;
    page_decode_ops(buffer_str(&page->shapes), page->decoding, room);
    page->ops = room;
    for (size_t i = 0; i < page->count; i++)
        page->keys[i] = instruction_key(page->ops[i].label);
    return STATUS_OK;
}

static void run_task(Task *task)
{
    StreamedPage *page = (StreamedPage *)task;
    page->status = decode(page);
}

PageStream *page_stream_create(const Pages *pages)
{
    Host *host = pages->cache->host;
    PageStream *stream = MEMORY_NEW(host, PageStream);
    if (!stream)
        return NULL;
    stream->pages = pages;
    for (StreamedPage *page = stream->ring; page < stream->ring + STREAM_TASK_COUNT; page++) {
        page->task.run = run_task;
        page->pages = pages;
        page->shapes = page->room = buffer_make(host);
    }
    return stream;
}

static StreamedPage *await_page(PageStream *stream)
{
    Host *host = stream->pages->cache->host;
    StreamedPage *page = &stream->ring[stream->taken_count++ % STREAM_TASK_COUNT];
    host->wait_task(host, &page->task);
    return page;
}

void page_stream_destroy(PageStream *stream)
{
    if (!stream)
        return;
    while (stream->taken_count < stream->started_count)
        await_page(stream);
    for (StreamedPage *page = stream->ring; page < stream->ring + STREAM_TASK_COUNT; page++) {
        buffer_free(&page->shapes);
        buffer_free(&page->room);
    }
    memory_free(stream->pages->cache->host, stream);
}

static void start_page(PageStream *stream)
{
    Host *host = stream->pages->cache->host;
    size_t index = stream->started_count++;
    StreamedPage *page = &stream->ring[index % STREAM_TASK_COUNT];
    page->page = stream->pages->list.items[index];
    page->decoding = pages_decoding(stream->pages, index);
    page->index = index;
    page->first_row = page->page.before.all;
    page->count = page->page.info.row_count;
    host->start_task(host, &page->task);
}

Status page_stream_next(PageStream *stream, const StreamedPage **page)
{
    size_t page_count = stream->pages->list.count;
    while (stream->started_count < MIN(stream->taken_count + STREAM_TASK_COUNT, page_count))
        start_page(stream);
    *page = stream->taken_count < page_count ? await_page(stream) : NULL;
    return *page ? (*page)->status : STATUS_OK;
}
