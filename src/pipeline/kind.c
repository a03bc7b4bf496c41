/* kind.c: the pipeline, as the engine sees it. */
#include "pipeline/kind_parts.h"
#include "pipeline/pipeline.h"
#include "pipeline/searchers.h"

static void *create(Workspace workspace)
{
    return pipeline_create(workspace);
}

static void destroy(void *model)
{
    pipeline_destroy(model);
}

static Status configure(void *model, Params *params)
{
    Pipeline *pipeline = model;
    int64_t ticks = params_i64(params, "ticks_per_cycle", pipeline->chosen_ticks_per_cycle);
    if (ticks < 0)
        params_refuse(params, "ticks_per_cycle", "above 0, or 0 to measure it");
    TRY(params_status(params));
    pipeline->chosen_ticks_per_cycle = ticks;
    return STATUS_OK;
}

static Status settle(void *model, bool *done)
{
    Pipeline *pipeline = model;
    TRY(flushes_step(&pipeline->flushes, &pipeline->pages, pipeline->threads.numbers.count));
    *done = pipeline->flushes.done;
    return STATUS_OK;
}

static const View views[] = {
    {"chart", pipeline_draw_chart, pipeline_draw_figure},
    {"overview", pipeline_draw_overview, NULL},
};

static const TableMaker tables[] = {
    {"ops", "Ops", pipeline_make_op_table},
    {"phases", "Phases", pipeline_make_phase_table},
};

static const Document documents[] = {
    {"kanata", "Kanata log", ".log", pipeline_count_kanata, pipeline_write_kanata},
};

static const char *const search_parameters[] = {
    "pattern", "regex", "case", "op", "global", "thread", "rid", "status", "stage", "cycles", NULL};
static const char *const query_parameters[] = {"query", NULL};
static const char *const suggest_parameters[] = {"text", "field", NULL};

static const Searcher searchers[] = {
    {"search", search_parameters, .start = pipeline_start_search},
    {"query", query_parameters, pipeline_start_query, .take_apart = pipeline_take_query_apart},
    {"suggest", suggest_parameters, .start = pipeline_start_suggesting},
};

static const char *const lasting_settings[] = {"ticks_per_cycle", "dispatch_stage", NULL};

const Kind pipeline_kind = {
    .name = "pipeline",
    .anchor_names = {.scope = "lane", .item = "op", .position = "cycle", .detail = "stage"},
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .lasting_settings = lasting_settings,
    .settle = settle,
    .summarise = pipeline_summarise,
    .views = views,
    .view_count = COUNT_OF(views),
    .describe = pipeline_describe,
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .documents = documents,
    .document_count = COUNT_OF(documents),
    .searchers = searchers,
    .searcher_count = COUNT_OF(searchers),
    .find = pipeline_find,
    .place = pipeline_place,
    .spot = pipeline_spot,
    .inspect = pipeline_inspect,
};
