/* cut_tables.c: the ops of a cut-out, and their phases, as tables. docs/scripts.md has the columns.
 *
 * Rows are made from the pages as they are asked for, so only a count for each page is kept. */
#include "pipeline/cut_out.h"
#include "pipeline/kind_parts.h"
#include "pipeline/op_table.h"

static const Column phase_columns[] = {
    {"op", "Op", VALUE_ID, NULL},           {"row", "Row", VALUE_ID, NULL},
    {"phase", "Phase", VALUE_COUNT, NULL},  {"lane", "Lane", VALUE_TEXT, NULL},
    {"stage", "Stage", VALUE_TEXT, NULL},   {"start_cycle", "Start", VALUE_TIME, NULL},
    {"end_cycle", "End", VALUE_TIME, NULL}, {"cycles", "Length", VALUE_SPAN, "cycles"},
    {"anchor", "Place", VALUE_LINK, NULL},
};

typedef struct CutTable {
    Table table;
    CutOut cut;
    bool lists_phases;
    uint64_t *page_ends; /* how many of the table's rows there are up to the end of each page */
    Buffer scratch;
} CutTable;

/* One call of `visit`. */
typedef struct Walk {
    CutTable *table;
    uint64_t next;
    uint64_t first;
    uint64_t end;
    RowVisitor *visitor;
    void *context;
} Walk;

static bool take_row(Walk *walk)
{
    uint64_t row = walk->next++;
    return row >= walk->first && row < walk->end;
}

static Status visit_op(void *context, const Row *row)
{
    Walk *walk = context;
    if (!take_row(walk))
        return STATUS_OK;
    Value values[OP_COLUMN_COUNT];
    op_values(walk->table->cut.pipeline, row, &walk->table->scratch, values);
    TRY(buffer_status(&walk->table->scratch));
    return walk->visitor(walk->context, values);
}

static Status visit_phase(const Walk *walk, const Row *row, uint32_t index)
{
    CutTable *table = walk->table;
    const Pipeline *pipeline = table->cut.pipeline;
    const Phase *phase = &row->op->phases[index];
    Value values[COUNT_OF(phase_columns)] = {
        value_whole(row->op->id),
        value_whole(row->row),
        value_whole(index),
        value_text(stages_lane_name(&pipeline->stages, phase->stage)),
        value_text(stages_get(&pipeline->stages, phase->stage)->name),
        value_time(phase->start),
        value_if(phase->ending != ENDING_OPEN, value_time(phase->end)),
        value_whole(number_distance(phase->start, phase_end(phase, table->cut.horizon))),
        link_to(pipeline, row->op, phase, &table->scratch),
    };
    TRY(buffer_status(&table->scratch));
    return walk->visitor(walk->context, values);
}

static Status visit_phases(void *context, const Row *row)
{
    for (uint32_t i = 0; i < row->op->phase_count; i++) {
        if (take_row(context))
            TRY(visit_phase(context, row, i));
    }
    return STATUS_OK;
}

static Status visit(Table *base, uint64_t first, uint64_t end, RowVisitor *visitor, void *context)
{
    CutTable *table = (CutTable *)base;
    const CutOut *cut = &table->cut;
    Walk walk = {table, 0, first, end, visitor, context};
    for (size_t page = cut->first_page; page < cut->end_page && walk.next < end; page++) {
        uint64_t page_end = table->page_ends[page - cut->first_page];
        if (page_end > MAX(first, walk.next))
            TRY(cut_out_visit_page(cut, page, table->lists_phases ? visit_phases : visit_op,
                                   &walk));
        walk.next = page_end;
    }
    return STATUS_OK;
}

static void destroy(Table *base)
{
    CutTable *table = (CutTable *)base;
    Host *host = table->scratch.host;
    buffer_free(&table->scratch);
    memory_free(host, table->page_ends);
    memory_free(host, table);
}

static Status count_rows(CutTable *table)
{
    const CutOut *cut = &table->cut;
    size_t page_count = cut->end_page - cut->first_page;
    table->page_ends = memory_allocate(table->scratch.host, page_count + 1, sizeof(uint64_t));
    if (!table->page_ends)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < page_count; i++) {
        CutCounts counts;
        TRY(cut_out_count_page(cut, cut->first_page + i, &counts));
        table->table.row_count += table->lists_phases ? counts.phases : counts.ops;
        table->page_ends[i] = table->table.row_count;
    }
    return STATUS_OK;
}

static Status make_table(Pipeline *pipeline, Params *params, bool lists_phases, Table **made)
{
    CutOut cut;
    TRY(cut_out_from_params(&cut, pipeline, params));
    Host *host = pipeline->workspace.host;
    CutTable *table = MEMORY_NEW(host, CutTable);
    if (!table)
        return STATUS_NO_MEMORY;
    *table = (CutTable){
        .table = {lists_phases ? phase_columns : op_columns,
                  lists_phases ? COUNT_OF(phase_columns) : OP_COLUMN_COUNT, 0, visit, destroy},
        .cut = cut,
        .lists_phases = lists_phases,
        .scratch = buffer_make(host),
    };
    Status status = count_rows(table);
    if (status == STATUS_OK)
        *made = &table->table;
    else
        destroy(&table->table);
    return status;
}

Status pipeline_make_cut_op_table(void *model, Params *params, Table **table)
{
    return make_table(model, params, false, table);
}

Status pipeline_make_phase_table(void *model, Params *params, Table **table)
{
    return make_table(model, params, true, table);
}
