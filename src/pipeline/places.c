#include "pipeline/places.h"

#include <inttypes.h>

#include "pipeline/hit.h"
#include "pipeline/kind_parts.h"
#include "text/json_writer.h"

Anchor anchor_of(const Pipeline *pipeline, const Op *op, const Phase *phase)
{
    Anchor anchor = {.item = value_whole(op->id), .position = value_time(op_first_time(op))};
    if (phase) {
        anchor.position = value_time(phase->start);
        anchor.scope = value_text(stages_lane_name(&pipeline->stages, phase->stage));
        anchor.detail = value_text(stages_get(&pipeline->stages, phase->stage)->name);
    }
    return anchor;
}

Value link_to(const Pipeline *pipeline, const Op *op, const Phase *phase, Buffer *scratch)
{
    Anchor anchor = anchor_of(pipeline, op, phase);
    return anchor_link(scratch, &pipeline_kind.anchor_names, &anchor);
}

/* Of the op's phases with this stage, the last started by the anchor's cycle, else the first. */
static const Phase *named_phase(const Pipeline *pipeline, const Op *op, const Anchor *anchor)
{
    const Phase *found = NULL;
    for (const Phase *phase = op->phases; phase < op->phases + op->phase_count; phase++) {
        Anchor own = anchor_of(pipeline, op, phase);
        bool is_named = str_equal(own.detail.text, anchor->detail.text) &&
                        (!anchor->scope.known || str_equal(own.scope.text, anchor->scope.text));
        bool has_started = anchor->position.known && phase->start <= anchor->position.time;
        if (is_named && (!found || has_started))
            found = phase;
    }
    return found;
}

static bool has_phase_at(const Pipeline *pipeline, const Op *op, const Anchor *anchor)
{
    const Phase *phase = named_phase(pipeline, op, anchor);
    return phase && phase->start == anchor->position.time;
}

/* An id can pass to a new op in the very cycle in which the old one started its last phase. */
static Status prefer_owner_of_phase(Pipeline *pipeline, const Anchor *anchor, Row *row)
{
    int64_t cycle = anchor->position.time;
    if (row->op->fetch != cycle || has_phase_at(pipeline, row->op, anchor))
        return STATUS_OK;
    Row earlier;
    Status status =
        row_with_id(&pipeline->pages, row->op->id, number_add_saturating(cycle, -1), &earlier);
    if (earlier.op && has_phase_at(pipeline, earlier.op, anchor)) {
        row_release(&pipeline->pages, row);
        *row = earlier;
        return STATUS_OK;
    }
    row_release(&pipeline->pages, &earlier);
    if (status != STATUS_OK)
        row_release(&pipeline->pages, row);
    return status;
}

Status anchor_resolve(Pipeline *pipeline, const Anchor *anchor, Error *error, Row *row,
                      const Phase **phase)
{
    if (!anchor->item.known)
        return FAIL(error, STATUS_BAD_REQUEST, "the anchor needs an op, as in {\"op\": \"12\"}");
    TRY(pipeline_refresh(pipeline));
    int64_t cycle = anchor->position.known ? anchor->position.time : INT64_MIN;
    TRY(row_with_id(&pipeline->pages, anchor->item.whole, cycle, row));
    if (!row->op)
        return FAIL(error, STATUS_NOT_FOUND, "there is no op %" PRIu64, anchor->item.whole);
    if (anchor->detail.known && anchor->position.known)
        TRY(prefer_owner_of_phase(pipeline, anchor, row));
    *phase = anchor->detail.known ? named_phase(pipeline, row->op, anchor) : NULL;
    return STATUS_OK;
}

/* Jumps */

typedef enum Jump {
    JUMP_OP,
    JUMP_RID,
    JUMP_ROW,
    JUMP_HIT,
    JUMP_CYCLE,
    JUMP_COUNT
} Jump;

static const struct {
    const char *parameter;
    const char *absent; /* how to say that there is none */
} jumps[JUMP_COUNT] = {
    {"op", "there is no op"},
    {"rid", "no op retired with id"},
    {"row", "there is no row"},
    {"hit", "the picture is out of date at"},
    {"cycle", NULL},
};

static Status find_cycle(Pipeline *pipeline, Params *params, Anchor *anchor)
{
    int64_t cycle = params_i64(params, "cycle", 0);
    TRY(params_status(params));
    Range cycles = pipeline_cycles(pipeline);
    Row row = {0};
    if (cycle >= cycles.first && cycle <= pipeline_last_cycle(pipeline)) {
        TRY(row_first_after(&pipeline->pages, cycle, &row));
        if (!row.op)
            TRY(row_last_before(&pipeline->pages, cycles.end, &row));
    }
    if (!row.op)
        return FAIL(params->error, STATUS_NOT_FOUND,
                    "the trace runs from cycle %" PRId64 " to %" PRId64, cycles.first,
                    pipeline_last_cycle(pipeline));
    *anchor = anchor_of(pipeline, row.op, NULL);
    /* In a gap between ops, the cycle would name an earlier op with a reused id. */
    if (cycle >= row.op->fetch || !row.op->key.lap)
        anchor->position = value_time(cycle);
    row_release(&pipeline->pages, &row);
    return STATUS_OK;
}

