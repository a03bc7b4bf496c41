#include "timeline/settle/builder.h"

#include "timeline/settle/building.h"

#include <inttypes.h>

static Status pair_number(PairMap *map, uint64_t first, uint64_t second, uint32_t *number)
{
    const uint64_t key[2] = {first, second};
    if (!interner_count(&map->keys) || first != map->last[0] || second != map->last[1]) {
        TRY(interner_add(&map->keys, (Str){(const char *)key, sizeof key}, &map->last_number));
        memcpy(map->last, key, sizeof key);
    }
    *number = map->last_number;
    return STATUS_OK;
}

/* The number under `key`, which becomes `next` if it has none. */
static Status key_number(IdMap *map, uint64_t key, size_t next, uint32_t *number)
{
    uint64_t found = id_map_get(map, key);
    *number = (uint32_t)(found ? found - 1 : next);
    return found ? STATUS_OK : id_map_set(map, key, (uint64_t)next + 1);
}

Status timeline_process(Timeline *timeline, uint64_t id, uint32_t *process)
{
    Host *host = timeline->workspace.host;
    TRY(key_number(&timeline->building->processes, id, timeline->processes.count, process));
    if (*process < timeline->processes.count)
        return STATUS_OK;
    Process made = {.id = id,
                    .range_edges = event_log_make(host, false),
                    .resource_edges = event_log_make(host, false)};
    return ARRAY_APPEND(host, &timeline->processes, made);
}

Status timeline_thread(Timeline *timeline, uint32_t process, uint64_t key, uint32_t *thread)
{
    TRY(pair_number(&timeline->building->threads, process, key, thread));
    if (*thread < timeline->threads.count)
        return STATUS_OK;
    Thread made = {.process = process, .id = (uint32_t)key, .lacks_id = key > UINT32_MAX};
    return ARRAY_APPEND(timeline->workspace.host, &timeline->threads, made);
}

Status timeline_domain(Timeline *timeline, uint32_t process, uint64_t key, uint32_t *domain)
{
    TRY(pair_number(&timeline->building->domains, process, key, domain));
    if (*domain < timeline->domains.count)
        return STATUS_OK;
    Domain made = {.process = process, .id = key, .merged_into = *domain};
    return ARRAY_APPEND(timeline->workspace.host, &timeline->domains, made);
}

Status timeline_category(Timeline *timeline, uint32_t domain, uint32_t id, uint32_t *category)
{
    TRY(key_number(&timeline->building->categories, (uint64_t)domain << 32 | id,
                   timeline->categories.count, category));
    if (*category < timeline->categories.count)
        return STATUS_OK;
    Category made = {.domain = domain, .id = id};
    return ARRAY_APPEND(timeline->workspace.host, &timeline->categories, made);
}

Status timeline_track(Timeline *timeline, TrackKind kind, uint32_t domain, uint32_t owner,
                      uint32_t *track)
{
    Host *host = timeline->workspace.host;
    TRY(key_number(&timeline->building->tracks[kind], (uint64_t)domain << 32 | owner,
                   timeline->tracks.count, track));
    if (*track < timeline->tracks.count)
        return STATUS_OK;
    Track made = {
        .kind = kind,
        .domain = domain,
        .thread = kind == TRACK_THREAD ? owner : NONE,
        .name = kind == TRACK_COUNTER ? owner : NONE,
        .edges = event_log_make(host, false),
        .wholes = event_log_make(host, kind != TRACK_COUNTER),
    };
    return ARRAY_APPEND(host, &timeline->tracks, made);
}

Status timeline_give_name(Timeline *timeline, Name *name, Str text, int64_t time)
{
    if (name->is_given && time < name->given_at)
        return STATUS_OK;
    bool is_same = name->is_given && str_equal(name->text, text);
    *name = (Name){is_same ? name->text : arena_copy(&timeline->arena, text), time, true};
    return arena_status(&timeline->arena);
}

Status timeline_name_category(Timeline *timeline, uint32_t category, uint32_t process, Str text,
                              int64_t time)
{
    Category *named = &timeline->categories.items[category];
    if (named->name.is_given && named->named_by != process && !str_equal(named->name.text, text))
        warnings_add(timeline->workspace.warnings, "category-clash",
                     "two processes call category %" PRIu32
                     " of a domain \"%.*s\" and \"%.*s\"; it is shown as one",
                     named->id, STR_QUOTE(named->name.text), STR_QUOTE(text));
    named->named_by = process;
    return timeline_give_name(timeline, &named->name, text, time);
}

Status timeline_handle(Timeline *timeline, uint32_t domain, uint64_t handle, uint32_t *name)
{
    Building *building = timeline->building;
    TRY(pair_number(&building->handles, domain, handle, name));
    if (*name < building->registered.count)
        return STATUS_OK;
    return ARRAY_APPEND(timeline->workspace.host, &building->registered,
                        (Registered){.handle = handle});
}

