/* lines.h: whole lines from chunks cut anywhere.
 *
 *     lines_push(&lines, chunk);
 *     while (lines_next(&lines, &line))
 *         ...
 *     return lines_status(&lines);
 *
 * A line comes without its LF or CRLF and is valid until the next call. Most point straight into
 * the chunk. LINE_PADDING bytes after every line are readable, and the first of them is a CR or
 * an LF, so a parser can load whole words and needs few bounds checks. A line longer than
 * LINE_SIZE_LIMIT is cut there, with a warning. The count of lines is kept in the Warnings. */
#ifndef FERMATA_TEXT_LINES_H
#define FERMATA_TEXT_LINES_H

#include "base/buffer.h"
#include "base/hints.h"
#include "base/warnings.h"
#include "text/scan.h"

enum {
    LINE_PADDING = 32,
    LINE_SIZE_LIMIT = 2 << 20,
};

typedef struct Lines {
    const uint16_t *next_end; /* line ends in `block` not yet handed out... */
    const uint16_t *last_end; /* ...up to here */
    const char *block;
    const char *start; /* of the next line */
    Warnings *warnings;
    const char *scanned; /* line ends before here have been found */
    const char *chunk_end;
    Scanner scanner;
    Buffer joined; /* a line that spans chunks, or lacks padding where it lies */
    bool joined_is_spent;
    uint16_t ends[SCAN_BLOCK_SIZE + SCAN_SLACK];
} Lines;

void lines_init(Lines *lines, Host *host, Warnings *warnings);
void lines_free(Lines *lines);

/* `chunk` must stay valid until lines_next returns false. */
void lines_push(Lines *lines, Str chunk);

bool lines_next_slowly(Lines *lines, Str *line);

static inline Str line_without_return(Str line)
{
    line.size -= line.size && line.data[line.size - 1] == '\r';
    return line;
}

static inline bool lines_next(Lines *lines, Str *line)
{
    if (lines->next_end == lines->last_end) {
        Str slowly = {0}; /* so that the caller's line can stay in registers */
        bool is_found = lines_next_slowly(lines, &slowly);
        *line = slowly;
        return is_found;
    }
    const char *end = lines->block + *lines->next_end++;
    /* The chunk was written by another core. Spread out so, fetching it costs no time. */
    prefetch_at(end, SCAN_BLOCK_SIZE + SCAN_BLOCK_SIZE / 2);
    *line = line_without_return(str_between(lines->start, end));
    lines->start = end + 1;
    lines->warnings->line++;
    return true;
}

/* After the last chunk: the line that had no ending, if there is one. */
bool lines_take_unended(Lines *lines, Str *line);

static inline Status lines_status(const Lines *lines)
{
    return buffer_status(&lines->joined);
}

/* Takes a line from text that is all in memory. It has no padding. */
Str line_take(Str *text);

#endif
