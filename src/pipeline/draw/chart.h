/* chart.h: drawing a pipeline. Time runs across, and each op is a row.
 *
 * Detail fades in with the zoom: envelopes (binned_rows.c), then cells, borders and text
 * (cells.c), and arrows (arrows.c). views.c composes them into the kind's views. */
#ifndef FERMATA_PIPELINE_DRAW_CHART_H
#define FERMATA_PIPELINE_DRAW_CHART_H

#include "pipeline/draw/bins.h"
#include "pipeline/hit.h"
#include "pipeline/pipeline.h"
#include "pipeline/rows.h"
#include "scene/legend.h"
#include "scene/viewport.h"

enum {
    /* A cell at 100%. */
    CELL_WIDTH = 32,
    CELL_HEIGHT = 24,
    /* From this height on, rows have labels beside them; below it, an axis of row numbers. */
    LABELLED_ROW_HEIGHT = 9,
    OVERLAID_ROW_HEIGHT = 2, /* a lower row has no room for two runs */
};

typedef enum Coloring {
    COLOR_BY_STAGE,
    COLOR_BY_THREAD
} Coloring;

typedef struct Look {
    bool hide_flushed;
    bool split_lanes;
    bool arrows;
    bool overlaid; /* each row is shared with the same op of the run that is compared */
    Coloring coloring;
} Look;

typedef struct Chart {
    Pipeline *pipeline;
    Scene *scene;
    Viewport viewport;
    Box area; /* the part of the scene that is seen: not its margin, nor under a ruler */
    Look look;
    int64_t horizon;
    const Overlays *overlays;
    uint64_t chosen_result; /* the number of one of overlays->drawn, or 0 */
    Range span;             /* of cycles, selected on the ruler; or empty */
    Hit selected;           /* its row is UINT64_MAX for none */
} Chart;

/* Reads `hide_flushed`, `split_lanes`, `arrows`, `overlaid` and `color_by`. */
Look look_from_params(Params *params);

/* The viewport and the area are left for the caller to set. */
Status chart_begin(Chart *chart, Pipeline *pipeline, Params *params, const Overlays *overlays,
                   Scene *scene);

static inline uint64_t chart_row_count(const Chart *chart)
{
    return row_counts_shown(chart->pipeline->pages.total, chart->look.hide_flushed);
}

/* The shown rows that touch the scene's clip. */
static inline Range chart_rows(const Chart *chart)
{
    return viewport_rows(&chart->viewport, chart->scene->clip, chart_row_count(chart));
}

/* Only y and height, of `count` shown rows from `first` on. */
static inline Box chart_row_box(const Chart *chart, uint64_t first, uint64_t count)
{
    return (Box){.y = viewport_y(&chart->viewport, first),
                 .height = (double)count * chart->viewport.y_scale};
}

static inline double chart_row_middle(const Chart *chart, const Row *row)
{
    return viewport_y(&chart->viewport, row_shown(row, chart->look.hide_flushed)) +
           chart->viewport.y_scale / 2;
}

static inline PinBoard chart_pin_board(const Chart *chart)
{
    return (PinBoard){chart->scene, &chart->viewport, chart->area, chart->look.hide_flushed,
                      .time_unit = "cycle"};
}

Slot chart_color(const Chart *chart, uint32_t stage, uint16_t thread);

/* The grid, and the rows at whatever detail the zoom allows, within the scene's clip. */
Status chart_draw(const Chart *chart);

/* The selection, what has been found, and the user's notes. */
Status chart_draw_overlays(const Chart *chart);

Status chart_draw_cells(const Chart *chart);
Status chart_draw_arrows(const Chart *chart);

static inline bool chart_is_overlaid(const Chart *chart)
{
    return chart->look.overlaid && chart->viewport.y_scale >= OVERLAID_ROW_HEIGHT;
}

/* Needs overlays->compared. */
Status chart_draw_other_run(const Chart *chart);

/* One of the chart's ops, paler and not to be hit, in the lower half of any shown row. */
void chart_draw_echo(const Chart *chart, const Row *row, uint64_t shown);

/* A wash along its row, to go under the cells; or the frame that goes over them. */
Status chart_draw_selection(const Chart *chart, bool as_wash);

/* The part of `row_box` that a phase has. */
Box chart_slab(const Chart *chart, const Row *row, const Phase *phase, Box row_box);

/* What searches and queries have found: in its place, or as ticks along the left edge. */
Status chart_draw_matches(const Chart *chart);
Status chart_draw_match_ticks(const Chart *chart);

/* The caller frees bins->items, also after a failure. */
Status chart_fill_bins(const Chart *chart, Bins *bins);
void chart_draw_bins(const Chart *chart, const Bins *bins);

/* Only y and height; and the part of such a line that a stay covers. */
Box chart_bin_box(const Chart *chart, const Bins *bins, size_t index);
Box chart_stay_box(const Chart *chart, Box line, const Stay *stay);

/* The envelope's open stay, measured to the horizon; of no length if it has none. */
Stay chart_open_stay(const Chart *chart, const Envelope *envelope);

static inline uint64_t stay_hit(const Stay *stay)
{
    return hit_pack(stay->row, stay->phase);
}

/* Names the few phases that are far longer than the rest, which a pixel alone would not show. */
Status chart_draw_callouts(const Chart *chart, const Bins *bins);

/* A strip from `x` on, as hot for each bin as its longest phase is long. */
void chart_draw_heat(const Chart *chart, const Bins *bins, double x, double width);

/* Names may be allocated in `arena`. */
void chart_legend(const Pipeline *pipeline, Coloring coloring, Arena *arena, Legend *legend);

#endif
