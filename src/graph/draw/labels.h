/* labels.h: text cut to fit a box. */
#ifndef FERMATA_GRAPH_DRAW_LABELS_H
#define FERMATA_GRAPH_DRAW_LABELS_H

#include "base/buffer.h"

/* At most `limit` characters, of which the last is an ellipsis if any are missing. */
void append_shortened(Buffer *out, Str text, size_t limit);

/* The same for a node's label, which also loses the addresses of heap objects. */
void append_short_label(Buffer *out, Str label, size_t limit);

#endif
