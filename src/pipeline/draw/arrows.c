/* arrows.c: dependencies, from the producer's last cycle of execution to the consumer's first.
 */
#include <math.h>

#include "pipeline/draw/chart.h"

/* More for one op would be a fan that no one can read, and each may cost a page. */
enum {
    ARROWS_PER_OP = 32
};

/* The op's last phase with X in its name; without one, its last phase; without that, NULL. */
static const Phase *executing_phase(const Chart *chart, const Op *op)
{
    for (uint32_t i = op->phase_count; i--;) {
        if (stages_get(&chart->pipeline->stages, op->phases[i].stage)->executes)
            return &op->phases[i];
    }
    return op->phase_count ? &op->phases[op->phase_count - 1] : NULL;
}

/* Cells are pale in both themes, so a pale arrow is seen on them only by a dark edge. */
static Box beside(Box path)
{
    if (fabs(path.height) > fabs(path.width))
        path.x += 1;
    else
        path.y += 1;
    return path;
}

static void draw_arrow(const Chart *chart, const Row *producer, const Row *consumer)
{
    const Viewport *viewport = &chart->viewport;
    const Phase *source = executing_phase(chart, producer->op);
    const Phase *target = executing_phase(chart, consumer->op);
    int64_t source_end = source ? phase_end(source, chart->horizon) : producer->op->end;
    int64_t target_start = target ? target->start : consumer->op->fetch;

    /* Both ends sit just inside their cells, clear of the names. */
    double inset = MIN(viewport->x_scale / 10, 3);
    Box path = {.x = viewport_x(viewport, source_end) - inset,
                .y = chart_row_middle(chart, producer)};
    path.width = viewport_x(viewport, target_start) + inset - path.x;
    path.height = chart_row_middle(chart, consumer) - path.y;

    bool is_selected = producer->row == chart->selected.row || consumer->row == chart->selected.row;
    double opacity = 0.7 * fade_in(viewport->y_scale, 3, 16);
    if (consumer->op->status == OP_FLUSHED)
        opacity /= 2;
    Ink ink = is_selected ? ink_solid(SLOT_ACCENT) : (Ink){.slot = SLOT_TEXT, .opacity = opacity};
    scene_arrow(chart->scene, beside(path), (Ink){.slot = SLOT_BACKGROUND, .opacity = ink.opacity});
    scene_arrow(chart->scene, path, ink);
}

static Status draw_dependencies(void *context, const Row *consumer)
{
    const Chart *chart = context;
    Pages *pages = &chart->pipeline->pages;
    for (uint32_t i = 0; i < MIN(consumer->op->dependency_count, ARROWS_PER_OP); i++) {
        Row producer;
        TRY(row_of_producer(pages, &consumer->op->dependencies[i], &producer));
        if (row_is_visible(&producer, chart->look.hide_flushed))
            draw_arrow(chart, &producer, consumer);
        row_release(pages, &producer);
    }
    return STATUS_OK;
}

Status chart_draw_arrows(const Chart *chart)
{
    Chart context = *chart;
    return rows_visit(&chart->pipeline->pages, chart_rows(chart), chart->look.hide_flushed,
                      draw_dependencies, &context);
}
