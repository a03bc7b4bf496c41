/* kind.c: the pipeline, as the engine sees it. */
#include "pipeline/censuses.h"
#include "pipeline/kind_parts.h"
#include "pipeline/search/searchers.h"
#include "pipeline/stage_roles.h"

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
    Str dispatch_stage = params_text(params, "dispatch_stage", STR(""));
    TRY(params_status(params));
    /* Until the end, the stage may yet appear. */
    if (pipeline->is_settled && dispatch_stage.size)
        TRY(dispatch_stage_from_params(pipeline, params, &(uint32_t){0}));
    jobs_free(&pipeline->jobs);
    if (ticks != pipeline->chosen_ticks_per_cycle)
        census_free(&pipeline->census);
    pipeline->chosen_ticks_per_cycle = ticks;
    if (!params_has(params, "dispatch_stage"))
        return STATUS_OK;
    buffer_clear(&pipeline->chosen_dispatch_stage);
    buffer_append(&pipeline->chosen_dispatch_stage, dispatch_stage);
    return buffer_status(&pipeline->chosen_dispatch_stage);
}

static Status settle(void *model, bool *done)
{
    Pipeline *pipeline = model;
    TRY(pipeline_step_census(pipeline));
    *done = pipeline->is_settled = pipeline->census.done;
    return STATUS_OK;
}

static bool work(void *model)
{
    return jobs_step(&((Pipeline *)model)->jobs);
}

static const View views[] = {
    {"chart", pipeline_draw_chart, pipeline_draw_figure,
     NAMES("rows", "cycles", "color_by", "split_lanes", "hide_flushed", "arrows", "search", "query",
           "diff", "overlaid", "notes")},
    {"overview", pipeline_draw_overview, NULL, NULL},
    {"activity", pipeline_draw_activity, pipeline_draw_activity_figure, NAMES("cycles")},
    {"hot-spots", pipeline_draw_hot_spots, pipeline_draw_hot_spots,
     NAMES("cycles", "thread", "dispatch_stage", "reason", "rows")},
    {"difference", pipeline_draw_difference, pipeline_draw_difference_figure,
     NAMES("diff", "cycles")},
};

static const TableMaker tables[] = {
    {"ops", "Ops", pipeline_make_op_table, NAMES("rows", "cycles", "hide_flushed", "text_limit"),
     NULL},
    {"phases", "Phases", pipeline_make_phase_table, NAMES("rows", "cycles"), NULL},
    {"activity", "Activity over time", pipeline_make_activity_table, NAMES("cycles", "parts"),
     NULL},
};

static const Document documents[] = {
    {"kanata", "Kanata log", ".log", pipeline_count_kanata, pipeline_write_kanata,
     NAMES("rows", "cycles")},
};

static const char *const search_parameters[] = {
    "pattern", "regex", "case", "op", "global", "thread", "rid", "status", "stage", "cycles", NULL};
static const char *const query_parameters[] = {"query", NULL};
static const char *const suggest_parameters[] = {"text", "field", NULL};
static const char *const top_parameters[] = {"by",     "instruction",    "reason", "cycles",
                                             "thread", "dispatch_stage", NULL};
static const char *const diff_parameters[] = {"by", "reason", "thread", "dispatch_stage", NULL};

static const Searcher searchers[] = {
    {"search", search_parameters, .start = pipeline_start_search},
    {"query", query_parameters, pipeline_start_query, .take_apart = pipeline_take_query_apart},
    {"suggest", suggest_parameters, .start = pipeline_start_suggesting},
    {"top", top_parameters, .start = pipeline_start_top},
    {"diff", diff_parameters, .compare = pipeline_start_diff},
};

static const char *const lasting_settings[] = {"ticks_per_cycle", "dispatch_stage", NULL};

#define PLACE_PARAMETERS "op", "rid", "row", "cycle", "hide_flushed"

const Kind pipeline_kind = {
    .name = "pipeline",
    .anchor_names = {.scope = "lane", .item = "op", .position = "cycle", .detail = "stage"},
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .settings = NAMES("dispatch_stage"),
    .lasting_settings = lasting_settings,
    .settle = settle,
    .work = work,
    .summarise = pipeline_summarise,
    .summarise_cycles = pipeline_summarise_cycles,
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
    .note_time = pipeline_note_time,
    .inspect = pipeline_inspect,
    .place_parameters = NAMES(PLACE_PARAMETERS),
    .inspect_parameters = NAMES(PLACE_PARAMETERS, "thorough", "brief"),
};
