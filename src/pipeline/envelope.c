#include "pipeline/envelope.h"

/* Makes `stay` the one that the phase belongs to. False, changing nothing, for a phase in another
 * lane that lies beside it. */
static bool follow_stay(Stay *stay, const Phase *phase, uint32_t number)
{
    int64_t end = (int64_t)((uint64_t)stay->start + stay->span);
    if (stay->phase && phase->start < end)
        return false;
    if (!stay->phase || phase->stage != stay->stage || phase->start != end) {
        stay->start = phase->start;
        stay->phase = number;
        stay->stage = phase->stage;
    }
    stay->span = (uint64_t)phase->end - (uint64_t)stay->start;
    return true;
}

Envelope envelope_of_op(const Op *op, uint64_t row)
{
    Stay stay = {.start = op->fetch, .row = row, .thread = op->thread};
    Envelope envelope = {1, op->fetch, op->end, stay, stay, op->status == OP_INCOMPLETE};
    for (uint32_t i = 0; i < op->phase_count; i++) {
        const Phase *phase = &op->phases[i];
        envelope.last = MAX(envelope.last, phase->end);
        Stay beside = {.row = row, .thread = op->thread};
        Stay *own = follow_stay(&stay, phase, i + 1) ? &stay : &beside;
        if (own == &beside)
            follow_stay(own, phase, i + 1);
        if (phase->ending == ENDING_OPEN && !envelope.open.phase)
            envelope.open = *own;
        else if (phase->ending != ENDING_OPEN &&
                 (own->span > envelope.longest.span || !envelope.longest.phase))
            envelope.longest = *own;
    }
    envelope.has_open |= envelope.open.phase != 0;
    if (!envelope.open.phase)
        envelope.open.start = envelope.last;
    /* Its first phases have ended, but the stay has not. */
    if (envelope.open.phase == envelope.longest.phase)
        envelope.longest = (Stay){.start = op->fetch, .row = row};
    return envelope;
}

static bool is_longer(const Stay *one, const Stay *other)
{
    if (!one->phase != !other->phase)
        return one->phase;
    return one->span != other->span ? one->span > other->span : one->row < other->row;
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
    if (later->has_open && (!into->has_open || later->open.start < into->open.start)) {
        into->has_open = true;
        into->open = later->open;
    }
    if (is_longer(&later->longest, &into->longest))
        into->longest = later->longest;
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
    int64_t longest_end = envelope.longest.start + (int64_t)envelope.longest.span;
    envelope.first = clock_cycle(clock, envelope.first);
    envelope.last = clock_end_cycle(clock, envelope.last);
    envelope.open.start = clock_cycle(clock, envelope.open.start);
    envelope.longest.start = clock_cycle(clock, envelope.longest.start);
    envelope.longest.span =
        number_distance(envelope.longest.start, clock_cycle(clock, longest_end));
    return envelope;
}
