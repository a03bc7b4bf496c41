/* inspect.c: all that is known about one op, and about one of its phases. */
#include <inttypes.h>

#include "pipeline/explain/culprits.h"
#include "pipeline/explain/instruction.h"
#include "pipeline/explain/medians.h"
#include "pipeline/kind_parts.h"
#include "pipeline/op_table.h"
#include "pipeline/op_text.h"
#include "text/utf8.h"

enum {
    /* A stuck op can have a million phases. Those listed are the ones around the chosen phase. */
    LISTED_PHASES = 256,
    LISTED_DEPENDENCIES = 256,
    TITLE_CHARACTERS = 160,
    USUAL_LABEL_SIZE = 48,
    BRIEF_CHARACTERS = 240,
};

enum {
    STAGE,
    LANE,
    START,
    END,
    CYCLES,
    MEDIAN,
    EXCESS,
    METADATA,
    LINK,
    PHASE_COLUMN_COUNT
};

static const Column phase_columns[PHASE_COLUMN_COUNT] = {
    {"stage", "Stage", VALUE_TEXT, NULL},   {"lane", "Lane", VALUE_TEXT, NULL},
    {"start", "Start", VALUE_TIME, NULL},   {"end", "End", VALUE_TIME, NULL},
    {"cycles", "Cycles", VALUE_SPAN, NULL}, {"median", "Median", VALUE_SPAN, NULL},
    {"excess", "Over", VALUE_CHANGE, NULL}, {"metadata", "Metadata", VALUE_TEXT, NULL},
    {"anchor", "Place", VALUE_LINK, NULL},
};

/* The chosen phase's values again, as fields beside the op's. */
static const Column chosen_columns[LINK] = {
    {"stage", "Stage", VALUE_TEXT, NULL},
    {"lane", "Lane", VALUE_TEXT, NULL},
    {"phase_start", "Phase start", VALUE_TIME, NULL},
    {"phase_end", "Phase end", VALUE_TIME, NULL},
    {"phase_cycles", "Phase length", VALUE_SPAN, "cycles"},
    [METADATA] = {"phase_metadata", "Phase metadata", VALUE_TEXT, NULL},
};

static const Column dependency_columns[] = {
    {"producer", "Producer", VALUE_ID, NULL}, {"type", "Type", VALUE_ID, NULL},
    {"cycle", "Cycle", VALUE_TIME, NULL},     {"label", "Label", VALUE_TEXT, NULL},
    {"anchor", "Place", VALUE_LINK, NULL},
};

static const Column flusher_columns[] = {
    {"op", "Op", VALUE_ID, NULL},
    {"label", "Label", VALUE_TEXT, NULL},
    {"anchor", "Place", VALUE_LINK, NULL},
};

static const Column chain_columns[] = {
    {"op", "Op", VALUE_ID, NULL},
    {"wait", "Wait", VALUE_SPAN, "cycles"},
    {"result_cycle", "Result at", VALUE_TIME, NULL},
    {"label", "Label", VALUE_TEXT, NULL},
    {"anchor", "Place", VALUE_LINK, NULL},
};

typedef struct Inspection {
    Pipeline *pipeline;
    Report *report;
    bool is_brief;
    Row row;
    const Phase *chosen; /* or NULL */
    bool has_phase_metadata;
    const Medians *medians; /* or NULL */
    IdMap stays;            /* of the stages that have yet to be compared */
    OpText text;
    Buffer metadata;
    Buffer link;
} Inspection;

static Value metadata_value(const Inspection *inspection)
{
    Str text = buffer_str(&inspection->metadata);
    return value_if(text.size,
                    value_text(inspection->is_brief ? utf8_head(text, BRIEF_CHARACTERS) : text));
}

static void phase_values(Inspection *inspection, const Phase *phase,
                         Value values[PHASE_COLUMN_COUNT])
{
    const Pipeline *pipeline = inspection->pipeline;
    const Op *op = inspection->row.op;
    int64_t end = phase_end(phase, pipeline_cycles(pipeline).end);
    inspection->metadata.size = 0;
    append_phase_metadata(&inspection->metadata, inspection->text, (uint32_t)(phase - op->phases),
                          pipeline->pages.escaped);
    values[STAGE] = value_text(stages_get(&pipeline->stages, phase->stage)->name);
    values[LANE] = value_text(stages_lane_name(&pipeline->stages, phase->stage));
    values[START] = value_time(phase->start);
    values[END] = value_if(phase->ending != ENDING_OPEN, value_time(end));
    values[CYCLES] = value_whole(number_distance(phase->start, end));
    values[METADATA] = metadata_value(inspection);
    values[LINK] = link_to(pipeline, op, phase, &inspection->link);
}

