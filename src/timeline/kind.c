/* kind.c: the timeline, as the engine sees it. */
#include "timeline/formats.h"
#include "timeline/kind_parts.h"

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
    (void)model;
    return params_status(params);
}

static Status settle(void *model, bool *done)
{
    return timeline_settle(model, done);
}

static Status only_summary(Error *error)
{
    return FAIL(error, STATUS_NOT_FOUND, "a timeline has only its summary");
}

static Status draw(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    (void)model, (void)overlays, (void)scene;
    return only_summary(params->error);
}

static Status make_table(void *model, Params *params, Table **table)
{
    (void)model, (void)table;
    return only_summary(params->error);
}

static Status find(void *model, Params *params, Anchor *anchor)
{
    (void)model, (void)anchor;
    return only_summary(params->error);
}

static const View views[] = {{"timeline", draw, draw}};
static const TableMaker tables[] = {{.name = "ranges", .title = "Ranges", .make = make_table}};

const Kind timeline_kind = {
    .name = "timeline",
    .anchor_names = {.scope = "lane", .item = "nth", .position = "time", .detail = "name"},
    .create = create,
    .destroy = destroy,
    .configure = configure,
    .settle = settle,
    .summarise = timeline_summarise,
    .views = views,
    .view_count = COUNT_OF(views),
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .find = find,
};
