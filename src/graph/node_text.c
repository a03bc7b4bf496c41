#include "graph/node_text.h"

#include <inttypes.h>

void node_append_name(const Compilation *compilation, const Node *node, Buffer *out)
{
    if (!node->is_unnumbered)
        buffer_printf(out, "%" PRIu32 ": ", node->id);
    buffer_append(out, compilation_text(compilation, node->label));
}

void node_append_text(const Compilation *compilation, const Node *node, Buffer *out)
{
    const TextId others[] = {node->title == node->label ? 0 : node->title, node->type,
                             node->properties};
    node_append_name(compilation, node, out);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        buffer_append_c(out, others[i] ? "  " : "");
        buffer_append(out, compilation_text(compilation, others[i]));
    }
}

bool node_matches(const Compilation *compilation, const Node *node, Sought *sought, Str *match)
{
    sought->squeezed.size = 0;
    node_append_text(compilation, node, &sought->squeezed);
    return pattern_find(&sought->pattern, buffer_str(&sought->squeezed), &sought->scratch, match);
}
