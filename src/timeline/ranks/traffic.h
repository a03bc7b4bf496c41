/* traffic.h: the messages that a request is about, and their sums by sender and receiver. */
#ifndef FERMATA_TIMELINE_RANKS_TRAFFIC_H
#define FERMATA_TIMELINE_RANKS_TRAFFIC_H

#include "timeline/ranks/focus.h"
#include "timeline/ranks/parties.h"
#include "timeline/scope.h"

typedef enum Sides {
    SIDES_SENDS,
    SIDES_RECEIVES,
    SIDES_BOTH,
} Sides;

/* A message counts in full if it overlaps the span, and if the stack that began it is in focus. */
typedef struct Traffic {
    Timeline *timeline;
    const Parties *parties;
    Scope scope;
    Focus focus;
    Sides sides;
} Traffic;

/* Reads a scope, a focus and `direction`. Free it also after a failure. */
Status traffic_from_params(Traffic *traffic, Timeline *timeline, Params *params, Sides usual);
void traffic_free(Traffic *traffic);

/* The messages of a party that may count. */
Stretch traffic_stretch(const Traffic *traffic, const Party *party, Direction direction);

static inline bool traffic_has(const Traffic *traffic, Letter letter)
{
    return message_overlaps(letter.party, letter.message, traffic->scope.span) &&
           focus_has(&traffic->focus, letter_label(letter));
}

static inline int32_t letter_sender(Letter letter)
{
    return letter.direction == DIRECTION_SEND ? letter.party->number : letter.message->peer;
}

static inline int32_t letter_receiver(Letter letter)
{
    return letter.direction == DIRECTION_SEND ? letter.message->peer : letter.party->number;
}

typedef enum Quantity {
    QUANTITY_BYTES,
    QUANTITY_COUNT,
    QUANTITY_TIME,
    QUANTITY_BANDWIDTH,
    QUANTITY_WAIT,
} Quantity;

typedef enum Aggregate {
    AGGREGATE_TOTAL,
    AGGREGATE_MINIMUM,
    AGGREGATE_MEAN,
    AGGREGATE_MAXIMUM,
} Aggregate;

/* Each ends with NULL. */
extern const char *const quantity_names[], *const aggregate_names[];

/* Of some messages. Zeroed means none. */
typedef struct Volume {
    uint64_t count;
    uint64_t bytes;
    uint64_t time;
    uint64_t measured; /* those that have the quantity: one that takes no time has no bandwidth */
    double sum;
    double low;
    double high;
} Volume;

void volume_add(Volume *volume, const Volume *more);

/* Bytes, nanoseconds or bytes a second. A count has only its total. */
Value volume_value(const Volume *volume, Quantity quantity, Aggregate aggregate);

typedef struct MatrixCell {
    int32_t sender;
    int32_t receiver;
    Volume volume;
} MatrixCell;

/* Only pairs with a message have a cell. They are ordered by sender, then by receiver. */
struct Matrix {
    uint64_t key;
    Quantity quantity;
    Sides sides;
    ARRAY_OF(MatrixCell) cells;
};

/* Reads a traffic, and `quantity`. It lasts until the next call. */
Status matrix_get(Timeline *timeline, Params *params, const Matrix **matrix);
/* `matrix` may be NULL. */
void matrix_destroy(Matrix *matrix, Host *host);

/* Along an axis, ranks without a number share one place after all others. */
static inline uint32_t matrix_position(const Parties *parties, int32_t number)
{
    return number == UNKNOWN_RANK ? parties->size : (uint32_t)number;
}

static inline uint32_t matrix_side(const Parties *parties)
{
    return parties->size + (parties->count && parties->items[0]->number == UNKNOWN_RANK);
}

/* A square of the matrix, by positions. */
typedef struct Block {
    Range senders;
    Range receivers;
} Block;

/* The hit of the square that is 2 to the `power` wide. */
uint64_t block_hit(uint32_t sender, uint32_t receiver, unsigned power);

/* Reads `cell`, which is such a hit; or else `senders` and `receivers`. */
Block block_from_params(Params *params);

static inline bool block_has(Block block, uint32_t sender, uint32_t receiver)
{
    return sender >= block.senders.first && sender < block.senders.end &&
           receiver >= block.receivers.first && receiver < block.receivers.end;
}

#endif
