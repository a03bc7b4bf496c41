/* kanata.c: the reader of Kanata logs, version 4.
 *
 * This is the hot loop of loading. A line that starts with a command letter and a tab goes
 * straight to its command; everything else, and every kind of damage, takes a slower way. */
#include <inttypes.h>

#include "pipeline/formats.h"
#include "pipeline/kanata_syntax.h"
#include "pipeline/pipeline.h"
#include "pipeline/stage_memo.h"
#include "text/fields.h"
#include "text/lines.h"

enum {
    KNOWN_VERSION = 4,
    SHORT_OP_PHASES = 256,
    LOOK_BACK_ALLOWANCE = 1 << 24,
};

typedef enum Progress {
    SEEKING_HEADER,
    SEEKING_COMMAND, /* the first one shows whether fields are split by tabs or by spaces */
    READING_TABS,
    READING_SPACES,
} Progress;

typedef struct KanataReader {
    Pipeline *pipeline;
    Window *window;
    Warnings *warnings;
    Progress progress;
    int64_t cycle;
    Str line;
    bool line_is_unended;
    uint64_t looked_back; /* phases passed over in long ops */
    Buffer restored;
    Lines lines;
    StageMemo memo;
} KanataReader;

/* Warnings */

static size_t count_fields(Str line)
{
    size_t count = 1;
    for (size_t i = 0; i < line.size; i++)
        count += line.data[i] == '\t';
    return count;
}

static Status skip_malformed(KanataReader *reader, const char *form)
{
    if (reader->line_is_unended)
        return warnings_skip_cut_line(reader->warnings, reader->line);
    size_t wanted = 1;
    for (const char *next = form; *next; next++)
        wanted += *next == ' ';
    bool is_short = count_fields(reader->line) < wanted;
    return SKIP(reader->warnings, is_short ? "missing-field" : "bad-number",
                "%s: expected \"%s\", got \"%.*s\"", is_short ? "too few fields" : "a bad number",
                form, STR_QUOTE(reader->line));
}

static Status skip_unreachable(KanataReader *reader, uint64_t id)
{
    if (window_may_have_passed(reader->window, id))
        return SKIP(reader->warnings, "late-line",
                    "no op %" PRIu64 " is in flight or ended within the last %d ops", id,
                    WINDOW_REACH);
    return SKIP(reader->warnings, "unknown-op", "no I line has declared op %" PRIu64, id);
}

/* Leaves `live` NULL, with a warning, when the op takes no lines. */
static ALWAYS_INLINE Status reach_op(KanataReader *reader, uint64_t id, LiveOp **live)
{
    TRY(window_reach(reader->window, id, live));
    return *live ? STATUS_OK : skip_unreachable(reader, id);
}

/* Commands */

static Status skip_backwards(KanataReader *reader)
{
    return SKIP(reader->warnings, "backwards-cycle",
                "time cannot go back from cycle %" PRId64 ": \"%.*s\"", reader->cycle,
                STR_QUOTE(reader->line));
}

static Status read_set_cycle(KanataReader *reader, Str operands)
{
    Fields fields = fields_of(operands, '\t');
    int64_t cycle;
    if (!number_parse_field_i64(fields_take(&fields), &cycle))
        return skip_malformed(reader, "C= cycle");
    if (reader->window->tally.ops && cycle < reader->cycle)
        return skip_backwards(reader);
    reader->cycle = cycle;
    return STATUS_OK;
}

static Status read_advance(KanataReader *reader, Str operands)
{
    Fields fields = fields_of(operands, '\t');
    Fields again = fields;
    uint64_t count;
    int64_t sum;
    if (fields_take_u64(&fields, &count) && !__builtin_add_overflow(reader->cycle, count, &sum)) {
        reader->cycle = sum;
        return STATUS_OK;
    }
    int64_t signed_count;
    if (number_parse_field_i64(fields_take(&again), &signed_count) && signed_count <= 0)
        return signed_count ? skip_backwards(reader) : STATUS_OK;
    return skip_malformed(reader, "C cycles");
}

static Status read_fetch(KanataReader *reader, Str operands)
{
    Fields fields = fields_of(operands, '\t');
    uint64_t id;
    uint64_t sim_id;
    uint64_t thread;
    bool has_id = fields_take_u64(&fields, &id);
    bool has_sim_id = fields_take_u64(&fields, &sim_id);
    if (!has_id || !fields_take_u64(&fields, &thread))
        return skip_malformed(reader, "I id sim_id thread");
    if (window_is_in_flight(reader->window, id))
        return SKIP(reader->warnings, "duplicate-op", "op %" PRIu64 " is still in flight", id);
    LiveOp *live;
    TRY(pipeline_add_op(reader->pipeline, id, reader->cycle, &live));
    live->op.has_sim_id = has_sim_id;
    live->op.sim_id = has_sim_id ? sim_id : 0;
    return pipeline_set_thread(reader->pipeline, live, thread);
}

