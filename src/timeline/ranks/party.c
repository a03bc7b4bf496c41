#include "timeline/ranks/party.h"

#include <stdlib.h>

#include "base/bisect.h"

enum {
    MOVES_PER_MESSAGE = 16 /* beyond so many, insertion gives way to a full sort */
};

static void forget_channels(Mailbag *bag, Host *host)
{
    if (bag->channels.host)
        id_map_free(&bag->channels);
    memory_free(host, bag->firsts);
    memory_free(host, bag->by_channel);
    memory_free(host, bag->turns);
    bag->firsts = bag->by_channel = bag->turns = NULL;
}

void party_forget_matches(Party *party, Host *host)
{
    forget_channels(&party->bags[DIRECTION_SEND], host);
    forget_channels(&party->bags[DIRECTION_RECEIVE], host);
}

void party_free(Party *party, Host *host)
{
    party_forget_matches(party, host);
    memory_free(host, party->bags[DIRECTION_SEND].list.items);
    memory_free(host, party->bags[DIRECTION_RECEIVE].list.items);
}

static int compare_messages(const void *left, const void *right)
{
    const Message *one = left;
    const Message *other = right;
    int order = ORDER(one->start, other->start);
    order = order ? order : ORDER(one->end, other->end);
    order = order ? order : ORDER(one->peer, other->peer);
    order = order ? order : ORDER(one->tag, other->tag);
    return order ? order : ORDER(one->bytes, other->bytes);
}

/* Messages are written as they end, so nearly all are in place, or a few places from it. */
static bool sort_by_insertion(Message *messages, size_t count)
{
    uint64_t moves = 0;
    for (size_t i = 1; i < count && moves <= (uint64_t)count * MOVES_PER_MESSAGE; i++) {
        if (messages[i - 1].start <= messages[i].start)
            continue;
        Message moved = messages[i];
        size_t place = i;
        for (; place && messages[place - 1].start > moved.start; place--)
            messages[place] = messages[place - 1];
        messages[place] = moved;
        moves += i - place;
    }
    return moves <= (uint64_t)count * MOVES_PER_MESSAGE;
}

void mailbag_seal(Mailbag *bag)
{
    if (!sort_by_insertion(bag->list.items, bag->list.count))
        qsort(bag->list.items, bag->list.count, sizeof(Message), compare_messages);
    for (size_t i = 0; i < bag->list.count; i++)
        bag->longest = MAX(bag->longest, message_length(&bag->list.items[i]));
}

Party *parties_find(const Parties *parties, int32_t number)
{
    size_t place;
    BISECT(place, 0, parties->count, parties->items[place]->number < number);
    bool is_there = place < parties->count && parties->items[place]->number == number;
    return is_there ? parties->items[place] : NULL;
}

static uint32_t count_before(const Mailbag *bag, int64_t time)
{
    size_t count;
    BISECT(count, 0, bag->list.count, bag->list.items[count].start < time);
    return (uint32_t)count;
}

Stretch party_messages_near(const Party *party, Direction direction, Range span)
{
    const Mailbag *bag = &party->bags[direction];
    int64_t first = number_subtract_saturating(span.first, party->shift);
    return (Stretch){count_before(bag, number_subtract_saturating(first, (int64_t)bag->longest)),
                     count_before(bag, number_subtract_saturating(span.end, party->shift))};
}

/* Matching */

static uint64_t channel_key(int32_t peer, int32_t tag)
{
    return (uint64_t)(uint32_t)peer << 32 | (uint32_t)tag;
}

/* Leaves each message's channel in `turns`. */
static Status name_channels(Mailbag *bag)
{
    for (size_t i = 0; i < bag->list.count; i++) {
        uint64_t key = channel_key(bag->list.items[i].peer, bag->list.items[i].tag);
        uint64_t known = id_map_get(&bag->channels, key);
        bag->turns[i] = (uint32_t)(known ? known - 1 : bag->channels.count);
        if (!known)
            TRY(id_map_set(&bag->channels, key, bag->channels.count + 1));
    }
    return STATUS_OK;
}

/* A counting sort. Each channel's count is kept two places on, and ends as the next one's first. */
static Status number_channels(Mailbag *bag, Host *host)
{
    size_t count = bag->list.count;
    bag->channels = id_map_make(host);
    bag->turns = memory_allocate(host, count, sizeof *bag->turns);
    bag->by_channel = memory_allocate(host, count, sizeof *bag->by_channel);
    if (!bag->turns || !bag->by_channel)
        return STATUS_NO_MEMORY;
    TRY(name_channels(bag));
    uint32_t *firsts = memory_allocate_zeroed(host, bag->channels.count + 2, sizeof *firsts);
    bag->firsts = firsts;
    if (!firsts)
        return STATUS_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        firsts[bag->turns[i] + 2]++;
    for (size_t channel = 0; channel < bag->channels.count; channel++)
        firsts[channel + 2] += firsts[channel + 1];
    for (uint32_t i = 0; i < count; i++)
        bag->by_channel[firsts[bag->turns[i] + 1]++] = i;
    for (size_t channel = 0; channel < bag->channels.count; channel++) {
        for (uint32_t place = firsts[channel]; place < firsts[channel + 1]; place++)
            bag->turns[bag->by_channel[place]] = place - firsts[channel];
    }
    return STATUS_OK;
}

static Status require_channels(Mailbag *bag, Host *host)
{
    Status status = bag->by_channel ? STATUS_OK : number_channels(bag, host);
    if (status != STATUS_OK)
        forget_channels(bag, host);
    return status;
}

Status letter_find_partner(const Parties *parties, Host *host, Letter letter, Letter *partner)
{
    const Message *message = letter.message;
    Party *peer = parties_find(parties, message->peer);
    *partner = (Letter){0};
    /* The root of a broadcast sends to itself and never receives, which would upset the count. */
    if (!peer || letter.party->number == UNKNOWN_RANK || (peer == letter.party && message->tag < 0))
        return STATUS_OK;
    Direction opposite = letter.direction == DIRECTION_SEND ? DIRECTION_RECEIVE : DIRECTION_SEND;
    Mailbag *own = &letter.party->bags[letter.direction];
    Mailbag *other = &peer->bags[opposite];
    TRY(require_channels(own, host));
    TRY(require_channels(other, host));
    uint64_t channel =
        id_map_get(&other->channels, channel_key(letter.party->number, message->tag));
    uint32_t turn = own->turns[message - own->list.items];
    if (!channel || turn >= other->firsts[channel] - other->firsts[channel - 1])
        return STATUS_OK;
    uint32_t found = other->by_channel[other->firsts[channel - 1] + turn];
    *partner = (Letter){peer, opposite, &other->list.items[found]};
    return STATUS_OK;
}

uint64_t letter_bytes(Letter letter, Letter partner)
{
    bool asks_sender = letter.direction == DIRECTION_RECEIVE && partner.message;
    return (asks_sender ? partner : letter).message->bytes;
}

uint64_t letter_wait(Letter letter, Letter partner)
{
    Letter send = letter.direction == DIRECTION_SEND ? letter : partner;
    Letter receive = letter.direction == DIRECTION_SEND ? partner : letter;
    uint64_t wait = number_distance(receive.message->start + receive.party->shift,
                                    send.message->start + send.party->shift);
    return MIN(wait, message_length(receive.message));
}
