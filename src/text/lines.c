#include "text/lines.h"

#include "base/number.h"

/* Two more than the limit, so that a line just over it is told from one with a CR. */
enum {
    JOINED_SIZE_LIMIT = LINE_SIZE_LIMIT + 2
};

void lines_init(Lines *lines, Host *host, Warnings *warnings)
{
    Scanner scanners[SCANNER_LIMIT];
    scanners_available(scanners);
    *lines = (Lines){.warnings = warnings, .scanner = scanners[0], .joined = buffer_make(host)};
}

void lines_free(Lines *lines)
{
    buffer_free(&lines->joined);
}

void lines_push(Lines *lines, Str chunk)
{
    lines->start = chunk.data;
    lines->scanned = chunk.data;
    lines->chunk_end = chunk.size ? chunk.data + chunk.size : chunk.data;
}

static void drop_spent_line(Lines *lines)
{
    if (lines->joined_is_spent)
        lines->joined.size = 0;
    lines->joined_is_spent = false;
}

static void join(Lines *lines, Str piece)
{
    buffer_append(&lines->joined, str_head(piece, JOINED_SIZE_LIMIT - lines->joined.size));
}

static bool hand_out_joined(Lines *lines, Str *line)
{
    if (!buffer_reserve(&lines->joined, LINE_PADDING))
        return false;
    lines->joined_is_spent = true;
    lines->warnings->line++;
    *line = line_without_return(buffer_str(&lines->joined));
    if (line->size > LINE_SIZE_LIMIT) {
        warnings_add(lines->warnings, "long-line", "the line was cut short at %d MiB",
                     LINE_SIZE_LIMIT >> 20);
        line->size = LINE_SIZE_LIMIT;
    }
    memset(lines->joined.data + line->size, '\n', LINE_PADDING);
    return true;
}

/* Finds the line ends in the next block, short of the chunk's last LINE_PADDING bytes. */
static bool scan_block(Lines *lines)
{
    size_t left = (size_t)(lines->chunk_end - lines->scanned);
    if (left <= LINE_PADDING)
        return false;
    size_t size = MIN(left - LINE_PADDING, SCAN_BLOCK_SIZE);
    lines->block = lines->scanned;
    lines->scanned += size;
    lines->next_end = lines->ends;
    lines->last_end = lines->ends + lines->scanner.find_newlines(lines->block, size, lines->ends);
    return true;
}

/* Scans on while the next line can be handed out where it lies, and says whether it can. */
static bool find_line_in_place(Lines *lines)
{
    if (lines->joined.size)
        return false;
    while (lines->scanned - lines->start < LINE_SIZE_LIMIT - SCAN_BLOCK_SIZE && scan_block(lines)) {
        if (lines->next_end != lines->last_end)
            return true;
    }
    return false;
}

bool lines_next_slowly(Lines *lines, Str *line)
{
    drop_spent_line(lines);
    if (find_line_in_place(lines))
        return lines_next(lines, line);

    Str rest = str_between(lines->start, lines->chunk_end);
    size_t end = str_find_byte(rest, '\n');
    join(lines, str_head(rest, end));
    lines->start = end == STR_NOT_FOUND ? lines->chunk_end : lines->start + end + 1;
    lines->scanned = lines->start;
    return end != STR_NOT_FOUND && hand_out_joined(lines, line);
}

bool lines_take_unended(Lines *lines, Str *line)
{
    drop_spent_line(lines);
    return lines->joined.size && hand_out_joined(lines, line);
}

Str line_take(Str *text)
{
    return line_without_return(str_take_until(text, '\n'));
}