static Status find_row(Pages *pages, Jump jump, uint64_t number, bool hide_flushed, Row *row)
{
    if (jump == JUMP_OP)
        return row_with_id(pages, number, INT64_MIN, row);
    if (jump == JUMP_RID)
        return row_with_rid(pages, number, row);
    if (jump == JUMP_ROW)
        return row_at(pages, number, hide_flushed, row);
    return row_at(pages, hit_unpack(number).row, false, row);
}

Status pipeline_find(void *model, Params *params, Anchor *anchor)
{
    Pipeline *pipeline = model;
    Jump jump = 0;
    while (jump < JUMP_COUNT && !params_has(params, jumps[jump].parameter))
        jump++;
    if (jump == JUMP_COUNT)
        return FAIL(params->error, STATUS_BAD_REQUEST, "give an anchor, or op, rid, row or cycle");
    TRY(pipeline_refresh(pipeline));
    if (jump == JUMP_CYCLE)
        return find_cycle(pipeline, params, anchor);

    uint64_t number = params_u64(params, jumps[jump].parameter, 0);
    bool hide_flushed = params_bool(params, "hide_flushed", false);
    TRY(params_status(params));
    Row row;
    TRY(find_row(&pipeline->pages, jump, number, hide_flushed, &row));
    if (!row.op)
        return FAIL(params->error, STATUS_NOT_FOUND, "%s %" PRIu64 "%s", jumps[jump].absent, number,
                    pipeline->is_read ? "" : " so far; the trace is still loading");
    uint32_t phase = jump == JUMP_HIT ? hit_unpack(number).phase : 0;
    bool has_phase = phase && phase <= row.op->phase_count;
    *anchor = anchor_of(pipeline, row.op, has_phase ? &row.op->phases[phase - 1] : NULL);
    row_release(&pipeline->pages, &row);
    return STATUS_OK;
}

/* A store's last phase may outlast it. */
static int64_t last_cycle_of(const Row *row, int64_t horizon)
{
    return MAX(op_end(row->op, horizon), envelope_of_op(row->op, row->row).last);
}

Status pipeline_place(void *model, const Anchor *anchor, Params *params, Buffer *out)
{
    Pipeline *pipeline = model;
    bool hide_flushed = params_bool(params, "hide_flushed", false);
    TRY(params_status(params));
    Row row;
    const Phase *phase;
    TRY(anchor_resolve(pipeline, anchor, params->error, &row, &phase));
    const Op *op = row.op;
    int64_t horizon = pipeline_cycles(pipeline).end;

    json_put_count(out, "row", row_shown(&row, hide_flushed));
    json_put_bool(out, "hidden", !row_is_visible(&row, hide_flushed));
    json_put_time(out, "time", anchor->position.known ? anchor->position.time : op_first_time(op));
    json_put_time(out, "start", phase ? phase->start : op->fetch);
    json_put_time(out, "end", phase ? phase_end(phase, horizon) : last_cycle_of(&row, horizon));
    json_put_id(out, "hit", hit_pack(row.row, phase ? (uint32_t)(phase - op->phases) + 1 : 0));
    row_release(&pipeline->pages, &row);
    return STATUS_OK;
}

Status pipeline_spot(void *model, const Anchor *anchor, Error *error, Spot *spot)
{
    Pipeline *pipeline = model;
    Row row;
    const Phase *phase;
    TRY(anchor_resolve(pipeline, anchor, error, &row, &phase));
    *spot = (Spot){row.row, row.kept_before};
    row_release(&pipeline->pages, &row);
    return STATUS_OK;
}

/* An anchor whose op is not alive at its cycle is from an earlier run. The note goes with the op.
 */
int64_t pipeline_note_time(void *model, const Anchor *anchor, int64_t time)
{
    Pipeline *pipeline = model;
    Row row;
    const Phase *phase;
    if (!anchor->position.known ||
        anchor_resolve(pipeline, anchor, &(Error){0}, &row, &phase) != STATUS_OK)
        return time;
    int64_t then = anchor->position.time;
    int64_t now = phase ? phase->start : op_first_time(row.op);
    bool has_moved =
        then < MIN(row.op->fetch, now) || then > last_cycle_of(&row, pipeline_cycles(pipeline).end);
    row_release(&pipeline->pages, &row);
    return has_moved ? number_add_saturating(now, number_subtract_saturating(time, then)) : time;
}
