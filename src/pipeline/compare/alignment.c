#include "pipeline/compare/alignment.h"

#include "pipeline/explain/remark.h"

#include <math.h>

/* Setting up */

static size_t count_threads(const Pipeline *pipeline, uint16_t *last)
{
    size_t count = 0;
    for (size_t i = 0; i < pipeline->threads.numbers.count; i++) {
        if (pipeline_thread_has_ops(pipeline, i)) {
            *last = (uint16_t)i;
            count++;
        }
    }
    return count;
}

static Status pair_threads(Alignment *alignment, NumberRange chosen)
{
    const Pipeline *before = alignment->runs[SIDE_BEFORE];
    const Pipeline *after = alignment->runs[SIDE_AFTER];
    uint16_t only[SIDE_COUNT] = {0};
    bool are_alone = count_threads(before, &only[SIDE_BEFORE]) == 1 &&
                     count_threads(after, &only[SIDE_AFTER]) == 1;
    for (size_t i = 0; i < before->threads.numbers.count; i++) {
        uint64_t number = before->threads.numbers.items[i];
        ThreadPair pair = {.threads = {(uint16_t)i, only[SIDE_AFTER]}};
        bool has_partner =
            are_alone || threads_find(&after->threads, number, &pair.threads[SIDE_AFTER]);
        if (has_partner && pipeline_thread_has_ops(before, i) && number_range_holds(chosen, number))
            TRY(ARRAY_APPEND(before->workspace.host, &alignment->pairs, pair));
    }
    return STATUS_OK;
}

Status alignment_init(Alignment *alignment, Pipeline *const runs[SIDE_COUNT], NumberRange threads)
{
    Workspace workspace = runs[SIDE_BEFORE]->workspace;
    memcpy(alignment->runs, runs, sizeof alignment->runs);
    alignment->agreements = records_make(workspace.cache, sizeof(Agreement));
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Curve *curve = &alignment->curves[side];
        curve->binning = binning_make(pipeline_cycles(runs[side]));
        curve->changes =
            memory_allocate_zeroed(workspace.host, curve->binning.count, sizeof(double));
        if (!curve->changes)
            return STATUS_NO_MEMORY;
        TRY(sequences_init(&alignment->sequences[side], workspace.cache,
                           runs[side]->threads.numbers.count));
    }
    alignment->largest_steps = memory_allocate_zeroed(
        workspace.host, alignment->curves[SIDE_BEFORE].binning.count, sizeof(Step));
    return alignment->largest_steps ? pair_threads(alignment, threads) : STATUS_NO_MEMORY;
}

void alignment_free(Alignment *alignment)
{
    if (!alignment->runs[SIDE_BEFORE])
        return;
    Host *host = alignment->runs[SIDE_BEFORE]->workspace.host;
    aligner_free(&alignment->aligner);
    records_free(&alignment->agreements);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        sequences_free(&alignment->sequences[side]);
        memory_free(host, alignment->curves[side].changes);
    }
    memory_free(host, alignment->largest_steps);
    memory_free(host, alignment->pairs.items);
}

/* Differences */

static ThreadPair *current_pair(const Alignment *alignment)
{
    return &alignment->pairs.items[alignment->next_pair];
}

static Retiree op_at(Alignment *alignment, Side side, uint64_t index)
{
    SequenceCursor *cursor = &alignment->aligner.far[side];
    return index < cursor->sequence->count ? sequence_at(cursor, index) : (Retiree){.row = NO_ROW};
}

static void note_program_difference(Alignment *alignment, const uint64_t rows[SIDE_COUNT])
{
    ThreadPair *pair = current_pair(alignment);
    if (!pair->programs_differ)
        pair->first_program_difference = (Step){.rows = {rows[SIDE_BEFORE], rows[SIDE_AFTER]}};
    pair->programs_differ = true;
    alignment->program_difference_count++;
}

/* From the latest agreement up to `end`. That one run begins earlier, or goes on for longer, does
 * not make it another program. */
