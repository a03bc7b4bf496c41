#include "pipeline/cut_out.h"

typedef struct Sieve {
    const CutOut *cut;
    OpVisitor *visitor;
    void *context;
} Sieve;

bool cut_out_is_asked_for(const Params *params)
{
    return params_has(params, "rows") || params_has(params, "cycles");
}

static bool holds_row(const CutOut *cut, uint64_t row)
{
    return (int64_t)row >= cut->rows.first && (int64_t)row < cut->rows.end;
}

bool cut_out_holds(const CutOut *cut, const Op *op, uint64_t row)
{
    return holds_row(cut, row) && op_is_alive_in(op, cut->cycles, cut->horizon);
}

static Status sift(void *context, const Row *row)
{
    const Sieve *sieve = context;
    return cut_out_holds(sieve->cut, row->op, row->row) ? sieve->visitor(sieve->context, row)
                                                        : STATUS_OK;
}

static Range rows_of_page(const Pages *pages, size_t page)
{
    return (Range){(int64_t)pages_before(pages, page).all,
                   (int64_t)pages_before(pages, page + 1).all};
}

static bool misses_page(const CutOut *cut, size_t page)
{
    Envelope envelope = pages_envelope(&cut->pipeline->pages, page);
    int64_t last = envelope.has_open ? MAX(envelope.last, cut->horizon) : envelope.last;
    return envelope.first > cut->cycles.end || last < cut->cycles.first;
}

static bool holds_page(const CutOut *cut, size_t page)
{
    const Pages *pages = &cut->pipeline->pages;
    Envelope envelope = pages_envelope(pages, page);
    Range rows = rows_of_page(pages, page);
    return rows.first >= cut->rows.first && rows.end <= cut->rows.end &&
           envelope.first >= cut->cycles.first && envelope.last < cut->cycles.end;
}

Status cut_out_visit_page(const CutOut *cut, size_t page, OpVisitor *visitor, void *context)
{
    Pages *pages = &cut->pipeline->pages;
    if (misses_page(cut, page))
        return STATUS_OK;
    return rows_visit(pages, rows_of_page(pages, page), false, sift,
                      &(Sieve){cut, visitor, context});
}

static Status count_op(void *context, const Row *row)
{
    CutCounts *counts = context;
    counts->ops++;
    counts->phases += row->op->phase_count;
    return STATUS_OK;
}

Status cut_out_count_page(const CutOut *cut, size_t page, CutCounts *counts)
{
    *counts = (CutCounts){0};
    if (!holds_page(cut, page))
        return cut_out_visit_page(cut, page, count_op, counts);
    const PageInfo *info = &cut->pipeline->pages.list.items[page].info;
    *counts = (CutCounts){info->row_count, info->phase_count};
    return STATUS_OK;
}

static Status drop_empty_pages(CutOut *cut)
{
    CutCounts counts;
    for (; cut->first_page < cut->end_page; cut->first_page++) {
        TRY(cut_out_count_page(cut, cut->first_page, &counts));
        if (counts.ops)
            break;
    }
    for (; cut->first_page < cut->end_page; cut->end_page--) {
        TRY(cut_out_count_page(cut, cut->end_page - 1, &counts));
        if (counts.ops)
            break;
    }
    return STATUS_OK;
}

Status cut_out_from_params(CutOut *cut, Pipeline *pipeline, Params *params)
{
    *cut = (CutOut){
        .pipeline = pipeline,
        .rows = params_range(params, "rows", (Range){0, INT64_MAX}),
        .cycles = params_range(params, "cycles", (Range){INT64_MIN, INT64_MAX}),
    };
    if (cut->rows.first < 0)
        params_refuse(params, "rows", "a range A:B of rows, which count from 0");
    TRY(params_status(params));
    TRY(pipeline_refresh(pipeline));
    const Pages *pages = &pipeline->pages;
    cut->horizon = pipeline_cycles(pipeline).end;
    cut->rows.end = MIN(cut->rows.end, (int64_t)pages->total.all);
    if (cut->rows.first >= cut->rows.end)
        return STATUS_OK;
    cut->first_page = pages_find_row(pages, (uint64_t)cut->rows.first, false);
    cut->end_page = pages_find_row(pages, (uint64_t)cut->rows.end - 1, false) + 1;
    return drop_empty_pages(cut);
}
