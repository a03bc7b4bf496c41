/* draw_overlaid.c: under each op, in the lower half of its row, the same op of the other run.
 *
 * The other run is shifted in time so that one op of each thread is fetched together in both: the
 * selected one if that is in sight, else the first that is. */
#include "pipeline/compare/comparison.h"
#include "pipeline/draw/chart.h"

typedef struct Overlay {
    const Chart *chart;
    Alignment *alignment;
    Side side;
    Chart other;
    IdMap shifts; /* by thread: the other run's cycle at the viewport's, with its top bit turned */
} Overlay;

#define TOP_BIT (UINT64_C(1) << 63)

/* `counterpart` is none for an op that is not aligned. */
static Status find_counterpart(Overlay *overlay, const Row *row, Row *counterpart)
{
    *counterpart = (Row){0};
    if (row->op->status != OP_RETIRED)
        return STATUS_OK;
    uint64_t rows[SIDE_COUNT];
    TRY(alignment_find_pair(overlay->alignment, overlay->side, row->op->thread, row->row, rows));
    if (rows[overlay->side] != row->row)
        return STATUS_OK;
    return row_at(&overlay->other.pipeline->pages, rows[other_side(overlay->side)], false,
                  counterpart);
}

static Status tie_thread(void *context, const Row *row)
{
    Overlay *overlay = context;
    if (id_map_get(&overlay->shifts, row->op->thread))
        return STATUS_OK;
    Row counterpart;
    TRY(find_counterpart(overlay, row, &counterpart));
    if (!counterpart.op)
        return STATUS_OK;
    int64_t lead = number_subtract_saturating(overlay->chart->viewport.time, row->op->fetch);
    int64_t time = number_add_saturating(counterpart.op->fetch, lead);
    row_release(&overlay->other.pipeline->pages, &counterpart);
    return id_map_set(&overlay->shifts, row->op->thread, MAX((uint64_t)time ^ TOP_BIT, 1));
}

static Status draw_counterpart(void *context, const Row *row)
{
    Overlay *overlay = context;
    const Chart *chart = overlay->chart;
    TRY(tie_thread(overlay, row));
    Row counterpart;
    TRY(find_counterpart(overlay, row, &counterpart));
    if (!counterpart.op)
        return STATUS_OK;
    overlay->other.viewport.time =
        (int64_t)(id_map_get(&overlay->shifts, row->op->thread) ^ TOP_BIT);
    chart_draw_echo(&overlay->other, &counterpart, row_shown(row, chart->look.hide_flushed));
    row_release(&overlay->other.pipeline->pages, &counterpart);
    return STATUS_OK;
}

static Status draw(Overlay *overlay)
{
    const Chart *chart = overlay->chart;
    Pages *pages = &chart->pipeline->pages;
    bool hide_flushed = chart->look.hide_flushed;
    Range seen = viewport_rows(&chart->viewport, chart->area, chart_row_count(chart));
    Row selected;
    TRY(row_at(pages, chart->selected.row, false, &selected));
    bool is_seen = selected.op && range_holds(seen, (int64_t)row_shown(&selected, hide_flushed));
    Status status = is_seen ? tie_thread(overlay, &selected) : STATUS_OK;
    row_release(pages, &selected);
    TRY(status);
    TRY(rows_visit(pages, seen, hide_flushed, tie_thread, overlay));
    return rows_visit(pages, chart_rows(chart), hide_flushed, draw_counterpart, overlay);
}

Status chart_draw_other_run(const Chart *chart)
{
    Comparison *comparison = comparison_of(chart->overlays->compared);
    Overlay overlay = {chart, &comparison->alignment, .other = *chart,
                       .shifts = id_map_make(chart->pipeline->workspace.host)};
    if (!comparison_side_of(comparison, chart->pipeline, &overlay.side))
        return STATUS_OK;
    overlay.other.pipeline = comparison->runs[other_side(overlay.side)];
    overlay.other.horizon = pipeline_cycles(overlay.other.pipeline).end;
    Status status = draw(&overlay);
    id_map_free(&overlay.shifts);
    return status;
}
