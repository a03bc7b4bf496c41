/* range_chart_names.c: the blocks, instructions and ranges along the edges of the chart. */
#include "graph/draw/range_chart_parts.h"

#include <inttypes.h>
#include <math.h>

#include "graph/draw/tints.h"
#include "text/utf8.h"

enum {
    INSET = 4
};

static const double deferred_opacity = 0.55;

void chart_write_within(Pen *pen, Box room, double scale, Str text, Ink ink)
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
    chart_write_within(pen, room, name_scale(chart), buffer_str(&pen->text),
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

void chart_paint_names(Chart *chart)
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
