#include "graph/draw/range_chart_parts.h"

#include <math.h>

#include "base/bisect.h"
#include "graph/draw/figure.h"
#include "graph/draw/tints.h"
#include "scene/marks.h"

enum {
    LINE = 16,
    CELL_WIDTH = 56,
    BLOCK_WIDTH = 40,
    INSTRUCTION_WIDTH = 300,
    BAR_GAP = 2,
    USE_THICKNESS = 2,
    REGISTER_CATEGORY = 4,
    STACK_CATEGORY = 8,
    FIXED_CATEGORY = 12,
    UNPLACED_CATEGORY = 0,
};

static const double highlight_opacity = 0.2;

static Measures measures_of(const RangeChart *chart)
{
    if (chart->is_flipped)
        return (Measures){CELL_WIDTH, LINE, HEAD_HEIGHT, HEAD_HEIGHT, CELL_WIDTH};
    return (Measures){LINE, CELL_WIDTH, BLOCK_WIDTH, INSTRUCTION_WIDTH, HEAD_HEIGHT};
}

/* Phis come after all instructions. */
static bool has_lower_id(const Node *node, double id)
{
    return !node->is_unnumbered && node->id < id;
}

static uint32_t count_before(const Phase *phase, double id)
{
    size_t count;
    BISECT(count, 0, phase->nodes.count, has_lower_id(node_by_id(phase, (uint32_t)count), id));
    return (uint32_t)count;
}

static double end_of_ids(const Phase *phase)
{
    uint32_t count = count_before(phase, INFINITY);
    return count ? node_by_id(phase, count - 1)->id + 1.0 : 0;
}

Box range_chart_bounds(const RangeChart *chart)
{
    Measures measures = measures_of(chart);
    double along = instruction_stretch(measures, end_of_ids(chart->phase), 0).start;
    double across = range_stretch(measures, (double)chart->phase->allocation.ranges.count, 0).start;
    return oriented(chart, (Stretch){0, along}, (Stretch){0, across});
}

bool range_chart_node_box(const RangeChart *chart, uint32_t index, Box *box)
{
    const Node *node = &chart->phase->nodes.items[index];
    *box = oriented(chart, instruction_stretch(measures_of(chart), node->id, node->id + 1.0),
                    across_of(chart, range_chart_bounds(chart)));
    return !node->is_unnumbered;
}

static void find_what_is_in_sight(Chart *chart)
{
    Measures measures = chart->measures;
    Box window = pen_window(&chart->pen);
    Stretch along = along_of(chart->given, window);
    double id = (along.start - measures.range_names) / measures.instruction;
    chart->instructions =
        (Extent){count_before(chart->phase, id - 1),
                 count_before(chart->phase, id + along.size / measures.instruction)};
    Stretch across = across_of(chart->given, window);
    double first = (across.start - range_stretch(measures, 0, 0).start) / measures.range;
    double count = (double)chart->phase->allocation.ranges.count;
    chart->ranges = (Extent){(uint32_t)CLAMP(first, 0, count),
                             (uint32_t)CLAMP(first + across.size / measures.range + 1, 0, count)};
}

static void paint_ground(Chart *chart)
{
    Pen *pen = &chart->pen;
    const RangeChart *given = chart->given;
    Box bounds = range_chart_bounds(given);
    Ink highlight = {SLOT_ACCENT, highlight_opacity, 0, 0};
    for (uint32_t i = chart->ranges.first; i < chart->ranges.end; i++) {
        Box lane =
            oriented(given, along_of(given, bounds), range_stretch(chart->measures, i, i + 1));
        if (i == given->selected_range)
            pen_fill(pen, lane, highlight);
        else if (i % 2 && pen_writes(pen))
            pen_fill(pen, lane, ink_solid(SLOT_STRIPE));
    }
    for (uint32_t i = chart->instructions.first; i < chart->instructions.end; i++) {
        double id = node_by_id(chart->phase, i)->id;
        Stretch along = instruction_stretch(chart->measures, id, id + 1);
        if (is_selected(chart, i))
            pen_fill(pen, oriented(given, along, across_of(given, bounds)), highlight);
        if (pen_writes(pen))
            pen_fill(pen, oriented(given, (Stretch){along.start, 0}, across_of(given, bounds)),
                     ink_solid(starts_block(chart, i) ? SLOT_STALL : SLOT_GRID));
    }
}

static Slot piece_color(RangeClass class, Storage storage)
{
    static const size_t categories[] = {
        [STORAGE_NONE] = UNPLACED_CATEGORY,
        [STORAGE_REGISTER] = REGISTER_CATEGORY,
        [STORAGE_STACK] = STACK_CATEGORY,
    };
    return palette_category(class == RANGE_VIRTUAL ? categories[storage] : FIXED_CATEGORY);
}

static Stretch position_stretch(const Chart *chart, double first, double end)
{
    double last = chart->end_of_ids;
    return instruction_stretch(chart->measures, MIN(first / POSITIONS_PER_INSTRUCTION, last),
                               MIN(end / POSITIONS_PER_INSTRUCTION, last));
}

