#include "timeline/details.h"

#include "base/varint.h"

enum {
    PAGE_SIZE = 32 << 10
};

Details details_make(Cache *cache)
{
    return (Details){.pages = spilled_pages_make(cache)};
}

void details_free(Details *details)
{
    spilled_pages_free(&details->pages);
}

/* A record is the step to its serial, its type, and a number or a text. */
Status details_add(Details *details, uint32_t serial, const Payload *payload)
{
    Buffer *page = &details->pages.newest;
    if (page->size >= PAGE_SIZE) {
        TRY(spilled_pages_turn(&details->pages, serial));
        details->last_serial = 0;
    }
    varint_append(page, serial - details->last_serial);
    varint_append(page, payload->type);
    if (payload->type == PAYLOAD_JSON)
        varint_append_text(page, payload->json);
    else
        varint_append(page, payload->whole);
    details->last_serial = serial;
    return buffer_status(page);
}

DetailsCursor details_cursor(Details *details)
{
    return (DetailsCursor){.details = details, .page = SIZE_MAX};
}

void details_cursor_close(DetailsCursor *cursor)
{
    cache_release(cursor->details->pages.cache, cursor->pinned);
    *cursor = details_cursor(cursor->details);
}

static Status turn_to(DetailsCursor *cursor, size_t page)
{
    SpilledPages *pages = &cursor->details->pages;
    details_cursor_close(cursor);
    cursor->unread = buffer_str(&pages->newest);
    if (page < pages->list.count) {
        TRY(spilled_pages_read(pages, page, &cursor->pinned));
        cursor->unread = (Str){cursor->pinned, pages->list.items[page].blob.size};
    }
    cursor->page = page;
    return STATUS_OK;
}

Status details_get(DetailsCursor *cursor, uint32_t serial, Payload *payload)
{
    size_t page = spilled_pages_find(&cursor->details->pages, serial);
    if (page != cursor->page || serial <= cursor->serial)
        TRY(turn_to(cursor, page));
    *payload = (Payload){0};
    while (cursor->unread.size && cursor->serial < serial) {
        const char *in = cursor->unread.data;
        uint32_t next = cursor->serial + (uint32_t)varint_get(&in);
        if (next > serial)
            break;
        Payload found = {.type = (PayloadType)varint_get(&in)};
        if (found.type == PAYLOAD_JSON)
            found.json = varint_get_text(&in);
        else
            found.whole = varint_get(&in);
        cursor->unread = str_skip(cursor->unread, (size_t)(in - cursor->unread.data));
        cursor->serial = next;
        if (next == serial)
            *payload = found;
    }
    return STATUS_OK;
}