/* What has no title is left to programs. */
static void add_field(Inspection *inspection, Column column, Value value, bool is_shown)
{
    column.title = is_shown ? column.title : NULL;
    report_add(inspection->report, column, value);
}

static void add_chosen_phase(Inspection *inspection)
{
    Value values[PHASE_COLUMN_COUNT];
    phase_values(inspection, inspection->chosen, values);
    inspection->has_phase_metadata = values[METADATA].known;
    for (size_t i = 0; i < COUNT_OF(chosen_columns); i++) {
        bool is_telling = i != END && (i != LANE || !str_is(values[i].text, "0"));
        if (chosen_columns[i].name)
            add_field(inspection, chosen_columns[i], values[i],
                      !inspection->is_brief || is_telling);
    }
}

static bool shows_column(const Inspection *inspection, OpColumn column)
{
    if (inspection->is_brief)
        return column == OP_COLUMN_ID || column == OP_COLUMN_STATUS || column == OP_COLUMN_CYCLES;
    /* A short label is there already, as the title. */
    Str label = inspection->row.op->label;
    return column != OP_COLUMN_LABEL || label.size > USUAL_LABEL_SIZE;
}

static void add_op(Inspection *inspection)
{
    Value values[OP_COLUMN_COUNT];
    op_values(inspection->pipeline, &inspection->row, &inspection->link, values);
    for (OpColumn column = 0; column < OP_COLUMN_COUNT; column++) {
        if (!inspection->is_brief || column != OP_COLUMN_LABEL)
            add_field(inspection, op_columns[column], values[column],
                      shows_column(inspection, column));
    }
    inspection->metadata.size = 0;
    append_unescaped(&inspection->metadata, inspection->text.metadata,
                     inspection->pipeline->pages.escaped);
    add_field(inspection, (Column){"metadata", "Metadata", VALUE_TEXT, NULL},
              metadata_value(inspection), !inspection->is_brief || !inspection->has_phase_metadata);
    report_add_count(inspection->report, "phase_count", NULL,
                     value_whole(inspection->row.op->phase_count));
}

/* A stage that the op enters more than once is compared as a whole, at its first phase. */
static void compare_phase(Inspection *inspection, const Phase *phase,
                          Value values[PHASE_COLUMN_COUNT])
{
    uint64_t stay = id_map_get(&inspection->stays, phase->stage);
    id_map_remove(&inspection->stays, phase->stage);
    values[MEDIAN] = stay ? medians_of_stage(inspection->medians, phase->stage) : (Value){0};
    values[EXCESS] = value_if(values[MEDIAN].known,
                              value_real((double)(stay - 1) - (double)values[MEDIAN].whole));
}

static void add_phases(Inspection *inspection)
{
    const Op *op = inspection->row.op;
    size_t chosen = inspection->chosen ? (size_t)(inspection->chosen - op->phases) : 0;
    size_t end = MIN(MAX(chosen + LISTED_PHASES / 2, LISTED_PHASES), op->phase_count);
    size_t first = end - MIN(end, LISTED_PHASES);
    Str title = STR("Phases");
    if (end - first < op->phase_count)
        title = arena_printf(&inspection->report->arena, "Phases %zu to %zu of %" PRIu32, first + 1,
                             end, op->phase_count);
    report_begin_section(inspection->report, "phases", title.data, phase_columns,
                         PHASE_COLUMN_COUNT);
    for (size_t i = first; i < end; i++) {
        Value values[PHASE_COLUMN_COUNT];
        phase_values(inspection, &op->phases[i], values);
        compare_phase(inspection, &op->phases[i], values);
        report_add_row(inspection->report, values);
    }
}

static Status add_dependency(Inspection *inspection, const Dependency *dependency)
{
    Pages *pages = &inspection->pipeline->pages;
    Row producer;
    TRY(row_of_producer(pages, dependency, &producer));
    Value values[COUNT_OF(dependency_columns)] = {
        value_whole(producer.op ? producer.op->id : dependency->producer.number),
        value_whole(dependency->type),
        value_time(dependency->time),
    };
    if (producer.op) {
        values[3] = value_text(utf8_head(producer.op->label, TITLE_CHARACTERS));
        values[4] = link_to(inspection->pipeline, producer.op, NULL, &inspection->link);
    }
    report_add_row(inspection->report, values);
    row_release(pages, &producer);
    return STATUS_OK;
}

