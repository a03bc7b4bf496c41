/* blocks_diagram.c: what blocks, and the loops that they form, mean for their layout. */
#include "graph/draw/blocks.h"
#include "graph/draw/tints.h"

static void add_rows(Drawing *drawing, const bool *node_is_hidden, uint32_t index, Buffer *word)
{
    const Phase *phase = drawing->arrangement.phase;
    const Block *block = &phase->blocks.items[index];
    Typist typist = {.drawing = drawing, .word = word, .at = {BLOCK_PADDING, 0}};
    Extent *rows = &drawing->rows_of_block[index];
    rows->first = rows->end = index ? rows[-1].end : 0;
    double width = type_heading(typist, index, SLOT_TEXT);
    double top = HEADING_HEIGHT + BLOCK_PADDING / 2.0;
    bool is_folded = drawing->block_is_folded[index];
    for (uint32_t node = block->first_node; node < block->first_node + block->node_count; node++) {
        if (node_is_hidden && node_is_hidden[node])
            continue;
        double height = (row_has_moves(drawing, &phase->nodes.items[node]) + 1) * LINE_HEIGHT;
        drawing->place_of_node[node] = rows->end;
        drawing->rows[rows->end++] = (BlockRow){node, top, height};
        top += height;
        double row_width = is_folded ? 0 : type_row(typist, node);
        width = MAX(width, row_width);
    }
    drawing->vertices[drawing->vertex_count++] = (Vertex){
        .width = width + BLOCK_PADDING + (drawing->arrangement.has_heat ? HEAT_ROOM : 0),
        .height =
            is_folded || rows->first == rows->end ? HEADING_HEIGHT : top + BLOCK_PADDING / 2.0,
        .input_count = block->predecessor_count,
        .output_count = 1,
        .has_free_inputs = true,
    };
}

static Arc *add_arc(Drawing *drawing, uint32_t source, uint32_t target, Course course)
{
    const Block *blocks = drawing->arrangement.phase->blocks.items;
    bool is_deferred = blocks[source].is_deferred || blocks[target].is_deferred;
    drawing->meanings[drawing->arc_count] = (Meaning){NO_INDEX, EDGE_CONTROL, is_deferred};
    drawing->arcs[drawing->arc_count] = (Arc){
        .source = source,
        .target = target,
        .course = course,
        .is_spine = blocks[source].is_deferred == blocks[target].is_deferred,
    };
    return &drawing->arcs[drawing->arc_count++];
}

static uint32_t predecessor(const Phase *phase, const Block *block, uint32_t number)
{
    return phase->links.items[block->first_predecessor + number];
}

static void add_edges(Drawing *drawing, uint32_t index)
{
    const Phase *phase = drawing->arrangement.phase;
    const Block *block = &phase->blocks.items[index];
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        add_arc(drawing, predecessor(phase, block, i), index,
                block->is_loop && i ? COURSE_BACK : COURSE_DOWN);
}

typedef struct Loops {
    uint32_t *marks; /* for each block, one more than the latest header whose loop it is in */
    uint32_t *body;
    /* For each block, whether it is below a loop already: the outermost comes first. */
    bool *is_held;
} Loops;

/* The blocks from which the back edges can be reached without passing the header. */
static uint32_t find_body(const Phase *phase, Loops *loops, uint32_t header)
{
    uint32_t count = 0;
    loops->body[count++] = header;
    loops->marks[header] = header + 1;
    for (uint32_t done = 0; done < count; done++) {
        const Block *block = &phase->blocks.items[loops->body[done]];
        for (uint32_t i = done ? 0 : 1; i < block->predecessor_count; i++) {
            uint32_t before = predecessor(phase, block, i);
            if (loops->marks[before] != header + 1 && before > header) {
                loops->marks[before] = header + 1;
                loops->body[count++] = before;
            }
        }
    }
    return count;
}

/* A loop stays together if what follows it comes below its end. Deferred exits are better off
 * beside the test that leads to them. */
static void keep_exits_below(Drawing *drawing, Loops *loops, uint32_t header)
{
    const Phase *phase = drawing->arrangement.phase;
    const Block *blocks = phase->blocks.items;
    uint32_t end = predecessor(phase, &blocks[header], blocks[header].predecessor_count - 1);
    uint32_t count = find_body(phase, loops, header);
    Arc *last_exit = NULL;
    uint32_t last_leaver = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Block *block = &blocks[loops->body[i]];
        for (uint32_t j = 0; j < block->successor_count; j++) {
            uint32_t next = phase->links.items[block->first_successor + j];
            bool is_aside = blocks[next].is_deferred && !blocks[header].is_deferred;
            if (next < header || loops->marks[next] == header + 1 || is_aside ||
                loops->is_held[next])
                continue;
            loops->is_held[next] = true;
            Arc *arc = add_arc(drawing, end, next, COURSE_UNSEEN);
            arc->is_spine = false;
            if (loops->body[i] >= last_leaver) {
                last_leaver = loops->body[i];
                last_exit = arc;
            }
        }
    }
    /* With this one straight under the loop, the wires to the others nest round it. */
    if (last_exit)
        last_exit->is_spine = blocks[end].is_deferred == blocks[last_exit->target].is_deferred;
}

static Status add_loop_exits(Drawing *drawing)
{
    const Phase *phase = drawing->arrangement.phase;
    size_t count = phase->blocks.count;
    Loops loops = {
        .marks = arena_allocate(&drawing->arena, count, sizeof(uint32_t)),
        .body = arena_allocate(&drawing->arena, count, sizeof(uint32_t)),
        .is_held = arena_allocate(&drawing->arena, count, sizeof(bool)),
    };
    TRY(arena_status(&drawing->arena));
    for (uint32_t i = 0; i < count; i++) {
        if (phase->blocks.items[i].is_loop && phase->blocks.items[i].predecessor_count > 1)
            keep_exits_below(drawing, &loops, i);
    }
    return STATUS_OK;
}

Status blocks_arrange(Drawing *drawing, const Arrangement *arrangement)
{
    const Phase *phase = arrangement->phase;
    Arena *arena = &drawing->arena;
    size_t count = phase->blocks.count;
    drawing->rows = arena_allocate(arena, phase->nodes.count, sizeof(BlockRow));
    drawing->rows_of_block = arena_allocate(arena, count, sizeof(Extent));
    drawing->block_is_folded = arena_allocate(arena, count, sizeof(bool));
    TRY(drawing_reserve(drawing, count, phase->links.count + count));
    if (arrangement->block_is_folded)
        memcpy(drawing->block_is_folded, arrangement->block_is_folded, count * sizeof(bool));
    uint32_t highest_id = 0;
    for (size_t i = 0; i < phase->nodes.count; i++) {
        drawing->place_of_node[i] = NO_INDEX;
        if (!phase->nodes.items[i].is_unnumbered)
            highest_id = MAX(highest_id, phase->nodes.items[i].id);
    }
    for (drawing->id_width = 1; highest_id >= 10; highest_id /= 10)
        drawing->id_width++;

    Buffer word = buffer_make(arena->host);
    for (uint32_t i = 0; i < count; i++) {
        add_rows(drawing, arrangement->node_is_hidden, i, &word);
        add_edges(drawing, i);
    }
    Status status = buffer_status(&word);
    buffer_free(&word);
    return status == STATUS_OK ? add_loop_exits(drawing) : status;
}
