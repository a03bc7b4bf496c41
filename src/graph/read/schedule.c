/* schedule.c: a schedule, which is text.
 *
 *     --- BLOCK B3 id7 (deferred) <- B1, B2 ---
 *       19: Opcode[options](35, 67) : type
 *       20: Branch[None](19, 4) -> B4, B5 */
#include "graph/read/reading.h"

#include "text/lines.h"

#include <inttypes.h>

static bool take_id(Str *text, uint32_t *id)
{
    uint64_t number;
    if (!number_take_u64(text, &number) || number > INT32_MAX)
        return false;
    *id = (uint32_t)number;
    return true;
}

/* "B1, B2" */
static uint32_t take_blocks(Walk *walk, Phase *phase, Str text, uint32_t *first)
{
    *first = (uint32_t)phase->links.count;
    for (uint32_t id; str_take_prefix(&text, STR("B")) && take_id(&text, &id);) {
        WALK_APPEND(walk, &phase->links, id);
        str_take_prefix(&text, STR(", "));
    }
    return (uint32_t)phase->links.count - *first;
}

static bool read_heading(Walk *walk, Phase *phase, Str line)
{
    Block block = {.is_deferred = str_contains(line, STR("(deferred)"))};
    if (!str_take_prefix(&line, STR("--- BLOCK B")) || !take_id(&line, &block.id))
        return false;
    line = str_skip(line, str_find(line, STR("<- ")));
    if (str_take_prefix(&line, STR("<- ")))
        block.predecessor_count = take_blocks(walk, phase, line, &block.first_predecessor);
    WALK_APPEND(walk, &phase->blocks, block);
    return true;
}

/* Takes "(35, 67)", and gives what is between the brackets. */
static Str take_inputs(Str *text)
{
    size_t size = 1;
    if (!str_starts_with(*text, STR("(")))
        return STR("");
    while (size < text->size &&
           (is_digit(text->data[size]) || text->data[size] == ',' || text->data[size] == ' '))
        size++;
    if (size == text->size || text->data[size] != ')')
        return STR("");
    Str inputs = str_skip(str_head(*text, size), 1);
    *text = str_skip(*text, size + 1);
    return inputs;
}

static bool may_follow_label(Str text)
{
    take_inputs(&text);
    return !text.size || str_starts_with(text, STR(" : ")) || str_starts_with(text, STR(" -> B"));
}

/* Options can hold any brackets, so the label ends where the rest makes sense. */
static size_t label_size(Str text, size_t opcode_size)
{
    size_t size = opcode_size;
    while (size < text.size && !((size == opcode_size || text.data[size - 1] == ']') &&
                                 may_follow_label(str_skip(text, size))))
        size++;
    return size;
}

static size_t opcode_size(Str text)
{
    size_t size = 0;
    while (size < text.size && text.data[size] != '[' && text.data[size] != '(' &&
           text.data[size] != ' ')
        size++;
    return size;
}

static bool read_successors(Walk *walk, Phase *phase, Str text)
{
    Block *block = &phase->blocks.items[phase->blocks.count - 1];
    if (!str_take_prefix(&text, STR(" -> ")))
        return false;
    block->successor_count = take_blocks(walk, phase, text, &block->first_successor);
    return true;
}

static bool read_node(Walk *walk, Phase *phase, Str line)
{
    Node node = node_make();
    if (!phase->blocks.count)
        return false;
    if (str_take_prefix(&line, STR("Goto")))
        return read_successors(walk, phase, line);
    if (!take_id(&line, &node.id) || !str_take_prefix(&line, STR(": ")))
        return false;
    Str opcode = str_head(line, opcode_size(line));
    Str label = str_head(line, label_size(line, opcode.size));
    line = str_skip(line, label.size);
    Edge edge = {0, node.id, NO_INDEX, EDGE_VALUE};
    for (Str inputs = take_inputs(&line); take_id(&inputs, &edge.source);) {
        WALK_APPEND(walk, &phase->edges, edge);
        str_take_prefix(&inputs, STR(", "));
    }
    node.opcode = walk_intern(walk, opcode);
    node.label = node.title = walk_intern(walk, label);
    node.block = phase->blocks.items[phase->blocks.count - 1].id;
    node.is_control = read_successors(walk, phase, line);
    if (str_take_prefix(&line, STR(" : ")))
        node.type = walk_intern(walk, line);
    WALK_APPEND(walk, &phase->nodes, node);
    return true;
}

void read_schedule(Walk *walk, Phase *phase)
{
    for (Str text = walk_string(walk); text.size && walk->status == STATUS_OK;) {
        Str line = str_trim(line_take(&text));
        if (line.size && !read_heading(walk, phase, line) && !read_node(walk, phase, line))
            warnings_add(walk->warnings, "bad-schedule-line",
                         "phase %" PRIu32 ": a line was skipped: it is no block and no node",
                         phase->number);
    }
}
