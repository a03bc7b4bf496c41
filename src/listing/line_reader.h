/* line_reader.h: what the readers of a profile share: each is a function of one line. */
#ifndef FERMATA_LISTING_LINE_READER_H
#define FERMATA_LISTING_LINE_READER_H

#include "listing/profile.h"
#include "text/lines.h"
#include "trace/format.h"

/* A reader embeds this as its first member. */
typedef struct LineReader LineReader;
struct LineReader {
    Profile *profile;
    Status (*take)(LineReader *reader, Str line);
    Status (*end)(LineReader *reader); /* or NULL */
    Buffer scratch;
    Lines lines;
};

/* `size` bytes, zeroed but for the LineReader. NULL when memory runs out. */
void *line_reader_create(Profile *profile, size_t size, Status (*take)(LineReader *, Str),
                         Status (*end)(LineReader *));

/* For a Format. */
Status line_reader_feed(void *state, Str chunk);
Status line_reader_finish(void *state, bool was_cut);
void line_reader_close(void *state);

/* For readers of disassembly: a line of the current routine, and the end of that routine. */
static inline void line_reader_add(LineReader *reader, LineType type, uint64_t address, Str text)
{
    if (!builder_add(&reader->profile->drafts.builder, type, address, text))
        warnings_add(reader->profile->warnings, "long-routine",
                     "the line was left out: one shader or function can have 1 GiB of text");
}

Status line_reader_end_routine(LineReader *reader);

/* Lets a copy of the file be known for one. */
void line_reader_hash(LineReader *reader, Str line);

/* The whole lines among the first `limit` bytes; none for a head that is not text. */
Str head_text(Head head, size_t limit);

static inline Sniff sniff_at(Likeness likeness, Head head, Str line)
{
    return (Sniff){likeness, (size_t)(line.data - head.bytes.data)};
}

#endif