Status timeline_register(Timeline *timeline, uint32_t name, Str text, int64_t time)
{
    return timeline_give_name(timeline, &timeline->building->registered.items[name].name, text,
                              time);
}

static bool labels_equal(const Label *one, const Label *other)
{
    return one->name == other->name && one->category == other->category &&
           one->color == other->color && one->maker == other->maker &&
           one->has_color == other->has_color && one->is_registered == other->is_registered;
}

/* Two labels with one hash take consecutive keys. */
Status timeline_label(Timeline *timeline, Label wanted, uint32_t *label)
{
    const uint64_t spread = UINT64_C(0x9E3779B97F4A7C15);
    wanted.color = wanted.has_color ? wanted.color : 0;
    uint64_t key =
        (((uint64_t)wanted.category << 32 | wanted.name) * spread + wanted.color) * spread;
    for (key = (key + wanted.maker) * spread;; key++) {
        TRY(key_number(&timeline->building->labels, key, timeline->labels.count, label));
        if (*label == timeline->labels.count)
            return ARRAY_APPEND(timeline->workspace.host, &timeline->labels, wanted);
        if (labels_equal(&timeline->labels.items[*label], &wanted))
            return STATUS_OK;
    }
}

/* Events */

static Status take_serial(Timeline *timeline, int64_t time, Entry *entry)
{
    if (timeline->last_serial == UINT32_MAX)
        return FAIL(timeline->workspace.error, STATUS_UNREADABLE,
                    "it has more than 4,294,967,295 events; record a shorter run");
    timeline_widen(timeline, time);
    *entry = (Entry){.time = time, .serial = ++timeline->last_serial};
    return STATUS_OK;
}

static Status take_event(Timeline *timeline, const Event *event, Entry *entry)
{
    TRY(take_serial(timeline, event->time, entry));
    entry->subject = event->label == NONE ? 0 : event->label;
    if (event->payload.type == PAYLOAD_NONE)
        return STATUS_OK;
    return details_add(&timeline->details, entry->serial, &event->payload);
}

Status timeline_add_whole(Timeline *timeline, uint32_t track, const Event *event, Value end)
{
    Entry entry;
    TRY(take_event(timeline, event, &entry));
    if (!end.known || end.time < event->time) {
        entry.value = track;
        return event_log_add(&timeline->building->unended, entry);
    }
    timeline_widen(timeline, end.time);
    entry.value = number_distance(event->time, end.time);
    return event_log_add(&timeline->tracks.items[track].wholes, entry);
}

static Status add_edge(Timeline *timeline, EventLog *log, uint64_t key, const Event *event,
                       bool closes)
{
    Entry entry;
    TRY(take_event(timeline, event, &entry));
    entry.value = key;
    entry.flags = (closes ? EDGE_CLOSES : 0U) | (event->label == NONE ? EDGE_IS_NAMELESS : 0U) |
                  (event->payload.type == PAYLOAD_NONE ? 0U : EDGE_HAS_DETAILS);
    return event_log_add(log, entry);
}

Status timeline_add_edge(Timeline *timeline, uint32_t track, const Event *event, bool closes)
{
    return add_edge(timeline, &timeline->tracks.items[track].edges, 0, event, closes);
}

Status timeline_add_range_edge(Timeline *timeline, uint32_t process, uint64_t id,
                               const Event *event, bool closes)
{
    return add_edge(timeline, &timeline->processes.items[process].range_edges, id, event, closes);
}

Status timeline_add_resource_edge(Timeline *timeline, uint32_t process, uint64_t handle,
                                  int64_t time, bool closes)
{
    Event event = {.time = time, .label = NONE};
    return add_edge(timeline, &timeline->processes.items[process].resource_edges, handle, &event,
                    closes);
}

Status timeline_add_named_edge(Timeline *timeline, uint64_t key, const Event *event, bool closes)
{
    return add_edge(timeline, &timeline->building->named_edges, key, event, closes);
}

Status timeline_add_sample(Timeline *timeline, uint32_t track, int64_t time, double value)
{
    Entry entry;
    TRY(take_serial(timeline, time, &entry));
    memcpy(&entry.value, &value, sizeof value);
    return event_log_add(&timeline->tracks.items[track].wholes, entry);
}

Status timeline_add_flow(Timeline *timeline, uint32_t track, int64_t time, uint64_t key,
                         FlowPhase phase)
{
    timeline_widen(timeline, time);
    return event_log_add(&timeline->building->flows, (Entry){time, key, track, phase, phase});
}

Status timeline_correlate(Timeline *timeline, uint32_t track, int64_t start, uint64_t key,
                          bool is_work)
{
    Building *building = timeline->building;
    Entry entry = {(int64_t)key, (uint64_t)start, track, timeline->last_serial, is_work};
    return event_log_add(&building->correlations, entry);
}

void timeline_leave_backlog(Timeline *timeline, Backlog *backlog)
{
    timeline->building->backlog = backlog;
}
