#include "timeline/ranks/parties.h"

#include <inttypes.h>

#include "timeline/analyses.h"
#include "timeline/ranks/job.h"

void parties_destroy(Parties *parties, Host *host)
{
    if (!parties)
        return;
    for (size_t i = 0; parties->own && i < parties->count; i++)
        party_free(&parties->own[i], host);
    memory_free(host, parties->own);
    memory_free(host, parties->items);
    memory_free(host, parties);
}

static void list_ranks(const Job *job, Parties *parties)
{
    parties->size = job->size;
    for (; parties->count < job->shown.count; parties->count++) {
        Rank *rank = job->shown.items[parties->count];
        parties->items[parties->count] = &rank->party;
        parties->size = MAX(parties->size, MAX(rank->job_size, (uint32_t)(rank->party.number + 1)));
        for (Mailbag *bag = rank->party.bags; bag < rank->party.bags + DIRECTION_COUNT; bag++) {
            parties->has_messages |= bag->list.count > 0;
            for (size_t i = 0; !rank->job_size && i < bag->list.count; i++)
                parties->size = MAX(parties->size, (uint32_t)bag->list.items[i].peer + 1);
        }
    }
}

/* It lasts from the start of one range to that of the other, and its tag is its link's number. */
static Status add_flow(const Timeline *timeline, Party *sender, Party *receiver, size_t link)
{
    Host *host = timeline->workspace.host;
    const Slice *from = timeline_slice(timeline, timeline->links.items[link].from);
    const Slice *to = timeline_slice(timeline, timeline->links.items[link].to);
    uint64_t length = MIN(number_distance(from->start, to->start), (uint64_t)RANK_TIME_LIMIT);
    Message message = {.start = from->start,
                       .end = from->start + (int64_t)length,
                       .peer = receiver->number,
                       .tag = (int32_t)link,
                       .stack = from->label,
                       .type = -1};
    TRY(ARRAY_APPEND(host, &sender->bags[DIRECTION_SEND].list, message));
    message.peer = sender->number;
    message.stack = to->label;
    return ARRAY_APPEND(host, &receiver->bags[DIRECTION_RECEIVE].list, message);
}

static Status list_domains(const Timeline *timeline, Parties *parties, Party **by_domain)
{
    for (; parties->count < timeline->domain_order.count; parties->count++) {
        Party *party = &parties->own[parties->count];
        *party = (Party){(int32_t)parties->count,
                         .domain = timeline->domain_order.items[parties->count]};
        parties->items[parties->count] = by_domain[party->domain] = party;
    }
    parties->size = (uint32_t)parties->count;
    for (size_t i = 0; i < MIN(timeline->links.count, INT32_MAX); i++) {
        const Link *link = &timeline->links.items[i];
        Party *sender = by_domain[lane_track(timeline, link->from.lane)->domain];
        Party *receiver = by_domain[lane_track(timeline, link->to.lane)->domain];
        if (link->kind != LINK_FLOW || sender == receiver)
            continue;
        parties->has_messages = true;
        TRY(add_flow(timeline, sender, receiver, i));
    }
    for (size_t i = 0; i < parties->count; i++) {
        mailbag_seal(&parties->own[i].bags[DIRECTION_SEND]);
        mailbag_seal(&parties->own[i].bags[DIRECTION_RECEIVE]);
    }
    return STATUS_OK;
}

static Status list_parties(const Timeline *timeline, Parties *parties)
{
    Host *host = timeline->workspace.host;
    size_t count = timeline->domain_order.count;
    parties->items = memory_allocate(host, count, sizeof(Party *));
    if (!parties->items)
        return STATUS_NO_MEMORY;
    if (timeline->job) {
        list_ranks(timeline->job, parties);
        return STATUS_OK;
    }
    parties->own = memory_allocate(host, count, sizeof(Party));
    Party **by_domain = memory_allocate(host, timeline->domains.count, sizeof(Party *));
    Status status =
        parties->own && by_domain ? list_domains(timeline, parties, by_domain) : STATUS_NO_MEMORY;
    memory_free(host, by_domain);
    return status;
}

Status timeline_parties(Timeline *timeline, const Parties **parties)
{
    static const Parties none;
    Host *host = timeline->workspace.host;
    *parties = timeline_is_settled(timeline) ? timeline->analyses->parties : &none;
    if (*parties)
        return STATUS_OK;
    Parties *made = MEMORY_NEW(host, Parties);
    Status status = made ? list_parties(timeline, made) : STATUS_NO_MEMORY;
    if (status == STATUS_OK)
        *parties = timeline->analyses->parties = made;
    else
        parties_destroy(made, host);
    return status;
}

void append_party_title(Buffer *out, const Timeline *timeline, const Parties *parties,
                        int32_t number)
{
    const Party *party = timeline->job ? NULL : parties_find(parties, number);
    if (party)
        buffer_append(out, timeline->domains.items[party->domain].name.text);
    else if (number == UNKNOWN_RANK)
        buffer_append_c(out, "rank ?");
    else
        buffer_printf(out, "rank %" PRId32, number);
}

Place letter_place(const Timeline *timeline, Letter letter)
{
    if (!timeline->job) {
        const Link *link = &timeline->links.items[letter.message->tag];
        return letter.direction == DIRECTION_SEND ? link->from : link->to;
    }
    const Rank *rank = timeline->job->shown.items[letter.party->domain];
    uint32_t lane = timeline->tracks.items[rank->band_tracks[letter.direction]].first_lane;
    int64_t start = letter.message->start + letter.party->shift;
    return (Place){lane,
                   lane_stretch(&timeline->lanes.items[lane], (Interval){start, start}).end - 1};
}