static ALWAYS_INLINE Status read_label(KanataReader *reader, Str operands)
{
    Fields fields = fields_of(operands, '\t');
    uint64_t id;
    uint64_t type;
    if (!fields_take_u64(&fields, &id) || !fields_take_u64(&fields, &type) ||
        !fields_remain(&fields))
        return skip_malformed(reader, "L id type text");
    LiveOp *live;
    TRY(reach_op(reader, id, &live));
    if (!live)
        return STATUS_OK;
    Str text = fields_rest(&fields);
    if (type == 0)
        return live_op_append_label(live, text);
    if (type == 1)
        return live_op_append_metadata(live, text);
    if (type != 2)
        return SKIP(reader->warnings, "unknown-type", "L has type 0, 1 or 2, not %" PRIu64, type);
    if (!live->op.phase_count)
        return SKIP(reader->warnings, "unknown-phase",
                    "op %" PRIu64 " has no phase yet to take this metadata", id);
    return live_op_add_note(live, live->op.phase_count - 1, text);
}

typedef struct StageName {
    Str lane;
    Str name;
} StageName;

static bool take_stage_name(Fields fields, StageName *stage)
{
    stage->lane = str_trim(fields_take(&fields));
    bool is_whole = fields_remain(&fields);
    stage->name = str_trim(fields_take(&fields));
    return is_whole;
}

/* Only a lane's last phase can be open, so the search stops there even if it has ended. */
static void end_open_phase_in_lane(KanataReader *reader, LiveOp *live, uint32_t stage)
{
    const Stages *stages = &reader->pipeline->stages;
    uint32_t lane = stages_get(stages, stage)->lane;
    uint32_t open_left = live->open_count;
    for (Phase *phase = live->op.phases + live->op.phase_count; open_left;) {
        phase--;
        bool is_open = phase->ending == ENDING_OPEN;
        if (stages_get(stages, phase->stage)->lane == lane) {
            if (is_open)
                live_op_end_phase(live, phase, reader->cycle);
            return;
        }
        open_left -= is_open;
    }
}

static ALWAYS_INLINE Status start_phase(KanataReader *reader, LiveOp *live, uint32_t stage)
{
    if (live->open_count)
        end_open_phase_in_lane(reader, live, stage);
    Phase *added;
    TRY(live_op_start_phase(live, stage, reader->cycle, &added));
    reader->window->tally.phases += added != NULL;
    return STATUS_OK;
}

static Status skip_unknown_phase(KanataReader *reader)
{
    return SKIP(reader->warnings, "unknown-phase", "no such phase was started: \"%.*s\"",
                STR_QUOTE(reader->line));
}

static ALWAYS_INLINE Status end_phase(KanataReader *reader, LiveOp *live, uint32_t stage)
{
    for (uint32_t i = live->op.phase_count; i--;) {
        if (live->op.phases[i].stage == stage) {
            live_op_end_phase(live, &live->op.phases[i], reader->cycle);
            return STATUS_OK;
        }
    }
    return skip_unknown_phase(reader);
}

/* How many phases start_phase or end_phase will pass over, at most. */
static uint32_t look_back(const Stages *stages, const LiveOp *live, bool starts, uint32_t stage)
{
    if (starts && !live->open_count)
        return 0;
    uint32_t lane = stages_get(stages, stage)->lane;
    uint32_t passed = 0;
    for (uint32_t i = live->op.phase_count; i--; passed++) {
        uint32_t other = live->op.phases[i].stage;
        if (starts ? stages_get(stages, other)->lane == lane : other == stage)
            break;
    }
    return passed;
}

/* A stuck op looks far back now and then. A log that keeps doing so would take quadratic time. */
static RARELY_RUN Status change_long_op(KanataReader *reader, LiveOp *live, bool starts,
                                        uint32_t stage)
{
    if (reader->looked_back > LOOK_BACK_ALLOWANCE + SHORT_OP_PHASES * reader->warnings->line)
        return SKIP(reader->warnings, "too-many-phases",
                    "too many lines have reached back over more than %d phases of an op",
                    SHORT_OP_PHASES);
    reader->looked_back += look_back(&reader->pipeline->stages, live, starts, stage);
    return starts ? start_phase(reader, live, stage) : end_phase(reader, live, stage);
}

