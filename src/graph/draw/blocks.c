/* blocks.c: a block's box: its heading, and a row for each node. */
#include "graph/draw/blocks.h"

#include <inttypes.h>

#include "base/bisect.h"
#include "graph/draw/labels.h"
#include "graph/draw/tints.h"
#include "scene/marks.h"
#include "text/utf8.h"

enum {
    LABEL_LIMIT = 48,
    INSTRUCTION_LIMIT = 80,
    NOTE_LIMIT = 32,
    LIST_LIMIT = 10,
    FOLD_SIZE = 12,
    ARROW_STEPS = 4,
    MARK_WIDTH = 4,
    PLAIN_CATEGORY = 0,
    LOOP_CATEGORY = 8,
};

static const double link_opacity = 0.1;
static const double selection_opacity = 0.16;
static const double tint_opacity = 0.22;

/* What has a hit is on a patch of its own colour, to show that it can be followed. */
static void type_word(Typist *typist, Slot color, uint64_t hit)
{
    Str word = buffer_str(typist->word);
    double width = text_width(utf8_count(word), GRAPH_FONT_SIZE);
    Point at = typist->at;
    if (typist->pen && hit)
        pen_fill(typist->pen,
                 (Box){at.x - 1, at.y - LINE_HEIGHT / 2.0 + 1, width + 2, LINE_HEIGHT - 2},
                 (Ink){color, link_opacity, 0, hit});
    if (typist->pen)
        pen_write(typist->pen, at.x, at.y, GRAPH_FONT_SIZE, word, ink_solid(color));
    typist->at.x += width;
    typist->word->size = 0;
}

static void type_spaces(Typist *typist, size_t count)
{
    typist->at.x += text_width(count, GRAPH_FONT_SIZE);
}

static void type_note(Typist *typist, Str note, Slot color)
{
    if (!note.size)
        return;
    type_spaces(typist, 2);
    append_short_label(typist->word, note, NOTE_LIMIT);
    type_word(typist, color, 0);
}

static void type_rest_of_list(Typist *typist, uint32_t count, Slot color)
{
    if (count <= LIST_LIMIT)
        return;
    buffer_printf(typist->word, " +%" PRIu32, count - LIST_LIMIT);
    type_word(typist, color, 0);
}

static void type_blocks(Typist *typist, Str lead, uint32_t first, uint32_t count, Slot color)
{
    const Phase *phase = typist->drawing->arrangement.phase;
    if (count)
        type_note(typist, lead, color);
    for (uint32_t i = first; i < first + MIN(count, LIST_LIMIT); i++) {
        uint32_t block = phase->links.items[i];
        type_spaces(typist, 1);
        buffer_printf(typist->word, "B%" PRIu32, phase->blocks.items[block].id);
        type_word(typist, color, graph_hit(HIT_BLOCK, block));
    }
    type_rest_of_list(typist, count, color);
}

static Str custom_text(const Drawing *drawing, bool is_of_block, uint32_t index)
{
    const Arrangement *arrangement = &drawing->arrangement;
    if (arrangement->custom >= arrangement->phase->custom.count)
        return STR("");
    const CustomData *custom = &arrangement->phase->custom.items[arrangement->custom];
    return custom->is_of_blocks == is_of_block ? drawing_text(drawing, custom->values[index])
                                               : STR("");
}

double type_heading(Typist typist, uint32_t index, Slot color)
{
    const Block *block = &typist.drawing->arrangement.phase->blocks.items[index];
    typist.at.x += FOLD_SIZE + BLOCK_PADDING;
    typist.word->size = 0;
    buffer_printf(typist.word, "B%" PRIu32 "%s%s", block->id, block->is_loop ? " loop" : "",
                  block->is_deferred ? " deferred" : "");
    type_word(&typist, color, 0);
    type_blocks(&typist, STR("from"), block->first_predecessor, block->predecessor_count, color);
    type_blocks(&typist, STR("to"), block->first_successor, block->successor_count, color);
    type_note(&typist, custom_text(typist.drawing, true, index), color);
    return typist.at.x;
}

bool row_has_moves(const Drawing *drawing, const Node *node)
{
    return drawing->arrangement.shows_moves && drawing->arrangement.phase->form == FORM_SEQUENCE &&
           node->detail;
}

