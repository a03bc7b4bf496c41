#include "graph/node_text.h"

#include "text/utf8.h"

#include <inttypes.h>

enum {
    DOMINO_NEITHER = 0x1F063,
    DOMINO_PRODUCES = 0x1F064,
    DOMINO_BOTH = 0x1F06B, /* the one before it consumes */
};

static void append_listed(Buffer *out, size_t start, const char *verb, const char *noun)
{
    buffer_printf(out, "%s%s%s", out->size > start ? "; " : "", verb, noun);
}

static void append_effects(Str text, Buffer *out)
{
    static const char *const effects[] = {
        "heap load",      "off-heap load",          "heap store",
        "off-heap store", "before raw heap access", "after raw heap access",
        "control flow"};
    size_t start = out->size;
    for (size_t count = 0; text.size;) {
        uint32_t character = utf8_take(&text);
        bool is_domino = character >= DOMINO_NEITHER && character <= DOMINO_BOTH;
        const char *effect = is_domino && count < COUNT_OF(effects) ? effects[count++] : NULL;
        if (effect && character == DOMINO_BOTH)
            append_listed(out, start, "produces and consumes ", effect);
        else if (effect && character != DOMINO_NEITHER)
            append_listed(out, start, character == DOMINO_PRODUCES ? "produces " : "consumes ",
                          effect);
        else if (character == 'i' || character == 'a')
            append_listed(out, start, "", character == 'i' ? "creates identity" : "allocates");
    }
    buffer_append_c(out, out->size > start ? "" : "none");
}

void node_append_properties(const Compilation *compilation, const Node *node, Buffer *out)
{
    Str text = compilation_text(compilation, node->properties);
    Str rest = text;
    uint32_t first = rest.size ? utf8_take(&rest) : 0;
    if (first >= DOMINO_NEITHER && first <= DOMINO_BOTH)
        append_effects(text, out);
    else
        buffer_append(out, text);
}

void node_append_name(const Compilation *compilation, const Node *node, Buffer *out)
{
    if (!node->is_unnumbered)
        buffer_printf(out, "%" PRIu32 ": ", node->id);
    buffer_append(out, compilation_text(compilation, node->label));
}

/* The same, and after spaces its long label, its type and its properties. */
static void node_append_text(const Compilation *compilation, const Node *node, Buffer *out)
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
