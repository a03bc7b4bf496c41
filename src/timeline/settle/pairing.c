/* pairing.c: joins opening and closing edges into whole ranges, and counts what does not pair. */
#include "timeline/settle/builder.h"
#include "timeline/settle/building.h"

/* Without a `closing` edge the range is incomplete. */
static Status add_range(Timeline *timeline, uint32_t track, Entry opening, const Entry *closing)
{
    opening.value = number_distance(opening.time, closing ? closing->time : timeline->end);
    opening.flags = closing ? 0 : WHOLE_IS_INCOMPLETE;
    if (closing && closing->flags & EDGE_HAS_DETAILS) {
        Closer closer = {opening.serial, closing->serial};
        TRY(ARRAY_APPEND(timeline->workspace.host, &timeline->closers, closer));
    }
    return event_log_add(&timeline->tracks.items[track].wholes, opening);
}

static Status add_process_range(Timeline *timeline, Entry opening, const Entry *closing)
{
    uint32_t track;
    uint32_t domain = label_category(timeline, opening.subject)->domain;
    TRY(timeline_track(timeline, TRACK_PROCESS, domain, NONE, &track));
    return add_range(timeline, track, opening, closing);
}

/* The ranges that are open under keys. The maps hold an index plus one, so absent reads as NONE. */

static uint32_t open_at(const IdMap *map, uint64_t key)
{
    return (uint32_t)id_map_get(map, key) - 1;
}

static Status set_open_at(IdMap *map, uint64_t key, uint32_t index)
{
    if (index != NONE)
        return id_map_set(map, key, (uint64_t)index + 1);
    id_map_remove(map, key);
    return STATUS_OK;
}

static Status keep_open(Timeline *timeline, OpenRange range, uint32_t *index)
{
    Building *building = timeline->building;
    range.is_open = true;
    *index = building->first_free == NONE ? (uint32_t)building->open.count : building->first_free;
    if (building->first_free == NONE) {
        TRY(ARRAY_APPEND(timeline->workspace.host, &building->open, range));
    } else {
        building->first_free = building->open.items[*index].older;
        building->open.items[*index] = range;
    }
    return set_open_at(&building->open_by_key, range.opening.value, *index);
}

static Status close_open(Timeline *timeline, uint32_t index, const Entry *closing)
{
    Building *building = timeline->building;
    OpenRange *range = &building->open.items[index];
    range->is_open = false;
    range->older = building->first_free;
    building->first_free = index;
    return add_process_range(timeline, range->opening, closing);
}

typedef Status EdgeTaker(Timeline *timeline, const Entry *edge);

static Status pair_by_key(Timeline *timeline, EventLog *log, EdgeTaker *take, bool *is_done)
{
    Building *building = timeline->building;
    TRY(building_begin(building, log));
    for (Entry edge; building_next(building, log, &edge, is_done);)
        TRY(take(timeline, &edge));
    for (uint32_t i = 0; *is_done && i < building->open.count; i++) {
        if (building->open.items[i].is_open)
            TRY(close_open(timeline, i, NULL));
    }
    return STATUS_OK;
}

/* An id that is started again leaves its older range open for good. */
static Status take_range_edge(Timeline *timeline, const Entry *edge)
{
    Building *building = timeline->building;
    uint32_t index = open_at(&building->open_by_key, edge->value);
    if (!(edge->flags & EDGE_CLOSES)) {
        timeline->anomalies[ANOMALY_REUSED_ID] += index != NONE;
        return keep_open(timeline, (OpenRange){.opening = *edge}, &index);
    }
    timeline->anomalies[ANOMALY_ORPHAN_END] += index == NONE;
    id_map_remove(&building->open_by_key, edge->value);
    return index == NONE ? STATUS_OK : close_open(timeline, index, edge);
}

Status settle_ranges(Timeline *timeline, uint32_t item, bool *is_done)
{
    return pair_by_key(timeline, &timeline->processes.items[item].range_edges, take_range_edge,
                       is_done);
}

static Status take_resource_edge(Timeline *timeline, const Entry *edge)
{
    IdMap *open = &timeline->building->open_by_key;
    bool is_open = open_at(open, edge->value) != NONE;
    bool closes = edge->flags & EDGE_CLOSES;
    timeline->anomalies[ANOMALY_ORPHAN_DESTROY] += closes && !is_open;
    timeline->anomalies[ANOMALY_REUSED_HANDLE] += !closes && is_open;
    timeline->resource_count += !closes;
    return set_open_at(open, edge->value, closes ? NONE : 0);
}

