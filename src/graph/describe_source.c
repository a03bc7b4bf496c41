/* describe_source.c: one copy of a function for the page: its lines in coloured spans, their heat,
 * and its bytecode. A span is [style, text], and has an offset too where some node starts. */
#include "graph/describe.h"
#include "graph/syntax.h"
#include "listing/lens.h"
#include "text/json_writer.h"
#include "text/utf8.h"

typedef struct Describer {
    const Compilation *compilation;
    const SourceText *source;
    int32_t inlining;
    bool *is_position; /* for each offset from the source's start */
    uint64_t *costs;   /* for each line */
    uint64_t total;
    Tokenizer tokenizer;
    Buffer *out;
} Describer;

typedef struct Span {
    TokenType type;
    Str text;
    int64_t offset; /* or NO_OFFSET */
} Span;

static bool has_characters_at_offsets(const SourceText *source)
{
    return source->start != NO_OFFSET && !source->has_line_table;
}

static void note_position(const Describer *describer, Position position)
{
    const SourceText *source = describer->source;
    if (position.inlining == describer->inlining && position.offset >= source->start &&
        position.offset < source->end)
        describer->is_position[position.offset - source->start] = true;
}

static void find_positions(const Describer *describer)
{
    const Compilation *compilation = describer->compilation;
    for (size_t step = 0; step < compilation->phases.count; step++) {
        const Phase *phase = &compilation->phases.items[step];
        for (size_t i = 0; i < phase->nodes.count; i++)
            note_position(describer, phase->nodes.items[i].position);
    }
    for (size_t i = 0; i < compilation->inlinings.count; i++)
        note_position(describer, compilation->inlinings.items[i].call);
    for (size_t line = 0; line < compilation->code.facts.count; line++)
        note_position(describer, compilation->code.facts.items[line].position);
}

/* What was inlined also counts for the line that calls it. */
static void add_up_lines(Describer *describer, uint32_t event)
{
    const Compilation *compilation = describer->compilation;
    const Code *code = &compilation->code;
    describer->total = code_total(code, event);
    for (size_t i = 0; i < code->samples.count; i++) {
        Position position = code->facts.items[code->samples.items[i].place].position;
        while (position.inlining > describer->inlining) {
            const Inlining *copy = compilation_inlining(compilation, position.inlining);
            position = copy ? copy->call : NO_POSITION;
        }
        uint32_t line = source_line_of(describer->source, position.offset);
        if (position.inlining == describer->inlining && line != NO_INDEX)
            describer->costs[line] += sample_weigh(&code->samples.items[i], event);
    }
}

static void put_span(Buffer *out, Span span)
{
    static const char *const styles[] = {"", "keyword", "number", "string", "comment"};
    if (!span.text.size)
        return;
    json_begin_array(out, NULL);
    json_put_c(out, NULL, styles[span.type]);
    json_put_text(out, NULL, span.text);
    if (span.offset != NO_OFFSET)
        json_put_time(out, NULL, span.offset);
    json_end_array(out);
}

static bool is_position(const Describer *describer, int64_t offset)
{
    const SourceText *source = describer->source;
    return describer->is_position && offset < source->end &&
           describer->is_position[offset - source->start];
}

/* A position's span runs to the end of its token. Other neighbours of one style are joined. */
static void put_spans(Describer *describer, SourceLine line)
{
    Span span = {TOKEN_PLAIN, {line.text.data, 0}, NO_OFFSET};
    int64_t offset = line.offset;
    json_begin_array(describer->out, "spans");
    while (line.text.size) {
        Token token = tokenizer_take(&describer->tokenizer, &line.text);
        bool starts_span = token.type != span.type || span.offset != NO_OFFSET;
        for (Str rest = token.text; rest.size; starts_span = false) {
            bool is_marked = is_position(describer, offset);
            if (starts_span || is_marked) {
                put_span(describer->out, span);
                span = (Span){token.type, {rest.data, 0}, is_marked ? offset : NO_OFFSET};
            }
            offset += source_units(utf8_take(&rest));
            span.text = str_between(span.text.data, rest.data);
        }
    }
    put_span(describer->out, span);
    json_end_array(describer->out);
}

static void put_lines(Describer *describer)
{
    Buffer *out = describer->out;
    json_begin_array(out, "lines");
    for (size_t i = 0; i < describer->source->lines.count; i++) {
        uint64_t cost = describer->costs[i];
        json_begin_object(out, NULL);
        put_spans(describer, describer->source->lines.items[i]);
        if (cost) {
            json_put_count(out, "cost", cost);
            json_put_real(out, "share", (double)cost / (double)describer->total);
            json_put_count(out, "heat", heat_color(cost, describer->total));
        }
        json_end_object(out);
    }
    json_end_array(out);
}

static void put_bytecode(const Compilation *compilation, const SourceText *source, Buffer *out)
{
    json_begin_array(out, "bytecode");
    for (size_t i = 0; i < source->bytecodes.count; i++) {
        json_begin_object(out, NULL);
        json_put_time(out, "offset", source->bytecodes.items[i].offset);
        json_put_text(out, "text", compilation_text(compilation, source->bytecodes.items[i].text));
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "constants");
    for (size_t i = 0; i < source->constants.count; i++)
        json_put_text(out, NULL, compilation_text(compilation, source->constants.items[i]));
    json_end_array(out);
    json_put_text(out, "feedback", compilation_text(compilation, source->feedback));
}

static Status describe(Describer *describer, Arena *arena, uint32_t event)
{
    const SourceText *source = describer->source;
    describer->costs = arena_allocate(arena, source->lines.count + 1, sizeof(uint64_t));
    if (has_characters_at_offsets(source))
        describer->is_position =
            arena_allocate(arena, (size_t)(source->end - source->start) + 1, sizeof(bool));
    TRY(arena_status(arena));
    if (describer->is_position)
        find_positions(describer);
    add_up_lines(describer, event);
    put_lines(describer);
    put_bytecode(describer->compilation, source, describer->out);
    return STATUS_OK;
}

Status describe_source(Program *program, Params *params, Buffer *out)
{
    Compilation *compilation;
    uint32_t event;
    int64_t inlining = params_i64(params, "inlining", NOT_INLINED);
    TRY(program_choose_function(program, params, &compilation));
    TRY(program_choose_event(program, params, &event));
    Describer describer = {compilation, .inlining = (int32_t)CLAMP(inlining, INT32_MIN, INT32_MAX),
                           .tokenizer.is_wasm = compilation->is_wasm, .out = out};
    describer.source = compilation_source(compilation, describer.inlining);
    if (!describer.source)
        return FAIL(params->error, STATUS_NOT_FOUND, "the trace lacks the source of that inlining");
    Arena arena = arena_make(compilation->host);
    Status status = describe(&describer, &arena, event);
    arena_free(&arena);
    return status;
}
