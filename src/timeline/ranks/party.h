/* party.h: one who sends and receives messages: a rank, or a domain of any other timeline.
 *
 * Sender and receiver each have a record, and nothing in a file links the two. MPI keeps the order
 * of the messages that have one sender, receiver and tag, so the nth sent is the nth received.
 * A party's records are numbered for that when it is first asked for a partner. */
#ifndef FERMATA_TIMELINE_RANKS_PARTY_H
#define FERMATA_TIMELINE_RANKS_PARTY_H

#include "timeline/timeline.h"

enum {
    UNKNOWN_RANK = -1,
    RANK_LIMIT = 1 << 24,
};

typedef enum Direction {
    DIRECTION_SEND,
    DIRECTION_RECEIVE,
    DIRECTION_COUNT,
} Direction;

/* Its times are by its party's own clock. */
typedef struct Message {
    int64_t start;
    int64_t end;
    uint64_t bytes;
    int32_t peer;
    int32_t tag;    /* below 0 for a part of a collective */
    uint32_t stack; /* that began it: a label, counted from the party's first */
    int32_t type;   /* as Vftrace numbers MPI's types, or -1 */
} Message;

/* The messages of one direction, by their starts. */
typedef struct Mailbag {
    ARRAY_OF(Message) list;
    uint64_t longest;
    IdMap channels;       /* by peer and tag: its number, plus one */
    uint32_t *firsts;     /* by channel, and after the last: a place in `by_channel` */
    uint32_t *by_channel; /* NULL until the channels are numbered */
    uint32_t *turns;      /* by message: how many of its channel came before */
} Mailbag;

typedef struct Party {
    int32_t number; /* or UNKNOWN_RANK */
    uint32_t domain;
    uint32_t first_label;
    int64_t shift; /* from its own clock to the timeline's */
    Mailbag bags[DIRECTION_COUNT];
} Party;

/* By number, with no number twice. Those that have none come first. */
struct Parties {
    Party **items;
    size_t count;
    Party *own;    /* those that are no ranks, and so have no other owner; or NULL */
    uint32_t size; /* above every number and every peer */
    bool has_messages;
};

void party_free(Party *party, Host *host);
/* Frees only what matching has made. */
void party_forget_matches(Party *party, Host *host);

/* After the last message has been added. */
void mailbag_seal(Mailbag *bag);

/* NULL if it is not there. */
Party *parties_find(const Parties *parties, int32_t number);

/* Holds every message that overlaps the span, and may hold some that end before it. */
Stretch party_messages_near(const Party *party, Direction direction, Range span);

static inline bool message_overlaps(const Party *party, const Message *message, Range span)
{
    int64_t start = message->start + party->shift;
    return start < span.end && (start >= span.first || message->end + party->shift > span.first);
}

static inline uint64_t message_length(const Message *message)
{
    return (uint64_t)(message->end - message->start);
}

/* One side's record of a message. Zeroed means none. */
typedef struct Letter {
    Party *party;
    Direction direction;
    const Message *message;
} Letter;

/* The other side's record, or none. */
Status letter_find_partner(const Parties *parties, Host *host, Letter letter, Letter *partner);

/* A receive records the room that it offered, so the sender is believed. */
uint64_t letter_bytes(Letter letter, Letter partner);

/* How long the receive was open before the send began. Needs both. */
uint64_t letter_wait(Letter letter, Letter partner);

#endif
