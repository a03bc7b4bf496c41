#include "timeline/titles.h"

#include <inttypes.h>

static void append_process_name(Buffer *out, const Process *process)
{
    if (process->name.is_given)
        buffer_append(out, process->name.text);
    else
        buffer_printf(out, "pid %" PRIu64, process->id);
}

void append_slice_process(Buffer *out, const Timeline *timeline, Place place)
{
    const Track *track = lane_track(timeline, place.lane);
    uint32_t process = timeline->labels.items[timeline_slice(timeline, place)->label].maker - 1;
    const Domain *domain = track_domain(timeline, track);
    if (track->thread != NONE && domain->role != DOMAIN_GPU)
        process = timeline->threads.items[track->thread].process;
    bool is_the_domain = domain->stands_alone && domain->role == DOMAIN_RANGES;
    if (process != NONE && timeline->processes.count > 1 && !is_the_domain)
        append_process_name(out, &timeline->processes.items[process]);
}

void append_level_title(Buffer *out, const Timeline *timeline, Level level)
{
    const Domain *domain = &timeline->domains.items[level.domain];
    if (level.track == NONE) {
        buffer_append(out, domain->name.text);
        return;
    }
    const Track *track = &timeline->tracks.items[level.track];
    buffer_append(out, track_name(timeline, track));
    if (track->kind != TRACK_THREAD || !domain->has_several_processes)
        return;
    const Process *process =
        &timeline->processes.items[timeline->threads.items[track->thread].process];
    buffer_append_c(out, " \xC2\xB7 ");
    append_process_name(out, process);
}

void append_pinned_title(Buffer *out, const Timeline *timeline, Level level)
{
    if (timeline->job) {
        buffer_append(out, timeline->domains.items[level.domain].name.text);
        buffer_append_c(out, " \xC2\xB7 ");
    }
    append_level_title(out, timeline, level);
}
