/* o3.c: the reader of gem5's O3PipeView logs.
 *
 * The log gives ticks, and how many make a cycle is known only at its end. So ops are stored in
 * ticks, and become cycles when their page is decoded. */
#include <inttypes.h>

#include "pipeline/formats.h"
#include "pipeline/o3_debug.h"
#include "text/fields.h"
#include "text/lines.h"

/* The stages come first, and are also their indexes in the trace's Stages. */
typedef enum Record {
    RECORD_FETCH,
    RECORD_DECODE,
    RECORD_RENAME,
    RECORD_DISPATCH,
    RECORD_ISSUE,
    RECORD_COMPLETE,
    RECORD_RETIRE,
    RECORD_THREAD,
    RECORD_UNKNOWN,
} Record;

static const struct {
    const char word[10];
    size_t size;
    const char *stage;
} records[RECORD_UNKNOWN] = {
    {"fetch", 5, "F"},  {"decode", 6, "Dc"},   {"rename", 6, "Rn"}, {"dispatch", 8, "Ds"},
    {"issue", 5, "Is"}, {"complete", 8, "Cm"}, {"retire", 6, "Rt"}, {"thread", 6, NULL},
};

#define MARKER STR("O3PipeView:")

typedef struct O3Reader {
    Pipeline *pipeline;
    Window *window;
    Warnings *warnings;
    Str line;
    bool line_is_unended;
    bool has_latest;
    uint64_t latest; /* the sequence number of the latest fetch */
    int64_t first_tick;
    /* Old BOOM tags each line with its op, and writes no `retire` for a squashed one. */
    bool is_tagged;
    uint64_t highest_retired;
    ARRAY_OF(uint64_t) undecided; /* tagged ops sealed in flight, above `highest_retired` */
    DebugLines debug;
    Lines lines;
} O3Reader;

/* Syntax */

/* Finds "O3PipeView:word:" anywhere in the line. */
static bool find_record(Str line, Str *word, Str *rest)
{
    for (;;) {
        size_t at = str_find(line, MARKER);
        if (at == STR_NOT_FOUND)
            return false;
        line = str_skip(line, at + MARKER.size);
        size_t size = 0;
        while (size < line.size && line.data[size] >= 'a' && line.data[size] <= 'z')
            size++;
        if (size && size < line.size && line.data[size] == ':') {
            *word = str_head(line, size);
            *rest = str_skip(line, size + 1);
            return true;
        }
    }
}

static Record record_named(Str word)
{
    Record record = 0;
    while (record < RECORD_UNKNOWN &&
           !str_equal(word, (Str){records[record].word, records[record].size}))
        record++;
    return record;
}

/* The record that a padded line starts with, as nearly all do. Its end stops every comparison. */
static ALWAYS_INLINE Record record_starting(Str line)
{
    if (memcmp(line.data, MARKER.data, MARKER.size) != 0)
        return RECORD_UNKNOWN;
    const char *word = line.data + MARKER.size;
#pragma GCC unroll 8
    for (Record record = 0; record < RECORD_UNKNOWN; record++) {
        size_t size = records[record].size;
        if (memcmp(word, records[record].word, size) == 0 && word[size] == ':')
            return record;
    }
    return RECORD_UNKNOWN;
}

static Sniff o3_sniff(Head head)
{
    Str lines = head_lines(head);
    Str word;
    Str rest;
    for (Str unread = lines; find_record(unread, &word, &rest); unread = rest) {
        if (record_named(word) != RECORD_UNKNOWN)
            return (Sniff){LIKENESS_CERTAIN, (size_t)(word.data - lines.data)};
    }
    return (Sniff){LIKENESS_NONE, 0};
}

/* A line may also start with a tick. */
static bool take_tag(Str line, uint64_t *tag)
{
    line = str_trim_start(line);
    uint64_t number;
    if (!line.size || !is_digit(line.data[0]) || !number_take_u64(&line, &number) ||
        !str_starts_with(str_trim_start(line), STR(";")))
        return false;
    *tag = number;
    return true;
}

/* An empty tick reads as 0. */
static ALWAYS_INLINE bool take_tick(Fields *fields, int64_t *tick)
{
    Fields again = *fields;
    uint64_t number;
    bool is_number = fields_take_u64(fields, &number) && number <= INT64_MAX;
    *tick = is_number ? (int64_t)number : 0;
    return is_number || !str_trim(fields_take(&again)).size;
}

