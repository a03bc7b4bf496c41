/* source.h: the text of a function, its lines, and positions in it. */
#ifndef FERMATA_GRAPH_SOURCE_H
#define FERMATA_GRAPH_SOURCE_H

#include "graph/phase.h"

typedef struct SourceLine {
    Str text;       /* without its ending */
    int32_t offset; /* the least that it holds; never less than that of the line above */
} SourceLine;

typedef struct Bytecode {
    int32_t offset;
    TextId text;
} Bytecode;

typedef struct SourceText {
    int32_t id;
    TextId function;
    TextId script;
    TextId text;
    int32_t start; /* the offsets that it holds; both are NO_OFFSET when they are unknown */
    int32_t end;
    bool has_line_table; /* then an offset names a whole line, and no character in it */
    ARRAY_OF(SourceLine) lines;
    ARRAY_OF(Bytecode) bytecodes;
    ARRAY_OF(TextId) constants;
    TextId feedback;
} SourceText;

/* One copy of a function inside another. */
typedef struct Inlining {
    int32_t id;
    int32_t source;
    Position call;
} Inlining;

#define NO_POSITION ((Position){NO_OFFSET, NOT_INLINED})

/* For maps. It is 0 only for NO_POSITION. */
static inline uint64_t position_key(Position position)
{
    return ~((uint64_t)(uint32_t)position.inlining << 32 | (uint32_t)position.offset);
}

static inline Position position_from_key(uint64_t key)
{
    return (Position){(int32_t)(uint32_t)~key, (int32_t)(uint32_t)(~key >> 32)};
}

/* What a character counts in an offset. */
static inline int32_t source_units(uint32_t character)
{
    return character > UINT16_MAX ? 2 : 1;
}

void source_free(Host *host, SourceText *source);

/* Sets `lines` and `end`. They point into `text`. */
Status source_split(Host *host, SourceText *source, Str text);

/* After that, for WebAssembly: takes the trace's offset for each line. */
void source_apply_line_table(SourceText *source, const int32_t *offsets, size_t count);

/* From 0, or NO_INDEX for an offset outside the text. */
uint32_t source_line_of(const SourceText *source, int32_t offset);

#endif
