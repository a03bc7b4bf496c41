#include "pipeline/o3_debug.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/varint.h"
#include "pipeline/op_text.h"

enum {
    WAITING_OP_LIMIT = 2 * WINDOW_REACH,
    WAITING_SIZE_LIMIT = 32 << 20,
    REGISTER_LIMIT = 1 << 16,
    REGISTER_NAME_SIZE = 96,
};

struct WaitingLines {
    WaitingLines *older;
    WaitingLines *newer;
    uint64_t number;
    bool has_thread;
    uint64_t thread;
    Buffer lines; /* for each, its tick and its text */
};

DebugLines debug_lines_make(Pipeline *pipeline)
{
    Host *host = pipeline->workspace.host;
    return (DebugLines){
        .pipeline = pipeline, .waiting = id_map_make(host), .registers = interner_make(host)};
}

static void drop_waiting(DebugLines *debug, WaitingLines *waiting)
{
    *(waiting->older ? &waiting->older->newer : &debug->oldest) = waiting->newer;
    *(waiting->newer ? &waiting->newer->older : &debug->newest) = waiting->older;
    id_map_remove(&debug->waiting, waiting->number);
    debug->waiting_size -= waiting->lines.size;
    buffer_free(&waiting->lines);
    memory_free(debug->waiting.host, waiting);
}

void debug_lines_free(DebugLines *debug)
{
    for (WaitingLines *waiting = debug->oldest, *newer; waiting; waiting = newer) {
        newer = waiting->newer;
        drop_waiting(debug, waiting);
    }
    memory_free(debug->waiting.host, debug->writers.items);
    id_map_free(&debug->waiting);
    interner_free(&debug->registers);
}

static Status waiting_for(DebugLines *debug, uint64_t number, WaitingLines **found)
{
    if (debug->waiting.count >= WAITING_OP_LIMIT || debug->waiting_size > WAITING_SIZE_LIMIT)
        drop_waiting(debug, debug->oldest);
    *found = id_map_get_pointer(&debug->waiting, number);
    if (*found)
        return STATUS_OK;
    Host *host = debug->waiting.host;
    WaitingLines *added = MEMORY_NEW(host, WaitingLines);
    if (!added)
        return STATUS_NO_MEMORY;
    *added = (WaitingLines){.older = debug->newest, .number = number, .lines = buffer_make(host)};
    *(debug->newest ? &debug->newest->newer : &debug->oldest) = added;
    debug->newest = added;
    *found = added;
    return id_map_set_pointer(&debug->waiting, number, added);
}

/* The number that follows `marker`, and what follows that. */
static bool number_after(Str line, Str marker, uint64_t *number, Str *after)
{
    size_t at = str_find(line, marker);
    if (at == STR_NOT_FOUND)
        return false;
    *after = str_trim_start(str_skip(line, at + marker.size));
    return number_take_u64(after, number);
}

static bool starts_with_tick(Str line, uint64_t *tick)
{
    return number_take_u64(&line, tick) && str_starts_with(line, STR(":"));
}

bool debug_lines_would_use(Str line, bool *has_named)
{
    uint64_t number;
    Str rest;
    bool names_op = number_after(line, STR("[sn:"), &number, &rest);
    *has_named |= names_op;
    return names_op || (*has_named && starts_with_tick(str_trim(line), &number));
}

Status debug_lines_read(DebugLines *debug, Str line)
{
    line = str_trim(line);
    Str rest;
    uint64_t tick = 0;
    bool has_tick = starts_with_tick(line, &tick);
    bool names_op = number_after(line, STR("[sn:"), &debug->last_named, &rest);
    debug->has_named |= names_op;
    if (!names_op && !(has_tick && debug->has_named))
        return STATUS_OK;

    WaitingLines *waiting;
    TRY(waiting_for(debug, debug->last_named, &waiting));
    if (names_op && !waiting->has_thread)
        waiting->has_thread = number_after(line, STR("[tid:"), &waiting->thread, &rest);
    size_t size_before = waiting->lines.size;
    if (size_before + line.size < OP_METADATA_LIMIT / 2) {
        varint_append(&waiting->lines, has_tick ? tick : 0);
        varint_append_text(&waiting->lines, line);
    }
    debug->waiting_size += waiting->lines.size - size_before;
    return buffer_status(&waiting->lines);
}

