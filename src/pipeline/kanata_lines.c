#include "pipeline/kanata_lines.h"

#include "base/number_text.h"
#include "pipeline/op_text.h"
#include "text/utf8.h"

#include <stdlib.h>

enum {
    /* Even in characters of four bytes, far less than a reader takes in one line. */
    PIECE_CHARACTERS = 64 << 10,
};

typedef enum TextType {
    TEXT_LABEL,
    TEXT_METADATA,
    TEXT_NOTE,
} TextType;

/* One op being written. */
typedef struct Telling {
    KanataLines *lines;
    Pipeline *pipeline;
    const Row *row;
    uint64_t id;
    int64_t first; /* of the cycles that are wanted */
    int64_t last;
    int64_t latest; /* later lines are moved to this cycle */
    OpText text;    /* of its notes, those that may be yet to write */
    bool has_ordered_notes;
} Telling;

KanataLines kanata_lines_make(const CutOut *cut)
{
    return (KanataLines){.cut = cut, .text = buffer_make(cut->pipeline->workspace.host)};
}

void kanata_lines_free(KanataLines *lines)
{
    memory_free(lines->text.host, lines->dated.items);
    buffer_free(&lines->text);
}

void kanata_lines_clear(KanataLines *lines)
{
    lines->text.size = 0;
    lines->dated.count = 0;
}

int64_t kanata_first_cycle(const Pipeline *pipeline, size_t page)
{
    return pages_envelope(&pipeline->pages, page).first;
}

/* gem5's last ops end a cycle after its log does, and a Kanata log ends with its last line. */
int64_t kanata_last_cycle(const Pipeline *pipeline, size_t page)
{
    return MIN(pages_envelope(&pipeline->pages, page).last, pipeline_last_cycle(pipeline));
}

/* Other readers merge ops that share an id, and a cut-out may lack the repeat that orders them. */
static uint64_t id_of(const Pages *pages, const Op *op, uint64_t row)
{
    bool reuses_ids = pages->list.items[pages->list.count - 1].info.last_lap > 0;
    return reuses_ids ? row : op->id;
}

static void put_number(Buffer *out, uint64_t number)
{
    buffer_append_byte(out, '\t');
    append_scaled(out, false, number, 0);
}

static void put_field(Buffer *out, Str field)
{
    buffer_append_byte(out, '\t');
    buffer_append(out, field);
}

static bool wants(const Telling *telling, int64_t cycle)
{
    cycle = MIN(cycle, telling->latest);
    return cycle >= telling->first && cycle <= telling->last;
}

static Buffer *begin_line(const Telling *telling, char command, int64_t cycle)
{
    KanataLines *lines = telling->lines;
    DatedLines dated = {MIN(cycle, telling->latest), lines->text.size, lines->text.size};
    size_t count = lines->dated.count;
    if (lines->status == STATUS_OK &&
        !(count && lines->dated.items[count - 1].cycle == dated.cycle))
        lines->status = ARRAY_APPEND(lines->text.host, &lines->dated, dated);
    buffer_append_byte(&lines->text, command);
    put_number(&lines->text, telling->id);
    return &lines->text;
}

static void end_line(const Telling *telling)
{
    KanataLines *lines = telling->lines;
    Buffer *out = &lines->text;
    /* A reader drops one CR before the LF. */
    buffer_append(out, out->size && out->data[out->size - 1] == '\r' ? STR("\r\n") : STR("\n"));
    if (lines->status == STATUS_OK)
        lines->dated.items[lines->dated.count - 1].end = out->size;
}

static void tell_text(const Telling *telling, TextType type, Str text, int64_t cycle)
{
    Buffer *out = begin_line(telling, 'L', cycle);
    put_number(out, type);
    buffer_append_byte(out, '\t');
    for (size_t end; (end = str_find_byte(text, '\n')) != STR_NOT_FOUND;) {
        buffer_append(out, str_head(text, end));
        buffer_append(out, STR("\\n"));
        text = str_skip(text, end + 1);
    }
    buffer_append(out, text);
    end_line(telling);
}

static void tell_in_pieces(const Telling *telling, TextType type, Str text)
{
    while (text.size) {
        Str piece = text.size > PIECE_CHARACTERS ? utf8_head(text, PIECE_CHARACTERS) : text;
        tell_text(telling, type, piece, telling->row->op->fetch);
        text = str_skip(text, piece.size);
    }
}

/* Other readers drop a line with an empty field, so a missing number gets a stand-in. */
static void tell_fetch(const Telling *telling)
{
    const Op *op = telling->row->op;
    if (!wants(telling, op->fetch))
        return;
    Buffer *out = begin_line(telling, 'I', op->fetch);
    put_number(out, op->has_sim_id ? op->sim_id : telling->id);
    put_number(out, pipeline_thread_number(telling->pipeline, op->thread));
    end_line(telling);
    tell_in_pieces(telling, TEXT_LABEL, op->label);
    tell_in_pieces(telling, TEXT_METADATA, telling->text.metadata);
}

