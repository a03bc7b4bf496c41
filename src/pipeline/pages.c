#include "pipeline/pages.h"

#include "base/bisect.h"

/* A page is cached in several forms: each part as it is, and its ops decoded in two ways. */
enum {
    FORM_OPS = PART_COUNT,
    FORM_STORED_OPS,
    FORM_COUNT
};

void pages_init(Pages *pages, Cache *cache)
{
    *pages = (Pages){.cache = cache, .clock.ticks_per_cycle = 1};
    zoom_index_init(&pages->outlines, cache->host, sizeof(Outline), outline_merge);
}

static void free_preview(Pages *pages, PageDraft *preview)
{
    if (preview)
        page_draft_free(preview);
    memory_free(pages->cache->host, preview);
}

static void forget_page(Pages *pages, const Page *page)
{
    for (uint64_t form = 0; form < FORM_COUNT; form++)
        cache_forget(pages->cache, page->cache_keys + form);
    free_preview(pages, page->preview);
}

static void drop_pages_from(Pages *pages, size_t first)
{
    pages->total = pages_before(pages, first);
    while (pages->list.count > first)
        forget_page(pages, &pages->list.items[--pages->list.count]);
    zoom_index_truncate(&pages->outlines, first);
}

void pages_drop_previews(Pages *pages)
{
    drop_pages_from(pages, pages->sealed_count);
}

void pages_free(Pages *pages)
{
    Host *host = pages->cache->host;
    drop_pages_from(pages, 0);
    memory_free(host, pages->list.items);
    zoom_index_free(&pages->outlines);
    if (pages->spill)
        host->close_spill(host, pages->spill);
}

Status pages_open_spill(Pages *pages)
{
    Host *host = pages->cache->host;
    return pages->spill ? STATUS_OK : host->open_spill(host, &pages->spill);
}

Status pages_spill(const Pages *pages, const PageDraft *draft, Blob blobs[PART_COUNT])
{
    Host *host = pages->cache->host;
    for (PagePart part = 0; part < PART_COUNT; part++) {
        const Buffer *bytes = &draft->parts[part];
        TRY(host->write_spill(host, pages->spill, bytes->data, (uint32_t)bytes->size,
                              &blobs[part]));
    }
    return STATUS_OK;
}

/* Decoded ops hold their rank among retired rows, so they go when the counts before them move. */
static void recount_from(Pages *pages, size_t first)
{
    RowCounts counts = pages->list.items[first].before;
    for (Page *page = pages->list.items + first; page < pages->list.items + pages->list.count;
         page++) {
        if (page->before.retired != counts.retired)
            cache_forget(pages->cache, page->cache_keys + FORM_OPS);
        page->before = counts;
        counts.all += page->info.row_count;
        counts.kept += page->info.row_count - page->info.status_counts[OP_FLUSHED];
        counts.retired += page->info.status_counts[OP_RETIRED];
    }
    pages->total = counts;
}

static Status set_page(Pages *pages, size_t index, Page page, const Outline *outline)
{
    TRY(ARRAY_RESERVE(pages->cache->host, &pages->list, index + 1));
    TRY(zoom_index_set(&pages->outlines, index, outline));
    page.before = pages_before(pages, index);
    page.cache_keys = cache_reserve_keys(pages->cache, FORM_COUNT);
    if (index < pages->list.count)
        forget_page(pages, &pages->list.items[index]);
    else
        pages->list.count++;
    pages->list.items[index] = page;
    recount_from(pages, index);
    return STATUS_OK;
}

Status pages_set_sealed(Pages *pages, size_t index, const PageDraft *draft,
                        const Blob blobs[PART_COUNT])
{
    pages_drop_previews(pages);
    Page page = {.info = draft->info};
    memcpy(page.blobs, blobs, sizeof page.blobs);
    TRY(set_page(pages, index, page, &draft->outline));
    pages->sealed_count = pages->list.count;
    return STATUS_OK;
}

Status pages_add_preview(Pages *pages, LiveOp *const *ops, size_t count)
{
    PageDraft *draft = MEMORY_NEW(pages->cache->host, PageDraft);
    if (!draft)
        return STATUS_NO_MEMORY;
    page_draft_init(draft, pages->cache->host);
    Status status = page_encode(draft, ops, count, pages->total.all, pages->escaped);
    if (status == STATUS_OK) {
        Page page = {.info = draft->info, .preview = draft};
        status = set_page(pages, pages->list.count, page, &draft->outline);
    }
    if (status != STATUS_OK)
        free_preview(pages, draft);
    return status;
}