static void note_stretch(Alignment *alignment, const uint64_t end[SIDE_COUNT], StretchPlace place)
{
    const Agreement *latest = &alignment->latest;
    Stretch stretch = {.place = place};
    stretch.thread = pipeline_thread_number(alignment->runs[SIDE_BEFORE],
                                            current_pair(alignment)->threads[SIDE_BEFORE]);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        uint64_t first = latest->first[side] + latest->length;
        stretch.counts[side] = end[side] - first;
        stretch.rows[side] = op_at(alignment, side, first).row;
    }
    if (!stretch.counts[SIDE_BEFORE] && !stretch.counts[SIDE_AFTER])
        return;
    if (alignment->stretch_count < LISTED_STRETCH_LIMIT)
        alignment->stretches[alignment->stretch_count++] = stretch;
    if (place == STRETCH_IN_MIDDLE || (stretch.counts[SIDE_BEFORE] && stretch.counts[SIDE_AFTER]))
        note_program_difference(alignment, stretch.rows);
}

static void note_timing_difference(Alignment *alignment, const Step *step)
{
    ThreadPair *pair = current_pair(alignment);
    if (!pair->timings_differ)
        pair->first_timing_difference = *step;
    pair->timings_differ = true;
    alignment->timing_difference_count++;
    size_t bins[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Curve *curve = &alignment->curves[side];
        bins[side] = binning_find(&curve->binning, alignment->last_cycles[side]);
        curve->changes[bins[side]] += step_change(step);
    }
    Step *largest = &alignment->largest_steps[bins[SIDE_BEFORE]];
    if (fabs(step_change(step)) > fabs(step_change(largest)))
        *largest = *step;
    alignment->largest_change = MAX(alignment->largest_change, fabs(step_change(step)));
}

static void compare_ops(Alignment *alignment, const Retiree ops[SIDE_COUNT])
{
    Step step;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Range *compared = &current_pair(alignment)->compared[side];
        int64_t end = number_add_saturating(ops[side].cycle, 1);
        compared->end = MAX(compared->end, end);
        step.rows[side] = ops[side].row;
        step.cycles[side] = number_offset(alignment->last_cycles[side], ops[side].cycle);
        alignment->last_cycles[side] = ops[side].cycle;
    }
    uint64_t before = ops[SIDE_BEFORE].mnemonic;
    uint64_t after = ops[SIDE_AFTER].mnemonic;
    if (before && after && before != after) {
        alignment->other_code_count++;
        note_program_difference(alignment, step.rows);
    }
    if (step_change(&step) != 0)
        note_timing_difference(alignment, &step);
}

/* Agreements */

static void begin_timing(Alignment *alignment, const Agreement *first)
{
    ThreadPair *pair = current_pair(alignment);
    bool begin_together = !first->first[SIDE_BEFORE] && !first->first[SIDE_AFTER];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        int64_t fetch = alignment->runs[side]->census.threads[pair->threads[side]].first_fetch;
        int64_t retirement = op_at(alignment, side, first->first[side]).cycle;
        int64_t start = begin_together ? fetch : number_add_saturating(retirement, 1);
        alignment->last_cycles[side] = begin_together ? fetch : retirement;
        pair->compared[side] = (Range){start, start};
    }
}

static Status file_latest(Alignment *alignment)
{
    if (!alignment->latest.length)
        return STATUS_OK;
    current_pair(alignment)->agreement_count++;
    return records_append(&alignment->agreements, &alignment->latest);
}

static bool goes_on(const Agreement *latest, const uint64_t next[SIDE_COUNT], Side side)
{
    return latest->length && latest->first[side] + latest->length == next[side];
}

static Status take_agreement(Alignment *alignment, const Agreement *found)
{
    Agreement *latest = &alignment->latest;
    if (goes_on(latest, found->first, SIDE_BEFORE) && goes_on(latest, found->first, SIDE_AFTER)) {
        latest->length += found->length;
    } else {
        note_stretch(alignment, found->first,
                     latest->length ? STRETCH_IN_MIDDLE : STRETCH_AT_START);
        if (!latest->length)
            begin_timing(alignment, found);
        TRY(file_latest(alignment));
        *latest = *found;
    }
    alignment->aligned_count += found->length;
    for (uint64_t i = 0; i < found->length; i++) {
        Retiree ops[SIDE_COUNT] = {op_at(alignment, SIDE_BEFORE, found->first[SIDE_BEFORE] + i),
                                   op_at(alignment, SIDE_AFTER, found->first[SIDE_AFTER] + i)};
        compare_ops(alignment, ops);
    }
    return STATUS_OK;
}