static Status add_dependencies(Inspection *inspection)
{
    const Op *op = inspection->row.op;
    Str title = STR("Depends on");
    if (op->dependency_count > LISTED_DEPENDENCIES)
        title = arena_printf(&inspection->report->arena, "Depends on (the first %d of %" PRIu32 ")",
                             LISTED_DEPENDENCIES, op->dependency_count);
    report_begin_section(inspection->report, "dependencies", title.data, dependency_columns,
                         COUNT_OF(dependency_columns));
    for (uint32_t i = 0; i < MIN(op->dependency_count, LISTED_DEPENDENCIES); i++)
        TRY(add_dependency(inspection, &op->dependencies[i]));
    return STATUS_OK;
}

static Status add_flusher(Inspection *inspection)
{
    report_begin_section(inspection->report, "flushed_by", "Probably flushed by", flusher_columns,
                         COUNT_OF(flusher_columns));
    if (inspection->row.op->status != OP_FLUSHED)
        return STATUS_OK;
    Row culprit;
    TRY(row_of_flusher(inspection->pipeline, &inspection->row, &culprit));
    if (!culprit.op)
        return STATUS_OK;
    Value values[] = {value_whole(culprit.op->id), value_text(label_head(culprit.op->label)),
                      link_to(inspection->pipeline, culprit.op, NULL, &inspection->link)};
    report_add_row(inspection->report, values);
    row_release(&inspection->pipeline->pages, &culprit);
    return STATUS_OK;
}

static Status add_link(void *context, const ChainLink *link)
{
    Inspection *inspection = context;
    const Op *op = link->producer->op;
    Value values[] = {value_whole(op->id), value_whole(link->wait), value_time(link->result_cycle),
                      value_text(label_head(op->label)),
                      link_to(inspection->pipeline, op, NULL, &inspection->link)};
    report_add_row(inspection->report, values);
    return STATUS_OK;
}

static Status add_chain(Inspection *inspection)
{
    report_begin_section(inspection->report, "waited_for", "Waited for, one after the other",
                         chain_columns, COUNT_OF(chain_columns));
    return chain_visit(inspection->pipeline, &inspection->row, add_link, inspection);
}

/* An op without a label is like no other. */
static Status get_medians(Inspection *inspection, Params *params)
{
    Pipeline *pipeline = inspection->pipeline;
    const Op *op = inspection->row.op;
    if (instruction_key(op->label) == UNLABELLED_KEY)
        return STATUS_OK;
    TRY(medians_get(pipeline, op, params, &inspection->medians));
    return op_sum_stays(op, pipeline_cycles(pipeline).end, &inspection->stays);
}

static Status fill_report(Inspection *inspection)
{
    const Op *op = inspection->row.op;
    Report *report = inspection->report;
    report->title = op->label.size
                        ? arena_copy(&report->arena, utf8_head(op->label, TITLE_CHARACTERS))
                        : arena_printf(&report->arena, "op %" PRIu64, op->id);
    if (inspection->chosen)
        add_chosen_phase(inspection);
    add_op(inspection);
    if (inspection->medians)
        report_add_count(report, "executions", "Executions",
                         value_whole(medians_execution_count(inspection->medians)));
    if (!inspection->is_brief) {
        TRY(add_flusher(inspection));
        add_phases(inspection);
        TRY(add_chain(inspection));
        TRY(add_dependencies(inspection));
    }
    TRY(buffer_status(&inspection->metadata));
    TRY(buffer_status(&inspection->link));
    return report_status(report);
}

Status pipeline_inspect(void *model, const Anchor *anchor, Params *params, Report *report)
{
    Pipeline *pipeline = model;
    Inspection inspection = {
        .pipeline = pipeline,
        .report = report,
        .is_brief = params_bool(params, "brief", false),
        .stays = id_map_make(pipeline->workspace.host),
        .metadata = buffer_make(pipeline->workspace.host),
        .link = buffer_make(pipeline->workspace.host),
    };
    bool is_thorough = params_bool(params, "thorough", false);
    TRY(params_status(params));
    TRY(anchor_resolve(pipeline, anchor, params->error, &inspection.row, &inspection.chosen));
    const void *texts = NULL;
    Status status = row_read_text(&pipeline->pages, &inspection.row, &inspection.text, &texts);
    if (status == STATUS_OK && is_thorough)
        status = get_medians(&inspection, params);
    if (status == STATUS_OK)
        status = fill_report(&inspection);
    cache_release(pipeline->pages.cache, texts);
    row_release(&pipeline->pages, &inspection.row);
    id_map_free(&inspection.stays);
    buffer_free(&inspection.metadata);
    buffer_free(&inspection.link);
    return status;
}
