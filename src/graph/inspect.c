/* inspect.c: all that is known about a place. With `history`, also that of a node. */
#include "graph/answers.h"
#include "graph/heat.h"
#include "graph/history.h"
#include "graph/node_text.h"

#include <inttypes.h>

enum {
    LISTED_EDGE_LIMIT = 500
};

typedef struct Inspector {
    const Compilation *compilation;
    Place place;
    uint32_t event;
    bool is_brief;
    Report *report;
    Buffer text;
    Buffer link;
} Inspector;

static void add_words(const Inspector *inspector, const char *name, const char *title, Str text)
{
    report_add(inspector->report, (Column){name, title, VALUE_TEXT, NULL},
               value_if(text.size, value_text(text)));
}

static void add_text(const Inspector *inspector, const char *name, const char *title, TextId text)
{
    add_words(inspector, name, title, compilation_text(inspector->compilation, text));
}

static void add_id(const Inspector *inspector, const char *name, const char *title, uint32_t id)
{
    report_add(inspector->report, (Column){name, title, VALUE_ID, NULL},
               value_if(id != NO_INDEX, value_whole(id)));
}

/* The line, and under it each call that it was inlined at. */
static void add_position(Inspector *inspector, Position position)
{
    const Compilation *compilation = inspector->compilation;
    Buffer *text = &inspector->text;
    add_id(inspector, "position", "Position", (uint32_t)position.offset);
    add_id(inspector, "inlining", "Inlining", (uint32_t)position.inlining);
    for (text->size = 0; position.offset != NO_OFFSET;) {
        const SourceText *source = compilation_source(compilation, position.inlining);
        const Inlining *copy = compilation_inlining(compilation, position.inlining);
        uint32_t line = compilation_line_of(compilation, position);
        buffer_append_c(text, text->size ? "\ninlined into " : "");
        if (line == NO_INDEX) {
            buffer_append_c(text, "outside the source that the trace has");
            break;
        }
        buffer_append(text, compilation_text(compilation, source->function));
        buffer_printf(text, ", line %" PRIu32 ": ", line + 1);
        buffer_append(text, str_trim(source->lines.items[line].text));
        position = copy ? copy->call : NO_POSITION;
    }
    add_words(inspector, "source", "Source", buffer_str(text));
}

static Status add_heat(const Inspector *inspector)
{
    Place place = inspector->place;
    Heat heat;
    TRY(heat_find(place.compilation, &inspector->report->arena, place.step, inspector->event,
                  &heat));
    const double *shares = place.what == WHAT_NODE ? heat.nodes : heat.blocks;
    double share = shares ? shares[place.index] : 0;
    bool is_estimate = heat.is_by_position && place.what == WHAT_NODE;
    report_add(
        inspector->report,
        (Column){"samples", is_estimate ? "Samples, by position" : "Samples", VALUE_AMOUNT, NULL},
        value_if(shares, value_real(share * (double)heat.total)));
    report_add(inspector->report, (Column){"share", "Share", VALUE_SHARE, NULL},
               value_if(shares, value_real(share)));
    return STATUS_OK;
}

static void add_edges(Inspector *inspector, const Phase *phase, const Node *node, bool are_inputs)
{
    static const Column columns[] = {
        {"input", "Input", VALUE_COUNT, NULL},
        {"type", "Type", VALUE_TEXT, NULL},
        {"node", "Node", VALUE_TEXT, NULL},
        {"anchor", NULL, VALUE_LINK, NULL},
    };
    uint32_t count = are_inputs ? node->input_count : node->use_count;
    report_begin_section(inspector->report, are_inputs ? "inputs" : "uses",
                         are_inputs ? "Inputs" : "Uses", columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < MIN(count, LISTED_EDGE_LIMIT); i++) {
        const Edge *edge = (are_inputs ? phase_input : phase_use)(phase, node, i);
        Place other = inspector->place;
        other.index = are_inputs ? edge->source : edge->target;
        inspector->text.size = 0;
        node_append_name(inspector->compilation, &phase->nodes.items[other.index],
                         &inspector->text);
        Value type = value_text(str_from_c(edge_type_names[edge->type]));
        report_add_row(inspector->report,
                       (Value[]){value_whole(edge->index), value_if(phase->form == FORM_SEA, type),
                                 value_text(buffer_str(&inspector->text)),
                                 place_link(other, &inspector->link)});
    }
}

