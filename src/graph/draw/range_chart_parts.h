/* range_chart_parts.h: what the chart's bars and its names share.
 *
 * Everything is placed `along` the instructions and `across` the ranges, and only `oriented` knows
 * which of those is down. */
#ifndef FERMATA_GRAPH_DRAW_RANGE_CHART_PARTS_H
#define FERMATA_GRAPH_DRAW_RANGE_CHART_PARTS_H

#include "graph/draw/pen.h"
#include "graph/draw/range_chart.h"

enum {
    HEAD_HEIGHT = 20
};

typedef struct Measures {
    double instruction; /* along */
    double range;       /* across */
    double block_names; /* across, as is the next: the room at the window's edge */
    double instruction_names;
    double range_names; /* along */
} Measures;

typedef struct Stretch {
    double start;
    double size;
} Stretch;

typedef struct Chart {
    Pen pen;
    const RangeChart *given;
    const Phase *phase;
    Measures measures;
    Box corner; /* of the window, where the names begin */
    double end_of_ids;
    Extent instructions; /* those in sight, in Phase.by_id */
    Extent ranges;
    double peak_heat;
} Chart;

static inline Box oriented(const RangeChart *chart, Stretch along, Stretch across)
{
    return chart->is_flipped ? (Box){along.start, across.start, along.size, across.size}
                             : (Box){across.start, along.start, across.size, along.size};
}

static inline Stretch along_of(const RangeChart *chart, Box box)
{
    return chart->is_flipped ? (Stretch){box.x, box.width} : (Stretch){box.y, box.height};
}

static inline Stretch across_of(const RangeChart *chart, Box box)
{
    return chart->is_flipped ? (Stretch){box.y, box.height} : (Stretch){box.x, box.width};
}

/* Both count instructions, and may be fractions. */
static inline Stretch instruction_stretch(Measures measures, double first, double end)
{
    return (Stretch){measures.range_names + first * measures.instruction,
                     (end - first) * measures.instruction};
}

static inline Stretch range_stretch(Measures measures, double first, double end)
{
    return (Stretch){measures.block_names + measures.instruction_names + first * measures.range,
                     (end - first) * measures.range};
}

static inline const Node *node_by_id(const Phase *phase, uint32_t place)
{
    return &phase->nodes.items[phase->by_id[place]];
}

static inline bool starts_block(const Chart *chart, uint32_t place)
{
    return !place ||
           node_by_id(chart->phase, place - 1)->block != node_by_id(chart->phase, place)->block;
}

static inline bool is_selected(const Chart *chart, uint32_t place)
{
    return marks_at(chart->given->dress->node_marks, chart->phase->by_id[place]) & MARK_SELECTED;
}

/* The names shrink with the chart, but do not grow. */
static inline double name_scale(const Chart *chart)
{
    return MIN(chart->pen.camera.scale, 1);
}

static inline Stretch at_side(const Chart *chart, double start, double size)
{
    return (Stretch){across_of(chart->given, chart->corner).start + start * name_scale(chart),
                     size * name_scale(chart)};
}

static inline Stretch at_head(const Chart *chart)
{
    return (Stretch){along_of(chart->given, chart->corner).start,
                     chart->measures.range_names * name_scale(chart)};
}

/* As much of `text` as fits in the first line of `room`, which is in pixels. */
void chart_write_within(Pen *pen, Box room, double scale, Str text, Ink ink);

void chart_paint_names(Chart *chart);

#endif
