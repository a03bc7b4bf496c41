/* pages.h: the directory of a trace's pages, and reading them through the cache.
 *
 * About 350 bytes a page stay in memory. The last pages may be previews: copies of the rows that
 * are still being loaded, held in memory, so that readers see one kind of row and need not know.
 * Whatever is read is pinned until it is given to cache_release. */
#ifndef FERMATA_PIPELINE_PAGES_H
#define FERMATA_PIPELINE_PAGES_H

#include "base/memory.h"
#include "pipeline/page.h"
#include "store/cache.h"
#include "store/zoom_index.h"

/* How many rows precede a page. */
typedef struct RowCounts {
    uint64_t all;
    uint64_t kept; /* not flushed */
    uint64_t retired;
} RowCounts;

typedef struct Page {
    PageInfo info;
    RowCounts before;
    uint64_t cache_keys; /* the first of several */
    Blob blobs[PART_COUNT];
    PageDraft *preview; /* or NULL, when the parts are in `blobs` */
} Page;

/* Where the text that was read last lies, so that a list of rows walks each page's texts once. */
typedef struct TextMark {
    uint64_t cache_keys;
    size_t offset;   /* of the row */
    size_t position; /* in PART_TEXTS */
} TextMark;

typedef struct Pages {
    Cache *cache;
    Spill *spill;
    ARRAY_OF(Page) list;
    size_t sealed_count; /* the rest are previews */
    RowCounts total;
    ZoomIndex outlines; /* a leaf for each page */
    TextMark text_mark;
    Clock clock;
    bool numbers_by_row;
    bool escaped; /* the format writes a newline in text as `\n` */
} Pages;

void pages_init(Pages *pages, Cache *cache);
void pages_free(Pages *pages);

/* Must precede the first pages_spill. */
Status pages_open_spill(Pages *pages);

/* Writes a draft's parts out. Tasks may call it. */
Status pages_spill(const Pages *pages, const PageDraft *draft, Blob blobs[PART_COUNT]);

/* Adds a spilled page, or puts it in the place of one with as many rows. Drops the previews. */
Status pages_set_sealed(Pages *pages, size_t index, const PageDraft *draft,
                        const Blob blobs[PART_COUNT]);

Status pages_add_preview(Pages *pages, LiveOp *const *ops, size_t count);
void pages_drop_previews(Pages *pages);

void pages_set_clock(Pages *pages, Clock clock);

static inline uint64_t row_counts_shown(RowCounts counts, bool hide_flushed)
{
    return hide_flushed ? counts.kept : counts.all;
}

/* The rows before a page. `index` may be list.count. */
static inline RowCounts pages_before(const Pages *pages, size_t index)
{
    return index < pages->list.count ? pages->list.items[index].before : pages->total;
}

/* Of all its rows, in cycles. */
static inline Envelope pages_envelope(const Pages *pages, size_t index)
{
    return envelope_in_cycles(outline_shown(zoom_index_leaf(&pages->outlines, index), false),
                              pages->clock);
}

/* The page with the row that is shown in place `row`, or list.count past the end. */
size_t pages_find_row(const Pages *pages, uint64_t row, bool hide_flushed);

/* How the page's ops become the ones that users see. */
Decoding pages_decoding(const Pages *pages, size_t index);

/* A part as it was encoded. */
Status pages_read_part(Pages *pages, size_t index, PagePart part, const void **data);

/* The same for a sealed page, past the cache. Tasks may call it. */
Status pages_copy_part(const Pages *pages, const Page *page, PagePart part, Buffer *into);

/* Drops a part that was released and will not be needed again, before it crowds the cache. */
void pages_forget_part(Pages *pages, size_t index, PagePart part);

/* The page's ops as users see them, in cycles; or as stored, to be changed and stored again. */
Status pages_read_ops(Pages *pages, size_t index, const Op **ops);
Status pages_read_stored_ops(Pages *pages, size_t index, const Op **ops);

/* The text of the page's row number `offset`, which lasts until `pinned` is released. */
Status pages_read_text(Pages *pages, size_t index, size_t offset, OpText *text,
                       const void **pinned);

#endif