static ALWAYS_INLINE Status change_op(KanataReader *reader, LiveOp *live, bool starts,
                                      uint32_t stage)
{
    if (live->op.phase_count > SHORT_OP_PHASES)
        return change_long_op(reader, live, starts, stage);
    return starts ? start_phase(reader, live, stage) : end_phase(reader, live, stage);
}

/* An `S` or `E` line whose stage is spelt in a new way, or that is damaged. */
static RARELY_RUN Status read_phase_slowly(KanataReader *reader, bool starts, Str operands)
{
    Fields fields = fields_of(operands, '\t');
    uint64_t id;
    StageName named;
    if (!fields_take_u64(&fields, &id) || !take_stage_name(fields, &named))
        return skip_malformed(reader, starts ? "S id lane stage" : "E id lane stage");
    if (reader->line_is_unended && !named.name.size)
        return warnings_skip_cut_line(reader->warnings, reader->line);
    LiveOp *live;
    TRY(reach_op(reader, id, &live));
    if (!live)
        return STATUS_OK;
    Stages *stages = &reader->pipeline->stages;
    uint32_t stage;
    if (starts)
        TRY(stages_add(stages, named.lane, named.name, reader->warnings, &stage));
    else if (!stages_find(stages, named.lane, named.name, &stage))
        return skip_unknown_phase(reader);
    stage_memo_learn(&reader->memo, fields_rest(&fields), stage);
    return change_op(reader, live, starts, stage);
}

static ALWAYS_INLINE Status read_phase(KanataReader *reader, bool starts, Str operands)
{
    Fields rest = fields_of(operands, '\t');
    uint64_t id;
    uint32_t stage;
    if (!fields_take_u64(&rest, &id) || !stage_memo_find(&reader->memo, fields_rest(&rest), &stage))
        return read_phase_slowly(reader, starts, operands);
    LiveOp *live;
    TRY(reach_op(reader, id, &live));
    if (!live)
        return STATUS_OK;
    return change_op(reader, live, starts, stage);
}

static Status read_retire(KanataReader *reader, Str operands)
{
    Fields fields = fields_of(operands, '\t');
    uint64_t id;
    uint64_t rid;
    uint64_t type;
    bool has_id = fields_take_u64(&fields, &id);
    bool has_rid = fields_take_u64(&fields, &rid);
    if (!has_id || !fields_take_u64(&fields, &type))
        return skip_malformed(reader, "R id rid type");
    LiveOp *live;
    TRY(reach_op(reader, id, &live));
    if (!live)
        return STATUS_OK;
    if (live->op.status != OP_INCOMPLETE)
        return SKIP(reader->warnings, "second-end",
                    "op %" PRIu64 " has already ended; its first R line stands", id);
    if (type > 1)
        warnings_add(reader->warnings, "unknown-type",
                     "R has type 0 or 1, not %" PRIu64 "; read as a retirement", type);
    for (Phase *phase = live->op.phases + live->op.phase_count; live->open_count;) {
        if ((--phase)->ending == ENDING_OPEN)
            live_op_end_phase(live, phase, reader->cycle);
    }
    live->op.has_rid = has_rid;
    live->op.rid = has_rid ? rid : 0;
    window_end_op(reader->window, live, type == 1 ? OP_FLUSHED : OP_RETIRED, reader->cycle);
    return STATUS_OK;
}

static Status read_dependency(KanataReader *reader, Str operands)
{
    Fields fields = fields_of(operands, '\t');
    uint64_t consumer;
    uint64_t producer;
    uint64_t type;
    if (!fields_take_u64(&fields, &consumer) || !fields_take_u64(&fields, &producer) ||
        !fields_take_u64(&fields, &type))
        return skip_malformed(reader, "W consumer producer type");
    OpKey key;
    TRY(window_key_of(reader->window, producer, &key));
    LiveOp *live;
    TRY(reach_op(reader, consumer, &live));
    if (!live)
        return STATUS_OK;
    return live_op_add_dependency(live, (Dependency){key, type, reader->cycle});
}

/* Lines */

static Status skip_unknown_line(KanataReader *reader)
{
    Str version;
    if (kanata_is_noise(reader->line) || kanata_is_header(reader->line, &version))
        return STATUS_OK;
    return SKIP(reader->warnings, "unknown-command", "not a Kanata command: \"%.*s\"",
                STR_QUOTE(reader->line));
}

