/* range_chart.c: everything is placed `along` the instructions and `across` the ranges, and only
 * `oriented` knows which of those is down. */
#include "graph/range_chart.h"

#include <inttypes.h>
#include <math.h>

#include "graph/draw_figure.h"
#include "graph/draw_pen.h"
#include "scene/marks.h"
#include "text/utf8.h"

enum {
    LINE = 16,
    CELL_WIDTH = 56,
    HEAD_HEIGHT = 20,
    BLOCK_WIDTH = 40,
    INSTRUCTION_WIDTH = 300,
    INSET = 4,
    BAR_GAP = 2,
    USE_THICKNESS = 2,
    REGISTER_CATEGORY = 4,
    STACK_CATEGORY = 8,
    FIXED_CATEGORY = 12,
    UNPLACED_CATEGORY = 0,
};

static const double highlight_opacity = 0.2;
static const double deferred_opacity = 0.55;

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

static Measures measures_of(const RangeChart *chart)
{
    if (chart->is_flipped)
        return (Measures){CELL_WIDTH, LINE, HEAD_HEIGHT, HEAD_HEIGHT, CELL_WIDTH};
    return (Measures){LINE, CELL_WIDTH, BLOCK_WIDTH, INSTRUCTION_WIDTH, HEAD_HEIGHT};
}

static Box oriented(const RangeChart *chart, Stretch along, Stretch across)
{
    return chart->is_flipped ? (Box){along.start, across.start, along.size, across.size}
                             : (Box){across.start, along.start, across.size, along.size};
}

static Stretch along_of(const RangeChart *chart, Box box)
{
    return chart->is_flipped ? (Stretch){box.x, box.width} : (Stretch){box.y, box.height};
}

static Stretch across_of(const RangeChart *chart, Box box)
{
    return chart->is_flipped ? (Stretch){box.y, box.height} : (Stretch){box.x, box.width};
}

/* Both count instructions, and may be fractions. */
static Stretch instruction_stretch(Measures measures, double first, double end)
{
    return (Stretch){measures.range_names + first * measures.instruction,
                     (end - first) * measures.instruction};
}

static Stretch range_stretch(Measures measures, double first, double end)
{
    return (Stretch){measures.block_names + measures.instruction_names + first * measures.range,
                     (end - first) * measures.range};
}

static const Node *node_by_id(const Phase *phase, uint32_t place)
{
    return &phase->nodes.items[phase->by_id[place]];
}

