/* tables.c: all that a trace holds beside its phases: sources, bytecode, positions, counts. */
#include "graph/read/reading.h"

enum {
    INLINING_LIMIT = 4096 /* and of sources. Both are looked up one by one. */
};

static bool has_room(Walk *walk, size_t count)
{
    if (count >= INLINING_LIMIT)
        warnings_add(walk->warnings, "too-many-inlinings",
                     "an inlined call or its source was left out: at most %d are kept",
                     INLINING_LIMIT);
    return count < INLINING_LIMIT;
}

/* NULL when there is no room for it. It is good until the next call. */
static SourceText *source_numbered(Walk *walk, Compilation *compilation, int32_t id)
{
    for (size_t i = 0; i < compilation->sources.count; i++) {
        if (compilation->sources.items[i].id == id)
            return &compilation->sources.items[i];
    }
    if (!has_room(walk, compilation->sources.count))
        return NULL;
    SourceText fresh = {id, .start = NO_OFFSET};
    WALK_APPEND(walk, &compilation->sources, fresh);
    return walk->status == STATUS_OK ? &compilation->sources.items[compilation->sources.count - 1]
                                     : NULL;
}

static void read_bytecode(Walk *walk, SourceText *source)
{
    Bytecode bytecode = {NO_OFFSET, 0};
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "offset"))
            bytecode.offset = walk_offset(walk);
        else if (walk_key_is(walk, "disassembly"))
            bytecode.text = walk_text(walk);
        else
            walk_skip(walk);
    }
    if (bytecode.offset != NO_OFFSET)
        WALK_APPEND(walk, &source->bytecodes, bytecode);
}

static void read_constant(Walk *walk, SourceText *source)
{
    TextId constant = walk_text(walk);
    WALK_APPEND(walk, &source->constants, constant);
}

static void read_each(Walk *walk, SourceText *source, void (*read)(Walk *, SourceText *))
{
    FOR_ELEMENTS (walk)
        read(walk, source);
}

/* V8 writes it again, under the same key, for each inlined copy. */
static void read_bytecode_source(Walk *walk, SourceText *source)
{
    source->bytecodes.count = 0;
    source->constants.count = 0;
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "data"))
            read_each(walk, source, read_bytecode);
        else if (walk_key_is(walk, "constantPool"))
            read_each(walk, source, read_constant);
        else
            walk_skip(walk);
    }
}

/* A record of `sources`, or of `bytecodeSources`. */
static void read_source(Walk *walk, SourceText *source)
{
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "functionName"))
            source->function = walk_text(walk);
        else if (walk_key_is(walk, "sourceName"))
            source->script = walk_text(walk);
        else if (walk_key_is(walk, "sourceText"))
            source->text = walk_text(walk);
        else if (walk_key_is(walk, "startPosition"))
            source->start = walk_offset(walk);
        else if (walk_key_is(walk, "bytecodeSource"))
            read_bytecode_source(walk, source);
        else if (walk_key_is(walk, "feedbackVector"))
            source->feedback = walk_text(walk);
        else
            walk_skip(walk);
    }
}

static void read_sources(Walk *walk, Compilation *compilation)
{
    FOR_MEMBERS (walk) {
        SourceText *source = source_numbered(walk, compilation, (int32_t)walk_key_index(walk));
        if (source)
            read_source(walk, source);
        else
            walk_skip(walk);
    }
}

static void read_function(Walk *walk, Compilation *compilation)
{
    SourceText *own = compilation->sources.items;
    if (walk_peek(walk) == '{')
        read_source(walk, own);
    else
        own->function = walk_text(walk);
    compilation->function = own->function;
}

static void read_inlining(Walk *walk, Compilation *compilation)
{
    Inlining inlining = {(int32_t)walk_key_index(walk), NOT_INLINED, NO_POSITION};
    FOR_MEMBERS (walk) {
        if (walk_key_is(walk, "sourceId"))
            inlining.source = walk_offset(walk);
        else if (walk_key_is(walk, "inliningPosition"))
            inlining.call = read_position(walk);
        else
            walk_skip(walk);
    }
    /* A caller is inlined before its callee. Holding to that leaves no cycle of calls. */
    if (inlining.call.inlining >= inlining.id)
        inlining.call = NO_POSITION;
    if (inlining.id >= 0 && has_room(walk, compilation->inlinings.count))
        WALK_APPEND(walk, &compilation->inlinings, inlining);
}

static void read_inlinings(Walk *walk, Compilation *compilation)
{
    FOR_MEMBERS (walk)
        read_inlining(walk, compilation);
}

static void read_node_positions(Walk *walk, LateTables *tables)
{
    FOR_MEMBERS (walk) {
        uint32_t id = walk_key_index(walk);
        uint64_t key = position_key(read_position(walk));
        if (key)
            walk_keep_status(walk, id_map_set(&tables->positions, id, key));
    }
}

static void read_node_origins(Walk *walk, LateTables *tables)
{
    FOR_MEMBERS (walk) {
        uint32_t id = walk_key_index(walk);
        Origin origin = read_origin(walk);
        WALK_APPEND(walk, &tables->origins, origin);
        if (walk->status == STATUS_OK)
            walk->status = id_map_set(&tables->origin_numbers, id, tables->origins.count);
    }
}

static void read_line_table(Walk *walk, Gathered *gathered)
{
    gathered->compilation->is_wasm = true;
    FOR_ELEMENTS (walk) {
        int32_t offset = walk_offset(walk);
        WALK_APPEND(walk, &gathered->line_table, offset);
    }
}

static void read_event(Walk *walk, Gathered *gathered)
{
    Sample sample = {0};
    walk_keep_status(walk, program_add_event(gathered->program, walk->key, &sample.event));
    FOR_MEMBERS (walk) {
        bool has_address = number_parse_hex(walk->key, &sample.place);
        int64_t count = walk_integer(walk, -1, SAMPLE_COUNT_LIMIT);
        sample.count = (uint64_t)count;
        if (has_address && count >= 0)
            WALK_APPEND(walk, &gathered->compilation->code.stored, sample);
        else if (!walk->is_faulty)
            warnings_add(walk->warnings, "bad-count",
                         "an entry of eventCounts was skipped: it is no address with a count");
    }
}

static void read_event_counts(Walk *walk, Gathered *gathered)
{
    FOR_MEMBERS (walk)
        read_event(walk, gathered);
}

void read_member(Walk *walk, Gathered *gathered)
{
    Compilation *compilation = gathered->compilation;
    if (walk_key_is(walk, "function"))
        read_function(walk, compilation);
    else if (walk_key_is(walk, "source"))
        compilation->sources.items->text = walk_text(walk);
    else if (walk_key_is(walk, "sourcePosition"))
        compilation->sources.items->start = walk_offset(walk);
    else if (walk_key_is(walk, "sources") || walk_key_is(walk, "bytecodeSources"))
        read_sources(walk, compilation);
    else if (walk_key_is(walk, "inlinings"))
        read_inlinings(walk, compilation);
    else if (walk_key_is(walk, "nodePositions"))
        read_node_positions(walk, &gathered->tables);
    else if (walk_key_is(walk, "nodeOrigins") || walk_key_is(walk, "NodeOrigins"))
        read_node_origins(walk, &gathered->tables);
    else if (walk_key_is(walk, "sourceLineToBytecodePosition"))
        read_line_table(walk, gathered);
    else if (walk_key_is(walk, "eventCounts"))
        read_event_counts(walk, gathered);
    else
        walk_skip(walk);
}
