#include "graph/source.h"

#include "base/bisect.h"
#include "base/number.h"
#include "text/lines.h"
#include "text/utf8.h"

void source_free(Host *host, SourceText *source)
{
    memory_free(host, source->lines.items);
    memory_free(host, source->bytecodes.items);
    memory_free(host, source->constants.items);
}

static int32_t offset_after(int32_t offset, Str text)
{
    int64_t sum = offset;
    while (text.size)
        sum += source_units(utf8_take(&text));
    return offset == NO_OFFSET ? NO_OFFSET : (int32_t)MIN(sum, INT32_MAX);
}

Status source_split(Host *host, SourceText *source, Str text)
{
    source->end = source->start;
    while (text.size) {
        Str before = text;
        SourceLine line = {line_take(&text), source->end};
        TRY(ARRAY_APPEND(host, &source->lines, line));
        source->end = offset_after(source->end, str_head(before, before.size - text.size));
    }
    return STATUS_OK;
}

/* WAT's table counts from the start of the module, and positions from that of the body, which
 * begins with a byte that counts the locals. */
static int64_t start_of_body(const SourceText *source, const int32_t *offsets)
{
    bool has_locals = str_starts_with(str_trim(source->lines.items[1].text), STR("(local"));
    return has_locals ? offsets[1] : (int64_t)offsets[1] - 1;
}

void source_apply_line_table(SourceText *source, const int32_t *offsets, size_t count)
{
    count = MIN(count, source->lines.count);
    bool is_wat = count > 1 && str_starts_with(source->lines.items[0].text, STR("(func"));
    int64_t base = is_wat ? start_of_body(source, offsets) : 0;
    int64_t highest = NO_OFFSET;
    for (size_t i = 0; i < source->lines.count; i++) {
        if (i < count && (i || !is_wat) && offsets[i] >= 0)
            highest = CLAMP(offsets[i] - base, highest, INT32_MAX - 1);
        source->lines.items[i].offset = (int32_t)highest;
    }
    source->has_line_table = true;
    source->start = 0;
    source->end = (int32_t)highest + 1;
}

static uint32_t count_lines_before(const SourceText *source, int32_t offset)
{
    size_t line;
    BISECT(line, 0, source->lines.count, source->lines.items[line].offset < offset);
    return (uint32_t)line;
}

uint32_t source_line_of(const SourceText *source, int32_t offset)
{
    if (offset < 0 || offset < source->start || offset >= source->end)
        return NO_INDEX;
    uint32_t count = count_lines_before(source, offset + 1);
    int32_t own = count ? source->lines.items[count - 1].offset : NO_OFFSET;
    return own == NO_OFFSET ? NO_INDEX : count_lines_before(source, own);
}