/* How many instructions have a lower id. Phis come after them all. */
static uint32_t count_before(const Phase *phase, double id)
{
    Extent rest = {0, (uint32_t)phase->nodes.count};
    while (rest.first < rest.end) {
        uint32_t middle = rest.first + (rest.end - rest.first) / 2;
        const Node *node = node_by_id(phase, middle);
        if (!node->is_unnumbered && node->id < id)
            rest.first = middle + 1;
        else
            rest.end = middle;
    }
    return rest.first;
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

static bool starts_block(const Chart *chart, uint32_t place)
{
    return !place ||
           node_by_id(chart->phase, place - 1)->block != node_by_id(chart->phase, place)->block;
}

static bool is_selected(const Chart *chart, uint32_t place)
{
    return marks_at(chart->given->dress->node_marks, chart->phase->by_id[place]) & MARK_SELECTED;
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

/* The names shrink with the chart, but do not grow. */
static double name_scale(const Chart *chart)
{
    return MIN(chart->pen.camera.scale, 1);
}

static Stretch at_side(const Chart *chart, double start, double size)
{
    return (Stretch){across_of(chart->given, chart->corner).start + start * name_scale(chart),
                     size * name_scale(chart)};
}

static Stretch at_head(const Chart *chart)
{
    return (Stretch){along_of(chart->given, chart->corner).start,
                     chart->measures.range_names * name_scale(chart)};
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

/* As much of `text` as fits in the first line of `room`, which is in pixels. */
static void write_within(Pen *pen, Box room, double scale, Str text, Ink ink)
{
    double font_size = SMALL_FONT_SIZE * scale;
    double count = floor((room.width - INSET * scale) / text_width(1, font_size));
    if (!pen_writes(pen) || count < 2 || room.height < font_size)
        return;
    Str head = utf8_head(text, (size_t)MIN(count, (double)text.size));
    scene_text(pen->scene, room.x + INSET * scale,
               room.y + MIN(room.height, HEAD_HEIGHT * pen->camera.scale) / 2, font_size, head,
               ink);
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
            write_within(pen, part_in_sight(chart, bar), pen->camera.scale,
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

static Stretch along_in_pixels(const Chart *chart, double first, double end)
{
    Box box =
        oriented(chart->given, instruction_stretch(chart->measures, first, end), (Stretch){0, 0});
    return along_of(chart->given, pen_project(&chart->pen, box));
}

static void paint_name(Chart *chart, Box room, Ink ground, Slot color)
{
    Pen *pen = &chart->pen;
    pen_fill_pixels(pen, room, ground);
    write_within(pen, room, name_scale(chart), buffer_str(&pen->text),
                 ink_styled(color, ground.style));
    pen->text.size = 0;
}

static void paint_instruction_name(Chart *chart, uint32_t place, unsigned pin)
{
    const RangeChart *given = chart->given;
    uint32_t index = chart->phase->by_id[place];
    const Node *node = &chart->phase->nodes.items[index];
    Box room =
        oriented(given, along_in_pixels(chart, node->id, node->id + 1.0),
                 at_side(chart, chart->measures.block_names, chart->measures.instruction_names));
    double heat = heat_at(given->dress->node_heat, index);
    Ink ground = {SLOT_PANEL, 1, pin, graph_hit(HIT_NODE, index)};
    if (is_selected(chart, place))
        ground.slot = SLOT_ACCENT;
    else if (marks_at(given->dress->node_marks, index) & MARK_MATCHED)
        ground.slot = SLOT_ALERT;
    if (pen_writes(&chart->pen))
        buffer_printf(&chart->pen.text, "%" PRIu32 " ", node->id);
    if (pen_writes(&chart->pen) && !given->is_flipped)
        buffer_append(&chart->pen.text, interner_text(given->texts, node->label));
    paint_name(chart, room, ground, ground.slot == SLOT_PANEL ? SLOT_TEXT : SLOT_BACKGROUND);
    Stretch across = across_of(given, room);
    if (heat > 0)
        pen_fill_pixels(&chart->pen,
                        oriented(given, along_of(given, room),
                                 (Stretch){across.start + across.size - INSET, INSET}),
                        ink_styled(heat_slot(heat, chart->peak_heat), pin));
}

/* For the instructions in sight from `place` on that share a block. Returns their end. */
static uint32_t paint_block_name(Chart *chart, uint32_t place, unsigned pin)
{
    const Node *first = node_by_id(chart->phase, place);
    uint32_t end = place + 1;
    while (end < chart->instructions.end && !starts_block(chart, end))
        end++;
    const Block *block = &chart->phase->blocks.items[first->block];
    Stretch along = along_in_pixels(chart, first->id, node_by_id(chart->phase, end - 1)->id + 1.0);
    along.size = MAX(along.size - 1, 1);
    bool is_lit = marks_at(chart->given->dress->block_marks, first->block) & MARK_SELECTED;
    Ink ground = {is_lit ? SLOT_ACCENT : SLOT_BORDER, block->is_deferred ? deferred_opacity : 1,
                  pin, graph_hit(HIT_BLOCK, first->block)};
    buffer_printf(&chart->pen.text, "B%" PRIu32, block->id);
    paint_name(chart, oriented(chart->given, along, at_side(chart, 0, chart->measures.block_names)),
               ground,
               is_lit               ? SLOT_BACKGROUND
               : block->is_deferred ? SLOT_MUTED
                                    : SLOT_TEXT);
    return end;
}

static void paint_range_name(Chart *chart, uint32_t index, unsigned pin)
{
    const RangeChart *given = chart->given;
    const LiveRange *range = &chart->phase->allocation.ranges.items[index];
    Box lane = oriented(given, (Stretch){0, 0}, range_stretch(chart->measures, index, index + 1));
    Box room = oriented(given, at_head(chart), across_of(given, pen_project(&chart->pen, lane)));
    bool is_lit = index == given->selected_range;
    buffer_append(&chart->pen.text, interner_text(given->texts, range->name));
    paint_name(chart, room,
               (Ink){is_lit ? SLOT_ACCENT : SLOT_RAISED, 1, pin, graph_hit(HIT_RANGE, index)},
               is_lit               ? SLOT_BACKGROUND
               : range->is_deferred ? SLOT_MUTED
                                    : SLOT_TEXT);
}

static void paint_names(Chart *chart)
{
    const RangeChart *given = chart->given;
    Scene *scene = chart->pen.scene;
    unsigned pin_across = given->is_flipped ? STYLE_PIN_Y : STYLE_PIN_X;
    unsigned pin_along = given->is_flipped ? STYLE_PIN_X : STYLE_PIN_Y;
    Stretch side = at_side(chart, 0, range_stretch(chart->measures, 0, 0).start);
    Stretch head = at_head(chart);

    scene_rectangle(scene, oriented(given, along_of(given, scene->clip), side),
                    ink_styled(SLOT_PANEL, pin_across));
    for (uint32_t i = chart->instructions.first; i < chart->instructions.end;)
        i = paint_block_name(chart, i, pin_across);
    for (uint32_t i = chart->instructions.first; i < chart->instructions.end; i++)
        paint_instruction_name(chart, i, pin_across);

    scene_rectangle(scene, oriented(given, head, across_of(given, scene->clip)),
                    ink_styled(SLOT_RAISED, pin_along));
    for (uint32_t i = chart->ranges.first; i < chart->ranges.end; i++)
        paint_range_name(chart, i, pin_along);
    scene_rectangle(scene, oriented(given, head, side),
                    ink_styled(SLOT_RAISED, STYLE_PIN_X | STYLE_PIN_Y));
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
    paint_names(&chart);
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
