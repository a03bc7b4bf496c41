/* clocks.c: estimates by how much each rank's clock is behind.
 *
 * A landmark gives a first guess. But ranks leave even MPI_Init milliseconds apart, so clocks are
 * then put forward, as little as it takes for no receive to end before its send starts. */
#include "timeline/ranks/job.h"

enum {
    /* The first messages are enough, and loading should not pay for matching them all. */
    MATCHED_IN_ALL = 1 << 18,
    FEWEST_MATCHED = 16, /* of each rank */
    PASS_LIMIT = 256,
};

static bool has_landmark(const Rank *rank, Landmark landmark)
{
    return landmark < LANDMARK_COUNT && rank->standing != STANDING_DISPLACED &&
           rank->landmarks[landmark].known;
}

/* The one that most ranks have, if two have any. */
static Landmark choose_landmark(const Job *job)
{
    Landmark chosen = LANDMARK_COUNT;
    size_t most = 1;
    for (Landmark landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
        size_t count = 0;
        for (size_t i = 0; i < job->ranks.count; i++)
            count += has_landmark(job->ranks.items[i], landmark);
        chosen = count > most ? landmark : chosen;
        most = MAX(most, count);
    }
    return chosen;
}

/* The rank that took longest to get there started first, and keeps its clock. */
static void line_up_landmarks(Job *job)
{
    job->landmark = choose_landmark(job);
    int64_t latest = 0;
    for (size_t i = 0; i < job->ranks.count; i++) {
        Rank *rank = job->ranks.items[i];
        rank->has_offset = has_landmark(rank, job->landmark);
        if (rank->has_offset)
            latest = MAX(latest, rank->landmarks[job->landmark].time);
    }
    for (size_t i = 0; i < job->ranks.count; i++) {
        Rank *rank = job->ranks.items[i];
        rank->offset = rank->has_offset ? latest - rank->landmarks[job->landmark].time : 0;
    }
}

/* Messages */

/* The receiver's shift must exceed the sender's by at least `lead`. */
typedef struct Bound {
    const Party *sender;
    Party *receiver;
    int64_t lead;
} Bound;

/* Its parties borrow the first messages of the ranks, whose place in the job is their `domain`. */
typedef struct Mending {
    Host *host;
    Parties parties;
    ARRAY_OF(Bound) bounds;
} Mending;

static void borrow_messages(Parties *parties, const Job *job)
{
    size_t most = MAX(MATCHED_IN_ALL / job->ranks.count, FEWEST_MATCHED);
    for (uint32_t i = 0; i < job->ranks.count; i++) {
        const Rank *rank = job->ranks.items[i];
        if (rank->standing == STANDING_DISPLACED || rank->is_foreign)
            continue;
        Party *party = parties->items[parties->count] = &parties->own[parties->count];
        parties->count++;
        *party = (Party){rank->party.number, i, .shift = rank->offset};
        for (Direction each = 0; each < DIRECTION_COUNT; each++) {
            party->bags[each].list.items = rank->party.bags[each].list.items;
            party->bags[each].list.count = MIN(rank->party.bags[each].list.count, most);
        }
    }
}

/* `places` has the bound of each of its senders so far, plus one. */
static Status add_bounds(Mending *mending, Party *receiver, IdMap *places)
{
    const Mailbag *bag = &receiver->bags[DIRECTION_RECEIVE];
    for (size_t i = 0; i < bag->list.count; i++) {
        Letter receive = {receiver, DIRECTION_RECEIVE, &bag->list.items[i]};
        Letter send;
        TRY(letter_find_partner(&mending->parties, mending->host, receive, &send));
        if (!send.message || send.party == receiver)
            continue;
        Bound bound = {send.party, receiver, send.message->start - receive.message->end};
        size_t place = (size_t)id_map_get(places, send.party->domain);
        if (!place) {
            TRY(ARRAY_APPEND(mending->host, &mending->bounds, bound));
            TRY(id_map_set(places, send.party->domain, mending->bounds.count));
        } else if (bound.lead > mending->bounds.items[place - 1].lead) {
            mending->bounds.items[place - 1] = bound;
        }
    }
    return STATUS_OK;
}

/* False if no shifts meet them all, as when clocks drift or messages are matched wrongly. Passes
 * go both ways, so that a change runs along a chain of ranks at once. */
static bool meet_bounds(const Mending *mending)
{
    size_t count = mending->bounds.count;
    for (size_t pass = 0; pass < PASS_LIMIT; pass++) {
        bool has_moved = false;
        for (size_t i = 0; i < count; i++) {
            const Bound *bound = &mending->bounds.items[pass % 2 ? count - 1 - i : i];
            int64_t least = bound->sender->shift + bound->lead;
            if (least > RANK_TIME_LIMIT)
                return false;
            has_moved |= least > bound->receiver->shift;
            bound->receiver->shift = MAX(bound->receiver->shift, least);
        }
        if (!has_moved)
            return true;
    }
    return false;
}

static Status mend(Mending *mending, Job *job)
{
    const Parties *parties = &mending->parties;
    for (size_t i = 0; i < parties->count; i++) {
        IdMap places = id_map_make(mending->host);
        Status status = add_bounds(mending, parties->items[i], &places);
        id_map_free(&places);
        TRY(status);
    }
    job->is_mended = mending->bounds.count && meet_bounds(mending);
    for (size_t i = 0; job->is_mended && i < mending->bounds.count; i++) {
        const Bound *bound = &mending->bounds.items[i];
        Rank *receiver = job->ranks.items[bound->receiver->domain];
        receiver->offset = bound->receiver->shift;
        receiver->has_offset = job->ranks.items[bound->sender->domain]->has_offset = true;
    }
    return STATUS_OK;
}

/* The earliest rank starts the timeline. */
static void count_from_earliest(const Job *job)
{
    int64_t least = RANK_TIME_LIMIT;
    for (size_t i = 0; i < job->ranks.count; i++)
        least = job->ranks.items[i]->has_offset ? MIN(least, job->ranks.items[i]->offset) : least;
    for (size_t i = 0; i < job->ranks.count; i++)
        job->ranks.items[i]->offset -= job->ranks.items[i]->has_offset ? least : 0;
}

Status job_estimate_offsets(Job *job, Host *host)
{
    line_up_landmarks(job);
    Mending mending = {.host = host};
    Parties *parties = &mending.parties;
    parties->items = memory_allocate(host, job->ranks.count, sizeof(Party *));
    parties->own = memory_allocate(host, job->ranks.count, sizeof(Party));
    Status status = STATUS_NO_MEMORY;
    if (parties->items && parties->own) {
        borrow_messages(parties, job);
        status = mend(&mending, job);
    }
    for (size_t i = 0; i < parties->count; i++)
        party_forget_matches(parties->items[i], host);
    memory_free(host, parties->items);
    memory_free(host, parties->own);
    memory_free(host, mending.bounds.items);
    count_from_earliest(job);
    return status;
}
