#include "pipeline/page.h"

#include "base/varint.h"
#include "pipeline/op_text.h"

enum {
    LABEL_SLOTS = 2 * PAGE_ROW_LIMIT,
    VARINTS_PER_OP = 14,
    VARINTS_PER_PHASE = 3,
    VARINTS_PER_DEPENDENCY = 4,
    PREFETCH_DISTANCE = 4,
};

typedef struct Label {
    const GrowingText *written; /* as the first op with it has it; NULL in a free slot */
    uint32_t offset;
    uint32_t size;
    LabelClasses classes;
} Label;

typedef struct Encoder {
    PageDraft *draft;
    bool escaped;
    ShapesHeader header;
    Op previous; /* each number is stored as a step from the last op's */
    Label labels[LABEL_SLOTS];
    int64_t last_fetch;
} Encoder;

void page_draft_init(PageDraft *draft, Host *host)
{
    *draft = (PageDraft){.labels = buffer_make(host)};
    for (PagePart part = 0; part < PART_COUNT; part++)
        draft->parts[part] = buffer_make(host);
}

void page_draft_free(PageDraft *draft)
{
    buffer_free(&draft->labels);
    for (PagePart part = 0; part < PART_COUNT; part++)
        buffer_free(&draft->parts[part]);
}

static Str text_of(const GrowingText *text)
{
    return (Str){text->data, text->size};
}

/* Loops repeat their labels, so each distinct one is stored and classified once a page. */
static const Label *intern_label(Encoder *encoder, const GrowingText *written)
{
    size_t slot = (size_t)(str_hash(text_of(written)) % LABEL_SLOTS);
    for (; encoder->labels[slot].written; slot = (slot + 1) % LABEL_SLOTS) {
        if (str_equal(text_of(encoder->labels[slot].written), text_of(written)))
            return &encoder->labels[slot];
    }
    Buffer *table = &encoder->draft->labels;
    size_t offset = table->size;
    append_unescaped(table, text_of(written), encoder->escaped);
    Str label = str_skip(buffer_str(table), offset);
    encoder->labels[slot] =
        (Label){written, (uint32_t)offset, (uint32_t)label.size, label_classify(label)};
    return &encoder->labels[slot];
}

static char *put_time(char *out, int64_t base, int64_t time)
{
    return varint_put_step(out, (uint64_t)base, (uint64_t)time);
}

static char *put_numbers(char *out, const Op *op, Op *previous)
{
    *out++ = (char)(op->status | (op->has_sim_id ? SHAPE_HAS_SIM_ID : 0) |
                    (op->has_rid ? SHAPE_HAS_RID : 0));
    out = varint_put_step(out, previous->key.lap, op->key.lap);
    out = varint_put_step(out, previous->key.number, op->key.number);
    out = varint_put_step(out, previous->sim_id, op->sim_id);
    out = varint_put_step(out, previous->rid, op->rid);
    out = varint_put_step(out, previous->line, op->line);
    out = put_time(out, previous->fetch, op->fetch);
    out = put_time(out, op->fetch, op->end);
    *previous = *op;
    return varint_put(out, op->thread);
}

static char *put_phases(char *out, const Op *op)
{
    out = varint_put(out, op->phase_count);
    int64_t time = op->fetch;
    for (const Phase *next = op->phases, *end = next + op->phase_count; next < end; next++) {
        Phase phase = *next; /* a copy, or every byte written would make the compiler reload it */
        out = varint_put(out, (uint64_t)phase.stage << SHAPE_ENDING_BITS | phase.ending);
        out = put_time(out, time, phase.start);
        out = varint_put(out, (uint64_t)phase.end - (uint64_t)phase.start);
        time = phase.end;
    }
    return out;
}

static char *put_dependencies(char *out, const Op *op)
{
    out = varint_put(out, op->dependency_count);
    for (uint32_t i = 0; i < op->dependency_count; i++) {
        const Dependency *dependency = &op->dependencies[i];
        out = varint_put_step(out, op->key.lap, dependency->producer.lap);
        out = varint_put_step(out, op->key.number, dependency->producer.number);
        out = varint_put(out, dependency->type);
        out = put_time(out, op->fetch, dependency->time);
    }
    return out;
}