/* The last phase that has started by `tick`, or the first. A store's own lane takes only what
 * comes after the op has retired. */
static uint32_t phase_running_at(const Op *op, uint64_t tick)
{
    uint32_t running = 0;
    for (uint32_t i = 1; i < op->phase_count; i++) {
        bool is_store = op->phases[i - 1].ending == ENDING_NEXT_CYCLE;
        if ((uint64_t)op->phases[i].start + is_store <= tick)
            running = i;
    }
    return running;
}

Status debug_lines_attach(DebugLines *debug, LiveOp *live)
{
    WaitingLines *waiting = id_map_get_pointer(&debug->waiting, live->op.key.number);
    if (!waiting)
        return STATUS_OK;
    if (waiting->has_thread && !live->has_own_thread) {
        TRY(pipeline_set_thread(debug->pipeline, live, waiting->thread));
        live->has_own_thread = true;
    }
    for (const char *in = waiting->lines.data;
         in && in < waiting->lines.data + waiting->lines.size;) {
        uint32_t phase = phase_running_at(&live->op, varint_get(&in));
        TRY(live_op_add_note(live, phase, varint_get_text(&in)));
    }
    drop_waiting(debug, waiting);
    return STATUS_OK;
}

/* Empty for the class `invalid`, which is no register. */
static Str register_name(char name[REGISTER_NAME_SIZE], Str register_class, uint64_t number)
{
    if (str_is(register_class, "invalid"))
        return STR("");
    int size =
        snprintf(name, REGISTER_NAME_SIZE, "%.*s %" PRIu64, STR_QUOTE(register_class), number);
    return (Str){name, (size_t)size};
}

/* "... got phys reg 70 (integer)" */
static Status link_read(DebugLines *debug, LiveOp *live, Note note)
{
    uint64_t number;
    Str rest;
    if (!number_after(note.text, STR("got phys reg "), &number, &rest) ||
        !str_take_prefix(&rest, STR(" (")))
        return STATUS_OK;
    char name[REGISTER_NAME_SIZE];
    uint32_t index;
    if (!interner_find(&debug->registers, register_name(name, str_take_until(&rest, ')'), number),
                       &index))
        return STATUS_OK;
    Dependency dependency = {debug->writers.items[index], 0, live->op.phases[note.phase].start};
    for (uint32_t i = 0; i < live->op.dependency_count; i++) {
        if (memcmp(&live->op.dependencies[i].producer, &dependency.producer, sizeof(OpKey)) == 0)
            return STATUS_OK;
    }
    return live_op_add_dependency(live, dependency);
}

/* "... (integer) to physical reg 70 ..." */
static Status link_write(DebugLines *debug, const LiveOp *live, Note note)
{
    const Str marker = STR(") to physical reg ");
    uint64_t number;
    Str rest;
    if (!number_after(note.text, marker, &number, &rest))
        return STATUS_OK;
    Str register_class = str_head(note.text, str_find(note.text, marker));
    while (str_contains(register_class, STR("(")))
        str_take_until(&register_class, '(');
    char room[REGISTER_NAME_SIZE];
    Str name = register_name(room, register_class, number);
    if (!name.size || debug->writers.count == REGISTER_LIMIT)
        return STATUS_OK;
    uint32_t index;
    TRY(ARRAY_RESERVE(debug->waiting.host, &debug->writers, debug->writers.count + 1));
    TRY(interner_add(&debug->registers, name, &index));
    debug->writers.count = interner_count(&debug->registers);
    debug->writers.items[index] = live->op.key;
    return STATUS_OK;
}

/* Reads first: an op that reads and writes one register depends on the writer before it. */
Status debug_lines_link(DebugLines *debug, LiveOp *live)
{
    if (!live->notes.size)
        return STATUS_OK;
    Note note;
    for (OpText text = live_op_text(live); op_text_take_note(&text, &note);)
        TRY(link_read(debug, live, note));
    for (OpText text = live_op_text(live); op_text_take_note(&text, &note);)
        TRY(link_write(debug, live, note));
    return STATUS_OK;
}
