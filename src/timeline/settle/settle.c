/* settle.c: the passes that turn a timeline's events into its lanes, a few milliseconds a step. */
#include "timeline/ranks/job.h"
#include "timeline/settle/builder.h"
#include "timeline/settle/building.h"

enum {
    STEP_BUDGET = 30000,
    ITEM_COST = 4,
};

typedef enum Items {
    ONCE,
    EACH_LABEL,
    EACH_PROCESS,
    EACH_TRACK,
    EACH_LANE,
} Items;

static Status settle_backlog(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    Building *building = timeline->building;
    *is_done = !building->backlog;
    if (*is_done)
        return STATUS_OK;
    building->budget = 0;
    TRY(building->backlog->step(building->backlog, is_done));
    if (*is_done) {
        building->backlog->destroy(building->backlog);
        building->backlog = NULL;
    }
    return STATUS_OK;
}

static Status settle_job(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    *is_done = true;
    TRY(timeline->job ? job_settle(timeline) : STATUS_OK);
    /* It is the last, and nothing may come between it and the end of settling. */
    timeline->building->pass++;
    return STATUS_OK;
}

static const struct {
    Pass *run;
    Items items;
} passes[] = {
    {settle_backlog, ONCE},
    {settle_names, ONCE},
    {settle_label, EACH_LABEL},
    {settle_ranges, EACH_PROCESS},
    {settle_resources, EACH_PROCESS},
    {settle_named_ranges, ONCE},
    {settle_unended, ONCE},
    {settle_edges, EACH_TRACK},
    {settle_track, EACH_TRACK},
    {settle_lane, EACH_LANE},
    {settle_correlations, ONCE},
    {settle_flows, ONCE},
    {settle_links, ONCE},
    {settle_order, ONCE},
    {settle_job, ONCE},
};

Building *building_create(Host *host)
{
    Building *building = MEMORY_NEW(host, Building);
    if (!building)
        return NULL;
    *building = (Building){
        .processes = id_map_make(host),
        .threads.keys = interner_make(host),
        .domains.keys = interner_make(host),
        .handles.keys = interner_make(host),
        .categories = id_map_make(host),
        .labels = id_map_make(host),
        .named_edges = event_log_make(host, false),
        .unended = event_log_make(host, false),
        .flows = event_log_make(host, false),
        .correlations = event_log_make(host, false),
        .first_free = NONE,
        .open_by_key = id_map_make(host),
        .open_by_name = id_map_make(host),
    };
    for (size_t kind = 0; kind < COUNT_OF(building->tracks); kind++)
        building->tracks[kind] = id_map_make(host);
    return building;
}

void building_destroy(Host *host, Building *building)
{
    if (!building)
        return;
    if (building->backlog)
        building->backlog->destroy(building->backlog);
    id_map_free(&building->processes);
    interner_free(&building->threads.keys);
    interner_free(&building->domains.keys);
    interner_free(&building->handles.keys);
    memory_free(host, building->registered.items);
    id_map_free(&building->categories);
    id_map_free(&building->labels);
    for (size_t kind = 0; kind < COUNT_OF(building->tracks); kind++)
        id_map_free(&building->tracks[kind]);
    event_log_free(&building->named_edges);
    event_log_free(&building->unended);
    event_log_free(&building->flows);
    event_log_free(&building->correlations);
    memory_free(host, building->open.items);
    id_map_free(&building->open_by_key);
    id_map_free(&building->open_by_name);
    memory_free(host, building->correlated.items);
    stacker_free(&building->stacker, host);
    memory_free(host, building);
}

Status building_begin(Building *building, EventLog *log)
{
    if (building->has_begun)
        return STATUS_OK;
    building->has_begun = true;
    return event_log_begin_reading(log);
}

static size_t item_count(const Timeline *timeline, Items items)
{
    const size_t counts[] = {[ONCE] = 1,
                             [EACH_LABEL] = timeline->labels.count,
                             [EACH_PROCESS] = timeline->processes.count,
                             [EACH_TRACK] = timeline->tracks.count,
                             [EACH_LANE] = timeline->lanes.count};
    return counts[items];
}

static Status work_on_item(Timeline *timeline)
{
    Building *building = timeline->building;
    bool is_done = false;
    TRY(passes[building->pass].run(timeline, (uint32_t)building->item, &is_done));
    if (!is_done)
        return STATUS_OK;
    building->item++;
    building->has_begun = false;
    building->budget -= MIN(building->budget, ITEM_COST);
    building->open.count = 0;
    building->first_free = NONE;
    id_map_free(&building->open_by_name);
    id_map_free(&building->open_by_key);
    return STATUS_OK;
}

Status timeline_settle(Timeline *timeline, bool *done)
{
    Building *building = timeline->building;
    building->budget = STEP_BUDGET;
    while (building->budget && building->pass < COUNT_OF(passes)) {
        if (building->item < item_count(timeline, passes[building->pass].items)) {
            TRY(work_on_item(timeline));
        } else {
            building->pass++;
            building->item = 0;
        }
    }
    *done = building->pass == COUNT_OF(passes);
    if (*done) {
        building_destroy(timeline->workspace.host, building);
        timeline->building = NULL;
    }
    return STATUS_OK;
}