static void add_origin(Inspector *inspector, Origin origin)
{
    add_id(inspector, "bytecode", "Bytecode", (uint32_t)origin.bytecode);
    add_id(inspector, "origin", "Made from node", origin.node);
    add_text(inspector, "reducer", "By", origin.reducer);
    add_text(inspector, "origin_phase", "In", origin.phase);
}

static void add_custom_data(Inspector *inspector, const Phase *phase)
{
    Buffer *text = &inspector->text;
    text->size = 0;
    for (size_t i = 0; i < phase->custom.count; i++) {
        const CustomData *custom = &phase->custom.items[i];
        if (custom->is_of_blocks != (inspector->place.what == WHAT_BLOCK) ||
            !custom->values[inspector->place.index])
            continue;
        buffer_append(text, compilation_text(inspector->compilation, custom->name));
        buffer_append_c(text, ": ");
        buffer_append(
            text, compilation_text(inspector->compilation, custom->values[inspector->place.index]));
        buffer_append_byte(text, '\n');
    }
    add_words(inspector, "custom", "Custom data", buffer_str(text));
}

static Status inspect_node(Inspector *inspector, const Phase *phase)
{
    const Node *node = &phase->nodes.items[inspector->place.index];
    bool is_instruction = phase->form == FORM_SEQUENCE;
    node_append_name(inspector->compilation, node, &inspector->text);
    inspector->report->title = arena_copy(&inspector->report->arena, buffer_str(&inspector->text));
    add_text(inspector, "opcode", NULL, node->opcode);
    add_text(inspector, "label", NULL, node->label);
    add_text(inspector, "title", is_instruction ? "Operands" : "In full",
             node->title == node->label ? 0 : node->title);
    add_text(inspector, "type", "Type", node->type);
    inspector->text.size = 0;
    node_append_properties(inspector->compilation, node, &inspector->text);
    add_words(inspector, "properties", phase->form == FORM_TURBOSHAFT ? "Effects" : "Properties",
              buffer_str(&inspector->text));
    add_text(inspector, "detail", is_instruction ? "Moves before" : "Ports", node->detail);
    add_words(inspector, "state", "State", node->is_dead ? STR("dead") : STR(""));
    add_id(inspector, "block", "Block",
           node->block == NO_INDEX ? NO_INDEX : phase->blocks.items[node->block].id);
    add_custom_data(inspector, phase);
    add_position(inspector, node->position);
    add_origin(inspector, node->origin);
    if (!inspector->is_brief) {
        add_edges(inspector, phase, node, true);
        add_edges(inspector, phase, node, false);
    }
    return add_heat(inspector);
}

static void add_links(Inspector *inspector, const Phase *phase, Extent links, const char *name,
                      const char *title)
{
    inspector->text.size = 0;
    for (uint32_t i = links.first; i < links.end; i++)
        buffer_printf(&inspector->text, "%sB%" PRIu32, i > links.first ? ", " : "",
                      phase->blocks.items[phase->links.items[i]].id);
    add_words(inspector, name, title, buffer_str(&inspector->text));
}

static Status inspect_block(Inspector *inspector, const Phase *phase)
{
    const Block *block = &phase->blocks.items[inspector->place.index];
    Report *report = inspector->report;
    report->title = arena_printf(&report->arena, "B%" PRIu32 "%s%s", block->id,
                                 block->is_loop ? ", a loop's header" : "",
                                 block->is_deferred ? ", deferred" : "");
    report_add_count(report, "nodes", "Nodes", value_whole(block->node_count));
    add_links(
        inspector, phase,
        (Extent){block->first_predecessor, block->first_predecessor + block->predecessor_count},
        "predecessors", "From");
    add_links(inspector, phase,
              (Extent){block->first_successor, block->first_successor + block->successor_count},
              "successors", "To");
    add_custom_data(inspector, phase);
    return add_heat(inspector);
}

static void inspect_range(Inspector *inspector, const Allocation *allocation)
{
    const LiveRange *range = &allocation->ranges.items[inspector->place.index];
    Buffer *text = &inspector->text;
    inspector->report->title = compilation_text(inspector->compilation, range->name);
    for (uint32_t i = range->pieces.first; i < range->pieces.end; i++) {
        const RangePiece *piece = &allocation->pieces.items[i];
        buffer_append(text, piece->location
                                ? compilation_text(inspector->compilation, piece->location)
                                : STR("nowhere"));
        for (uint32_t k = piece->intervals.first; k < piece->intervals.end; k++)
            buffer_printf(text, " [%" PRIu32 ", %" PRIu32 ")", allocation->intervals.items[k].first,
                          allocation->intervals.items[k].end);
        buffer_append_byte(text, '\n');
    }
    add_words(inspector, "pieces", "Where and when, at 4 to an instruction", buffer_str(text));
}

