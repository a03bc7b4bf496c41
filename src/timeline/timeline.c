#include "timeline/timeline.h"

#include "base/bisect.h"
#include "timeline/analyses.h"
#include "timeline/lane_index.h"
#include "timeline/ranks/job.h"
#include "timeline/settle/building.h"

Timeline *timeline_create(Workspace workspace)
{
    Host *host = workspace.host;
    Timeline *timeline = MEMORY_NEW(host, Timeline);
    if (!timeline)
        return NULL;
    timeline->workspace = workspace;
    timeline->arena = arena_make(host);
    timeline->names = interner_make(host);
    timeline->details = details_make(workspace.cache);
    timeline->building = building_create(host);
    timeline->analyses = analyses_create(host);
    if (timeline->building && timeline->analyses)
        return timeline;
    timeline_destroy(timeline);
    return NULL;
}

static void free_contents(Timeline *timeline, Host *host)
{
    for (size_t i = 0; i < timeline->processes.count; i++) {
        event_log_free(&timeline->processes.items[i].range_edges);
        event_log_free(&timeline->processes.items[i].resource_edges);
    }
    for (size_t i = 0; i < timeline->tracks.count; i++) {
        Track *track = &timeline->tracks.items[i];
        event_log_free(&track->edges);
        event_log_free(&track->wholes);
        memory_free(host, track->samples.items);
        lane_index_destroy(host, track->index);
    }
    for (size_t i = 0; i < timeline->lanes.count; i++) {
        memory_free(host, timeline->lanes.items[i].slices.items);
        lane_index_destroy(host, timeline->lanes.items[i].index);
    }
}

void timeline_destroy(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    job_destroy(timeline);
    analyses_destroy(host, timeline->analyses);
    building_destroy(host, timeline->building);
    free_contents(timeline, host);
    void *arrays[] = {
        timeline->processes.items,   timeline->threads.items,   timeline->domains.items,
        timeline->categories.items,  timeline->labels.items,    timeline->tracks.items,
        timeline->lanes.items,       timeline->closers.items,   timeline->domain_order.items,
        timeline->track_order.items, timeline->links.items,     timeline->links_by_target.items,
        timeline->launches.items,    timeline->gpu_time_before,
    };
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        memory_free(host, arrays[i]);
    details_free(&timeline->details);
    interner_free(&timeline->names);
    arena_free(&timeline->arena);
    memory_free(host, timeline);
}

Stretch lane_stretch(const Lane *lane, Interval times)
{
    const Slice *slices = lane->slices.items;
    size_t first;
    BISECT(first, 0, lane->slices.count, slices[first].end < times.low);
    /* Most stretches are short, so the end is looked for nearby first. */
    size_t low = first;
    size_t high = first;
    for (size_t step = 1; high < lane->slices.count && slices[high].start <= times.high;
         step *= 2) {
        low = high + 1;
        high = MIN(high + step, lane->slices.count);
    }
    size_t end;
    BISECT(end, low, high, slices[end].start <= times.high);
    return (Stretch){(uint32_t)first, (uint32_t)end};
}

int64_t domain_shift(const Timeline *timeline, uint32_t domain)
{
    return timeline->job ? timeline->job->shown.items[domain]->party.shift : 0;
}

Str track_name(const Timeline *timeline, const Track *track)
{
    if (track->kind == TRACK_THREAD)
        return timeline->threads.items[track->thread].name.text;
    if (track->kind == TRACK_COUNTER)
        return interner_text(&timeline->names, track->name);
    return track->kind == TRACK_PROCESS ? STR("Process ranges") : STR("Marks");
}
