/* turbofan.c: a file of V8's --trace-turbo.
 *
 * Bytes are held until a phase, or another member of the outermost object, is whole. So memory
 * follows the largest phase, and a file that is cut keeps every phase that was closed. */
#include "graph/formats.h"
#include "graph/read/reading.h"

#include <inttypes.h>

enum {
    KEY_SIZE_LIMIT = 1 << 10,
    PIECE_SIZE_LIMIT = 1 << 30,
    PHASE_LIMIT = 4096, /* V8 has about a hundred, and a history passes through them all */
};

typedef enum Expectation {
    EXPECT_OBJECT,
    EXPECT_KEY,
    EXPECT_VALUE,
    EXPECT_PHASE,
    EXPECT_NOTHING,
    EXPECT_NO_SENSE, /* after damage */
} Expectation;

typedef struct TurbofanReader {
    Gathered gathered;
    Expectation expectation;
    Buffer held;
    size_t taken;   /* of `held` */
    uint64_t start; /* of `held`, in the file */
    Skipper skipper;
    char key[KEY_SIZE_LIMIT];
    size_t key_size;
    Buffer scratch;
} TurbofanReader;

static Walk walk_over(TurbofanReader *reader, Str text)
{
    return (Walk){text.data,
                  text.data + text.size,
                  {reader->key, reader->key_size},
                  .texts = &reader->gathered.compilation->texts,
                  .scratch = &reader->scratch,
                  .warnings = reader->gathered.program->workspace.warnings};
}

static void give_up(TurbofanReader *reader, const char *cause)
{
    warnings_add(
        reader->gathered.program->workspace.warnings, "damaged",
        "what starts at byte %" PRIu64 " %s; it and the rest are lost; whole phases kept: %" PRIu32,
        reader->start + reader->taken, cause, reader->gathered.compilation->listed_phase_count);
    reader->expectation = EXPECT_NO_SENSE;
}

/* The steps below take what they can from `rest`, which starts with no space. */
static void take_key(TurbofanReader *reader, Str rest)
{
    Walk walk = walk_over(reader, str_head(rest, KEY_SIZE_LIMIT));
    if (!walk_take_key(&walk)) {
        if (rest.size >= KEY_SIZE_LIMIT || rest.data[0] != '"')
            give_up(reader, "is not JSON");
        return;
    }
    reader->key_size = walk.key.size;
    memcpy(reader->key, walk.key.data, walk.key.size);
    reader->taken += (size_t)(walk.next - rest.data);
    reader->expectation = EXPECT_VALUE;
}

static Status take_value(TurbofanReader *reader, Str rest)
{
    if (reader->expectation == EXPECT_PHASE &&
        reader->gathered.compilation->listed_phase_count == PHASE_LIMIT) {
        give_up(reader, "is a phase beyond the limit of 4,096");
        return STATUS_OK;
    }
    if (!skipper_run(&reader->skipper, rest)) {
        if (reader->skipper.offset > PIECE_SIZE_LIMIT)
            give_up(reader, "is larger than 1 GiB");
        return STATUS_OK;
    }
    size_t size = reader->skipper.offset;
    reader->skipper = (Skipper){0};
    /* Only what follows a string or a number tells that it has ended. */
    bool is_container = rest.data[0] == '{' || rest.data[0] == '[';
    Walk walk = walk_over(reader, is_container ? str_head(rest, size) : rest);
    (reader->expectation == EXPECT_PHASE ? read_phase : read_member)(&walk, &reader->gathered);
    TRY(walk.status);
    if (walk.is_faulty)
        give_up(reader, "is not JSON, even after repairs");
    else if (reader->expectation == EXPECT_VALUE)
        reader->expectation = EXPECT_KEY;
    reader->taken += size;
    return STATUS_OK;
}

/* Brackets and commas between the pieces. */
static bool take_punctuation(TurbofanReader *reader, char byte)
{
    Expectation now = reader->expectation;
    bool is_in_list = now == EXPECT_KEY || now == EXPECT_PHASE;
    if ((now == EXPECT_OBJECT && byte == '{') || (now == EXPECT_PHASE && byte == ']'))
        reader->expectation = EXPECT_KEY;
    else if (now == EXPECT_KEY && byte == '}')
        reader->expectation = EXPECT_NOTHING;
    else if (now == EXPECT_VALUE && byte == '[' &&
             str_is((Str){reader->key, reader->key_size}, "phases"))
        reader->expectation = EXPECT_PHASE;
    else if (!is_space(byte) && !(is_in_list && byte == ','))
        return false;
    reader->taken++;
    return true;
}

static Status take_piece(TurbofanReader *reader)
{
    Str rest = str_skip(buffer_str(&reader->held), reader->taken);
    if (take_punctuation(reader, rest.data[0]))
        return STATUS_OK;
    if (reader->expectation == EXPECT_VALUE || reader->expectation == EXPECT_PHASE)
        return take_value(reader, rest);
    if (reader->expectation == EXPECT_KEY)
        take_key(reader, rest);
    else
        give_up(reader, "lies outside the trace's object");
    return STATUS_OK;
}

