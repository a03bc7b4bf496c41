/* rank.h: all that one rank's file holds. It refers to no timeline, so a task can make it, and it
 * can move from one run to another.
 *
 * Its lanes are lent to the timeline that shows it. Only their slices are on that timeline's clock
 * and have its labels; everything else keeps the rank's own clock and stack ids. */
#ifndef FERMATA_TIMELINE_RANKS_RANK_H
#define FERMATA_TIMELINE_RANKS_RANK_H

#include "timeline/ranks/party.h"
#include "timeline/ranks/readings.h"

/* Later than any real time, and so early that no sum of times and shifts overflows. */
#define RANK_TIME_LIMIT (INT64_C(1) << 60)

enum {
    /* Whatever follows a call path to its root takes so many steps at most. */
    CALL_DEPTH_LIMIT = 4096
};

/* Some of a rank's `texts`. */
typedef struct Text {
    size_t offset;
    size_t size;
} Text;

/* A whole call path. Stack 0 is the root, and a caller comes before its callees. */
typedef struct Stack {
    Text name;
    uint32_t caller;
    uint32_t depth;
    uint32_t id;           /* in the file */
    uint32_t path;         /* in the job */
    uint64_t paired_calls; /* of which both edges were written */
    uint64_t paired_time;
    bool is_precise;
    bool has_guessed_edge;
    uint8_t estimates; /* ESTIMATED_* */
} Stack;

typedef struct StackCosts {
    uint64_t calls;
    uint64_t total;
    uint64_t self;
    uint64_t calls_made;
    uint64_t longest_length;
    uint32_t longest; /* in the lane of its depth */
} StackCosts;

/* A rank's costs within a span. Zeroed means none yet. */
typedef struct Tally {
    Range span;        /* by the rank's own clock */
    StackCosts *costs; /* by stack */
    double *counts;    /* by stack, a row as wide as the readings' */
} Tally;

typedef struct Counter {
    Text name;
    Text symbol;
} Counter;

typedef struct Observable {
    Text name;
    Text formula;
    Text unit;
} Observable;

/* Moments that all ranks pass together, the most trusted first. */
typedef enum Landmark {
    LANDMARK_INIT,
    LANDMARK_BARRIER,
    LANDMARK_COLLECTIVE,
    LANDMARK_COUNT,
} Landmark;

typedef enum Layout {
    LAYOUT_V2,
    LAYOUT_V3_SHORT,
    LAYOUT_V3_LONG,
} Layout;

typedef enum Standing {
    STANDING_SHOWN,
    STANDING_REMOVED,
    STANDING_DISPLACED, /* another file has its number */
} Standing;

typedef struct Rank {
    Party party;
    Host *host;
    Buffer texts;
    Text file;
    Layout layout;
    uint32_t job_size; /* 0 when unknown */
    Interval dates;    /* of its start and end, in seconds; zeros when unknown */
    int64_t interval;  /* between two samples of functions that are not precise */
    int64_t end;
    bool is_unfinished; /* so its stacks have neither names nor sure callers */
    uint32_t stack_entries;
    uint64_t function_samples;
    uint64_t bytes_sent;
    uint32_t last_serial;

    ARRAY_OF(Stack) stacks;
    ARRAY_OF(Counter) counters;
    ARRAY_OF(Observable) observables;
    ARRAY_OF(Lane) lanes; /* of calls, by depth */
    Lane bands[DIRECTION_COUNT];
    Readings readings;
    Value landmarks[LANDMARK_COUNT];
    Tally whole;
    Tally part; /* the last that was asked for */

    /* The job's. */
    uint32_t id;    /* of its domain: its number, if it has one */
    size_t arrival; /* how many sets of files were added before its own */
    bool is_foreign;
    Standing standing;
    int64_t offset; /* that would align its clock */
    bool has_offset;
    uint32_t first_lane;
    uint32_t band_tracks[DIRECTION_COUNT]; /* or NONE */
    /* What its slices have had added so far. */
    int64_t placed_shift;
    uint32_t placed_label;
    bool is_indexed;
} Rank;

/* NULL when memory runs out. */
Rank *rank_create(Host *host, Str file);
/* `rank` may be NULL. */
void rank_destroy(Rank *rank);

/* Failure is that of `texts`. */
Text rank_keep_text(Rank *rank, Str text);

static inline Str rank_text(const Rank *rank, Text text)
{
    return str_head(str_skip(buffer_str(&rank->texts), text.offset), text.size);
}

/* "init;main;compute", or from the leaf: "compute<main<init". */
void append_stack_path(Buffer *out, const Rank *rank, uint32_t stack, bool from_leaf);

/* After its last sample: orders its messages, makes their bands, and adds up the whole. */
Status rank_seal(Rank *rank);

/* Brings the slices to the party's shift and first label, and indexes them. Tasks may call it. */
Status rank_place(Rank *rank);

/* `span` is by the timeline's clock. The tally lasts until the next call. */
Status rank_tally(Rank *rank, Range span, const Tally **tally);

/* A band's label follows those of the stacks. */
static inline uint32_t rank_band_label(const Rank *rank, Direction direction)
{
    return (uint32_t)rank->stacks.count + direction;
}

#endif
