#include "base/warnings.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static Warning *warning_for(Warnings *warnings, const char *code)
{
    for (size_t i = 0; i < warnings->count; i++) {
        if (strcmp(warnings->by_code[i].code, code) == 0)
            return &warnings->by_code[i];
    }
    assert(warnings->count < WARNING_CODE_LIMIT);
    Warning *added = &warnings->by_code[warnings->count++];
    added->code = code;
    return added;
}

void warnings_add(Warnings *warnings, const char *code, const char *format, ...)
{
    Warning *warning = warning_for(warnings, code);
    if (warning->count < WARNING_EXAMPLE_LIMIT) {
        WarningExample *example = &warning->examples[warning->count];
        example->file = warnings->file;
        example->line = warnings->line;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(example->message, sizeof example->message, format, arguments);
        va_end(arguments);
    }
    warning->count++;
    warnings->total++;
}

Status warnings_skip_cut_line(Warnings *warnings, Str line)
{
    return SKIP(warnings, "truncated", "the file ends in the middle of a line: \"%.*s\"",
                STR_QUOTE(line));
}

void warnings_merge(Warnings *warnings, const Warnings *others, Arena *arena)
{
    for (const Warning *other = others->by_code; other < others->by_code + others->count; other++) {
        Warning *warning = warning_for(warnings, other->code);
        size_t place = warning_example_count(warning);
        for (size_t i = 0; i < warning_example_count(other) && place < WARNING_EXAMPLE_LIMIT; i++) {
            WarningExample *example = &warning->examples[place++];
            *example = other->examples[i];
            example->file = arena ? arena_copy(arena, example->file) : example->file;
        }
        warning->count += other->count;
    }
    warnings->total += others->total;
}

void warnings_forget(Warnings *warnings, const char *code)
{
    for (size_t i = 0; i < warnings->count; i++) {
        Warning *warning = &warnings->by_code[i];
        if (strcmp(warning->code, code) != 0)
            continue;
        warnings->total -= warning->count;
        memmove(warning, warning + 1, (--warnings->count - i) * sizeof *warning);
        warnings->by_code[warnings->count].count = 0;
        return;
    }
}

size_t warning_example_count(const Warning *warning)
{
    return warning->count < WARNING_EXAMPLE_LIMIT ? (size_t)warning->count : WARNING_EXAMPLE_LIMIT;
}
