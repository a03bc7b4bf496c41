/* draw_selection.c: a wash along the selected row, and a frame round the op or its phase. */
#include "pipeline/chart.h"
#include "scene/marks.h"

enum {
    SMALLEST_FRAME = 6
};

static void draw_wash(const Chart *chart, Box line)
{
    Box clip = chart->scene->clip;
    scene_rectangle(chart->scene, box_across(line, clip.x, clip.x + clip.width),
                    (Ink){SLOT_ACCENT, line.height < 4 ? 0.5 : 0.16, STYLE_PIN_X, 0});
}

static void draw_frame(const Chart *chart, const Op *op, Box line)
{
    bool has_phase = chart->selected.phase && chart->selected.phase <= op->phase_count;
    const Phase *phase = has_phase ? &op->phases[chart->selected.phase - 1] : NULL;
    int64_t start = phase ? phase->start : op->fetch;
    int64_t end = phase ? phase_end(phase, chart->horizon) : op_end(op, chart->horizon);
    Box frame = box_across(line, viewport_x(&chart->viewport, start) - 1,
                           viewport_x(&chart->viewport, end));
    scene_frame(chart->scene, box_at_least(frame, SMALLEST_FRAME), 2, ink_solid(SLOT_ACCENT));
}

Status chart_draw_selection(const Chart *chart, bool as_wash)
{
    Pages *pages = &chart->pipeline->pages;
    Row row;
    TRY(row_at(pages, chart->selected.row, false, &row));
    Box line = chart_row_box(chart, row_shown(&row, chart->look.hide_flushed), 1);
    line = box_grown(line, 0, MAX(1 - line.height, 0));
    bool is_shown = row_is_visible(&row, chart->look.hide_flushed);
    if (is_shown && as_wash)
        draw_wash(chart, line);
    else if (is_shown)
        draw_frame(chart, row.op, line);
    row_release(pages, &row);
    return STATUS_OK;
}