static Status feed(void *state, Str chunk)
{
    TurbofanReader *reader = state;
    Buffer *held = &reader->held;
    if (reader->expectation == EXPECT_NO_SENSE || !chunk.size)
        return STATUS_OK;
    buffer_append(held, chunk);
    if (held->failed || !held->data)
        return STATUS_NO_MEMORY;
    for (size_t before = SIZE_MAX; reader->taken != before && reader->taken < held->size &&
                                   reader->expectation != EXPECT_NO_SENSE;) {
        before = reader->taken;
        TRY(take_piece(reader));
    }
    if (reader->taken) {
        held->size -= reader->taken;
        memmove(held->data, held->data + reader->taken, held->size);
        reader->start += reader->taken;
        reader->taken = 0;
    }
    return STATUS_OK;
}

static Status split_sources(const Gathered *gathered)
{
    Compilation *compilation = gathered->compilation;
    SourceText *sources = compilation->sources.items;
    for (size_t i = 0; i < compilation->sources.count; i++)
        TRY(source_split(compilation->host, &sources[i],
                         compilation_text(compilation, sources[i].text)));
    if (compilation->is_wasm)
        source_apply_line_table(sources, gathered->line_table.items, gathered->line_table.count);
    return STATUS_OK;
}

static void warn_of_cut(const TurbofanReader *reader)
{
    const char *loss = reader->expectation != EXPECT_PHASE ? "the tables after them"
                       : reader->held.size                 ? "one that was begun, and the rest"
                                                           : "the rest";
    warnings_add(
        reader->gathered.program->workspace.warnings, "truncated",
        "the file is cut short at byte %" PRIu64 "; whole phases kept: %" PRIu32 "; lost: %s",
        reader->start + reader->held.size, reader->gathered.compilation->listed_phase_count, loss);
}

static Status finish(void *state, bool was_cut)
{
    TurbofanReader *reader = state;
    Gathered *gathered = &reader->gathered;
    Compilation *compilation = gathered->compilation;
    if (reader->expectation < EXPECT_NOTHING && !was_cut)
        warn_of_cut(reader);
    buffer_free(&reader->held);
    TRY(split_sources(gathered));
    TRY(program_add(gathered->program, compilation));
    gathered->compilation = NULL;
    TRY(code_read(&compilation->code, &compilation->texts, compilation->name,
                  buffer_str(&gathered->disassembly), gathered->program->workspace.warnings));
    return compilation_link(compilation, &gathered->tables);
}

static void close_reader(void *state)
{
    TurbofanReader *reader = state;
    Gathered *gathered = &reader->gathered;
    Host *host = reader->held.host;
    compilation_destroy(gathered->compilation);
    id_map_free(&gathered->tables.positions);
    id_map_free(&gathered->tables.origin_numbers);
    memory_free(host, gathered->tables.origins.items);
    memory_free(host, gathered->line_table.items);
    buffer_free(&gathered->disassembly);
    buffer_free(&reader->held);
    buffer_free(&reader->scratch);
    memory_free(host, reader);
}

static Status open_reader(void *model, Opening opening, void **state)
{
    Program *program = model;
    Host *host = program->workspace.host;
    TurbofanReader *reader = MEMORY_NEW(host, TurbofanReader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->held = reader->scratch = buffer_make(host);
    reader->gathered =
        (Gathered){program, compilation_create(program->workspace, opening.name),
                   .tables.positions = id_map_make(host),
                   .tables.origin_numbers = id_map_make(host), .disassembly = buffer_make(host)};
    *state = reader;
    return reader->gathered.compilation ? STATUS_OK : STATUS_NO_MEMORY;
}

static Str first_key(Str head)
{
    Walk walk = {head.data, head.size ? head.data + head.size : head.data, .key = {0}};
    return walk_peek(&walk) == '{' && walk_first_member(&walk) ? walk.key : STR("");
}

/* A script that adds counts may write the members in any order. */
static Sniff sniff(Head head)
{
    static const char *const other_keys[] = {"phases",         "source",        "bytecodeSources",
                                             "sourcePosition", "nodePositions", "eventCounts",
                                             "inlinings"};
    Str key = first_key(str_head(head.bytes, KEY_SIZE_LIMIT));
    bool is_like = str_is(key, "function");
    for (size_t i = 0; i < COUNT_OF(other_keys); i++)
        is_like |= str_is(key, other_keys[i]) && str_contains(head.bytes, STR("\"opcode\""));
    bool is_one = is_like && str_contains(head.bytes, STR("\"phases\""));
    return (Sniff){is_one ? LIKENESS_CERTAIN : LIKENESS_NONE, 0};
}

static bool explain(Str head, bool is_expected, Error *error)
{
    (void)is_expected;
    if (!str_is(first_key(head), "function"))
        return false;
    error_word(error, "it starts like a V8 compiler trace, but has no \"phases\"; it may have "
                      "been cut short before the first");
    return true;
}

const Format turbofan_format = {
    .name = "turbofan",
    .title = "V8 --trace-turbo JSON",
    .kind = &graph_kind,
    .role = FILE_PART,
    .companion = &graph_samples_format,
    .is_binary = true, /* a raw CR in a string is no line's end */
    .sniff = sniff,
    .explain = explain,
    .open = open_reader,
    .feed = feed,
    .finish = finish,
    .close = close_reader,
};