static void encode_shape(Encoder *encoder, const Op *op, const Label *label)
{
    Buffer *shapes = &encoder->draft->parts[PART_SHAPES];
    size_t varints = VARINTS_PER_OP + VARINTS_PER_PHASE * (size_t)op->phase_count +
                     VARINTS_PER_DEPENDENCY * (size_t)op->dependency_count;
    char *out = buffer_reserve(shapes, varints * VARINT_MAX_SIZE);
    if (!out)
        return;
    out = put_numbers(out, op, &encoder->previous);
    out = varint_put(out, label->offset);
    out = varint_put(out, label->size);
    out = put_phases(out, op);
    out = put_dependencies(out, op);
    shapes->size = (size_t)(out - shapes->data);
    encoder->header.op_count++;
    encoder->header.phase_count += op->phase_count;
    encoder->header.dependency_count += op->dependency_count;
}

static void encode_times(Encoder *encoder, const Op *op)
{
    Buffer *times = &encoder->draft->parts[PART_TIMES];
    char *out = buffer_reserve(times, (size_t)2 * VARINT_MAX_SIZE);
    if (!out)
        return;
    out = varint_put_step(out, (uint64_t)encoder->last_fetch, (uint64_t)op->fetch);
    out = varint_put(out, (uint64_t)op->end - (uint64_t)op->fetch);
    times->size = (size_t)(out - times->data);
    encoder->last_fetch = op->fetch;
}

static void encode_row(Encoder *encoder, const LiveOp *live)
{
    PageDraft *draft = encoder->draft;
    const Op *op = &live->op;
    const Label *label = intern_label(encoder, &live->label);
    encode_shape(encoder, op, label);
    encode_times(encoder, op);
    varint_append_text(&draft->parts[PART_TEXTS], text_of(&live->metadata));
    varint_append_text(&draft->parts[PART_TEXTS], text_of(&live->notes));

    RowFacts facts = {op->thread, op->status, label->classes};
    buffer_append_bytes(&draft->parts[PART_FACTS], &facts, sizeof facts);
    draft->info.status_counts[op->status]++;
    draft->info.last_lap = op->key.lap;
    number_range_widen(&draft->info.numbers, op->key.number);
    if (op->status == OP_RETIRED && op->has_rid)
        number_range_widen(&draft->info.rids, op->rid);
}

/* When a group of rows is complete, stores its outline and hands it up a level. */
static void close_group(Buffer *part, Outline *group, Outline *parent)
{
    buffer_append_bytes(part, group, sizeof *group);
    outline_merge(parent, group);
    memset(group, 0, sizeof *group);
}

static void encode_rows(Encoder *encoder, LiveOp *const *ops, size_t count, uint64_t first_row)
{
    PageDraft *draft = encoder->draft;
    Outline fine = {0};
    Outline coarse = {0};
    for (size_t i = 0; i < count; i++) {
        /* They were written long ago, by another core. */
        prefetch_range(ops[MIN(i + 2 * (size_t)PREFETCH_DISTANCE, count - 1)], LIVE_OP_HEAD_SIZE);
        live_op_prefetch_parts(ops[MIN(i + PREFETCH_DISTANCE, count - 1)]);
        encode_row(encoder, ops[i]);
        outline_add_op(&fine, &ops[i]->op, first_row + i);
        if ((i + 1) % FINE_ROWS == 0 || i + 1 == count)
            close_group(&draft->parts[PART_FINE], &fine, &coarse);
        if ((i + 1) % COARSE_ROWS == 0 || i + 1 == count)
            close_group(&draft->parts[PART_COARSE], &coarse, &draft->outline);
    }
}

static void reset_draft(PageDraft *draft, const Op *first, size_t count)
{
    const NumberRange empty = {UINT64_MAX, 0};
    draft->info = (PageInfo){
        .row_count = (uint32_t)count, .first_key = first->key, .numbers = empty, .rids = empty};
    draft->outline = (Outline){0};
    buffer_clear(&draft->labels);
    for (PagePart part = 0; part < PART_COUNT; part++)
        buffer_clear(&draft->parts[part]);
}

Status page_encode(PageDraft *draft, LiveOp *const *ops, size_t count, uint64_t first_row,
                   bool escaped)
{
    reset_draft(draft, &ops[0]->op, count);
    Encoder encoder = {.draft = draft, .escaped = escaped};
    Buffer *shapes = &draft->parts[PART_SHAPES];
    buffer_append_bytes(shapes, &encoder.header, sizeof encoder.header);
    encode_rows(&encoder, ops, count, first_row);
    buffer_append(shapes, buffer_str(&draft->labels));

    TRY(buffer_status(&draft->labels));
    for (PagePart part = 0; part < PART_COUNT; part++)
        TRY(buffer_status(&draft->parts[part]));
    draft->info.phase_count = encoder.header.phase_count;
    encoder.header.labels_size = (uint32_t)draft->labels.size;
    memcpy(shapes->data, &encoder.header, sizeof encoder.header);
    return STATUS_OK;
}
