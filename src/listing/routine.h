/* routine.h: the lines of one shader or function, in one block of memory, and how it is built. */
#ifndef FERMATA_LISTING_ROUTINE_H
#define FERMATA_LISTING_ROUTINE_H

#include "base/buffer.h"
#include "base/memory.h"
#include "listing/dialect.h"

/* The number of a set of counts, one for each cause, in a Listing. 0 is none. */
typedef uint32_t Tally;

enum {
    TALLY_BITS = 29,
    TALLY_LIMIT = (1 << TALLY_BITS) - 1,
    ROUTINE_SIZE_LIMIT = 1 << 30,
};

#define NO_LINE UINT32_MAX

typedef enum LineType {
    LINE_INSTRUCTION,
    LINE_CONTINUATION, /* of the instruction above */
    LINE_LABEL,        /* its text is the name alone */
    LINE_SOURCE,       /* of the instructions below */
    LINE_TEXT,
} LineType;

/* Only an instruction has an address or a tally. */
typedef struct CodeLine {
    uint64_t address;
    uint32_t text_end;
    unsigned type : 32 - TALLY_BITS;
    unsigned tally : TALLY_BITS;
} CodeLine;

/* It has at least one instruction. */
typedef struct Routine {
    Str name;
    Str detail; /* a few words that tell it from others; borrowed */
    Dialect *dialect;
    CodeLine *lines; /* the text follows them */
    uint32_t line_count;
    uint32_t instruction_count;

    /* A Listing keeps these. */
    Tally tally;
    uint32_t namesake_count;
    uint64_t first_row;
    bool has_wait_count;
    uint32_t wait_count;
} Routine;

void routine_free(Host *host, Routine *routine);

/* Of all its lines, with nothing between them. */
static inline Str routine_whole_text(const Routine *routine)
{
    return (Str){(const char *)(routine->lines + routine->line_count),
                 routine->lines[routine->line_count - 1].text_end};
}

static inline Str routine_text(const Routine *routine, uint32_t line)
{
    const char *text = routine_whole_text(routine).data;
    return str_between(text + (line ? routine->lines[line - 1].text_end : 0),
                       text + routine->lines[line].text_end);
}

static inline bool routine_has_instruction_at(const Routine *routine, uint32_t line)
{
    return routine->lines[line].type == LINE_INSTRUCTION;
}

/* The first instruction at or after `line`, or the last one before it; NO_LINE without one. */
uint32_t routine_instruction_from(const Routine *routine, uint32_t line);
uint32_t routine_instruction_before(const Routine *routine, uint32_t line);

/* The instruction that a line belongs to, or failing that the nearest. */
uint32_t routine_owner(const Routine *routine, uint32_t line);

/* The first instruction that starts there, or NO_LINE. Linear. */
uint32_t routine_line_at(const Routine *routine, uint64_t address);

/* The source line that a line comes under, or empty. */
Str routine_source(const Routine *routine, uint32_t line);

/* Printable, with its continuations, and with each run of spaces made one. */
void routine_append_squeezed(const Routine *routine, uint32_t line, Buffer *out);
void append_squeezed(Buffer *out, Str text);

/* Gathers one routine after another. Failure is sticky, as in a Buffer. */
typedef struct RoutineBuilder {
    Buffer lines;
    Buffer text;
    uint32_t instruction_count;
} RoutineBuilder;

RoutineBuilder builder_make(Host *host);
void builder_free(RoutineBuilder *builder);

/* False, adding nothing, once the routine has reached ROUTINE_SIZE_LIMIT bytes. */
static inline bool builder_add(RoutineBuilder *builder, LineType type, uint64_t address, Str text)
{
    if (builder->lines.size + builder->text.size + text.size > ROUTINE_SIZE_LIMIT)
        return false;
    buffer_append(&builder->text, text);
    CodeLine line = {address, (uint32_t)builder->text.size, type & 7U, 0};
    buffer_append_bytes(&builder->lines, &line, sizeof line);
    builder->instruction_count += type == LINE_INSTRUCTION;
    return true;
}

/* Gives `routine` the lines, unless there was no instruction, and starts afresh. */
Status builder_finish(RoutineBuilder *builder, Routine *routine);

#endif
