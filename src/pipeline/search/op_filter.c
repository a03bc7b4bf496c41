#include "pipeline/search/op_filter.h"

#include "pipeline/rows.h"

const char *const op_number_names[OP_NUMBER_COUNT] = {"op", "global", "thread", "rid"};

Value op_number(const Pipeline *pipeline, const Op *op, OpNumber which)
{
    switch (which) {
    case NUMBER_GLOBAL:
        return value_if(op->has_sim_id, value_whole(op->sim_id));
    case NUMBER_THREAD:
        return value_whole(pipeline_thread_number(pipeline, op->thread));
    case NUMBER_RID:
        return value_if(op->has_rid, value_whole(op->rid));
    default:
        return value_whole(op->id);
    }
}

unsigned statuses_named(Str name)
{
    for (OpStatus status = 0; status < OP_STATUS_COUNT; status++) {
        if (str_equal_ignoring_case(name, op_status_name(status)))
            return 1U << status;
    }
    return str_equal_ignoring_case(name, STR("all")) ? (1U << OP_STATUS_COUNT) - 1 : 0;
}

Status stages_narrow(const Pipeline *pipeline, const Pattern *pattern, bool by_lane, bool **stages)
{
    Host *host = pipeline->workspace.host;
    const Stages *all = &pipeline->stages;
    bool is_new = !*stages;
    if (is_new)
        *stages = memory_allocate(host, all->list.count + 1, sizeof **stages);
    if (!*stages)
        return STATUS_NO_MEMORY;
    Buffer scratch = buffer_make(host);
    for (uint32_t i = 0; i < all->list.count; i++) {
        Str name = by_lane ? stages_lane_name(all, i) : stages_get(all, i)->name;
        (*stages)[i] = (is_new || (*stages)[i]) && pattern_find(pattern, name, &scratch, NULL);
    }
    Status status = buffer_status(&scratch);
    buffer_free(&scratch);
    return status;
}

static bool op_has_any_stage(const Op *op, const bool *stages)
{
    for (uint32_t i = 0; i < op->phase_count; i++) {
        if (stages[op->phases[i].stage])
            return true;
    }
    return false;
}

/* "A", or "A:B" without B; either side may be left out. All 64 bits are usable. */
static bool parse_number_range(Str text, NumberRange *range)
{
    *range = (NumberRange){0, UINT64_MAX};
    bool is_single = str_find_byte(text, ':') == STR_NOT_FOUND;
    Str first = str_take_until(&text, ':');
    if ((first.size || is_single) && !number_parse_u64(first, &range->lowest))
        return false;
    if (is_single)
        range->highest = range->lowest;
    uint64_t end;
    if (!text.size)
        return true;
    if (!number_parse_u64(text, &end) || end <= range->lowest)
        return false;
    range->highest = end - 1;
    return true;
}

NumberRange number_range_from_params(Params *params, const char *name)
{
    NumberRange range;
    if (!parse_number_range(params_text(params, name, STR(":")), &range))
        params_refuse(params, name, "a number, or a range A:B with A below B");
    return range;
}

static Status read_stage(OpFilter *filter, const Pipeline *pipeline, Params *params)
{
    if (!params_has(params, "stage"))
        return STATUS_OK;
    Pattern name;
    TRY(pattern_compile(&name, pipeline->workspace.host, params_text(params, "stage", STR("")),
                        SYNTAX_NAME, true, params->error));
    Status status = stages_narrow(pipeline, &name, false, &filter->wanted_stages);
    pattern_free(&name);
    return status;
}

Status op_filter_from_params(OpFilter *filter, const Pipeline *pipeline, Params *params)
{
    *filter = (OpFilter){.horizon = pipeline_cycles(pipeline).end};
    for (OpNumber which = 0; which < OP_NUMBER_COUNT; which++) {
        const char *name = op_number_names[which];
        filter->has_range[which] = params_has(params, name);
        filter->ranges[which] = number_range_from_params(params, name);
    }
    filter->statuses = statuses_named(params_text(params, "status", STR("all")));
    if (!filter->statuses)
        params_refuse(params, "status", "all, retired, flushed or incomplete");
    filter->cycles = params_range(params, "cycles", (Range){INT64_MIN, INT64_MAX});
    TRY(params_status(params));
    return read_stage(filter, pipeline, params);
}

bool op_filter_passes(const OpFilter *filter, const Pipeline *pipeline, const Op *op)
{
    for (OpNumber which = 0; which < OP_NUMBER_COUNT; which++) {
        if (!filter->has_range[which])
            continue;
        Value number = op_number(pipeline, op, which);
        if (!number.known || !number_range_holds(filter->ranges[which], number.whole))
            return false;
    }
    return (filter->statuses >> op->status & 1) &&
           op_is_alive_in(op, filter->cycles, filter->horizon) &&
           (!filter->wanted_stages || op_has_any_stage(op, filter->wanted_stages));
}
