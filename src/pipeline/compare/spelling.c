#include "pipeline/compare/spelling.h"

#include "pipeline/places.h"

static Status spell_op(Pipeline *run, const Op *op, Side side, Arena *arena, SpeltOps *ops)
{
    Buffer link = buffer_make(arena->host);
    ops->ids[side] = value_whole(op->id);
    ops->cycles[side] = value_time(op_leaving_cycle(op, run->pages.clock));
    ops->labels[side] = value_text(arena_copy(arena, label_head(op->label)));
    ops->links[side] = value_text(arena_copy(arena, link_to(run, op, NULL, &link).text));
    Status status = buffer_status(&link);
    buffer_free(&link);
    TRY(status);
    return arena_status(arena);
}

Status spell_ops(const Comparison *comparison, const uint64_t rows[SIDE_COUNT], Arena *arena,
                 SpeltOps *ops)
{
    *ops = (SpeltOps){0};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Pipeline *run = comparison->runs[side];
        Row row;
        TRY(row_at(&run->pages, rows[side], false, &row));
        Status status = row.op ? spell_op(run, row.op, side, arena, ops) : STATUS_OK;
        row_release(&run->pages, &row);
        TRY(status);
    }
    return STATUS_OK;
}

void spell_change(const double cycles[SIDE_COUNT], Value values[CHANGE_COLUMN_COUNT])
{
    double before = cycles[SIDE_BEFORE];
    double change = cycles[SIDE_AFTER] - before;
    values[0] = value_real(before);
    values[1] = value_real(cycles[SIDE_AFTER]);
    values[2] = value_real(change);
    values[3] = before > 0 ? value_real(change / before) : (Value){0};
}

void spell_amounts(const Comparison *comparison, const uint64_t amounts[SIDE_COUNT],
                   Value values[CHANGE_COLUMN_COUNT])
{
    double cycles[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        cycles[side] = costs_in_cycles(&comparison->costs[side], amounts[side]);
    spell_change(cycles, values);
}
