#include "pipeline/page.h"

#include "base/varint.h"

static ShapesHeader header_of(Str shapes)
{
    ShapesHeader header;
    memcpy(&header, shapes.data, sizeof header);
    return header;
}

size_t page_ops_size(Str shapes)
{
    ShapesHeader header = header_of(shapes);
    return header.op_count * sizeof(Op) + header.phase_count * sizeof(Phase) +
           header.dependency_count * sizeof(Dependency) + header.labels_size;
}

static int64_t get_time(const char **in, int64_t base)
{
    return (int64_t)varint_get_step(in, (uint64_t)base);
}

/* `op` holds the previous op's numbers, from which these are steps. */
static const char *get_numbers(const char *in, Op *op)
{
    unsigned flags = (unsigned char)*in++;
    op->status = flags & SHAPE_STATUS_MASK;
    op->has_sim_id = flags & SHAPE_HAS_SIM_ID;
    op->has_rid = flags & SHAPE_HAS_RID;
    op->key.lap = varint_get_step(&in, op->key.lap);
    op->key.number = varint_get_step(&in, op->key.number);
    op->id = op->key.number;
    op->sim_id = varint_get_step(&in, op->sim_id);
    op->rid = varint_get_step(&in, op->rid);
    op->line = varint_get_step(&in, op->line);
    op->fetch = get_time(&in, op->fetch);
    op->end = get_time(&in, op->fetch);
    op->thread = (uint16_t)varint_get(&in);
    return in;
}

static const char *get_phases(const char *in, Op *op)
{
    op->phase_count = (uint32_t)varint_get(&in);
    int64_t time = op->fetch;
    for (Phase *phase = op->phases, *end = phase + op->phase_count; phase < end; phase++) {
        uint64_t stage_and_ending = varint_get(&in);
        int64_t start = get_time(&in, time);
        time = (int64_t)((uint64_t)start + varint_get(&in));
        *phase = (Phase){start, time, (uint32_t)(stage_and_ending >> SHAPE_ENDING_BITS),
                         (Ending)(stage_and_ending & ((1U << SHAPE_ENDING_BITS) - 1))};
    }
    return in;
}

static const char *get_dependencies(const char *in, Op *op)
{
    op->dependency_count = (uint32_t)varint_get(&in);
    for (uint32_t i = 0; i < op->dependency_count; i++) {
        Dependency *dependency = &op->dependencies[i];
        dependency->producer.lap = varint_get_step(&in, op->key.lap);
        dependency->producer.number = varint_get_step(&in, op->key.number);
        dependency->type = varint_get(&in);
        dependency->time = get_time(&in, op->fetch);
    }
    return in;
}

static void convert_to_cycles(Op *op, Clock clock)
{
    op->fetch = clock_cycle(clock, op->fetch);
    op->end = op->status == OP_INCOMPLETE ? op->fetch : clock_end_cycle(clock, op->end);
    for (Phase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        phase->start = clock_cycle(clock, phase->start);
        if (phase->ending == ENDING_NEXT_CYCLE) {
            phase->end = number_add_saturating(phase->start, 1);
            phase->ending = ENDING_KNOWN;
        } else {
            phase->end = clock_cycle(clock, phase->end);
        }
    }
    for (uint32_t i = 0; i < op->dependency_count; i++)
        op->dependencies[i].time = clock_cycle(clock, op->dependencies[i].time);
}

static void number_by_row(Op *op, Decoding *decoding)
{
    op->id = decoding->first_row++;
    op->has_rid = op->status == OP_RETIRED;
    op->rid = op->has_rid ? decoding->retired_before++ : 0;
}

void page_decode_ops(Str shapes, Decoding decoding, void *room)
{
    ShapesHeader header = header_of(shapes);
    Op *ops = room;
    Phase *phases = (Phase *)(ops + header.op_count);
    Dependency *dependencies = (Dependency *)(phases + header.phase_count);
    char *labels = (char *)(dependencies + header.dependency_count);
    memcpy(labels, shapes.data + shapes.size - header.labels_size, header.labels_size);

    const char *in = shapes.data + sizeof header;
    Op stored = {.phases = phases, .dependencies = dependencies};
    for (Op *op = ops; op < ops + header.op_count; op++) {
        in = get_numbers(in, &stored);
        stored.label.data = labels + varint_get(&in);
        stored.label.size = (size_t)varint_get(&in);
        in = get_phases(in, &stored);
        in = get_dependencies(in, &stored);
        *op = stored;
        stored.phases += stored.phase_count;
        stored.dependencies += stored.dependency_count;
        if (decoding.clock.counts_ticks)
            convert_to_cycles(op, decoding.clock);
        if (decoding.numbers_by_row)
            number_by_row(op, &decoding);
    }
}

void page_take_times(const char **times, Op *op)
{
    op->fetch = get_time(times, op->fetch);
    op->end = (int64_t)((uint64_t)op->fetch + varint_get(times));
}

OpText page_take_text(const char **texts)
{
    OpText text;
    text.metadata = varint_get_text(texts);
    text.notes = varint_get_text(texts);
    return text;
}
