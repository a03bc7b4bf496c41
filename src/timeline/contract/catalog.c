#include "timeline/contract/catalog.h"

#include <stdlib.h>

#include "base/bisect.h"
#include "base/number_text.h"
#include "text/json_writer.h"
#include "timeline/kind_parts.h"

static int compare_listed(const Listed *one, const Listed *other, int (*compare_names)(Str, Str))
{
    int order = ORDER(one->group, other->group);
    order = order ? order : compare_names(one->name, other->name);
    return order ? order : ORDER(one->id, other->id);
}

static int compare_by_bytes(const void *left, const void *right)
{
    return compare_listed(left, right, str_compare);
}

static int compare_naturally(const void *left, const void *right)
{
    return compare_listed(left, right, str_compare_naturally);
}

static Roster sorted(Roster roster, int (*compare)(const void *, const void *))
{
    if (roster.count)
        qsort(roster.items, roster.count, sizeof *roster.items, compare);
    return roster;
}

Roster catalog_domains(const Timeline *timeline, Arena *arena)
{
    Roster roster = {arena_allocate(arena, timeline->domains.count, sizeof(Listed)), 0};
    for (uint32_t i = 0; roster.items && i < timeline->domains.count; i++) {
        const Domain *domain = &timeline->domains.items[i];
        if (catalog_has_domain(timeline, i))
            roster.items[roster.count++] = (Listed){0, domain->name.text, domain->id, i};
    }
    return sorted(roster, compare_by_bytes);
}

Roster catalog_tracks(const Timeline *timeline, const Domain *domain, Arena *arena)
{
    size_t count = domain->end_track - domain->first_track;
    Roster roster = {arena_allocate(arena, count, sizeof(Listed)), 0};
    for (size_t i = domain->first_track; roster.items && i < domain->end_track; i++) {
        const Track *track = timeline_ordered_track(timeline, i);
        uint32_t id = track->thread == NONE ? 0 : timeline->threads.items[track->thread].id;
        if (track->lane_count)
            roster.items[roster.count++] = (Listed){track->kind, track_name(timeline, track), id,
                                                    timeline->track_order.items[i]};
    }
    return sorted(roster, compare_naturally);
}

Roster catalog_categories(const Timeline *timeline, Arena *arena)
{
    Roster roster = {arena_allocate(arena, timeline->categories.count, sizeof(Listed)), 0};
    for (uint32_t i = 0; roster.items && i < timeline->categories.count; i++) {
        const Category *each = &timeline->categories.items[i];
        if (!each->is_merged_away)
            roster.items[roster.count++] = (Listed){each->domain, each->name.text, each->id, i};
    }
    return sorted(roster, compare_by_bytes);
}

Roster roster_group(Roster roster, uint32_t group)
{
    size_t first;
    BISECT(first, 0, roster.count, roster.items[first].group < group);
    size_t end = first;
    while (end < roster.count && roster.items[end].group == group)
        end++;
    return end > first ? (Roster){roster.items + first, end - first} : (Roster){0};
}

Status contract_origin(const Timeline *timeline, Params *params, int64_t *origin)
{
    if (!timeline_is_settled(timeline))
        return FAIL(params->error, STATUS_BUSY, "this is known once the trace has loaded");
    *origin = params_i64(params, "origin", timeline->start);
    return params_status(params);
}

void json_put_seconds(Buffer *out, const char *name, int64_t origin, int64_t time)
{
    json_put_raw(out, name, STR(""));
    append_scaled(out, time < origin, number_distance(MIN(origin, time), MAX(origin, time)), 9);
}

void json_put_length(Buffer *out, const char *name, uint64_t nanoseconds)
{
    json_put_raw(out, name, STR(""));
    append_scaled(out, false, nanoseconds, 9);
}

const char *domain_color(const Domain *domain)
{
    static const char *const colors[] = {"#2563eb", "#7c3aed", "#db2777", "#dc2626",
                                         "#ea580c", "#ca8a04", "#16a34a", "#0d9488",
                                         "#0891b2", "#4f46e5", "#9333ea", "#475569"};
    return colors[domain->id % COUNT_OF(colors)];
}

void domain_write_json(const Domain *domain, Buffer *out)
{
    json_put_id(out, "domain_id", domain->id);
    json_put_text(out, "name", domain->name.text);
    json_put_c(out, "color", domain_color(domain));
}

/* Returns whether it left out one with id 0, as it does if told to. */
static bool write_named(Buffer *out, const char *name, const char *id_name, Roster roster,
                        bool skips_zero)
{
    bool has_skipped = false;
    json_begin_array(out, name);
    for (size_t i = 0; i < roster.count; i++) {
        has_skipped |= skips_zero && !roster.items[i].id;
        if (skips_zero && !roster.items[i].id)
            continue;
        json_begin_object(out, NULL);
        json_put_count(out, id_name, roster.items[i].id);
        json_put_text(out, "name", roster.items[i].name);
        json_end_object(out);
    }
    json_end_array(out);
    return has_skipped;
}

void categories_write_json(Roster categories, Buffer *out)
{
    bool has_uncategorized = write_named(out, "categories", "category_id", categories, true);
    json_put_bool(out, "has_uncategorized", has_uncategorized);
}

static void write_anomalies(const Timeline *timeline, Buffer *out)
{
    json_begin_object(out, "anomalies");
    for (size_t i = 0; i < ANOMALY_COUNT; i++)
        json_put_id(out, anomaly_columns[i].name, timeline->anomalies[i]);
    json_put_id(out, "total", timeline_anomaly_total(timeline));
    json_put_bool(out, "is_faithful", !timeline_anomaly_total(timeline));
    json_end_object(out);
}

Status timeline_answer_catalog(void *model, Params *params, Answer *answer)
{
    const Timeline *timeline = model;
    Buffer *out = answer->out;
    int64_t origin;
    TRY(contract_origin(timeline, params, &origin));
    json_put_seconds(out, "trace_start", origin, timeline->start);
    json_put_seconds(out, "trace_end", origin, timeline->end);
    Roster domains = catalog_domains(timeline, answer->arena);
    Roster categories = catalog_categories(timeline, answer->arena);
    json_begin_array(out, "domains");
    for (size_t i = 0; i < domains.count; i++) {
        const Domain *domain = &timeline->domains.items[domains.items[i].index];
        Roster tracks = catalog_tracks(timeline, domain, answer->arena);
        json_begin_object(out, NULL);
        domain_write_json(domain, out);
        write_named(out, "threads", "thread_id", roster_group(tracks, TRACK_THREAD), false);
        categories_write_json(roster_group(categories, domains.items[i].index), out);
        json_end_object(out);
    }
    json_end_array(out);
    write_anomalies(timeline, out);
    return STATUS_OK;
}
