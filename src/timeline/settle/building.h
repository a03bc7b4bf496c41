/* building.h: what a timeline holds only until it is settled, and the passes that settle it. */
#ifndef FERMATA_TIMELINE_SETTLE_BUILDING_H
#define FERMATA_TIMELINE_SETTLE_BUILDING_H

#include "timeline/settle/stacker.h"
#include "timeline/timeline.h"

/* What the entries of each log hold, beside a time and a serial:
 *
 *                              value       subject   flags
 *   track edges                            label     EDGE_*
 *   track wholes               length      label     WHOLE_*     (a sample's value is its bits)
 *   range, resource edges      id          label     EDGE_*
 *   unended                    track       label
 *   flows                      key         track     a FlowPhase, which is the serial too
 *   correlations (time: key)   start       track     whether it is the work */
enum {
    EDGE_CLOSES = 1 << 0,
    EDGE_HAS_DETAILS = 1 << 1,
    EDGE_IS_NAMELESS = 1 << 2,
    WHOLE_IS_INCOMPLETE = 1 << 0,
};

/* A range whose closing edge has not come yet. */
typedef struct OpenRange {
    Entry opening;
    uint32_t older;    /* with the same key; or the next free one */
    uint32_t newer;    /* with the same key */
    uint32_t namesake; /* the next older with the same key and name */
    bool is_open;
} OpenRange;

typedef struct Registered {
    uint64_t handle;
    Name name;
    uint32_t number; /* once it is resolved: one more than its text's in timeline->names */
} Registered;

/* Numbers pairs of numbers from 0, and remembers the last. */
typedef struct PairMap {
    Interner keys;
    uint64_t last[2];
    uint32_t last_number;
} PairMap;

struct Building {
    IdMap processes;
    PairMap threads;
    PairMap domains;
    PairMap handles;
    ARRAY_OF(Registered) registered;
    IdMap categories;
    IdMap labels;
    IdMap tracks[TRACK_COUNTER + 1];
    EventLog named_edges; /* of ranges that are paired by key and name */
    EventLog unended;
    EventLog flows;
    EventLog correlations;

    Backlog *backlog;
    size_t pass;
    size_t item;    /* that the pass has come to */
    bool has_begun; /* that item */
    size_t budget;  /* entries left to this step */
    ARRAY_OF(OpenRange) open;
    uint32_t first_free;
    IdMap open_by_key;
    IdMap open_by_name;
    ARRAY_OF(Entry) correlated;
    size_t correlated_link_count;
    uint64_t probe_count; /* lanes and ranges that were looked at, to find the ends of links */
    Stacker stacker;
    size_t stack_depth;
};

/* NULL when memory runs out. */
Building *building_create(Host *host);
void building_destroy(Host *host, Building *building);

/* Begins to read the current item's log, unless an earlier step has. */
Status building_begin(Building *building, EventLog *log);

/* False when the step's budget is spent, or the log is; `is_done` tells which. */
static inline bool building_next(Building *building, EventLog *log, Entry *entry, bool *is_done)
{
    if (!building->budget)
        return false;
    building->budget--;
    *is_done = !event_log_next(log, entry);
    return !*is_done;
}

/* A pass works on item number `item`, until it sets `is_done` or the budget is spent. */
typedef Status Pass(Timeline *timeline, uint32_t item, bool *is_done);

/* naming.c */
Pass settle_names, settle_label;
/* pairing.c */
Pass settle_ranges, settle_resources, settle_named_ranges, settle_unended, settle_edges;
/* layout.c */
Pass settle_track, settle_lane;
/* linking.c */
Pass settle_correlations, settle_flows, settle_links;
/* ordering.c */
Pass settle_order;

#endif