/* Where a run goes on, the last aligned op may share its cycle with ops that the other lacks. */
static void leave_out_last_cycle(Range compared[SIDE_COUNT])
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (compared[side].end == INT64_MAX || !range_length(compared[side]))
            return;
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        compared[side].end--;
}

/* The wait after a run's last retirement counts if both end there, or if that run is stuck. */
static Status finish_pair(Alignment *alignment)
{
    ThreadPair *pair = current_pair(alignment);
    const uint64_t *end = alignment->aligner.at;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        bool is_waited_out = goes_on(&alignment->latest, end, other_side(side)) ||
                             pipeline_thread_is_stuck(alignment->runs[side], pair->threads[side]);
        if (goes_on(&alignment->latest, end, side) && is_waited_out)
            pair->compared[side].end = INT64_MAX;
    }
    leave_out_last_cycle(pair->compared);
    note_stretch(alignment, end, STRETCH_AT_END);
    return file_latest(alignment);
}

static void begin_pair(Alignment *alignment)
{
    ThreadPair *pair = current_pair(alignment);
    SequenceCursor cursors[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        cursors[side] = sequence_cursor(&alignment->sequences[side], pair->threads[side]);
    alignment->alignable_count +=
        MIN(cursors[SIDE_BEFORE].sequence->count, cursors[SIDE_AFTER].sequence->count);
    pair->first_agreement = alignment->agreements.count;
    alignment->latest = (Agreement){0};
    alignment->aligner =
        aligner_make(cursors[SIDE_BEFORE], cursors[SIDE_AFTER], alignment_goes_by_order(alignment));
}

/* Programs are linked to the same addresses, so some ops of any two align. Mnemonics alone do not
 * settle it, since two simulators may spell one program differently. */
static bool is_by_chance(const Alignment *alignment)
{
    return alignment->aligned_count < alignment->alignable_count / 2 &&
           alignment->other_code_count > alignment->aligned_count / 2;
}

static void forget_agreements(Alignment *alignment)
{
    for (size_t i = 0; i < alignment->pairs.count; i++) {
        ThreadPair *pair = &alignment->pairs.items[i];
        pair->agreement_count = 0;
        pair->timings_differ = false;
        pair->compared[SIDE_BEFORE] = pair->compared[SIDE_AFTER] = (Range){0};
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Curve *curve = &alignment->curves[side];
        memset(curve->changes, 0, curve->binning.count * sizeof(double));
    }
    memset(alignment->largest_steps, 0,
           alignment->curves[SIDE_BEFORE].binning.count * sizeof(Step));
    alignment->aligned_count = 0;
    alignment->timing_difference_count = 0;
    alignment->stretch_count = 0;
}

Status alignment_step(Alignment *alignment)
{
    Aligner *aligner = &alignment->aligner;
    if (aligner_is_done(aligner))
        begin_pair(alignment);
    Agreement found;
    TRY(aligner_step(aligner, &found));
    if (found.length)
        TRY(take_agreement(alignment, &found));
    if (!aligner_is_done(aligner))
        return STATUS_OK;
    TRY(finish_pair(alignment));
    aligner_free(aligner);
    alignment->next_pair++;
    if (alignment_is_done(alignment) && is_by_chance(alignment))
        forget_agreements(alignment);
    TRY(aligner->far[SIDE_BEFORE].status);
    return aligner->far[SIDE_AFTER].status;
}

bool alignment_step_is_big(const Alignment *alignment, const Step *step)
{
    const double share = 0.25;
    return step_change(step) != 0 && fabs(step_change(step)) >= share * alignment->largest_change;
}
