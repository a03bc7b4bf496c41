#include "engine/encoding.h"

Encoding encoding_make(Host *host)
{
    return (Encoding){.converted = buffer_make(host)};
}

void encoding_free(Encoding *encoding)
{
    buffer_free(&encoding->converted);
}

static Status pass_on(Encoding *encoding, Str chunk, ChunkSink *sink, void *context)
{
    if (encoding->is_utf16) {
        buffer_clear(&encoding->converted);
        utf16_push(&encoding->utf16, chunk, &encoding->converted);
        TRY(buffer_status(&encoding->converted));
        chunk = buffer_str(&encoding->converted);
    }
    return chunk.size ? sink(context, chunk) : STATUS_OK;
}

static Status decide(Encoding *encoding, ChunkSink *sink, void *context)
{
    Str first = {encoding->first, encoding->first_size};
    encoding->is_known = true;
    encoding->is_utf16 = utf16_detect(first, &encoding->utf16);
    if (encoding->is_utf16)
        first = str_skip(first, UTF16_MARK_SIZE);
    else
        str_take_prefix(&first, STR("\xEF\xBB\xBF"));
    return pass_on(encoding, first, sink, context);
}

Status encoding_push(Encoding *encoding, Str chunk, ChunkSink *sink, void *context)
{
    while (!encoding->is_known && chunk.size) {
        encoding->first[encoding->first_size++] = chunk.data[0];
        chunk = str_skip(chunk, 1);
        if (encoding->first_size == LONGEST_MARK_SIZE)
            TRY(decide(encoding, sink, context));
    }
    return pass_on(encoding, chunk, sink, context);
}

Status encoding_finish(Encoding *encoding, ChunkSink *sink, void *context)
{
    return encoding->is_known ? STATUS_OK : decide(encoding, sink, context);
}
