/* views.c: the lanes and the overview, as the page asks for them. */
#include <math.h>

#include "scene/axis.h"
#include "text/json_writer.h"
#include "timeline/contract/catalog.h"
#include "timeline/draw/chart.h"
#include "timeline/kind_parts.h"

enum {
    OVERVIEW_LINE = 2, /* pixels: the lowest that a column can be */
    OVERVIEW_DOT = 5,
    RANK_ROW_HEIGHT = 14, /* three other views share the window with a job's lanes */
};

Status timeline_draw_lanes(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    LaneChart chart;
    Status status = lane_chart_begin(&chart, model, params, overlays, scene);
    Viewport *viewport = &chart.painter.viewport;
    *viewport = viewport_from_params(params);
    if (viewport->y_scale < 1)
        params_refuse(params, "y_scale", "at least 1");
    double left = params_real(params, "covered_width", 0, 0, VIEWPORT_SIZE_LIMIT);
    double top = RULER_HEIGHT + (double)chart.outline.pinned_count * viewport->y_scale;
    chart.area = (Box){left, top, scene->width - left, scene->height - top};
    status = status == STATUS_OK ? params_status(params) : status;
    if (status == STATUS_OK)
        status = lane_chart_draw(&chart);
    lane_chart_end(&chart);
    return status;
}

/* The overview */

/* How many ranges start in each pixel, over all lanes. */
typedef struct Activity {
    const Viewport *viewport;
    double *counts;
    size_t width;
} Activity;

static void count_cluster(void *context, const Cluster *cluster)
{
    Activity *activity = context;
    double x = viewport_x(activity->viewport, cluster->start);
    activity->counts[(size_t)CLAMP(x, 0, (double)activity->width - 1)] += cluster->count;
}

static Status draw_activity(const LaneChart *chart, const Sieve *sieve, Activity *activity, Ink ink)
{
    const Timeline *timeline = chart->outline.timeline;
    Scene *scene = chart->painter.scene;
    LaneVisit visit = {.times = {INT64_MIN, INT64_MAX},
                       .grain = number_distance(timeline->start, timeline->end) / activity->width,
                       .take = count_cluster,
                       .context = activity};
    memset(activity->counts, 0, activity->width * sizeof *activity->counts);
    for (uint32_t lane = 0; timeline_is_settled(timeline) && lane < timeline->lanes.count; lane++) {
        if (chart->outline.scope.domains[lane_track(timeline, lane)->domain])
            TRY(sieve_visit(timeline, sieve, lane, visit));
    }
    double most = 1;
    for (size_t x = 0; x < activity->width; x++)
        most = MAX(most, activity->counts[x]);
    for (size_t x = 0; x < activity->width; x++) {
        double height =
            OVERVIEW_LINE + (scene->height - 2 * OVERVIEW_LINE) * sqrt(activity->counts[x] / most);
        if (activity->counts[x] > 0)
            scene_rectangle(scene, (Box){(double)x, scene->height - height, 1, height}, ink);
    }
    return STATUS_OK;
}

static Status draw_overview(LaneChart *chart, Activity *activity)
{
    const Painter *painter = &chart->painter;
    TRY(draw_activity(chart, painter->chosen, activity,
                      (Ink){SLOT_ENVELOPE, painter->marked ? 0.4 : 1, 0, 0}));
    if (painter->marked)
        TRY(draw_activity(chart, painter->marked, activity, ink_solid(SLOT_ALERT)));
    for (size_t i = 0; i < chart->overlays->pin_count; i++) {
        const Pin *pin = &chart->overlays->pins[i];
        double x = viewport_x(activity->viewport, pin->time) - OVERVIEW_DOT / 2.0;
        scene_rectangle(painter->scene, (Box){x, 1, OVERVIEW_DOT, OVERVIEW_DOT},
                        ink_solid(pin->comment.size ? SLOT_ALERT : SLOT_ACCENT));
    }
    return STATUS_OK;
}

Status timeline_draw_overview(void *model, Params *params, const Overlays *overlays, Scene *scene)
{
    Timeline *timeline = model;
    Host *host = timeline->workspace.host;
    Viewport viewport = viewport_fit((Range){timeline->start, timeline->end}, (Range){0, 1},
                                     (Box){0, 0, scene->width, scene->height});
    Activity activity = {&viewport, .width = (size_t)scene->width};
    LaneChart chart;
    Status status = lane_chart_begin(&chart, timeline, params, overlays, scene);
    activity.counts = memory_allocate(host, activity.width, sizeof *activity.counts);
    if (status == STATUS_OK)
        status = activity.counts ? draw_overview(&chart, &activity) : STATUS_NO_MEMORY;
    memory_free(host, activity.counts);
    lane_chart_end(&chart);
    return status;
}

/* The extent */

/* As in the catalog, but those that are drawn, in that order. */
static Status describe_domains(const Timeline *timeline, Buffer *out)
{
    Arena arena = arena_make(timeline->workspace.host);
    Roster categories = catalog_categories(timeline, &arena);
    json_begin_array(out, "domains");
    for (size_t i = 0; i < timeline->domain_order.count; i++) {
        uint32_t domain = timeline->domain_order.items[i];
        json_begin_object(out, NULL);
        domain_write_json(&timeline->domains.items[domain], out);
        categories_write_json(roster_group(categories, domain), out);
        json_end_object(out);
    }
    json_end_array(out);
    Status status = arena_status(&arena);
    arena_free(&arena);
    return status;
}

Status timeline_describe(void *model, Params *params, Buffer *out)
{
    Timeline *timeline = model;
    Outline outline;
    Status status = outline_from_params(&outline, timeline, params, false);
    json_put_bool(out, "settled", timeline_is_settled(timeline));
    json_put_time(out, "first_time", timeline->start);
    json_put_time(out, "end_time", timeline->end);
    json_put_count(out, "rows", outline.row_count);
    json_put_count(out, "pinned_rows", outline.pinned_count);
    json_put_count(out, "pinned_limit", PINNED_LIMIT);
    json_put_count(out, "row_height", timeline->job ? RANK_ROW_HEIGHT : ROW_HEIGHT);
    json_put_count(out, "ruler_height", RULER_HEIGHT);
    json_put_bool(out, "has_gpu_time", timeline->launches.count);
    outline_free(&outline);
    TRY(status);
    TRY(timeline_describe_ranks(timeline, out));
    return describe_domains(timeline, out);
}