static Status skip_line(O3Reader *reader, const char *code, const char *reason)
{
    if (reader->line_is_unended)
        return warnings_skip_cut_line(reader->warnings, reader->line);
    return SKIP(reader->warnings, code, "%s: \"%.*s\"", reason, STR_QUOTE(reader->line));
}

/* Phases */

static void measure_tick(O3Reader *reader, int64_t tick)
{
    Pipeline *pipeline = reader->pipeline;
    pipeline->last_time = MAX(pipeline->last_time, tick);
    int64_t divisor = pipeline->measured_ticks_per_cycle;
    int64_t other = MAX(tick, reader->first_tick) - MIN(tick, reader->first_tick);
    while (divisor) {
        int64_t remainder = other % divisor;
        other = divisor;
        divisor = remainder;
    }
    pipeline->measured_ticks_per_cycle = other;
}

/* Each phase lasts until the next starts, none starts before the previous, and the last is open. */
static void chain_phases_from(LiveOp *live, uint32_t first)
{
    Phase *phases = live->op.phases;
    for (uint32_t i = MAX(first, 1); i < live->op.phase_count; i++) {
        phases[i].start = MAX(phases[i].start, phases[i - 1].start);
        phases[i].end = phases[i].start;
        live_op_end_phase(live, &phases[i - 1], phases[i].start);
    }
}

static Status reach_stage(O3Reader *reader, LiveOp *live, Record stage, int64_t tick)
{
    uint32_t position = live->op.phase_count;
    while (position && live->op.phases[position - 1].stage > stage)
        position--;
    if (position && live->op.phases[position - 1].stage == stage)
        return skip_line(reader, "repeated-stage", "the op has already reached this stage");
    Phase *added;
    TRY(live_op_start_phase(live, stage, tick, &added));
    for (Phase *slot = added; slot > live->op.phases + position; slot--) {
        Phase moved = *slot;
        slot[0] = slot[-1];
        slot[-1] = moved;
    }
    chain_phases_from(live, position);
    measure_tick(reader, tick);
    reader->window->tally.phases++;
    return STATUS_OK;
}

static void end_op(O3Reader *reader, LiveOp *live, OpStatus status)
{
    Phase *last = &live->op.phases[live->op.phase_count - 1];
    live_op_end_phase(live, last, last->start);
    last->ending = ENDING_NEXT_CYCLE;
    window_end_op(reader->window, live, status, last->start);
}

/* Store ticks lie off the clock's edge, so they are kept out of the divisor. */
static Status add_store(O3Reader *reader, LiveOp *live, int64_t tick)
{
    Pipeline *pipeline = reader->pipeline;
    uint32_t stage;
    TRY(stages_add(&pipeline->stages, STR("1"), STR("St"), reader->warnings, &stage));
    Phase *store;
    TRY(live_op_start_phase(live, stage, live->op.end, &store));
    if (store) {
        live_op_end_phase(live, store, MAX(tick, live->op.end));
        pipeline->last_time = MAX(pipeline->last_time, tick);
        reader->window->tally.phases++;
    }
    return STATUS_OK;
}

/* Records */

static Status read_fetch(O3Reader *reader, Str rest)
{
    Fields fields = fields_of(rest, ':');
    reader->has_latest = false;
    int64_t tick;
    uint64_t number;
    bool has_tick = take_tick(&fields, &tick);
    Str address = str_trim(fields_take(&fields));
    fields_take(&fields);
    bool has_number = fields_take_u64(&fields, &number);
    if (!fields_remain(&fields))
        return skip_line(reader, "missing-field",
                         "expected fetch:tick:pc:micro-pc:sequence:disassembly");
    if (!has_tick || !has_number)
        return skip_line(reader, "bad-number", "a bad tick or sequence number");

    if (!reader->window->tally.ops)
        reader->first_tick = tick;
    LiveOp *live;
    TRY(pipeline_add_op(reader->pipeline, number, tick, &live));
    reader->has_latest = true;
    reader->latest = number;
    live->op.has_sim_id = true;
    live->op.sim_id = number;
    TRY(live_op_append_label(live, address));
    TRY(live_op_append_label(live, STR(": ")));
    TRY(live_op_append_label(live, str_trim(fields_rest(&fields))));
    return reach_stage(reader, live, RECORD_FETCH, tick);
}

