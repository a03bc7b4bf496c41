#include "pipeline/censuses.h"

enum {
    /* A census of a growing trace starts afresh for each picture, so it must be quick. */
    GROWING_PAGE_LIMIT = 512
};

typedef struct SpanCensus {
    Job job;
    Census census;
} SpanCensus;

static Status begin(Pipeline *pipeline, Range cycles, Census *census)
{
    return census_begin(census, &pipeline->pages, pipeline->threads.numbers.count, cycles,
                        pipeline_cycles(pipeline).end);
}

Status pipeline_step_census(Pipeline *pipeline)
{
    Census *census = &pipeline->census;
    pipeline_set_clock(pipeline);
    Status status = census->pages ? STATUS_OK : begin(pipeline, pipeline_cycles(pipeline), census);
    if (status == STATUS_OK)
        status = census_step(census);
    if (status != STATUS_OK)
        census_free(census);
    return status;
}

Status pipeline_require_loaded(Pipeline *pipeline, Error *error)
{
    if (!pipeline->is_settled)
        return FAIL(error, STATUS_BUSY, "this starts once the trace has loaded");
    while (!pipeline->census.done) /* after the clock was changed */
        TRY(pipeline_step_census(pipeline));
    return STATUS_OK;
}

Status pipeline_whole_census(Pipeline *pipeline, Error *error, const Census **census)
{
    *census = &pipeline->census;
    if (pipeline->is_read || pipeline->pages.list.count > GROWING_PAGE_LIMIT)
        return pipeline_require_loaded(pipeline, error);
    Census *growing = &pipeline->growing_census;
    *census = growing;
    census_free(growing);
    TRY(pipeline_refresh(pipeline));
    TRY(begin(pipeline, pipeline_cycles(pipeline), growing));
    while (!growing->done)
        TRY(census_step(growing));
    return STATUS_OK;
}

static Status step(Job *job)
{
    Census *census = &((SpanCensus *)job)->census;
    TRY(census_step(census));
    job->done = census->done;
    return STATUS_OK;
}

static void destroy(Job *job)
{
    SpanCensus *span = (SpanCensus *)job;
    Host *host = span->census.pages->cache->host;
    census_free(&span->census);
    memory_free(host, span);
}

static Status start(void *context, JobKey key, Job **job)
{
    Pipeline *pipeline = context;
    SpanCensus *span = MEMORY_NEW(pipeline->workspace.host, SpanCensus);
    if (!span)
        return STATUS_NO_MEMORY;
    span->job = (Job){.step = step, .destroy = destroy};
    *job = &span->job;
    return begin(pipeline, key.cycles, &span->census);
}

Range pipeline_span_from_params(const Pipeline *pipeline, Params *params)
{
    Range any = {INT64_MIN, INT64_MAX};
    return range_within(params_range(params, "cycles", any), pipeline_cycles(pipeline));
}

Status pipeline_census(Pipeline *pipeline, Params *params, const Census **census)
{
    if (!params_has(params, "cycles"))
        return pipeline_whole_census(pipeline, params->error, census);
    TRY(pipeline_require_loaded(pipeline, params->error));
    JobKey key = {JOB_CENSUS, .cycles = pipeline_span_from_params(pipeline, params)};
    TRY(params_status(params));
    Job *job;
    TRY(jobs_get(&pipeline->jobs, key, params, start, pipeline, &job));
    *census = &((SpanCensus *)job)->census;
    return STATUS_OK;
}
