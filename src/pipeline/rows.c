#include "pipeline/rows.h"

#include "base/bisect.h"

/* What is being looked for. Each pair of tests reads the members that it needs. */
typedef struct Sought {
    bool (*page_may_match)(const struct Sought *sought, const Pages *pages, size_t page);
    bool (*op_matches)(const struct Sought *sought, const Row *row);
    bool wants_last;
    uint64_t number;
    OpKey key;
    int64_t cycle;
    bool hide_flushed;
} Sought;

void row_release(Pages *pages, Row *row)
{
    cache_release(pages->cache, row->page_ops);
    *row = (Row){0};
}

Status row_read_text(Pages *pages, const Row *row, OpText *text, const void **pinned)
{
    return pages_read_text(pages, row->page, (size_t)(row->op - row->page_ops), text, pinned);
}

static Status enter_page(Pages *pages, size_t page, Row *row)
{
    RowCounts before = pages_before(pages, page);
    *row = (Row){.row = before.all, .kept_before = before.kept, .page = page};
    TRY(pages_read_ops(pages, page, &row->page_ops));
    row->op = row->page_ops;
    return STATUS_OK;
}

Status row_at_spot(Pages *pages, Spot spot, Row *row)
{
    TRY(enter_page(pages, pages_find_row(pages, spot.row, false), row));
    row->op += spot.row - row->row;
    row->row = spot.row;
    row->kept_before = spot.condensed_row;
    return STATUS_OK;
}

Status text_row_at(Pages *pages, Spot spot, TextRow *row)
{
    *row = (TextRow){0};
    TRY(row_at_spot(pages, spot, &row->row));
    return row_read_text(pages, &row->row, &row->text, &row->pinned_text);
}

void text_row_release(Pages *pages, TextRow *row)
{
    cache_release(pages->cache, row->pinned_text);
    row_release(pages, &row->row);
}

static bool is_in_page(const Pages *pages, const Row *row)
{
    return row->op < row->page_ops + pages->list.items[row->page].info.row_count;
}

static void advance(Row *row)
{
    row->kept_before += row->op->status != OP_FLUSHED;
    row->row++;
    row->op++;
}

Status rows_visit(Pages *pages, Range shown, bool hide_flushed, OpVisitor *visitor, void *context)
{
    uint64_t next = (uint64_t)shown.first;
    uint64_t end = MIN((uint64_t)shown.end, row_counts_shown(pages->total, hide_flushed));
    Status status = STATUS_OK;
    while (status == STATUS_OK && next < end) {
        Row row;
        TRY(enter_page(pages, pages_find_row(pages, next, hide_flushed), &row));
        for (; status == STATUS_OK && next < end && is_in_page(pages, &row); advance(&row)) {
            if (!row_is_visible(&row, hide_flushed) || row_shown(&row, hide_flushed) != next)
                continue;
            status = visitor(context, &row);
            next++;
        }
        row_release(pages, &row);
    }
    return status;
}

static Status search_page(Pages *pages, size_t page, const Sought *sought, Row *found)
{
    Row row;
    TRY(enter_page(pages, page, &row));
    for (; is_in_page(pages, &row) && (sought->wants_last || !found->op); advance(&row)) {
        if (sought->op_matches(sought, &row))
            *found = row;
    }
    if (!found->op)
        row_release(pages, &row);
    return STATUS_OK;
}

static Status search_pages(Pages *pages, const Sought *sought, Row *found)
{
    *found = (Row){0};
    for (size_t i = 0; !found->op && i < pages->list.count; i++) {
        size_t page = sought->wants_last ? pages->list.count - 1 - i : i;
        if (sought->page_may_match(sought, pages, page))
            TRY(search_page(pages, page, sought, found));
    }
    return STATUS_OK;
}

static bool op_is_at(const Sought *sought, const Row *row)
{
    return row_is_visible(row, sought->hide_flushed) &&
           row_shown(row, sought->hide_flushed) == sought->number;
}