static ALWAYS_INLINE Status read_retire(O3Reader *reader, LiveOp *live, int64_t tick, Fields fields)
{
    int64_t store_tick = 0;
    if (str_is(str_trim(fields_take(&fields)), "store") && !take_tick(&fields, &store_tick))
        return skip_line(reader, "bad-number", "a bad store tick");
    if (tick) {
        TRY(reach_stage(reader, live, RECORD_RETIRE, tick));
        reader->highest_retired = MAX(reader->highest_retired, live->op.key.number);
    }
    end_op(reader, live, tick ? OP_RETIRED : OP_FLUSHED);
    if (tick && store_tick)
        TRY(add_store(reader, live, store_tick));
    return debug_lines_attach(&reader->debug, live);
}

static ALWAYS_INLINE Status read_thread(O3Reader *reader, LiveOp *live, Fields fields)
{
    uint64_t thread;
    if (!fields_take_u64(&fields, &thread))
        return skip_line(reader, "bad-number", "expected thread:tick:thread");
    live->has_own_thread = true;
    return pipeline_set_thread(reader->pipeline, live, thread);
}

/* A tick that lost its last digits would be read as a far smaller one, and ruin the divisor. */
static ALWAYS_INLINE bool tick_looks_cut(const O3Reader *reader, const LiveOp *live, int64_t tick,
                                         Fields after)
{
    if (!reader->line_is_unended || fields_remain(&after))
        return false;
    bool is_empty = reader->line.data[reader->line.size - 1] == ':';
    return is_empty || (tick && tick < live->op.fetch);
}

static ALWAYS_INLINE Status find_owner(O3Reader *reader, const uint64_t *tag, LiveOp **live)
{
    *live = NULL;
    if (tag || reader->has_latest)
        TRY(window_reach(reader->window, tag ? *tag : reader->latest, live));
    if (*live && (*live)->op.status != OP_INCOMPLETE)
        *live = NULL;
    return STATUS_OK;
}

/* `tag` is NULL for a line without one. */
static ALWAYS_INLINE Status read_record(O3Reader *reader, Record record, const uint64_t *tag,
                                        Str rest)
{
    if (record == RECORD_FETCH) {
        reader->is_tagged |= tag != NULL;
        return read_fetch(reader, rest);
    }
    LiveOp *live;
    TRY(find_owner(reader, tag, &live));
    if (!live)
        return SKIP(reader->warnings, "unknown-op", "no fetch line owns this one: \"%.*s\"",
                    STR_QUOTE(reader->line));
    Fields fields = fields_of(rest, ':');
    int64_t tick;
    if (!take_tick(&fields, &tick))
        return skip_line(reader, "bad-number", "a bad tick");
    if (tick_looks_cut(reader, live, tick, fields))
        return skip_line(reader, "truncated", "cut short");
    if (record == RECORD_THREAD)
        return read_thread(reader, live, fields);
    if (record == RECORD_RETIRE)
        return read_retire(reader, live, tick, fields);
    return tick ? reach_stage(reader, live, record, tick) : STATUS_OK;
}

/* What is left of a record when a log is cut within its first word. */
static bool looks_like_stump(Str line)
{
    return str_starts_with(MARKER, line) || str_starts_with(line, MARKER);
}

static bool o3_uses_line(Str line, bool *has_named)
{
    Str word;
    Str rest;
    return looks_like_stump(line) || find_record(line, &word, &rest) ||
           debug_lines_would_use(line, has_named);
}

static RARELY_RUN Status read_line_slowly(O3Reader *reader, Str line)
{
    Str word;
    Str rest;
    if (!find_record(line, &word, &rest)) {
        bool is_stump = reader->line_is_unended && looks_like_stump(line);
        return is_stump ? warnings_skip_cut_line(reader->warnings, reader->line)
                        : debug_lines_read(&reader->debug, line);
    }
    Record record = record_named(word);
    if (record == RECORD_UNKNOWN)
        return skip_line(reader, "unknown-command", "not an O3PipeView stage");
    uint64_t tag;
    return read_record(reader, record, take_tag(line, &tag) ? &tag : NULL, rest);
}

