/* selection.c: a wash along the selected row, and a frame round the op or its phase. The
 * producers that it waited for get the same, up to their results, in another colour. */
#include "pipeline/draw/chart.h"
#include "pipeline/explain/culprits.h"
#include "scene/marks.h"

enum {
    SMALLEST_FRAME = 6,
    CHAIN_ROW_HEIGHT = 2, /* lower, the chain would only hide the selection */
};

static Box line_of(const Chart *chart, const Row *row)
{
    Box line = chart_row_box(chart, row_shown(row, chart->look.hide_flushed), 1);
    return box_grown(line, 0, MAX(1 - line.height, 0));
}

static void draw_wash(const Chart *chart, Box line, Slot slot)
{
    Box clip = chart->scene->clip;
    scene_rectangle(chart->scene, box_across(line, clip.x, clip.x + clip.width),
                    (Ink){slot, line.height < 4 ? 0.5 : 0.16, STYLE_PIN_X, 0});
}

static void draw_frame(const Chart *chart, Box line, Range cycles, Slot slot)
{
    Box frame = box_across(line, viewport_x(&chart->viewport, cycles.first) - 1,
                           viewport_x(&chart->viewport, cycles.end));
    scene_frame(chart->scene, box_at_least(frame, SMALLEST_FRAME), 2, ink_solid(slot));
}

static Range selected_cycles(const Chart *chart, const Op *op)
{
    if (!chart->selected.phase || chart->selected.phase > op->phase_count)
        return (Range){op->fetch, op_end(op, chart->horizon)};
    const Phase *phase = &op->phases[chart->selected.phase - 1];
    return (Range){phase->start, phase_end(phase, chart->horizon)};
}

static Status wash_link(void *context, const ChainLink *link)
{
    const Chart *chart = context;
    if (row_is_visible(link->producer, chart->look.hide_flushed))
        draw_wash(chart, line_of(chart, link->producer), SLOT_ALERT);
    return STATUS_OK;
}

static Status frame_link(void *context, const ChainLink *link)
{
    const Chart *chart = context;
    if (row_is_visible(link->producer, chart->look.hide_flushed))
        draw_frame(chart, line_of(chart, link->producer),
                   (Range){link->producer->op->fetch, link->result_cycle}, SLOT_ALERT);
    return STATUS_OK;
}

static Status draw_row(Chart chart, const Row *row, bool as_wash)
{
    if (chart.viewport.y_scale >= CHAIN_ROW_HEIGHT)
        TRY(chain_visit(chart.pipeline, row, as_wash ? wash_link : frame_link, &chart));
    if (as_wash)
        draw_wash(&chart, line_of(&chart, row), SLOT_ACCENT);
    else
        draw_frame(&chart, line_of(&chart, row), selected_cycles(&chart, row->op), SLOT_ACCENT);
    return STATUS_OK;
}

Status chart_draw_selection(const Chart *chart, bool as_wash)
{
    Pages *pages = &chart->pipeline->pages;
    Row row;
    TRY(row_at(pages, chart->selected.row, false, &row));
    bool is_shown = row_is_visible(&row, chart->look.hide_flushed);
    Status status = is_shown ? draw_row(*chart, &row, as_wash) : STATUS_OK;
    row_release(pages, &row);
    return status;
}
