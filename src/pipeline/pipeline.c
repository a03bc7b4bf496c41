#include "pipeline/pipeline.h"

Pipeline *pipeline_create(Workspace workspace)
{
    Pipeline *pipeline = MEMORY_NEW(workspace.host, Pipeline);
    if (!pipeline)
        return NULL;
    pipeline->workspace = workspace;
    pipeline->stages = stages_make(workspace.host);
    pipeline->threads.indexes = id_map_make(workspace.host);
    pipeline->first_time = INT64_MAX;
    pipeline->chosen_dispatch_stage = buffer_make(workspace.host);
    pages_init(&pipeline->pages, workspace.cache);
    window_init(&pipeline->window, &pipeline->pages, workspace.warnings);
    return pipeline;
}

void pipeline_destroy(Pipeline *pipeline)
{
    Host *host = pipeline->workspace.host;
    jobs_free(&pipeline->jobs);
    window_free(&pipeline->window);
    census_free(&pipeline->growing_census);
    census_free(&pipeline->census);
    buffer_free(&pipeline->chosen_dispatch_stage);
    pages_free(&pipeline->pages);
    threads_free(&pipeline->threads);
    stages_free(&pipeline->stages);
    memory_free(host, pipeline);
}

Status pipeline_add_op(Pipeline *pipeline, uint64_t number, int64_t fetch, LiveOp **live)
{
    pipeline->first_time = MIN(pipeline->first_time, fetch);
    return window_add(&pipeline->window, number, fetch, live);
}

Status pipeline_set_thread(Pipeline *pipeline, LiveOp *live, uint64_t thread)
{
    return threads_add(&pipeline->threads, thread, pipeline->workspace.warnings, &live->op.thread);
}

Status pipeline_finish(Pipeline *pipeline)
{
    pipeline->is_read = true;
    return window_finish(&pipeline->window);
}

void pipeline_set_clock(Pipeline *pipeline)
{
    Clock clock = pipeline->pages.clock;
    clock.ticks_per_cycle = pipeline->chosen_ticks_per_cycle
                                ? pipeline->chosen_ticks_per_cycle
                                : MAX(pipeline->measured_ticks_per_cycle, 1);
    pages_set_clock(&pipeline->pages, clock);
}

Status pipeline_refresh(Pipeline *pipeline)
{
    pipeline_set_clock(pipeline);
    uint64_t line = pipeline->workspace.warnings->line;
    if (pipeline->is_read || line == pipeline->previewed_line)
        return STATUS_OK;
    TRY(window_preview(&pipeline->window));
    pipeline->previewed_line = line;
    return STATUS_OK;
}

int64_t pipeline_last_cycle(const Pipeline *pipeline)
{
    return clock_cycle(pipeline->pages.clock, pipeline->last_time);
}

Range pipeline_cycles(const Pipeline *pipeline)
{
    int64_t first = MIN(pipeline->first_time, pipeline->last_time);
    return (Range){clock_cycle(pipeline->pages.clock, first),
                   number_add_saturating(pipeline_last_cycle(pipeline), 1)};
}
