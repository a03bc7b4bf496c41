/* naming.c: settles what everything is called, which domains are one, and their ids. */
#include <inttypes.h>

#include "timeline/settle/builder.h"
#include "timeline/settle/building.h"

static void name_domains_and_threads(Timeline *timeline)
{
    Arena *arena = &timeline->arena;
    for (size_t i = 0; i < timeline->domains.count; i++) {
        Domain *domain = &timeline->domains.items[i];
        if (!domain->name.text.data)
            domain->name.text = domain->id
                                    ? arena_printf(arena, "<domain 0x%" PRIX64 ">", domain->id)
                                    : STR("default domain");
    }
    for (size_t i = 0; i < timeline->threads.count; i++) {
        Thread *thread = &timeline->threads.items[i];
        if (!thread->name.text.data)
            thread->name.text = arena_printf(arena, "thread %" PRIu32, thread->id);
    }
}

/* `firsts` has the first domain of each name in `names`. A process's second of one name stays
 * apart, so that no thread has two tracks in a domain. */
static Status find_namesakes(Timeline *timeline, Interner *names, uint32_t *firsts, IdMap *met)
{
    Domain *domains = timeline->domains.items;
    for (uint32_t i = 0; i < timeline->domains.count; i++) {
        uint32_t known = interner_count(names);
        uint32_t name;
        if (domains[i].stands_alone)
            continue;
        TRY(interner_add(names, domains[i].name.text, &name));
        uint64_t key = (uint64_t)name << 32 | domains[i].process;
        if (name == known)
            firsts[name] = i;
        else if (!id_map_get(met, key))
            domains[i].merged_into = firsts[name];
        TRY(id_map_set(met, key, 1));
    }
    return STATUS_OK;
}

static Status merge_domains(Timeline *timeline)
{
    Host *host = timeline->workspace.host;
    Interner names = interner_make(host);
    uint32_t *firsts = memory_allocate(host, timeline->domains.count, sizeof *firsts);
    IdMap met = id_map_make(host);
    Status status = firsts ? find_namesakes(timeline, &names, firsts, &met) : STATUS_NO_MEMORY;
    id_map_free(&met);
    memory_free(host, firsts);
    interner_free(&names);
    return status;
}

static Status move_tracks(Timeline *timeline)
{
    for (size_t i = 0, count = timeline->tracks.count; i < count; i++) {
        Track *track = &timeline->tracks.items[i];
        uint32_t domain = track_domain(timeline, track)->merged_into;
        if (domain == track->domain)
            continue;
        track->domain = domain;
        if (track->kind != TRACK_PROCESS && track->kind != TRACK_MARKS)
            continue;
        uint32_t shared;
        TRY(timeline_track(timeline, track->kind, domain, NONE, &shared));
        Track *tracks = timeline->tracks.items;
        TRY(event_log_absorb(&tracks[shared].wholes, &tracks[i].wholes));
    }
    return STATUS_OK;
}

static Status move_categories(Timeline *timeline)
{
    for (size_t i = 0, count = timeline->categories.count; i < count; i++) {
        Category own = timeline->categories.items[i];
        uint32_t domain = timeline->domains.items[own.domain].merged_into;
        if (domain == own.domain)
            continue;
        uint32_t shared;
        TRY(timeline_category(timeline, domain, own.id, &shared));
        Category *categories = timeline->categories.items;
        categories[i].is_merged_away = true;
        if (own.name.is_given)
            TRY(timeline_name_category(timeline, shared, own.named_by, own.name.text,
                                       own.name.given_at));
    }
    return STATUS_OK;
}

/* Ids: the first to want one keeps it, and the rest get the lowest that are free, from 1. */

static Status claim_id(IdMap *taken, uint64_t id, bool may_share, bool *lacks_id)
{
    *lacks_id |= !may_share && id_map_get(taken, id);
    return *lacks_id ? STATUS_OK : id_map_set(taken, id, 1);
}

static uint64_t next_free_id(const IdMap *taken, uint64_t *last)
{
    do
        ++*last;
    while (id_map_get(taken, *last));
    return *last;
}

/* Those that the contract knows choose first. */
static Status number_domains(Timeline *timeline, IdMap *taken)
{
    Domain *domains = timeline->domains.items;
    for (size_t i = 0; i < timeline->domains.count; i++) {
        if (domains[i].merged_into == i)
            TRY(claim_id(taken, domains[i].id, false, &domains[i].lacks_id));
    }
    uint64_t last = 0;
    for (DomainRole role = DOMAIN_RANGES; role <= DOMAIN_GPU; role++) {
        for (size_t i = 0; i < timeline->domains.count; i++) {
            if (domains[i].lacks_id && domains[i].role == role)
                domains[i].id = next_free_id(taken, &last);
        }
    }
    return STATUS_OK;
}

static Status number_threads(Timeline *timeline, IdMap *taken)
{
    Thread *threads = timeline->threads.items;
    for (size_t i = 0; i < timeline->threads.count; i++)
        TRY(claim_id(taken, threads[i].id, threads[i].is_id_local, &threads[i].lacks_id));
    uint64_t last = 0;
    for (size_t i = 0; i < timeline->threads.count; i++) {
        if (threads[i].lacks_id)
            threads[i].id = (uint32_t)next_free_id(taken, &last);
    }
    return STATUS_OK;
}

static void name_categories(Timeline *timeline)
{
    for (size_t i = 0; i < timeline->categories.count; i++) {
        Category *category = &timeline->categories.items[i];
        if (category->id && !category->name.is_given)
            category->name.text =
                arena_printf(&timeline->arena, "<category %" PRIu32 " @ domain 0x%" PRIX64 ">",
                             category->id, timeline->domains.items[category->domain].id);
    }
}

Status settle_names(Timeline *timeline, uint32_t item, bool *is_done)
{
    (void)item;
    Building *building = timeline->building;
    id_map_free(&building->labels);
    name_domains_and_threads(timeline);
    TRY(merge_domains(timeline));
    TRY(move_tracks(timeline));
    TRY(move_categories(timeline));
    TRY(number_domains(timeline, &building->open_by_key));
    TRY(number_threads(timeline, &building->open_by_name));
    name_categories(timeline);
    *is_done = true;
    return arena_status(&timeline->arena);
}

static Status resolve_handle(Timeline *timeline, Label *label)
{
    Registered *registered = &timeline->building->registered.items[label->name];
    if (!registered->name.text.data)
        registered->name.text = arena_printf(
            &timeline->arena, "<unregistered string 0x%" PRIX64 ">", registered->handle);
    TRY(arena_status(&timeline->arena));
    label->is_registered = false;
    if (!registered->number) {
        TRY(interner_add(&timeline->names, registered->name.text, &registered->number));
        registered->number++;
    }
    label->name = registered->number - 1;
    return STATUS_OK;
}

Status settle_label(Timeline *timeline, uint32_t item, bool *is_done)
{
    Label *label = &timeline->labels.items[item];
    if (label->is_registered)
        TRY(resolve_handle(timeline, label));
    const Category *own = label_category(timeline, item);
    if (own->is_merged_away)
        TRY(timeline_category(timeline, timeline->domains.items[own->domain].merged_into, own->id,
                              &label->category));
    IdMap *groups = &timeline->building->labels;
    uint64_t key = (uint64_t)label->category << 32 | label->name;
    uint64_t first = id_map_get(groups, key);
    label->group = first ? (uint32_t)(first - 1) : item;
    *is_done = true;
    return first ? STATUS_OK : id_map_set(groups, key, (uint64_t)item + 1);
}