/* In pixels. A long bar has its name where it comes out from under the ranges' names. */
static Box part_in_sight(const Chart *chart, Box bar)
{
    Box pixels = pen_project(&chart->pen, bar);
    Stretch along = along_of(chart->given, pixels);
    Stretch head = at_head(chart);
    double covered = MAX(head.start + head.size - along.start, 0);
    return oriented(chart->given, (Stretch){along.start + covered, along.size - covered},
                    across_of(chart->given, pixels));
}

static void paint_piece(Chart *chart, uint32_t index, const RangePiece *piece)
{
    Pen *pen = &chart->pen;
    const Allocation *allocation = &chart->phase->allocation;
    const LiveRange *range = &allocation->ranges.items[index];
    Stretch across = range_stretch(chart->measures, index, index + 1);
    across = (Stretch){across.start + BAR_GAP, across.size - 2 * BAR_GAP};
    Ink ink = {piece_color(range->class, piece->storage), 1, 0, graph_hit(HIT_RANGE, index)};
    for (uint32_t i = piece->intervals.first; i < piece->intervals.end; i++) {
        Extent interval = allocation->intervals.items[i];
        Box bar =
            oriented(chart->given, position_stretch(chart, interval.first, interval.end), across);
        if (!boxes_meet(bar, pen_window(pen)))
            continue;
        pen_fill(pen, bar, ink);
        if (pen_writes(pen))
            pen_outline(pen, bar, (Ink){SLOT_CELL_TEXT, highlight_opacity, 0, 0});
        if (range->class == RANGE_VIRTUAL)
            chart_write_within(pen, part_in_sight(chart, bar), pen->camera.scale,
                               interner_text(chart->given->texts, piece->location),
                               ink_solid(SLOT_CELL_TEXT));
    }
    /* At the far side of the bar, clear of most names. */
    Stretch tick = {across.start + across.size * 3 / 4, across.size / 4 + BAR_GAP};
    for (uint32_t i = piece->uses.first; i < piece->uses.end && pen_writes(pen); i++) {
        Stretch along = position_stretch(chart, allocation->uses.items[i], 0);
        pen_fill(pen, oriented(chart->given, (Stretch){along.start, USE_THICKNESS}, tick),
                 ink_solid(SLOT_ALERT));
    }
}

static void paint_ranges(Chart *chart)
{
    const Allocation *allocation = &chart->phase->allocation;
    for (uint32_t i = chart->ranges.first; i < chart->ranges.end; i++) {
        Extent pieces = allocation->ranges.items[i].pieces;
        for (uint32_t j = pieces.first; j < pieces.end; j++)
            paint_piece(chart, i, &allocation->pieces.items[j]);
    }
}

static Status paint(const RangeChart *given, Camera camera, Box corner, Scene *scene)
{
    Chart chart = {
        .given = given,
        .phase = given->phase,
        .measures = measures_of(given),
        .corner = corner,
        .end_of_ids = end_of_ids(given->phase),
        .peak_heat = heat_peak(given->dress->node_heat, given->phase->nodes.count),
    };
    pen_begin(&chart.pen, scene, camera);
    find_what_is_in_sight(&chart);
    paint_ground(&chart);
    paint_ranges(&chart);
    chart_paint_names(&chart);
    return pen_end(&chart.pen);
}

Status range_chart_paint(const RangeChart *chart, Camera camera, Scene *scene)
{
    return paint(chart, camera, (Box){0}, scene);
}

void range_chart_legend(Legend *legend)
{
    legend_add(legend, STR("in a register"), piece_color(RANGE_VIRTUAL, STORAGE_REGISTER));
    legend_add(legend, STR("on the stack"), piece_color(RANGE_VIRTUAL, STORAGE_STACK));
    legend_add(legend, STR("no place of its own"), piece_color(RANGE_VIRTUAL, STORAGE_NONE));
    legend_add(legend, STR("fixed register"), piece_color(RANGE_FIXED, STORAGE_REGISTER));
    legend_add(legend, STR("use"), SLOT_ALERT);
}

static Mount mount_chart(const RangeChart *chart, Str title)
{
    Mount mount = {.bounds = range_chart_bounds(chart), .title = title};
    range_chart_legend(&mount.legend);
    return mount;
}

void range_chart_size_figure(const RangeChart *chart, Str title, Scene *scene)
{
    Mount mount = mount_chart(chart, title);
    mount_size_scene(&mount, scene);
}

Status range_chart_paint_figure(const RangeChart *chart, Str title, Scene *scene)
{
    Mount mount = mount_chart(chart, title);
    Camera camera = mount_draw(&mount, scene);
    Box whole = scene->clip;
    scene->clip = (Box){-camera.x * camera.scale, -camera.y * camera.scale,
                        mount.bounds.width * camera.scale, mount.bounds.height * camera.scale};
    Status status = paint(chart, camera, scene->clip, scene);
    scene->clip = whole;
    return status;
}