/* R stands in the cycle of retirement, which for gem5 is the op's last and not the one after. */
static void tell_end(const Telling *telling)
{
    const Op *op = telling->row->op;
    bool is_late = op->status == OP_RETIRED && telling->pipeline->pages.clock.counts_ticks;
    int64_t cycle = MAX(op->end - is_late, op->fetch);
    if (op->status == OP_INCOMPLETE || !wants(telling, cycle))
        return;
    Buffer *out = begin_line(telling, 'R', cycle);
    put_number(out, op->has_rid ? op->rid : 0);
    put_number(out, op->status == OP_FLUSHED);
    end_line(telling);
}

static void tell_edge(const Telling *telling, char command, const Phase *phase, int64_t cycle)
{
    const Stages *stages = &telling->pipeline->stages;
    Buffer *out = begin_line(telling, command, cycle);
    put_field(out, stages_lane_name(stages, phase->stage));
    put_field(out, stages_get(stages, phase->stage)->name);
    end_line(telling);
}

static bool notes_are_ordered(OpText text)
{
    uint32_t phase = 0;
    for (Note note; op_text_take_note(&text, &note); phase = note.phase) {
        if (note.phase < phase)
            return false;
    }
    return true;
}

/* Notes out of order are gem5's, whose ops have so few phases that each can look through all. */
static void tell_notes(Telling *telling, uint32_t phase, int64_t cycle)
{
    OpText rest = telling->text;
    for (Note note; op_text_take_note(&rest, &note);) {
        if (telling->has_ordered_notes && note.phase > phase)
            return;
        if (telling->has_ordered_notes)
            telling->text = rest;
        if (note.phase == phase)
            tell_text(telling, TEXT_NOTE, note.text, cycle);
    }
}

static void tell_phase(Telling *telling, uint32_t index)
{
    const Phase *phase = &telling->row->op->phases[index];
    if (wants(telling, phase->start)) {
        tell_edge(telling, 'S', phase, phase->start);
        tell_notes(telling, index, phase->start);
    }
    if (phase->ending != ENDING_OPEN && wants(telling, phase->end))
        tell_edge(telling, 'E', phase, phase->end);
}

static int compare_keys(const void *key, const void *op)
{
    OpKey sought = *(const OpKey *)key;
    OpKey found = ((const Op *)op)->key;
    return op_key_before(found, sought) - op_key_before(sought, found);
}

static void tell_link(const Telling *telling, const Dependency *dependency, uint64_t producer)
{
    Buffer *out = begin_line(telling, 'W', MAX(dependency->time, telling->row->op->fetch));
    put_number(out, producer);
    put_number(out, dependency->type);
    end_line(telling);
}

/* A producer that the log will not have is left out. Most are in the consumer's own page. */
static Status tell_dependency(const Telling *telling, const Dependency *dependency)
{
    const Row *own = telling->row;
    Pages *pages = &telling->pipeline->pages;
    const Op *near = bsearch(&dependency->producer, own->page_ops,
                             pages->list.items[own->page].info.row_count, sizeof(Op), compare_keys);
    Row far = {0};
    if (!near)
        TRY(row_of_producer(pages, dependency, &far));
    const Op *producer = near ? near : far.op;
    uint64_t row = near ? own->row + (uint64_t)(near - own->op) : far.row;
    if (producer && cut_out_holds(telling->lines->cut, producer, row))
        tell_link(telling, dependency, id_of(pages, producer, row));
    row_release(pages, &far);
    return STATUS_OK;
}

/* R would end a phase that is open, so one that began after it must follow it in that cycle too. */
static Status tell_op(Telling *telling)
{
    const Op *op = telling->row->op;
    tell_fetch(telling);
    uint32_t phase = 0;
    for (; phase < op->phase_count && op->phases[phase].ending != ENDING_OPEN; phase++)
        tell_phase(telling, phase);
    for (uint32_t i = 0; i < op->dependency_count; i++) {
        if (wants(telling, MAX(op->dependencies[i].time, op->fetch)))
            TRY(tell_dependency(telling, &op->dependencies[i]));
    }
    tell_end(telling);
    for (; phase < op->phase_count; phase++)
        tell_phase(telling, phase);
    return STATUS_OK;
}

static int64_t last_cycle_of(const Op *op)
{
    int64_t last = op->end;
    for (uint32_t i = 0; i < op->phase_count; i++)
        last = MAX(last, op->phases[i].end);
    for (uint32_t i = 0; i < op->dependency_count; i++)
        last = MAX(last, op->dependencies[i].time);
    return last;
}

Status kanata_lines_add(KanataLines *lines, const Row *row, int64_t first, int64_t last)
{
    Pipeline *pipeline = lines->cut->pipeline;
    Pages *pages = &pipeline->pages;
    if (row->op->fetch > last || last_cycle_of(row->op) < first)
        return STATUS_OK;
    Telling telling = {lines,
                       pipeline,
                       row,
                       id_of(pages, row->op, row->row),
                       first,
                       last,
                       .latest = kanata_last_cycle(pipeline, row->page)};
    const void *pinned;
    TRY(row_read_text(pages, row, &telling.text, &pinned));
    telling.has_ordered_notes = notes_are_ordered(telling.text);
    Status status = tell_op(&telling);
    cache_release(pages->cache, pinned);
    TRY(status);
    TRY(lines->status);
    return buffer_status(&lines->text);
}