static ALWAYS_INLINE Status read_command(KanataReader *reader, char command, Str operands)
{
    if (command == 'S')
        return read_phase(reader, true, operands);
    if (command == 'E')
        return read_phase(reader, false, operands);
    if (command == 'L')
        return read_label(reader, operands);
    if (command == 'C')
        return read_advance(reader, operands);
    if (command == 'I')
        return read_fetch(reader, operands);
    if (command == 'R')
        return read_retire(reader, operands);
    if (command == 'W')
        return read_dependency(reader, operands);
    return skip_unknown_line(reader);
}

static void seek_header(KanataReader *reader, Str line)
{
    Str version;
    uint64_t number;
    if (!kanata_is_header(line, &version))
        return;
    reader->progress = SEEKING_COMMAND;
    if (!number_parse_u64(version, &number) || number != KNOWN_VERSION)
        warnings_add(reader->warnings, "unknown-version",
                     "this is version %.*s; only the commands of version 0004 are read",
                     STR_QUOTE(version));
}

static void seek_command(KanataReader *reader, Str line)
{
    if (kanata_is_command_line(line, '\t')) {
        reader->progress = READING_TABS;
    } else if (kanata_is_command_line(line, ' ') && !str_contains(str_trim(line), STR("\t"))) {
        reader->progress = READING_SPACES;
        warnings_add(reader->warnings, "spaces-for-tabs",
                     "fields are split by spaces, not tabs; an empty field cannot be seen");
    }
}

static RARELY_RUN Status read_line_slowly(KanataReader *reader, Str line)
{
    if (reader->progress == SEEKING_HEADER) {
        seek_header(reader, line);
        return STATUS_OK;
    }
    if (reader->progress == SEEKING_COMMAND)
        seek_command(reader, line);
    if (reader->progress == READING_SPACES && kanata_is_command_line(line, ' '))
        TRY(kanata_restore_tabs(line, &reader->restored, &reader->line));
    if (kanata_is_noise(reader->line))
        return STATUS_OK;
    Str operands = reader->line;
    char command = kanata_command(str_take_until(&operands, '\t'));
    if (command == COMMAND_SET_CYCLE)
        return read_set_cycle(reader, operands);
    return read_command(reader, command, operands);
}

static Status read_lines(KanataReader *reader)
{
    for (Str line; lines_next(&reader->lines, &line);) {
        reader->line = line;
        if (reader->progress == READING_TABS && line.size >= 2 && line.data[1] == '\t')
            TRY(read_command(reader, line.data[0], (Str){line.data + 2, line.size - 2}));
        else
            TRY(read_line_slowly(reader, line));
    }
    return lines_status(&reader->lines);
}

static Status kanata_feed(void *state, Str chunk)
{
    KanataReader *reader = state;
    lines_push(&reader->lines, chunk);
    Status status = read_lines(reader);
    reader->pipeline->last_time = reader->cycle;
    return status;
}

static Status kanata_finish(void *state, bool was_cut)
{
    KanataReader *reader = state;
    if (!was_cut && lines_take_unended(&reader->lines, &reader->line)) {
        reader->line_is_unended = true;
        TRY(read_line_slowly(reader, reader->line));
    }
    TRY(lines_status(&reader->lines));
    reader->pipeline->last_time = reader->cycle;
    return pipeline_finish(reader->pipeline);
}

static Status kanata_open(void *model, Opening opening, void **state)
{
    Pipeline *pipeline = model;
    Workspace workspace = pipeline->workspace;
    KanataReader *reader = MEMORY_NEW(workspace.host, KanataReader);
    if (!reader)
        return STATUS_NO_MEMORY;
    reader->pipeline = pipeline;
    reader->window = &pipeline->window;
    reader->warnings = workspace.warnings;
    reader->restored = buffer_make(workspace.host);
    lines_init(&reader->lines, workspace.host, workspace.warnings);
    pipeline->pages.escaped = true;
    if (opening.sniff.likeness != LIKENESS_CERTAIN) {
        reader->progress = SEEKING_COMMAND;
        warnings_add(reader->warnings, "no-header",
                     "there is no Kanata header; the start of the log may be missing");
    }
    *state = reader;
    return STATUS_OK;
}

static void kanata_close(void *state)
{
    KanataReader *reader = state;
    lines_free(&reader->lines);
    buffer_free(&reader->restored);
    memory_free(reader->pipeline->workspace.host, reader);
}

const Format kanata_format = {
    .name = "kanata",
    .title = "Kanata",
    .kind = &pipeline_kind,
    .shows_early = true,
    .sniff = kanata_sniff,
    .uses_line = kanata_uses_line,
    .starts_at_evidence = true,
    .open = kanata_open,
    .feed = kanata_feed,
    .finish = kanata_finish,
    .close = kanata_close,
};
