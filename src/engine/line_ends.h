/* line_ends.h: text whose lines end in CR alone, as text whose lines end in LF.
 *
 * Only a CR before the first LF is taken for a line's end. So any other text is passed on as it is
 * from its second line on, and the readers' loops need know of one line end only. No byte moves. */
#ifndef FERMATA_ENGINE_LINE_ENDS_H
#define FERMATA_ENGINE_LINE_ENDS_H

#include "engine/encoding.h"

typedef struct LineEnds {
    bool has_line_feed;
    bool holds_return; /* which ended the last chunk, and may be half a CRLF */
    Buffer converted;
} LineEnds;

LineEnds line_ends_make(Host *host);
void line_ends_free(LineEnds *ends);

/* The start of a text, converted. It lasts until the next call, and counts as no push. */
Status line_ends_preview(LineEnds *ends, Str start, Str *converted);

/* Chunks may be cut anywhere. */
Status line_ends_push(LineEnds *ends, Str chunk, ChunkSink *sink, void *context);
Status line_ends_finish(LineEnds *ends, ChunkSink *sink, void *context);

#endif