static void inspect_code(Inspector *inspector)
{
    const Code *code = &inspector->compilation->code;
    const Routine *routine = code_routine(code);
    uint32_t line = inspector->place.index;
    const LineFacts *facts = &code->facts.items[line];
    Report *report = inspector->report;
    uint64_t total = code_total(code, inspector->event);
    uint64_t cost = 0;
    for (size_t i = 0; i < code->samples.count; i++)
        cost += code->samples.items[i].place == line
                    ? sample_weigh(&code->samples.items[i], inspector->event)
                    : 0;
    routine_append_squeezed(routine, line, &inspector->text);
    report->title = arena_copy(&report->arena, buffer_str(&inspector->text));
    report_add(report, (Column){"offset", "Offset", VALUE_ADDRESS, NULL},
               value_whole(routine->lines[line].address));
    report_add(report, (Column){"address", "Address", VALUE_ADDRESS, NULL},
               value_whole(code->address + routine->lines[line].address));
    add_text(inspector, "bytes", "Bytes", facts->bytes);
    add_id(inspector, "instruction", "Instruction", facts->instruction);
    add_id(inspector, "block", "Block", facts->block);
    add_position(inspector, facts->position);
    report_add_count(report, "samples", "Samples", value_if(total, value_whole(cost)));
    report_add(report, (Column){"share", "Share", VALUE_SHARE, NULL},
               value_ratio((double)cost, total));
}

static void inspect_source(Inspector *inspector)
{
    Place place = inspector->place;
    const SourceText *source = compilation_source(place.compilation, place.inlining);
    Position position = {(int32_t)place.index, place.inlining};
    Report *report = inspector->report;
    const char *noun = place.what == WHAT_LINE ? "Line" : "Position";
    report->title = arena_printf(&report->arena, "%s %" PRIu32,
                                 place.what == WHAT_BYTECODE ? "Bytecode" : noun, place.index);
    if (place.what == WHAT_LINE)
        position.offset = source->lines.items[place.index - 1].offset;
    if (place.what != WHAT_BYTECODE)
        add_position(inspector, position);
    for (size_t i = 0; place.what == WHAT_BYTECODE && i < source->bytecodes.count; i++) {
        if (source->bytecodes.items[i].offset == position.offset)
            add_text(inspector, "text", "Text", source->bytecodes.items[i].text);
    }
}

static Status inspect(Inspector *inspector)
{
    Place place = inspector->place;
    const Phase *phase =
        what_is_in_phase(place.what) ? compilation_phase(place.compilation, place.step) : NULL;
    inspector->report->title = place.compilation->name;
    if (phase && place.what == WHAT_NODE)
        return inspect_node(inspector, phase);
    if (phase && place.what == WHAT_BLOCK)
        return inspect_block(inspector, phase);
    if (phase)
        inspect_range(inspector, &phase->allocation);
    else if (place.what == WHAT_CODE)
        inspect_code(inspector);
    else if (place.what == WHAT_FUNCTION)
        add_words(inspector, "file", "File", place.compilation->file);
    else
        inspect_source(inspector);
    return STATUS_OK;
}

Status graph_inspect(void *model, const Anchor *anchor, Params *params, Report *report)
{
    Place place;
    TRY(place_from_anchor(model, anchor, params->error, &place));
    Host *host = place.compilation->host;
    Inspector inspector = {place.compilation,
                           place,
                           .is_brief = params_bool(params, "brief", false),
                           .report = report,
                           .text = buffer_make(host),
                           .link = buffer_make(host)};
    bool wants_history = params_bool(params, "history", false);
    TRY(program_choose_event(model, params, &inspector.event));
    Status status = inspect(&inspector);
    if (status == STATUS_OK && wants_history && place.what == WHAT_NODE)
        status = history_report(place, report);
    if (inspector.text.failed || inspector.link.failed)
        status = STATUS_NO_MEMORY;
    buffer_free(&inspector.text);
    buffer_free(&inspector.link);
    TRY(status);
    return report_status(report);
}
