/* terms.c: which cycles a request wants to have charged. */
#include "pipeline/censuses.h"
#include "pipeline/explain/charger.h"
#include "pipeline/search/op_filter.h"
#include "pipeline/stage_roles.h"

/* Costs are kept in 64 bits, and all threads' cycles must fit. */
static Status check_length(const Pipeline *pipeline, Range cycles, Error *error)
{
    if (range_length(cycles) <= UINT64_MAX / MAX(pipeline->threads.numbers.count, 1))
        return STATUS_OK;
    return FAIL(error, STATUS_BAD_REQUEST,
                "the threads have more than 2^64 cycles together; choose some with --cycles");
}

Status terms_from_params(const Pipeline *pipeline, Params *params, Terms *terms)
{
    *terms = (Terms){.cycles = pipeline_span_from_params(pipeline, params), .reason = NO_REASON};
    terms->threads = number_range_from_params(params, "thread");
    TRY(dispatch_stage_from_params(pipeline, params, &terms->dispatch));
    return check_length(pipeline, terms->cycles, params->error);
}

Status terms_read_reason(const Pipeline *pipeline, Params *params, Glossary *glossary, Terms *terms)
{
    Str name = params_text(params, "reason", STR("all"));
    TRY(params_status(params));
    if (str_is(name, "all"))
        return STATUS_OK;
    TRY(reasons_add_named(&glossary->reasons, &pipeline->stages, name, &terms->reason));
    if (terms->reason == NO_REASON)
        params_refuse(params, "reason",
                      "retiring, flush, front-end or a stage; top --by reason lists them");
    return params_status(params);
}
