#include "pipeline/draw/bins.h"

/* Enough that the few rows too many are not seen. */
enum {
    BINS_FOR_ENVELOPE = 1024
};

typedef struct Filler {
    Bins *bins;
    Pages *pages;
    uint64_t first_shown;
    bool hide_flushed;
} Filler;

static uint64_t bin_of(const Bins *bins, uint64_t shown)
{
    return (uint64_t)((double)shown / bins->rows_per_bin);
}

static Outline in_cycles(const Outline *outline, Clock clock)
{
    return (Outline){envelope_in_cycles(outline->kept, clock),
                     envelope_in_cycles(outline->flushed, clock)};
}

/* NULL for a bin outside the range. */
static Outline *bin_for(const Bins *bins, uint64_t shown)
{
    uint64_t index = bin_of(bins, shown) - bins->first;
    return index < bins->count ? &bins->items[index] : NULL;
}

static uint64_t shown_in(const Filler *filler, const Outline *outline)
{
    return outline->kept.row_count + (filler->hide_flushed ? 0 : outline->flushed.row_count);
}

static void add_summary(const Filler *filler, uint64_t shown, const Outline *stored)
{
    bool reaches_in = shown + shown_in(filler, stored) > filler->first_shown;
    Outline *bin = bin_for(filler->bins, reaches_in ? MAX(shown, filler->first_shown) : shown);
    if (!bin)
        return;
    Outline outline = in_cycles(stored, filler->pages->clock);
    outline_merge(bin, &outline);
}

static Status add_row(void *context, const Row *row)
{
    const Filler *filler = context;
    Outline *bin = bin_for(filler->bins, row_shown(row, filler->hide_flushed));
    if (bin)
        outline_add_op(bin, row->op, row->row);
    return STATUS_OK;
}

static uint64_t shown_before(const Filler *filler, size_t page)
{
    return row_counts_shown(pages_before(filler->pages, page), filler->hide_flushed);
}

static Status add_groups(const Filler *filler, size_t page, PagePart part)
{
    const void *pinned;
    TRY(pages_read_part(filler->pages, page, part, &pinned));
    uint64_t shown = shown_before(filler, page);
    for (const Outline *group = pinned; shown < shown_before(filler, page + 1); group++) {
        add_summary(filler, shown, group);
        shown += shown_in(filler, group);
    }
    cache_release(filler->pages->cache, pinned);
    return STATUS_OK;
}

/* Adds `page`, which fits in a bin, and all after it that end in the same bin. Returns the next. */
static size_t add_pages(const Filler *filler, size_t page)
{
    uint64_t shown = shown_before(filler, page);
    double bin_end = (double)(bin_of(filler->bins, shown) + 1) * filler->bins->rows_per_bin;
    bin_end = MIN(bin_end, (double)filler->pages->total.all);
    size_t end =
        MAX(pages_find_row(filler->pages, (uint64_t)bin_end, filler->hide_flushed), page + 1);
    Outline outline = {0};
    zoom_index_merge(&filler->pages->outlines, page, end, &outline);
    add_summary(filler, shown, &outline);
    return end;
}

static Status fill(Filler *filler, Range shown)
{
    double rows_per_bin = filler->bins->rows_per_bin;
    if (rows_per_bin < FINE_ROWS)
        return rows_visit(filler->pages, shown, filler->hide_flushed, add_row, filler);
    size_t page = pages_find_row(filler->pages, (uint64_t)shown.first, filler->hide_flushed);
    while (page < filler->pages->list.count && shown_before(filler, page) < (uint64_t)shown.end) {
        if ((double)(shown_before(filler, page + 1) - shown_before(filler, page)) <= rows_per_bin)
            page = add_pages(filler, page);
        else
            TRY(add_groups(filler, page++, rows_per_bin < COARSE_ROWS ? PART_FINE : PART_COARSE));
    }
    return STATUS_OK;
}

Status bins_fill(Bins *bins, Pages *pages, Range shown, double rows_per_bin, bool hide_flushed)
{
    *bins = (Bins){.rows_per_bin = rows_per_bin};
    if (shown.first >= shown.end)
        return STATUS_OK;
    bins->first = bin_of(bins, (uint64_t)shown.first);
    bins->count = (size_t)(bin_of(bins, (uint64_t)shown.end - 1) + 1 - bins->first);
    bins->items = memory_allocate_zeroed(pages->cache->host, bins->count, sizeof(Outline));
    if (!bins->items)
        return STATUS_NO_MEMORY;
    Filler filler = {bins, pages, (uint64_t)shown.first, hide_flushed};
    return fill(&filler, shown);
}

Status bins_envelope(Pages *pages, Range shown, bool hide_flushed, Envelope *envelope)
{
    Bins bins;
    double rows_per_bin = MAX((double)(shown.end - shown.first) / BINS_FOR_ENVELOPE, 1);
    Status status = bins_fill(&bins, pages, shown, rows_per_bin, hide_flushed);
    *envelope = (Envelope){0};
    for (size_t i = 0; status == STATUS_OK && i < bins.count; i++) {
        Envelope part = outline_shown(&bins.items[i], hide_flushed);
        envelope_merge(envelope, &part);
    }
    memory_free(pages->cache->host, bins.items);
    return status;
}