Status row_at(Pages *pages, uint64_t shown, bool hide_flushed, Row *row)
{
    *row = (Row){0};
    size_t page = pages_find_row(pages, shown, hide_flushed);
    Sought sought = {.op_matches = op_is_at, .number = shown, .hide_flushed = hide_flushed};
    return page < pages->list.count ? search_page(pages, page, &sought, row) : STATUS_OK;
}

static bool op_has_key(const Sought *sought, const Row *row)
{
    return row->op->key.number == sought->key.number && row->op->key.lap == sought->key.lap;
}

static Status row_with_key(Pages *pages, OpKey key, Row *row)
{
    *row = (Row){0};
    size_t after;
    BISECT(after, 0, pages->list.count,
           !op_key_before(key, pages->list.items[after].info.first_key));
    Sought sought = {.op_matches = op_has_key, .key = key};
    return after ? search_page(pages, after - 1, &sought, row) : STATUS_OK;
}

Status row_of_producer(Pages *pages, const Dependency *dependency, Row *row)
{
    /* A producer that had left the window was given the lap of the moment, which may be newer. */
    OpKey key = dependency->producer;
    TRY(row_with_key(pages, key, row));
    return row->op || !key.lap-- ? STATUS_OK : row_with_key(pages, key, row);
}

static bool page_has_rid(const Sought *sought, const Pages *pages, size_t page)
{
    if (!pages->numbers_by_row)
        return number_range_holds(pages->list.items[page].info.rids, sought->number);
    return sought->number < pages_before(pages, page + 1).retired;
}

static bool op_has_rid(const Sought *sought, const Row *row)
{
    return row->op->status == OP_RETIRED && row->op->has_rid && row->op->rid == sought->number;
}

Status row_with_rid(Pages *pages, uint64_t rid, Row *row)
{
    return search_pages(pages, &(Sought){page_has_rid, op_has_rid, .number = rid}, row);
}

static bool page_starts_by(const Sought *sought, const Pages *pages, size_t page)
{
    return pages_envelope(pages, page).first <= sought->cycle;
}

static bool op_starts_by(const Sought *sought, const Row *row)
{
    return row->op->fetch <= sought->cycle;
}

static bool page_has_id(const Sought *sought, const Pages *pages, size_t page)
{
    return number_range_holds(pages->list.items[page].info.numbers, sought->number) &&
           page_starts_by(sought, pages, page);
}

static bool op_has_id(const Sought *sought, const Row *row)
{
    return row->op->id == sought->number && op_starts_by(sought, row);
}

Status row_with_id(Pages *pages, uint64_t id, int64_t cycle, Row *row)
{
    if (pages->numbers_by_row)
        return row_at(pages, id, false, row);
    Sought sought = {page_has_id, op_has_id, .wants_last = true, .number = id, .cycle = cycle};
    TRY(search_pages(pages, &sought, row));
    if (row->op)
        return STATUS_OK;
    sought.wants_last = false;
    sought.cycle = INT64_MAX;
    return search_pages(pages, &sought, row);
}

static bool page_lasts_beyond(const Sought *sought, const Pages *pages, size_t page)
{
    return pages_envelope(pages, page).last >= sought->cycle;
}

static bool op_lasts_beyond(const Sought *sought, const Row *row)
{
    return envelope_of_op(row->op, row->row).last > sought->cycle ||
           row->op->fetch >= sought->cycle;
}

Status row_first_after(Pages *pages, int64_t cycle, Row *row)
{
    return search_pages(pages, &(Sought){page_lasts_beyond, op_lasts_beyond, .cycle = cycle}, row);
}

Status row_last_before(Pages *pages, int64_t cycle, Row *row)
{
    Sought sought = {page_starts_by, op_starts_by, .wants_last = true,
                     .cycle = number_add_saturating(cycle, -1)};
    return search_pages(pages, &sought, row);
}
