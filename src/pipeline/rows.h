/* rows.h: walking rows, and finding the one that a user means.
 *
 * A row is an op's place among all ops. When flushed ops are hidden, the rest close up, and
 * `shown` is a row's place among those. Searches skip the pages that the directory rules out. */
#ifndef FERMATA_PIPELINE_ROWS_H
#define FERMATA_PIPELINE_ROWS_H

#include "pipeline/pages.h"
#include "scene/pins.h"
#include "text/params.h"

/* One op, pinned in the cache until row_release. Zeroed means none. */
typedef struct Row {
    const Op *op;
    uint64_t row;
    uint64_t kept_before; /* how many rows before it are not flushed */
    size_t page;
    const Op *page_ops;
} Row;

static inline uint64_t row_shown(const Row *row, bool hide_flushed)
{
    return hide_flushed ? row->kept_before : row->row;
}

/* False also for no row. */
static inline bool row_is_visible(const Row *row, bool hide_flushed)
{
    return row->op && !(hide_flushed && row->op->status == OP_FLUSHED);
}

/* The cycle in which it ends counts. */
static inline bool op_is_alive_in(const Op *op, Range cycles, int64_t horizon)
{
    bool has_started = op->fetch < cycles.end || cycles.end == INT64_MAX;
    return has_started && op_end(op, horizon) >= cycles.first;
}

void row_release(Pages *pages, Row *row);

/* The op's metadata, which lasts until `pinned` is released. */
Status row_read_text(Pages *pages, const Row *row, OpText *text, const void **pinned);

/* The row must exist. */
Status row_at_spot(Pages *pages, Spot spot, Row *row);

/* A row with its metadata. It is to be released also after a failure. */
typedef struct TextRow {
    Row row;
    OpText text;
    const void *pinned_text;
} TextRow;

Status text_row_at(Pages *pages, Spot spot, TextRow *row);
void text_row_release(Pages *pages, TextRow *row);

typedef Status OpVisitor(void *context, const Row *row);
Status rows_visit(Pages *pages, Range shown, bool hide_flushed, OpVisitor *visitor, void *context);

/* Each of these leaves row->op NULL when there is no such op. */
Status row_at(Pages *pages, uint64_t shown, bool hide_flushed, Row *row);
Status row_with_rid(Pages *pages, uint64_t rid, Row *row);

/* Ids can be reused: of the ops with this one, the last fetched by `cycle`, else the first. */
Status row_with_id(Pages *pages, uint64_t id, int64_t cycle, Row *row);

/* The first op that is known to last beyond `cycle`, and the last one fetched before it. */
Status row_first_after(Pages *pages, int64_t cycle, Row *row);
Status row_last_before(Pages *pages, int64_t cycle, Row *row);

/* The op that a dependency names. */
Status row_of_producer(Pages *pages, const Dependency *dependency, Row *row);

#endif
