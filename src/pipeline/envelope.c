#include "pipeline/envelope.h"

Envelope envelope_of_op(const Op *op, uint64_t row)
{
    Envelope envelope = {
        .row_count = 1,
        .first = op->fetch,
        .last = op->end,
        .open_row = row,
        .longest_start = op->fetch,
        .longest_row = row,
        .longest_thread = op->thread,
        .has_open = op->status == OP_INCOMPLETE,
    };
    for (uint32_t i = 0; i < op->phase_count; i++) {
        const Phase *phase = &op->phases[i];
        uint64_t span = (uint64_t)phase->end - (uint64_t)phase->start;
        envelope.last = MAX(envelope.last, phase->end);
        if (phase->ending == ENDING_OPEN) {
            envelope.has_open = true;
        } else if (span > envelope.longest_span || !envelope.longest_phase) {
            envelope.longest_start = phase->start;
            envelope.longest_span = span;
            envelope.longest_phase = i + 1;
            envelope.longest_stage = phase->stage;
        }
    }
    envelope.open_since = envelope.last;
    return envelope;
}

static bool has_longer_phase(const Envelope *one, const Envelope *other)
{
    if (!one->longest_phase != !other->longest_phase)
        return one->longest_phase;
    if (one->longest_span != other->longest_span)
        return one->longest_span > other->longest_span;
    return one->longest_row < other->longest_row;
}

void envelope_merge(Envelope *into, const Envelope *later)
{
    if (!later->row_count)
        return;
    if (!into->row_count) {
        *into = *later;
        return;
    }
    into->row_count += later->row_count;
    into->first = MIN(into->first, later->first);
    into->last = MAX(into->last, later->last);
    if (later->has_open && (!into->has_open || later->open_since < into->open_since)) {
        into->has_open = true;
        into->open_since = later->open_since;
        into->open_row = later->open_row;
    }
    if (has_longer_phase(later, into)) {
        into->longest_start = later->longest_start;
        into->longest_span = later->longest_span;
        into->longest_row = later->longest_row;
        into->longest_phase = later->longest_phase;
        into->longest_stage = later->longest_stage;
        into->longest_thread = later->longest_thread;
    }
}

void outline_add_op(Outline *outline, const Op *op, uint64_t row)
{
    Envelope envelope = envelope_of_op(op, row);
    envelope_merge(op->status == OP_FLUSHED ? &outline->flushed : &outline->kept, &envelope);
}

void outline_merge(void *into, const void *later)
{
    Outline *outline = into;
    const Outline *added = later;
    envelope_merge(&outline->kept, &added->kept);
    envelope_merge(&outline->flushed, &added->flushed);
}

Envelope outline_shown(const Outline *outline, bool hide_flushed)
{
    Envelope shown = outline->kept;
    if (!hide_flushed)
        envelope_merge(&shown, &outline->flushed);
    return shown;
}

Envelope envelope_in_cycles(Envelope envelope, Clock clock)
{
    if (!clock.counts_ticks)
        return envelope;
    int64_t longest_end = envelope.longest_start + (int64_t)envelope.longest_span;
    envelope.first = clock_cycle(clock, envelope.first);
    envelope.last = clock_end_cycle(clock, envelope.last);
    envelope.open_since = clock_cycle(clock, envelope.open_since);
    envelope.longest_start = clock_cycle(clock, envelope.longest_start);
    envelope.longest_span =
        number_distance(envelope.longest_start, clock_cycle(clock, longest_end));
    return envelope;
}