static ALWAYS_INLINE Status read_line(O3Reader *reader, Str line)
{
    reader->line = line;
    Record record = record_starting(line);
    if (record == RECORD_UNKNOWN)
        return read_line_slowly(reader, line);
    return read_record(reader, record, NULL,
                       str_skip(line, MARKER.size + records[record].size + 1));
}

/* The reader */

static Status finish_op(void *context, LiveOp *live)
{
    O3Reader *reader = context;
    uint64_t number = live->op.key.number;
    if (reader->is_tagged && live->op.status == OP_INCOMPLETE) {
        if (number < reader->highest_retired)
            end_op(reader, live, OP_FLUSHED);
        else
            TRY(ARRAY_APPEND(reader->pipeline->workspace.host, &reader->undecided, number));
    }
    TRY(debug_lines_attach(&reader->debug, live));
    return debug_lines_link(&reader->debug, live);
}

static Status flush_undecided(O3Reader *reader)
{
    for (size_t i = 0; i < reader->undecided.count; i++) {
        LiveOp *live = NULL;
        if (reader->undecided.items[i] < reader->highest_retired)
            TRY(window_reach(reader->window, reader->undecided.items[i], &live));
        if (live && live->op.status == OP_INCOMPLETE)
            end_op(reader, live, OP_FLUSHED);
    }
    return STATUS_OK;
}

static Status o3_feed(void *state, Str chunk)
{
    O3Reader *reader = state;
    lines_push(&reader->lines, chunk);
    for (Str line; lines_next(&reader->lines, &line);)
        TRY(read_line(reader, line));
    return lines_status(&reader->lines);
}

static Status o3_finish(void *state, bool was_cut)
{
    O3Reader *reader = state;
    if (!was_cut && lines_take_unended(&reader->lines, &reader->line)) {
        reader->line_is_unended = true;
        TRY(read_line_slowly(reader, reader->line));
    }
    TRY(lines_status(&reader->lines));
    TRY(flush_undecided(reader));
    return pipeline_finish(reader->pipeline);
}

static Status describe_model(Pipeline *pipeline)
{
    Warnings *warnings = pipeline->workspace.warnings;
    pipeline->pages.clock.counts_ticks = true;
    pipeline->pages.numbers_by_row = true;
    pipeline->window.repeats = REPEATS_ARE_CORES;
    for (Record record = 0; record <= RECORD_RETIRE; record++) {
        uint32_t stage;
        TRY(stages_add(&pipeline->stages, STR("0"), str_from_c(records[record].stage), warnings,
                       &stage));
    }
    /* A new op has thread index 0, which must mean thread 0. */
    uint16_t index;
    return threads_add(&pipeline->threads, 0, warnings, &index);
}

static Status o3_open(void *model, Opening opening, void **state)
{
    (void)opening;
    Pipeline *pipeline = model;
    Workspace workspace = pipeline->workspace;
    TRY(describe_model(pipeline));
    O3Reader *reader = MEMORY_NEW(workspace.host, O3Reader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->pipeline = pipeline;
    reader->window = &pipeline->window;
    reader->warnings = workspace.warnings;
    reader->debug = debug_lines_make(pipeline);
    lines_init(&reader->lines, workspace.host, workspace.warnings);
    pipeline->window.finisher = finish_op;
    pipeline->window.finisher_context = reader;
    *state = reader;
    return STATUS_OK;
}

static void o3_close(void *state)
{
    O3Reader *reader = state;
    Host *host = reader->pipeline->workspace.host;
    reader->window->finisher = NULL;
    lines_free(&reader->lines);
    debug_lines_free(&reader->debug);
    memory_free(host, reader->undecided.items);
    memory_free(host, reader);
}

const Format o3_format = {
    .name = "o3pipeview",
    .title = "gem5 O3PipeView",
    .kind = &pipeline_kind,
    .shows_early = true,
    .settings = NAMES("ticks_per_cycle"),
    .sniff = o3_sniff,
    .uses_line = o3_uses_line,
    .open = o3_open,
    .feed = o3_feed,
    .finish = o3_finish,
    .close = o3_close,
};
