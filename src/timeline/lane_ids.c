#include "timeline/lane_ids.h"

#include <inttypes.h>

#include "timeline/analyses.h"

Level level_of_lane(const Timeline *timeline, uint32_t lane)
{
    const Track *track = lane_track(timeline, lane);
    return (Level){track->domain, timeline->lanes.items[lane].track, lane - track->first_lane};
}

uint32_t level_lane(const Timeline *timeline, Level level)
{
    if (level.track == NONE || level.depth >= timeline->tracks.items[level.track].lane_count)
        return NONE;
    return timeline->tracks.items[level.track].first_lane + level.depth;
}

void append_group_id(Buffer *out, const Timeline *timeline, Level level)
{
    buffer_printf(out, "nvtx:%" PRIu64, timeline->domains.items[level.domain].id);
    if (level.track == NONE)
        return;
    static const char *const kinds[] = {":thread:", ":process", ":marks", ":counter:"};
    const Track *track = &timeline->tracks.items[level.track];
    buffer_append_c(out, kinds[track->kind]);
    if (track->kind == TRACK_THREAD)
        buffer_printf(out, "%" PRIu32, timeline->threads.items[track->thread].id);
    if (track->kind == TRACK_COUNTER)
        buffer_append(out, track_name(timeline, track));
}

void append_level_id(Buffer *out, const Timeline *timeline, Level level)
{
    append_group_id(out, timeline, level);
    TrackKind kind = level.track == NONE ? TRACK_MARKS : timeline->tracks.items[level.track].kind;
    if (kind == TRACK_THREAD || (kind == TRACK_PROCESS && level.depth))
        buffer_printf(out, ":depth:%" PRIu32, level.depth);
}

/* Groups are numbered as they are shown: all the domains, then all the tracks. */
static Level group_numbered(const Timeline *timeline, size_t number)
{
    if (number < timeline->domain_order.count)
        return (Level){timeline->domain_order.items[number], NONE, 0};
    uint32_t track = timeline->track_order.items[number - timeline->domain_order.count];
    return (Level){timeline->tracks.items[track].domain, track, 0};
}

static Status number_groups(Timeline *timeline)
{
    Interner *ids = &timeline->analyses->group_ids;
    size_t count = timeline->domain_order.count + timeline->track_order.count;
    Buffer id = buffer_make(timeline->workspace.host);
    Status status = STATUS_OK;
    for (size_t i = interner_count(ids); i < count && status == STATUS_OK; i++) {
        id.size = 0;
        append_group_id(&id, timeline, group_numbered(timeline, i));
        status = id.failed ? STATUS_NO_MEMORY : interner_add(ids, buffer_str(&id), &(uint32_t){0});
    }
    buffer_free(&id);
    return status;
}

Status level_from_id(Timeline *timeline, Str id, Level *level)
{
    const Interner *ids = &timeline->analyses->group_ids;
    TRY(number_groups(timeline));
    uint32_t number;
    uint64_t depth = 0;
    if (!interner_find(ids, id, &number)) {
        const Str mark = STR(":depth:");
        size_t at = str_find(id, mark);
        if (at == STR_NOT_FOUND || !number_parse_u64(str_skip(id, at + mark.size), &depth) ||
            !interner_find(ids, str_head(id, at), &number) || depth >= NONE)
            return STATUS_NOT_FOUND;
    }
    *level = group_numbered(timeline, number);
    level->depth = (uint32_t)depth;
    return depth && level_lane(timeline, *level) == NONE ? STATUS_NOT_FOUND : STATUS_OK;
}
