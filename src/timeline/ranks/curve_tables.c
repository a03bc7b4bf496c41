/* curve_tables.c: a formula's steps as a table, and the lines of its plot. */
#include "text/json_writer.h"
#include "timeline/kind_parts.h"
#include "timeline/places.h"
#include "timeline/ranks/curves.h"
#include "timeline/ranks/job.h"
#include "timeline/scope.h"

static const Column step_columns[] = {
    {"line", "Line", VALUE_TEXT, NULL},         {"start", "Start", VALUE_TIME, NULL},
    {"end", "End", VALUE_TIME, NULL},           {"value", "Value", VALUE_REAL, NULL},
    {"function", "Function", VALUE_TEXT, NULL}, {"anchor", NULL, VALUE_LINK, NULL},
};

typedef struct StepTable {
    Table table;
    Timeline *timeline;
    Curves *curves;
    Scope scope;
    uint64_t only_line; /* the hit of one, or 0 */
    Linker linker;
} StepTable;

static Stretch steps_within(const StepTable *table, const Curve *curve)
{
    const Readings *readings = &curve->readings;
    uint32_t domain = curve->party->domain;
    if (!table->scope.domains[domain] || (table->only_line && table->only_line != domain + 1U))
        return (Stretch){0};
    int64_t first = number_subtract_saturating(table->scope.span.first, curve->party->shift);
    int64_t end = number_subtract_saturating(table->scope.span.end, curve->party->shift);
    size_t before = readings_ended_by(readings, 0, first);
    size_t until = readings_ended_by(readings, before, end);
    until += until < readings->count && readings->times[until] < end;
    return (Stretch){(uint32_t)before, (uint32_t)until};
}

/* The call that the step is charged to, if the lanes have it there. */
static Value link_to_call(StepTable *table, const Curve *curve, size_t step)
{
    const Rank *rank = table->timeline->job->shown.items[curve->party->domain];
    uint32_t stack = curve->readings.stacks[step];
    if (!stack)
        return (Value){0};
    uint32_t lane = rank->first_lane + rank->stacks.items[stack].depth - 1;
    int64_t start = curve->readings.times[step] + rank->party.shift;
    Stretch around = lane_stretch(&table->timeline->lanes.items[lane], (Interval){start, start});
    for (Place place = {lane, around.end}; place.slice-- > around.first;) {
        if (timeline_slice(table->timeline, place)->label == rank->party.first_label + stack)
            return link_to_slice(&table->linker, place);
    }
    return (Value){0};
}

static Status visit_step(StepTable *table, const Curve *curve, size_t step, RowVisitor *visitor,
                         void *context)
{
    const Timeline *timeline = table->timeline;
    const Party *party = curve->party;
    const uint32_t *stacks = curve->readings.stacks;
    double value;
    curve_evaluate(table->curves, curve, step, 1, &value);
    Value row[] = {
        value_text(timeline->domains.items[party->domain].name.text),
        value_time(curve->readings.times[step] + party->shift),
        value_time(curve->readings.times[step + 1] + party->shift),
        finite_value(value),
        stacks ? value_text(label_name(timeline, party->first_label + stacks[step])) : (Value){0},
        stacks ? link_to_call(table, curve, step) : (Value){0},
    };
    TRY(linker_status(&table->linker));
    return visitor(context, row);
}

static Status visit_steps(Table *base, uint64_t first, uint64_t end, RowVisitor *visitor,
                          void *context)
{
    StepTable *table = (StepTable *)base;
    uint64_t before = 0;
    for (const Curve *curve = table->curves->list.items; before < end; curve++) {
        Stretch steps = steps_within(table, curve);
        uint64_t after = before + steps.end - steps.first;
        for (uint64_t row = MAX(first, before); row < MIN(end, after); row++)
            TRY(visit_step(table, curve, (size_t)(steps.first + row - before), visitor, context));
        before = after;
    }
    return STATUS_OK;
}

static void destroy_steps(Table *base)
{
    StepTable *table = (StepTable *)base;
    curves_destroy(table->curves);
    scope_free(&table->scope);
    linker_free(&table->linker);
    memory_free(table->timeline->workspace.host, table);
}

static Status count_steps(StepTable *table, Params *params)
{
    Str formula = params_text(params, "formula", STR(""));
    table->only_line = params_u64(params, "line", 0);
    TRY(scope_from_params(&table->scope, table->timeline, params));
    TRY(curves_create(table->timeline, formula, (Focus){0}, params->error, &table->curves));
    for (size_t i = 0; i < table->curves->list.count; i++) {
        Stretch steps = steps_within(table, &table->curves->list.items[i]);
        table->table.row_count += steps.end - steps.first;
    }
    return STATUS_OK;
}

Status timeline_make_steps(void *model, Params *params, Table **made)
{
    Timeline *timeline = model;
    StepTable *table = MEMORY_NEW(timeline->workspace.host, StepTable);
    if (!table)
        return STATUS_NO_MEMORY;
    *table = (StepTable){{step_columns, COUNT_OF(step_columns), 0, visit_steps, destroy_steps},
                         timeline,
                         .linker = linker_make(timeline)};
    *made = &table->table;
    Status status = count_steps(table, params);
    if (status != STATUS_OK)
        destroy_steps(*made);
    return status;
}

/* For the check boxes. Failing, it tells the page what is wrong with a formula. */
Status timeline_answer_lines(void *model, Params *params, Answer *answer)
{
    const Timeline *timeline = model;
    Buffer *out = answer->out;
    uint64_t offset = params_u64(params, "offset", 0);
    uint64_t limit = params_u64(params, "limit", UINT64_MAX);
    Curves *curves;
    TRY(curves_get(model, params, false, &curves));
    json_put_count(out, "count", curves->list.count);
    json_begin_array(out, "lines");
    for (uint64_t i = offset; i < curves->list.count && i - offset < limit; i++) {
        const Curve *curve = &curves->list.items[i];
        const Domain *domain = &timeline->domains.items[curve->party->domain];
        json_begin_object(out, NULL);
        json_put_id(out, "id", domain->id);
        json_put_text(out, "name", domain->name.text);
        json_put_count(out, "slot", curve_color(curves, curve));
        json_end_object(out);
    }
    json_end_array(out);
    return STATUS_OK;
}
