#include "pipeline/op_table.h"

#include "pipeline/cut_out.h"
#include "pipeline/kind_parts.h"
#include "text/utf8.h"

const Column op_columns[OP_COLUMN_COUNT] = {
    [OP_COLUMN_ID] = {"op", "Op", VALUE_ID, NULL},
    [OP_COLUMN_LABEL] = {"label", "Label", VALUE_TEXT, NULL},
    [OP_COLUMN_STATUS] = {"status", "Status", VALUE_TEXT, NULL},
    [OP_COLUMN_THREAD] = {"thread", "Thread", VALUE_ID, NULL},
    [OP_COLUMN_FETCH] = {"fetch_cycle", "Fetched", VALUE_TIME, NULL},
    [OP_COLUMN_END] = {"end_cycle", "Ended", VALUE_TIME, NULL},
    [OP_COLUMN_CYCLES] = {"cycles", "Lifetime", VALUE_SPAN, "cycles"},
    [OP_COLUMN_SIM_ID] = {"sim_id", "Simulator id", VALUE_ID, NULL},
    [OP_COLUMN_RID] = {"rid", "Retired id", VALUE_ID, NULL},
    [OP_COLUMN_ROW] = {"row", "Row", VALUE_ID, NULL},
    [OP_COLUMN_LINE] = {"line", "Log line", VALUE_ID, NULL},
    [OP_COLUMN_LINK] = {"anchor", "Place", VALUE_LINK, NULL},
};

void op_values(const Pipeline *pipeline, const Row *row, Buffer *scratch,
               Value values[OP_COLUMN_COUNT])
{
    const Op *op = row->op;
    int64_t end = op_end(op, pipeline_cycles(pipeline).end);
    values[OP_COLUMN_ID] = value_whole(op->id);
    values[OP_COLUMN_LABEL] = value_text(op->label);
    values[OP_COLUMN_STATUS] = value_text(op_status_name((OpStatus)op->status));
    values[OP_COLUMN_THREAD] = value_whole(pipeline_thread_number(pipeline, op->thread));
    values[OP_COLUMN_FETCH] = value_time(op->fetch);
    values[OP_COLUMN_END] = value_if(op->status != OP_INCOMPLETE, value_time(end));
    values[OP_COLUMN_CYCLES] = value_whole(number_distance(op->fetch, end));
    values[OP_COLUMN_SIM_ID] = value_if(op->has_sim_id, value_whole(op->sim_id));
    values[OP_COLUMN_RID] = value_if(op->has_rid, value_whole(op->rid));
    values[OP_COLUMN_ROW] = value_whole(row->row);
    values[OP_COLUMN_LINE] = value_whole(op->line);
    values[OP_COLUMN_LINK] = link_to(pipeline, op, NULL, scratch);
}

/* Its rows are made from the pages as they are asked for. */
typedef struct OpTable {
    Table table;
    Pipeline *pipeline;
    bool hide_flushed;
    size_t label_limit;
    Buffer scratch;
    RowVisitor *visitor;
    void *context;
} OpTable;

static Status visit_op(void *context, const Row *row)
{
    OpTable *table = context;
    Value values[OP_COLUMN_COUNT];
    op_values(table->pipeline, row, &table->scratch, values);
    TRY(buffer_status(&table->scratch));
    if (row->op->label.size > table->label_limit)
        values[OP_COLUMN_LABEL].text = utf8_head(row->op->label, table->label_limit);
    return table->visitor(table->context, values);
}

static Status visit(Table *table, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    OpTable *ops = (OpTable *)table;
    ops->visitor = visitor;
    ops->context = context;
    return rows_visit(&ops->pipeline->pages, (Range){(int64_t)first, (int64_t)end},
                      ops->hide_flushed, visit_op, ops);
}

static void destroy(Table *table)
{
    OpTable *ops = (OpTable *)table;
    buffer_free(&ops->scratch);
    memory_free(ops->pipeline->workspace.host, ops);
}

Status pipeline_make_op_table(void *model, Params *params, Table **table)
{
    if (cut_out_is_asked_for(params)) {
        params_exclude(params, "hide_flushed", "a cut-out");
        params_exclude(params, "text_limit", "a cut-out");
        return pipeline_make_cut_op_table(model, params, table);
    }
    Pipeline *pipeline = model;
    bool hide_flushed = params_bool(params, "hide_flushed", false);
    uint64_t label_limit = params_u64(params, "text_limit", OP_LABEL_LIMIT);
    TRY(params_status(params));
    TRY(pipeline_refresh(pipeline));
    OpTable *ops = MEMORY_NEW(pipeline->workspace.host, OpTable);
    if (!ops)
        return STATUS_NO_MEMORY;
    uint64_t row_count = row_counts_shown(pipeline->pages.total, hide_flushed);
    ops->table = (Table){op_columns, OP_COLUMN_COUNT, row_count, visit, destroy};
    ops->pipeline = pipeline;
    ops->hide_flushed = hide_flushed;
    ops->label_limit = (size_t)MIN(label_limit, OP_LABEL_LIMIT);
    ops->scratch = buffer_make(pipeline->workspace.host);
    *table = &ops->table;
    return STATUS_OK;
}