void pages_set_clock(Pages *pages, Clock clock)
{
    if (clock.ticks_per_cycle != pages->clock.ticks_per_cycle) {
        for (size_t i = 0; i < pages->list.count; i++)
            cache_forget(pages->cache, pages->list.items[i].cache_keys + FORM_OPS);
    }
    pages->clock = clock;
}

size_t pages_find_row(const Pages *pages, uint64_t row, bool hide_flushed)
{
    size_t page;
    BISECT(page, 0, pages->list.count,
           row_counts_shown(pages_before(pages, page + 1), hide_flushed) <= row);
    return page;
}

Status pages_read_part(Pages *pages, size_t index, PagePart part, const void **data)
{
    const Page *page = &pages->list.items[index];
    uint64_t key = page->cache_keys + part;
    if (!page->preview)
        return cache_read_blob(pages->cache, key, pages->spill, page->blobs[part], data);
    *data = cache_find(pages->cache, key);
    if (*data)
        return STATUS_OK;
    const Buffer *bytes = &page->preview->parts[part];
    void *room = cache_allocate(pages->cache, key, bytes->size);
    if (!room)
        return STATUS_NO_MEMORY;
    *data = memcpy(room, bytes->data, bytes->size);
    return STATUS_OK;
}

void pages_forget_part(Pages *pages, size_t index, PagePart part)
{
    cache_forget(pages->cache, pages->list.items[index].cache_keys + part);
}

static Status read_decoded(Pages *pages, size_t index, uint64_t form, Decoding decoding,
                           const Op **ops)
{
    const Page *page = &pages->list.items[index];
    *ops = cache_find(pages->cache, page->cache_keys + form);
    if (*ops)
        return STATUS_OK;
    const void *encoded;
    TRY(pages_read_part(pages, index, PART_SHAPES, &encoded));
    Str shapes = {encoded, page->preview ? page->preview->parts[PART_SHAPES].size
                                         : page->blobs[PART_SHAPES].size};
    void *room = cache_allocate(pages->cache, page->cache_keys + form, page_ops_size(shapes));
    if (room)
        page_decode_ops(shapes, decoding, room);
    cache_release(pages->cache, encoded);
    pages_forget_part(pages, index, PART_SHAPES);
    *ops = room;
    return room ? STATUS_OK : STATUS_NO_MEMORY;
}

Status pages_copy_part(const Pages *pages, const Page *page, PagePart part, Buffer *into)
{
    Blob blob = page->blobs[part];
    Host *host = pages->cache->host;
    buffer_clear(into);
    if (!buffer_reserve(into, blob.size))
        return STATUS_NO_MEMORY;
    into->size = blob.size;
    return host->read_spill(host, pages->spill, blob, into->data);
}

Decoding pages_decoding(const Pages *pages, size_t index)
{
    RowCounts before = pages_before(pages, index);
    return (Decoding){pages->clock, pages->numbers_by_row, before.all, before.retired};
}

Status pages_read_ops(Pages *pages, size_t index, const Op **ops)
{
    return read_decoded(pages, index, FORM_OPS, pages_decoding(pages, index), ops);
}

Status pages_read_stored_ops(Pages *pages, size_t index, const Op **ops)
{
    return read_decoded(pages, index, FORM_STORED_OPS, (Decoding){0}, ops);
}

Status pages_read_text(Pages *pages, size_t index, size_t offset, OpText *text, const void **pinned)
{
    TRY(pages_read_part(pages, index, PART_TEXTS, pinned));
    TextMark *mark = &pages->text_mark;
    uint64_t cache_keys = pages->list.items[index].cache_keys;
    if (mark->cache_keys != cache_keys || mark->offset > offset)
        *mark = (TextMark){cache_keys, 0, 0};
    const char *texts = *pinned;
    const char *in = texts + mark->position;
    for (; mark->offset < offset; mark->offset++)
        page_take_text(&in);
    mark->position = (size_t)(in - texts);
    *text = page_take_text(&in);
    return STATUS_OK;
}
