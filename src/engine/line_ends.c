#include "engine/line_ends.h"

LineEnds line_ends_make(Host *host)
{
    return (LineEnds){.converted = buffer_make(host)};
}

void line_ends_free(LineEnds *ends)
{
    buffer_free(&ends->converted);
}

Status line_ends_preview(LineEnds *ends, Str start, Str *converted)
{
    Str before_feed = str_head(start, str_find_byte(start, '\n'));
    if (before_feed.size < start.size)
        str_take_suffix(&before_feed, STR("\r"));
    *converted = start;
    if (str_find_byte(before_feed, '\r') == STR_NOT_FOUND)
        return STATUS_OK;
    buffer_clear(&ends->converted);
    buffer_append(&ends->converted, start);
    TRY(buffer_status(&ends->converted));
    for (size_t i = 0; i < before_feed.size; i++) {
        if (ends->converted.data[i] == '\r')
            ends->converted.data[i] = '\n';
    }
    *converted = buffer_str(&ends->converted);
    return STATUS_OK;
}

Status line_ends_push(LineEnds *ends, Str chunk, ChunkSink *sink, void *context)
{
    if (ends->has_line_feed || !chunk.size)
        return sink(context, chunk);
    if (ends->holds_return)
        TRY(sink(context, chunk.data[0] == '\n' ? STR("\r") : STR("\n")));
    ends->has_line_feed = str_find_byte(chunk, '\n') != STR_NOT_FOUND;
    ends->holds_return = !ends->has_line_feed && str_take_suffix(&chunk, STR("\r"));
    TRY(line_ends_preview(ends, chunk, &chunk));
    return chunk.size ? sink(context, chunk) : STATUS_OK;
}

Status line_ends_finish(LineEnds *ends, ChunkSink *sink, void *context)
{
    return ends->holds_return ? sink(context, STR("\n")) : STATUS_OK;
}