static void type_inputs(Typist *typist, const Node *node)
{
    const Phase *phase = typist->drawing->arrangement.phase;
    for (uint32_t i = 0; i < MIN(node->input_count, LIST_LIMIT); i++) {
        uint32_t source = phase_input(phase, node, i)->source;
        type_spaces(typist, 1);
        buffer_printf(typist->word, "%" PRIu32, phase->nodes.items[source].id);
        type_word(typist, SLOT_ACCENT, graph_hit(HIT_NODE, source));
    }
    type_rest_of_list(typist, node->input_count, SLOT_MUTED);
}

static double type_moves(Typist typist, const Node *node)
{
    type_spaces(&typist, typist.drawing->id_width + 1);
    append_shortened(typist.word, drawing_text(typist.drawing, node->detail), INSTRUCTION_LIMIT);
    type_word(&typist, SLOT_MUTED, 0);
    return typist.at.x;
}

double type_row(Typist typist, uint32_t index)
{
    const Drawing *drawing = typist.drawing;
    const Arrangement *arrangement = &drawing->arrangement;
    const Node *node = &arrangement->phase->nodes.items[index];
    bool is_instruction = arrangement->phase->form == FORM_SEQUENCE;
    double moves_end = 0;
    typist.word->size = 0;
    if (row_has_moves(drawing, node)) {
        moves_end = type_moves(typist, node);
        typist.at.y += LINE_HEIGHT;
    }
    if (node->is_unnumbered)
        type_spaces(&typist, drawing->id_width);
    else
        buffer_printf(typist.word, "%*" PRIu32, (int)drawing->id_width, node->id);
    type_word(&typist, SLOT_MUTED, 0);
    type_spaces(&typist, 1);
    append_short_label(typist.word,
                       drawing_text(drawing, arrangement->is_compact ? node->opcode : node->label),
                       is_instruction ? INSTRUCTION_LIMIT : LABEL_LIMIT);
    type_word(&typist, node->is_dead ? SLOT_MUTED : SLOT_TEXT, 0);
    if (!is_instruction)
        type_inputs(&typist, node);
    if (arrangement->shows_types)
        type_note(&typist, drawing_text(drawing, node->type), SLOT_MUTED);
    type_note(&typist, custom_text(drawing, false, index), SLOT_MUTED);
    return MAX(typist.at.x, moves_end);
}

static void tint_row(Frame *frame, uint32_t node, Box box)
{
    Pen *pen = &frame->pen;
    unsigned marks = marks_at(frame->dress->node_marks, node);
    double heat = heat_at(frame->dress->node_heat, node);
    Box edge = {box.x, box.y, MARK_WIDTH, box.height};
    if (frame->dress->shows_changes && change_color(marks) != SLOT_RAISED) {
        pen_fill(pen, box, (Ink){change_color(marks), tint_opacity, 0, 0});
        pen_fill(pen, edge, ink_solid(change_color(marks & MARK_DOOMED ? MARK_DOOMED : marks)));
    } else if (heat > 0) {
        pen_fill(pen, box, (Ink){heat_slot(heat, frame->peak_heat), tint_opacity, 0, 0});
    }
    pen_write_heat(pen, box, heat, frame->peak_heat);
    if (!(marks & (MARK_SELECTED | MARK_MATCHED)))
        return;
    Slot color = marks & MARK_SELECTED ? SLOT_ACCENT : SLOT_ALERT;
    if (pen_writes(pen)) {
        pen_fill(pen, box, (Ink){color, selection_opacity, 0, 0});
        pen_fill(pen, box_moved(edge, (Point){-MARK_WIDTH, 0}), ink_solid(color));
    } else {
        pen_fill_pixels(pen, box_at_least(pen_project(pen, box), MARK_WIDTH), ink_solid(color));
    }
}

/* The first of `rows` that reaches below `y`, which is measured from their block's top. */
static uint32_t first_row_below(const Drawing *drawing, Extent rows, double y)
{
    size_t row;
    BISECT(row, rows.first, rows.end, drawing->rows[row].top + drawing->rows[row].height < y);
    return (uint32_t)row;
}

static void paint_rows(Frame *frame, uint32_t block, Box box)
{
    const Drawing *drawing = frame->drawing;
    Pen *pen = &frame->pen;
    Box window = pen_window(pen);
    Extent rows = drawing->rows_of_block[block];
    for (uint32_t i = first_row_below(drawing, rows, window.y - box.y); i < rows.end; i++) {
        const BlockRow *row = &drawing->rows[i];
        Box line = {box.x, box.y + row->top, box.width, row->height};
        if (line.y > window.y + window.height)
            break;
        if (pen_writes(pen))
            pen_fill(pen, line, (Ink){SLOT_PANEL, 1, 0, graph_hit(HIT_NODE, row->node)});
        tint_row(frame, row->node, line);
        Point start = {line.x + BLOCK_PADDING, line.y + LINE_HEIGHT / 2.0};
        if (pen_writes(pen))
            type_row((Typist){drawing, pen, &pen->text, start}, row->node);
    }
}

