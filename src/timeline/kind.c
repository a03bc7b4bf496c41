/* kind.c: the timeline, as the engine sees it. */
#include "timeline/formats.h"
#include "timeline/kind_parts.h"
#include "timeline/profile.h"
#include "timeline/ranks/job.h"
#include "timeline/search.h"

static void *create(Workspace workspace)
{
    return timeline_create(workspace);
}

static void destroy(void *model)
{
    timeline_destroy(model);
}

static Status configure(void *model, Params *params)
{
    return job_configure(model, params);
}

static Status absorb(void *model, void *other, Error *error)
{
    return job_absorb(model, other, error);
}

static Status settle(void *model, bool *done)
{
    return timeline_settle(model, done);
}

static bool work(void *model)
{
    return profiles_step(model);
}

static Str uuid(void *model)
{
    return ((const Timeline *)model)->uuid;
}

#define FOCUS_PARAMETERS SCOPE_PARAMETERS, "function", "search"
#define TRAFFIC_PARAMETERS FOCUS_PARAMETERS, "direction", "senders", "receivers"

static const View views[] = {
    {"timeline", timeline_draw_lanes, timeline_draw_figure,
     NAMES(FOCUS_PARAMETERS, "rows", "arrows", "notes")},
    {"flame", timeline_draw_flame, timeline_draw_flame_figure,
     NAMES(PROFILE_PARAMETERS, "shape", "by", "depth")},
    {"matrix", timeline_draw_matrix, timeline_draw_matrix,
     NAMES(TRAFFIC_PARAMETERS, "quantity", "statistic", "scale")},
    {"counters", timeline_draw_plot, timeline_draw_plot_figure,
     NAMES(FOCUS_PARAMETERS, "formula", "title", "range")},
    {"overview", timeline_draw_overview, NULL, NULL},
};

static const TableMaker tables[] = {
    {"ranges", "Ranges and marks", timeline_make_ranges, NAMES(SCOPE_PARAMETERS), NULL},
    {"statistics", "Statistics by name", timeline_make_statistics, NAMES(PROFILE_PARAMETERS), NULL},
    {"tree", "Call tree", timeline_make_call_tree,
     NAMES(FOCUS_PARAMETERS, "fold_names", "shape", "by", "depth", "per_rank", "formula"),
     NAMES("number", "path", "branch", "slot")},
    {"counters", "Counters", timeline_make_counters, NAMES(FOCUS_PARAMETERS, "formula"), NULL},
    {"arrows", "Arrows and launches", timeline_make_arrows, NAMES(SCOPE_PARAMETERS), NULL},
    {"lanes", "Lanes", timeline_make_lanes, NAMES("domain", "category"), NAMES("fold")},
    {"matrix", "Communication matrix", timeline_make_matrix, NAMES(TRAFFIC_PARAMETERS, "quantity"),
     NULL},
    {"messages", "Messages", timeline_make_messages, NAMES(TRAFFIC_PARAMETERS), NULL},
    {"steps", "A formula over time", timeline_make_steps, NAMES(SCOPE_PARAMETERS, "formula"), NULL},
    {"calls", "Exact calls of each rank", job_make_calls, NAMES(FOCUS_PARAMETERS), NULL},
    {"ranks", "Ranks", job_make_ranks, NULL, NAMES("id")},
};

static const Document documents[] = {
    {"chrome", "Chrome trace JSON", ".json", timeline_count_chrome, timeline_write_chrome,
     NAMES(SCOPE_PARAMETERS)},
};

static const char *const search_parameters[] = {"pattern",  "regex",          "case", "in",
                                                "function", SCOPE_PARAMETERS, NULL};
static const char *const ranking_parameters[] = {"by", "function", "search", PROFILE_PARAMETERS,
                                                 NULL};

static const Searcher searchers[] = {
    {"search", search_parameters, .start = timeline_start_search},
    {"top", ranking_parameters, .start = timeline_start_top},
    {"diff", ranking_parameters, .compare = timeline_start_diff},
};

static const Service services[] = {
    {"nvtx.catalog", timeline_answer_catalog, NAMES("origin")},
    {"nvtx.viewport", timeline_answer_viewport,
     NAMES("origin", "viewport", "selections", "max_items")},
    {"ui.cell", timeline_answer_cell, NULL},
    {"ui.lines", timeline_answer_lines, NULL},
};

#define PLACE_PARAMETERS "row", "time", "way", "domain", "category"

const Kind timeline_kind = {
    .name = "timeline",
    .anchor_names = {.scope = "lane", .item = "nth", .position = "time", .detail = "name"},
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .absorb = absorb,
    .settle = settle,
    .work = work,
    .uuid = uuid,
    .summarise = timeline_summarise,
    .views = views,
    .view_count = COUNT_OF(views),
    .describe = timeline_describe,
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .documents = documents,
    .document_count = COUNT_OF(documents),
    .searchers = searchers,
    .searcher_count = COUNT_OF(searchers),
    .services = services,
    .service_count = COUNT_OF(services),
    .find = timeline_find,
    .place = timeline_place,
    .spot = timeline_spot,
    .note_time = timeline_note_time,
    .inspect = timeline_inspect,
    .place_parameters = NAMES(PLACE_PARAMETERS),
    .inspect_parameters = NAMES(PLACE_PARAMETERS, "brief"),
};
