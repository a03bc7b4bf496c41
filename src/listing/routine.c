#include "listing/routine.h"

#include "text/utf8.h"

void routine_free(Host *host, Routine *routine)
{
    memory_free(host, routine->lines);
    *routine = (Routine){0};
}

uint32_t routine_instruction_from(const Routine *routine, uint32_t line)
{
    while (line < routine->line_count && !routine_has_instruction_at(routine, line))
        line++;
    return line < routine->line_count ? line : NO_LINE;
}

uint32_t routine_instruction_before(const Routine *routine, uint32_t line)
{
    while (line && !routine_has_instruction_at(routine, line - 1))
        line--;
    return line ? line - 1 : NO_LINE;
}

uint32_t routine_owner(const Routine *routine, uint32_t line)
{
    bool looks_down = routine->lines[line].type != LINE_CONTINUATION;
    uint32_t below = looks_down ? routine_instruction_from(routine, line) : NO_LINE;
    return below != NO_LINE ? below : routine_instruction_before(routine, line);
}

uint32_t routine_line_at(const Routine *routine, uint64_t address)
{
    for (uint32_t line = 0; line < routine->line_count; line++) {
        if (routine->lines[line].address == address && routine_has_instruction_at(routine, line))
            return line;
    }
    return NO_LINE;
}

Str routine_source(const Routine *routine, uint32_t line)
{
    while (line && routine->lines[line].type != LINE_SOURCE)
        line--;
    return routine->lines[line].type == LINE_SOURCE ? routine_text(routine, line) : STR("");
}

void append_squeezed(Buffer *out, Str text)
{
    for (text = str_trim(text); text.size;) {
        size_t size = 0;
        while (size < text.size && !is_blank(text.data[size]))
            size++;
        utf8_append_printable(out, str_head(text, size));
        text = str_trim_start(str_skip(text, size));
        if (text.size)
            buffer_append_byte(out, ' ');
    }
}

void routine_append_squeezed(const Routine *routine, uint32_t line, Buffer *out)
{
    append_squeezed(out, routine_text(routine, line));
    while (++line < routine->line_count && routine->lines[line].type == LINE_CONTINUATION) {
        buffer_append_byte(out, ' ');
        append_squeezed(out, routine_text(routine, line));
    }
}

RoutineBuilder builder_make(Host *host)
{
    return (RoutineBuilder){buffer_make(host), buffer_make(host), 0};
}

void builder_free(RoutineBuilder *builder)
{
    buffer_free(&builder->lines);
    buffer_free(&builder->text);
}

static Status copy_lines(const RoutineBuilder *builder, Routine *routine)
{
    char *block = memory_allocate(builder->text.host, builder->lines.size + builder->text.size, 1);
    if (!block)
        return STATUS_NO_MEMORY;
    routine->lines = memcpy(block, builder->lines.data, builder->lines.size);
    if (builder->text.size)
        memcpy(block + builder->lines.size, builder->text.data, builder->text.size);
    routine->line_count = (uint32_t)(builder->lines.size / sizeof(CodeLine));
    routine->instruction_count = builder->instruction_count;
    return STATUS_OK;
}

Status builder_finish(RoutineBuilder *builder, Routine *routine)
{
    TRY(buffer_status(&builder->lines));
    TRY(buffer_status(&builder->text));
    if (builder->instruction_count)
        TRY(copy_lines(builder, routine));
    buffer_clear(&builder->lines);
    buffer_clear(&builder->text);
    builder->instruction_count = 0;
    return STATUS_OK;
}