static Slot heading_color(const Block *block, const Dress *dress)
{
    if (block->is_deferred || dress->shows_changes)
        return SLOT_RAISED;
    return palette_category(block->is_loop ? LOOP_CATEGORY : PLAIN_CATEGORY);
}

static void paint_heading(Frame *frame, uint32_t index, Box heading)
{
    Pen *pen = &frame->pen;
    Slot fill = heading_color(&frame->phase->blocks.items[index], frame->dress);
    Slot color = fill == SLOT_RAISED ? SLOT_TEXT : SLOT_CELL_TEXT;
    pen_fill(pen, heading, (Ink){fill, 1, 0, graph_hit(HIT_BLOCK, index)});
    if (!pen_writes(pen))
        return;
    Point start = {heading.x + BLOCK_PADDING, heading.y + HEADING_HEIGHT / 2.0};
    Box button = {start.x, start.y - FOLD_SIZE / 2.0, FOLD_SIZE, FOLD_SIZE};
    pen_fill(pen, button, (Ink){color, link_opacity, 0, graph_hit(HIT_FOLD, index)});
    pen_fill(pen, box_grown(button, -MARK_WIDTH, 2 - FOLD_SIZE), ink_solid(color));
    if (frame->drawing->block_is_folded[index])
        pen_fill(pen, box_grown(button, 2 - FOLD_SIZE, -MARK_WIDTH), ink_solid(color));
    type_heading((Typist){frame->drawing, pen, &pen->text, start}, index, color);
}

/* An arrow's head over each input, as a stack of ever narrower bars. */
static void paint_entries(Frame *frame, uint32_t index, Box box)
{
    double x = frame->drawing->layout.placements[index].first_input_x + frame_shift(frame, index).x;
    for (uint32_t i = 0; i < frame->drawing->vertices[index].input_count; i++, x += PORT_PITCH) {
        for (int step = 2; step <= ARROW_STEPS; step++)
            pen_fill(&frame->pen, (Box){x - step, box.y - 2 * step + 2, 2 * step, 2},
                     ink_solid(SLOT_MUTED));
    }
}

/* A folded block shows what its rows would. */
static unsigned block_marks(const Frame *frame, uint32_t index)
{
    const Drawing *drawing = frame->drawing;
    unsigned marks = marks_at(frame->dress->block_marks, index);
    Extent rows = drawing->rows_of_block[index];
    for (uint32_t i = rows.first; drawing->block_is_folded[index] && i < rows.end; i++)
        marks |= marks_at(frame->dress->node_marks, drawing->rows[i].node);
    return marks;
}

void blocks_paint_vertex(Frame *frame, uint32_t block)
{
    Pen *pen = &frame->pen;
    Box box = box_moved(frame->drawing->layout.placements[block].box, frame_shift(frame, block));
    Box heading = {box.x, box.y, box.width, HEADING_HEIGHT};
    double heat = heat_at(frame->dress->block_heat, block);
    if (heat > 0)
        pen_fill_pixels(pen, box_grown(pen_project(pen, box), 2 * MARK_WIDTH, 2 * MARK_WIDTH),
                        ink_solid(heat_slot(heat, frame->peak_block_heat)));
    pen_fill(pen, box,
             (Ink){pen_writes(pen) ? SLOT_PANEL : SLOT_BORDER, 1, 0, graph_hit(HIT_BLOCK, block)});
    paint_heading(frame, block, heading);
    if (!frame->drawing->block_is_folded[block])
        paint_rows(frame, block, box);
    pen_outline(pen, box, (Ink){SLOT_TEXT, tint_opacity, 0, 0});
    pen_write_heat(pen, heading, heat, frame->peak_block_heat);
    pen_mark(pen, box, block_marks(frame, block));
    if (pen_writes(pen))
        paint_entries(frame, block, box);
}

void blocks_legend(const Dress *dress, Legend *legend)
{
    if (!dress->shows_changes) {
        legend_add(legend, STR("block"), palette_category(PLAIN_CATEGORY));
        legend_add(legend, STR("loop header"), palette_category(LOOP_CATEGORY));
        legend_add(legend, STR("deferred"), SLOT_RAISED);
    }
    legend_add(legend, STR("back edge"), SLOT_ALERT);
}
