#include "listing/line_reader.h"

enum {
    BINARY_PROBE_SIZE = 512,
    STRAY_NUL_LIMIT = 2,
};

void *line_reader_create(Profile *profile, size_t size, Status (*take)(LineReader *, Str),
                         Status (*end)(LineReader *))
{
    Host *host = profile->listing.host;
    LineReader *reader = memory_allocate_zeroed(host, 1, size);
    if (!reader)
        return NULL;
    reader->profile = profile;
    reader->take = take;
    reader->end = end;
    reader->scratch = buffer_make(host);
    lines_init(&reader->lines, host, profile->warnings);
    return reader;
}

Status line_reader_feed(void *state, Str chunk)
{
    LineReader *reader = state;
    lines_push(&reader->lines, chunk);
    for (Str line; lines_next(&reader->lines, &line);)
        TRY(reader->take(reader, line));
    TRY(buffer_status(&reader->scratch));
    return lines_status(&reader->lines);
}

Status line_reader_finish(void *state, bool was_cut)
{
    LineReader *reader = state;
    Str line;
    if (!was_cut && lines_take_unended(&reader->lines, &line))
        TRY(reader->take(reader, line));
    TRY(lines_status(&reader->lines));
    if (reader->end)
        TRY(reader->end(reader));
    return buffer_status(&reader->scratch);
}

void line_reader_close(void *state)
{
    LineReader *reader = state;
    lines_free(&reader->lines);
    buffer_free(&reader->scratch);
    memory_free(reader->profile->listing.host, reader);
}

Status line_reader_end_routine(LineReader *reader)
{
    return drafts_end_routine(&reader->profile->drafts);
}

void line_reader_hash(LineReader *reader, Str line)
{
    Dump *dump = reader->profile->drafts.current.dump;
    dump->hash = hash_pair(dump->hash, str_hash(line));
}

Str head_text(Head head, size_t limit)
{
    size_t nul_count = 0;
    for (size_t i = 0; i < MIN(head.bytes.size, BINARY_PROBE_SIZE); i++)
        nul_count += !head.bytes.data[i];
    if (nul_count > STRAY_NUL_LIMIT)
        return STR("");
    return head_lines(
        (Head){str_head(head.bytes, limit), head.is_whole && head.bytes.size <= limit});
}