Status settle_resources(Timeline *timeline, uint32_t item, bool *is_done)
{
    return pair_by_key(timeline, &timeline->processes.items[item].resource_edges,
                       take_resource_edge, is_done);
}

/* Ranges paired by key and name */

static uint64_t name_key(const Timeline *timeline, const Entry *edge)
{
    bool closes = edge->flags & EDGE_CLOSES;
    const uint64_t parts[] = {edge->value,
                              closes ? edge->subject : timeline->labels.items[edge->subject].name};
    return str_hash((Str){(const char *)parts, sizeof parts});
}

static Status count_key(Timeline *timeline, const Entry *edge)
{
    uint32_t number;
    uint32_t domain = label_category(timeline, edge->subject)->domain;
    TRY(timeline_track(timeline, TRACK_PROCESS, domain, NONE, &number));
    Track *track = &timeline->tracks.items[number];
    if (!track->key_count || (track->key_count == 1 && track->key != edge->value))
        track->key_count++;
    track->key = edge->value;
    return STATUS_OK;
}

static Status open_named(Timeline *timeline, const Entry *edge)
{
    TRY(count_key(timeline, edge));
    Building *building = timeline->building;
    uint64_t key = name_key(timeline, edge);
    OpenRange range = {.opening = *edge,
                       .older = open_at(&building->open_by_key, edge->value),
                       .newer = NONE,
                       .namesake = open_at(&building->open_by_name, key)};
    uint32_t index;
    TRY(keep_open(timeline, range, &index));
    if (range.older != NONE)
        building->open.items[range.older].newer = index;
    return set_open_at(&building->open_by_name, key, index);
}

static Status take_named_edge(Timeline *timeline, const Entry *edge)
{
    Building *building = timeline->building;
    if (!(edge->flags & EDGE_CLOSES))
        return open_named(timeline, edge);
    uint32_t index = edge->flags & EDGE_IS_NAMELESS
                         ? open_at(&building->open_by_key, edge->value)
                         : open_at(&building->open_by_name, name_key(timeline, edge));
    if (index == NONE) {
        timeline->anomalies[ANOMALY_ORPHAN_END]++;
        return STATUS_OK;
    }
    OpenRange *ranges = building->open.items;
    OpenRange range = ranges[index];
    TRY(set_open_at(&building->open_by_name, name_key(timeline, &range.opening), range.namesake));
    if (range.older != NONE)
        ranges[range.older].newer = range.newer;
    if (range.newer != NONE)
        ranges[range.newer].older = range.older;
    else
        TRY(set_open_at(&building->open_by_key, range.opening.value, range.older));
    return close_open(timeline, index, edge);
}

Status settle_named_ranges(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    return pair_by_key(timeline, &timeline->building->named_edges, take_named_edge, is_done);
}

Status settle_unended(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    Building *building = timeline->building;
    TRY(building_begin(building, &building->unended));
    for (Entry entry; building_next(building, &building->unended, &entry, is_done);) {
        const Track *track = &timeline->tracks.items[entry.value];
        TRY(track->kind == TRACK_PROCESS ? add_process_range(timeline, entry, NULL)
                                         : add_range(timeline, (uint32_t)entry.value, entry, NULL));
    }
    return STATUS_OK;
}

/* A track that is a stack is paired as it is laid out. */
Status settle_edges(Timeline *timeline, uint32_t item, bool *is_done)
{
    Building *building = timeline->building;
    EventLog *edges = &timeline->tracks.items[item].edges;
    *is_done = timeline->tracks.items[item].is_stack;
    if (*is_done)
        return STATUS_OK;
    TRY(building_begin(building, edges));
    for (Entry edge; building_next(building, edges, &edge, is_done);) {
        if (!(edge.flags & EDGE_CLOSES))
            TRY(ARRAY_APPEND(timeline->workspace.host, &building->open,
                             (OpenRange){.opening = edge}));
        else if (building->open.count)
            TRY(add_range(timeline, item, building->open.items[--building->open.count].opening,
                          &edge));
        else
            timeline->anomalies[ANOMALY_ORPHAN_POP]++;
    }
    for (size_t i = 0; *is_done && i < building->open.count; i++)
        TRY(add_range(timeline, item, building->open.items[i].opening, NULL));
    return STATUS_OK;
}
