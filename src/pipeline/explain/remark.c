#include "pipeline/explain/remark.h"

#include "pipeline/rows.h"

#include <inttypes.h>

static const char *what_is_lacking(const Costs *costs)
{
    const Instructions *instructions = &costs->glossary->instructions;
    if (!costs->executions && !costs->total)
        return "No op retires here, and none is waited for, so no cycle can be charged.";
    if (!costs->executions)
        return "No op retires here, so latencies cannot be computed, and each cycle is charged to "
               "what is waited for.";
    if (instructions->list.count == 1 && instructions->list.items[0].key == UNLABELLED_KEY)
        return "The ops have no labels, so cycles cannot be grouped by instruction, but only by "
               "reason or by op.";
    if (instructions->list.count > INSTRUCTION_LIMIT)
        return "There are more than 524,288 instructions, and the rest are counted as (other).";
    return NULL;
}

Status charges_remark(Pipeline *pipeline, const Terms *terms, const Costs *costs, Arena *arena,
                      const char **remark)
{
    *remark = what_is_lacking(costs);
    const Gap *gap = pipeline_standstill(pipeline);
    if (*remark || !gap || !range_length(range_within(gap->cycles, terms->cycles)))
        return STATUS_OK;
    Row row;
    TRY(row_at(&pipeline->pages, gap->row, false, &row));
    if (number_range_holds(terms->threads, pipeline_thread_number(pipeline, row.op->thread)))
        *remark = arena_printf(arena,
                               "Op %" PRIu64 " may be stuck: it never ends, and nothing in its "
                               "thread retires after cycle %" PRId64 ".",
                               row.op->id, gap->cycles.first)
                      .data;
    row_release(&pipeline->pages, &row);
    return arena_status(arena);
}

void report_remark(Report *report, const char *remark)
{
    report->title = remark ? arena_copy(&report->arena, str_from_c(remark)) : STR("");
    report_add(report, (Column){"remark", NULL, VALUE_TEXT, NULL},
               value_if(remark != NULL, value_text(report->title)));
}
