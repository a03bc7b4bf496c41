/* dot.c: a phase for Graphviz: its nodes, or its blocks with the nodes listed inside. */
#include "graph/answers.h"
#include "graph/node_text.h"
#include "graph/sight.h"
#include "text/utf8.h"

#include <inttypes.h>

typedef struct Dot {
    Buffer *out;
    Buffer text; /* that is yet to be quoted */
} Dot;

/* In a label, a backslash starts a command and an ampersand an entity. */
static void quote_text(Dot *dot)
{
    for (Str rest = buffer_str(&dot->text); rest.size;) {
        uint32_t character = utf8_printable(utf8_take(&rest));
        if (character == '"' || character == '\\')
            buffer_append_byte(dot->out, '\\');
        utf8_append(dot->out, character);
        if (character == '&')
            buffer_append_c(dot->out, "amp;");
    }
    dot->text.size = 0;
}

static void write_sea(Dot *dot, const Sight *sight)
{
    static const char *const styles[EDGE_TYPE_COUNT] = {
        [EDGE_VALUE] = "solid",   [EDGE_CONTEXT] = "dotted", [EDGE_FRAME_STATE] = "dotted",
        [EDGE_EFFECT] = "dashed", [EDGE_CONTROL] = "bold",
    };
    const Phase *phase = sight->phase;
    for (size_t i = 0; i < phase->nodes.count; i++) {
        const Node *node = &phase->nodes.items[i];
        if (sight->node_is_hidden[i])
            continue;
        buffer_printf(dot->out, "  n%" PRIu32 " [label=\"", node->id);
        node_append_name(sight->compilation, node, &dot->text);
        quote_text(dot);
        buffer_printf(dot->out, "\"%s];\n",
                      node->is_dead      ? " style=dashed"
                      : node->is_control ? " style=bold"
                                         : "");
    }
    for (size_t i = 0; i < phase->edges.count; i++) {
        const Edge *edge = &phase->edges.items[i];
        if (!sight->node_is_hidden[edge->source] && !sight->node_is_hidden[edge->target])
            buffer_printf(dot->out, "  n%" PRIu32 " -> n%" PRIu32 " [class=\"%s\" style=%s];\n",
                          phase->nodes.items[edge->source].id, phase->nodes.items[edge->target].id,
                          edge_type_names[edge->type], styles[edge->type]);
    }
}

static void write_row(Dot *dot, const Sight *sight, const Node *node)
{
    const Phase *phase = sight->phase;
    node_append_name(sight->compilation, node, &dot->text);
    for (uint32_t i = 0; i < node->input_count && phase->form != FORM_SEQUENCE; i++)
        buffer_printf(&dot->text, " #%" PRIu32,
                      phase->nodes.items[phase_input(phase, node, i)->source].id);
    quote_text(dot);
    buffer_append_c(dot->out, "\\l");
}

static void write_blocks(Dot *dot, const Sight *sight)
{
    const Phase *phase = sight->phase;
    for (size_t i = 0; i < phase->blocks.count; i++) {
        const Block *block = &phase->blocks.items[i];
        buffer_printf(dot->out, "  B%" PRIu32 " [label=\"B%" PRIu32 "%s\\n", block->id, block->id,
                      block->is_loop ? " loop" : "");
        for (uint32_t j = 0; j < block->node_count; j++)
            write_row(dot, sight, &phase->nodes.items[block->first_node + j]);
        buffer_printf(dot->out, "\"%s];\n", block->is_deferred ? " style=dashed" : "");
        for (uint32_t j = 0; j < block->predecessor_count; j++)
            buffer_printf(dot->out, "  B%" PRIu32 " -> B%" PRIu32 ";\n",
                          phase->blocks.items[phase->links.items[block->first_predecessor + j]].id,
                          block->id);
    }
}

static Status write_phase(Sight *sight, void *out)
{
    Dot dot = {out, buffer_make(sight->arena.host)};
    buffer_append_c(out, "digraph \"");
    buffer_append(&dot.text, sight->compilation->name);
    buffer_append(&dot.text, STR(": "));
    buffer_append(&dot.text, compilation_text(sight->compilation, sight->phase->name));
    quote_text(&dot);
    buffer_append_c(out, "\" {\n  node [shape=box fontname=monospace];\n");
    (sight->phase->form == FORM_SEA ? write_sea : write_blocks)(&dot, sight);
    buffer_append_c(out, "}\n");
    Status status = buffer_status(&dot.text);
    buffer_free(&dot.text);
    return status;
}

/* One piece: a phase is in memory anyway. */
Status graph_count_dot(void *model, Params *params, uint64_t *count)
{
    (void)model;
    (void)params;
    *count = 1;
    return STATUS_OK;
}

Status graph_write_dot(void *model, Params *params, uint64_t first, uint64_t end, Buffer *out)
{
    (void)first;
    (void)end;
    return sight_visit(model, params, write_phase, out);
}
