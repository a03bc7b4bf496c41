/* op.h: one instruction, which is one row of the chart, and its phases.
 *
 * Times are as the log gave them while an op is built and stored: cycles for Kanata, ticks for
 * gem5. Decoding a page for reading turns them into cycles (see Clock). */
#ifndef FERMATA_PIPELINE_OP_H
#define FERMATA_PIPELINE_OP_H

#include "base/number.h"

typedef enum OpStatus {
    OP_INCOMPLETE,
    OP_RETIRED,
    OP_FLUSHED,
    OP_STATUS_COUNT
} OpStatus;

typedef enum Ending {
    ENDING_KNOWN,
    ENDING_OPEN,       /* `end` equals `start` and means nothing */
    ENDING_NEXT_CYCLE, /* the same, but it lasts one cycle, however many ticks that proves to be */
} Ending;

typedef struct Phase {
    int64_t start;
    int64_t end;
    uint32_t stage; /* index in Stages, which also gives the lane */
    Ending ending;
} Phase;

/* Rows are in the order of their keys. An id that comes round again opens a new lap. */
typedef struct OpKey {
    uint64_t number; /* Kanata's id, or gem5's sequence number */
    uint64_t lap;
} OpKey;

typedef struct Dependency {
    OpKey producer;
    uint64_t type;
    int64_t time;
} Dependency;

typedef struct Op {
    OpKey key;
    Phase *phases; /* in the order they were started */
    uint32_t phase_count;
    uint32_t dependency_count;
    Dependency *dependencies;
    uint64_t sim_id;
    uint64_t rid;
    uint64_t line; /* in the log */
    int64_t fetch;
    int64_t end;     /* equal to `fetch` while incomplete */
    uint16_t thread; /* index in Threads */
    uint8_t status;  /* an OpStatus */
    bool has_sim_id;
    bool has_rid;
    uint64_t id; /* this and the label are set by decoding */
    Str label;
} Op;

/* An op's free text, as stored: see op_text.h. */
typedef struct OpText {
    Str metadata;
    Str notes;
} OpText;

/* How stored times become cycles. */
typedef struct Clock {
    bool counts_ticks; /* then an op ends one cycle after the tick stored as its end */
    int64_t ticks_per_cycle;
} Clock;

static inline int64_t clock_cycle(Clock clock, int64_t time)
{
    return clock.counts_ticks ? number_divide_down(time, clock.ticks_per_cycle) : time;
}

static inline int64_t clock_end_cycle(Clock clock, int64_t time)
{
    return number_add_saturating(clock_cycle(clock, time), clock.counts_ticks);
}

static inline bool op_key_before(OpKey left, OpKey right)
{
    return left.lap != right.lap ? left.lap < right.lap : left.number < right.number;
}

static inline Str op_status_name(OpStatus status)
{
    static const char *const names[] = {"incomplete", "retired", "flushed"};
    return str_from_c(names[status]);
}

/* `horizon` is the cycle after the trace's last, to which whatever is open is measured. */
static inline int64_t phase_end(const Phase *phase, int64_t horizon)
{
    return phase->ending == ENDING_OPEN ? horizon : phase->end;
}

static inline int64_t op_end(const Op *op, int64_t horizon)
{
    return op->status == OP_INCOMPLETE ? horizon : op->end;
}

/* The cycle in which a decoded op retires or is flushed. gem5's fill that cycle, and end after. */
static inline int64_t op_leaving_cycle(const Op *op, Clock clock)
{
    return op->end - clock.counts_ticks;
}

/* Where going to an op leads: its earliest phase, or its fetch if it has none. */
static inline int64_t op_first_time(const Op *op)
{
    return op->phase_count ? op->phases[0].start : op->fetch;
}

#endif
