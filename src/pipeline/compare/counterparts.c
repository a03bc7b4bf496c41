/* counterparts.c: from an op of one run to the same op in the other, and from step to big step. */
#include "pipeline/compare/alignment.h"
#include "pipeline/places.h"
#include "text/json_writer.h"

static const char *const side_names[] = {"before", "after", NULL};

static const ThreadPair *pair_with(const Alignment *alignment, Side side, uint16_t thread)
{
    for (size_t i = 0; i < alignment->pairs.count; i++) {
        if (alignment->pairs.items[i].threads[side] == thread)
            return &alignment->pairs.items[i];
    }
    return NULL;
}

/* The first of the pair's that reaches beyond the index, or else its last. */
static Status find_agreement(Alignment *alignment, const ThreadPair *pair, Side side,
                             uint64_t index, Agreement *found)
{
    const void *record;
    uint64_t low = pair->first_agreement;
    for (uint64_t high = low + pair->agreement_count - 1; low < high;) {
        uint64_t middle = low + (high - low) / 2;
        TRY(records_get(&alignment->agreements, middle, &record));
        const Agreement *agreement = record;
        if (agreement->first[side] + agreement->length <= index)
            low = middle + 1;
        else
            high = middle;
    }
    TRY(records_get(&alignment->agreements, low, &record));
    *found = *(const Agreement *)record;
    return STATUS_OK;
}

Status alignment_find_pair(Alignment *alignment, Side side, uint16_t thread, uint64_t row,
                           uint64_t rows[SIDE_COUNT])
{
    rows[SIDE_BEFORE] = rows[SIDE_AFTER] = NO_ROW;
    const ThreadPair *pair = pair_with(alignment, side, thread);
    if (!pair || !pair->agreement_count)
        return STATUS_OK;
    SequenceCursor cursor = sequence_cursor(&alignment->sequences[side], thread);
    uint64_t index = sequence_find_row(&cursor, row);
    TRY(sequence_cursor_close(&cursor));
    Agreement agreement;
    TRY(find_agreement(alignment, pair, side, index, &agreement));
    uint64_t offset = MIN(index - MIN(index, agreement.first[side]), agreement.length - 1);
    for (Side each = 0; each < SIDE_COUNT; each++) {
        cursor = sequence_cursor(&alignment->sequences[each], pair->threads[each]);
        rows[each] = sequence_at(&cursor, agreement.first[each] + offset).row;
        TRY(sequence_cursor_close(&cursor));
    }
    return STATUS_OK;
}

/* The request */

static Status write_places(const Alignment *alignment, const uint64_t rows[SIDE_COUNT], Buffer *out)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Pipeline *run = alignment->runs[side];
        Row row;
        TRY(row_at(&run->pages, rows[side], false, &row));
        Anchor anchor = anchor_of(run, row.op, NULL);
        json_begin_object(out, side_names[side]);
        anchor_write_json(out, "anchor", &pipeline_kind.anchor_names, &anchor);
        json_put_id(out, "thread", pipeline_thread_number(run, row.op->thread));
        json_put_count(out, "row", row.row);
        json_put_count(out, "unflushed_row", row.kept_before);
        json_put_time(out, "start", row.op->fetch);
        json_put_time(out, "end", row.op->end);
        json_end_object(out);
        row_release(&run->pages, &row);
    }
    return STATUS_OK;
}

/* The nearest beyond that row, or NULL. */
static const Step *find_big_step(const Alignment *alignment, Side side, uint64_t row,
                                 bool goes_back)
{
    const Step *nearest = NULL;
    for (size_t bin = 0; bin < alignment->curves[SIDE_BEFORE].binning.count; bin++) {
        const Step *step = &alignment->largest_steps[bin];
        uint64_t own = step->rows[side];
        if (!alignment_step_is_big(alignment, step) || own == row || (own < row) != goes_back)
            continue;
        if (!nearest || (own > nearest->rows[side]) == goes_back)
            nearest = step;
    }
    return nearest;
}

static Status answer_step(Alignment *alignment, Side side, uint64_t row, Params *params,
                          Buffer *out)
{
    static const char *const ways[] = {"next", "previous", NULL};
    bool goes_back = params_choice(params, "step", ways);
    TRY(params_status(params));
    if (!alignment->aligned_count)
        return FAIL(params->error, STATUS_NOT_FOUND,
                    "no op is in both runs, so their timing cannot be compared");
    const Step *step = find_big_step(alignment, side, row, goes_back);
    if (!step && !alignment->timing_difference_count)
        return FAIL(params->error, STATUS_NOT_FOUND, "the timing of the two runs differs nowhere");
    if (!step)
        return FAIL(params->error, STATUS_NOT_FOUND, "there is no big step %s this",
                    goes_back ? "before" : "after");
    json_put_real(out, "change", step_change(step));
    return write_places(alignment, step->rows, out);
}

Status alignment_answer(Alignment *alignment, Params *params, Buffer *out)
{
    Side side = (Side)params_choice(params, "side", side_names);
    Pipeline *run = alignment->runs[side];
    Anchor anchor;
    if (params_has(params, "anchor"))
        anchor = anchor_from_params(params, "anchor", &pipeline_kind.anchor_names);
    else
        TRY(pipeline_kind.find(run, params, &anchor));
    TRY(params_status(params));
    Row given;
    const Phase *phase;
    TRY(anchor_resolve(run, &anchor, params->error, &given, &phase));
    uint64_t row = given.row;
    uint16_t thread = given.op->thread;
    row_release(&run->pages, &given);
    if (params_has(params, "step"))
        return answer_step(alignment, side, row, params, out);

    if (params_has(params, "in_thread"))
        threads_find(&run->threads, params_u64(params, "in_thread", 0), &thread);
    uint64_t rows[SIDE_COUNT];
    TRY(alignment_find_pair(alignment, side, thread, row, rows));
    if (rows[side] == NO_ROW)
        return FAIL(params->error, STATUS_NOT_FOUND, "no op of this thread is in both runs");
    json_put_bool(out, "exact", rows[side] == row);
    return write_places(alignment, rows, out);
}
