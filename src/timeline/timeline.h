/* timeline.h: the model of a timeline: slices of time, in lanes, in tracks, in domains.
 *
 * Readers add events in any order through settle/builder.h. Settling then resolves names, pairs
 * edges and lays the slices out; until that is done there are no lanes, and after it nothing
 * changes, unless it is a job's (ranks/job.h).
 * A slice takes 24 bytes, and its share of the zoom index 3. Its arguments are spilled.
 * Everything refers to everything else by its index in these arrays. Times are nanoseconds. */
#ifndef FERMATA_TIMELINE_TIMELINE_H
#define FERMATA_TIMELINE_TIMELINE_H

#include "base/intern.h"
#include "store/zoom_index.h"
#include "timeline/details.h"
#include "timeline/settle/event_log.h"
#include "trace/kind.h"

#define NONE UINT32_MAX

/* Of several given, the latest holds. Settling makes one up where none was given. */
typedef struct Name {
    Str text;
    int64_t given_at;
    bool is_given;
} Name;

typedef struct Process {
    uint64_t id;
    Name name;
    int64_t sort_index;
    EventLog range_edges; /* start and end, by range id */
    EventLog resource_edges;
} Process;

typedef struct Thread {
    uint32_t process;
    uint32_t id;      /* as the contract gives it; settling replaces one that cannot be kept */
    bool lacks_id;    /* the file's is text */
    bool is_id_local; /* other processes may have it too, since they share no domain */
    Name name;
    int64_t sort_index;
    uint32_t first_launch; /* in timeline->launches */
    uint32_t end_launch;
} Thread;

typedef enum DomainRole {
    DOMAIN_RANGES, /* NVTX domains and Chrome's processes: all that the contract knows */
    DOMAIN_CALLS,  /* calls of the GPU's runtime */
    DOMAIN_GPU,
} DomainRole;

typedef struct Domain {
    DomainRole role;
    uint32_t process;
    uint64_t id;
    bool lacks_id;
    bool stands_alone;    /* it is not merged with its namesakes in other processes */
    uint32_t merged_into; /* itself, unless it was merged away */
    Name name;
    int64_t sort_index;
    bool has_ranges;
    bool has_several_processes; /* among its threads */
    uint32_t first_track;       /* in timeline->track_order */
    uint32_t end_track;
} Domain;

/* Id 0 holds what has no category in its domain. */
typedef struct Category {
    uint32_t domain;
    uint32_t id;
    Name name;
    uint32_t named_by; /* a process */
    bool is_merged_away;
    bool is_gpu_work;
} Category;

/* Which figures of some ranges rest on samples, and not on every edge. */
enum {
    ESTIMATED_TOTAL = 1 << 0, /* their number and lengths */
    ESTIMATED_SELF = 1 << 1,
    ESTIMATED_ALL = ESTIMATED_TOTAL | ESTIMATED_SELF,
};

static inline Value accuracy_value(unsigned estimates)
{
    if (estimates & ESTIMATED_TOTAL)
        return value_text(STR("estimated"));
    return value_text(estimates ? STR("self estimated") : STR("exact"));
}

/* All that slices may have in common. */
typedef struct Label {
    uint32_t name; /* in timeline->names; or until settled, with `is_registered`, its handle's */
    uint32_t category;
    uint32_t color; /* ARGB */
    uint32_t group; /* the first label of this name and category */
    uint32_t maker; /* of NVTX's marks and start/end ranges, their process plus one; else 0 */
    bool has_color;
    bool is_registered;
    uint8_t estimates;
} Label;

/* A range, or a mark. An incomplete range ends with the trace. */
typedef struct Slice {
    int64_t start;
    int64_t end;
    unsigned label : 31;
    unsigned is_incomplete : 1;
    uint32_t serial; /* its place in the file, from 1, and the key to its details */
} Slice;

/* Its slices are in order, and may touch but never overlap. */
typedef struct Lane {
    ARRAY_OF(Slice) slices;
    uint32_t track;
    ZoomIndex *index; /* see lane_index.h */
} Lane;

typedef struct Sample {
    int64_t time;
    double value;
} Sample;

/* In the order in which a domain shows them. */
typedef enum TrackKind {
    TRACK_THREAD,
    TRACK_PROCESS,
    TRACK_MARKS,
    TRACK_COUNTER,
} TrackKind;

/* Lanes that belong together, one for each depth; or the samples of a counter. */
typedef struct Track {
    TrackKind kind;
    uint32_t domain;
    uint32_t thread; /* or NONE. A GPU's stream is a thread. */
    uint32_t name;   /* of a counter, in timeline->names */
    uint32_t first_lane;
    uint32_t lane_count;
    bool is_stack; /* depth is the place on the stack of pushes, and not found from the times */
    bool holds_messages; /* its ranges are bands of a rank's messages, which no profile counts */
    uint64_t key;        /* of the newest of Chrome's start/end ranges in it */
    uint8_t key_count;   /* 0, 1, or 2 for more */
    ARRAY_OF(Sample) samples;
    ZoomIndex *index;
    EventLog edges;  /* push and pop */
    EventLog wholes; /* intervals, marks or samples */
} Track;

typedef struct Place {
    uint32_t lane;
    uint32_t slice;
} Place;

typedef enum LinkKind {
    LINK_LAUNCH, /* from a call to the work that it gave a GPU */
    LINK_FLOW,
} LinkKind;

typedef struct Link {
    Place from;
    Place to;
    LinkKind kind;
} Link;

/* The closing edge of a slice, where that has details of its own. */
typedef struct Closer {
    uint32_t slice_serial;
    uint32_t serial;
} Closer;

typedef enum Anomaly {
    ANOMALY_ORPHAN_END,
    ANOMALY_ORPHAN_POP,
    ANOMALY_ORPHAN_DESTROY,
    ANOMALY_REUSED_ID,
    ANOMALY_REUSED_HANDLE,
    ANOMALY_COUNT
} Anomaly;

typedef struct Backlog Backlog;
typedef struct Building Building;
typedef struct Analyses Analyses;

/* See ranks/. */
typedef struct Job Job;
typedef struct Parties Parties;
typedef struct Matrix Matrix;
typedef struct Vocabulary Vocabulary;
typedef struct Curves Curves;

typedef struct JobSettings {
    bool keeps_own_clocks;
    Str ranks; /* empty for all */
    Str without;
} JobSettings;

typedef struct Timeline {
    Workspace workspace;
    Arena arena;
    Building *building; /* NULL once settled */
    Analyses *analyses; /* what requests have worked out and may want again */
    Job *job;           /* NULL unless it is made of the files of MPI ranks */
    JobSettings job_settings;

    uint32_t last_serial;
    bool has_events;
    int64_t start; /* the first and the last time of any event */
    int64_t end;
    Str uuid; /* of the capture, where it has one */
    uint64_t anomalies[ANOMALY_COUNT];
    uint64_t resource_count;

    Interner names;
    ARRAY_OF(Process) processes;
    ARRAY_OF(Thread) threads;
    ARRAY_OF(Domain) domains;
    ARRAY_OF(Category) categories;
    ARRAY_OF(Label) labels;
    ARRAY_OF(Track) tracks;
    ARRAY_OF(Lane) lanes;
    Details details;
    ARRAY_OF(Closer) closers; /* by the slice's serial */

    /* As they are shown, without what was merged away or is empty. */
    ARRAY_OF(uint32_t) domain_order;
    ARRAY_OF(uint32_t) track_order;

    ARRAY_OF(Link) links;           /* by `from` */
    ARRAY_OF(Link) links_by_target; /* the same, by `to` */
    ARRAY_OF(Link) launches;        /* by thread, then by the time of the call */
    uint64_t *gpu_time_before;      /* of all the launches before each, and after the last */
} Timeline;

/* NULL when memory runs out. */
Timeline *timeline_create(Workspace workspace);
void timeline_destroy(Timeline *timeline);

/* A few milliseconds of work, after the last event. */
Status timeline_settle(Timeline *timeline, bool *done);

static inline bool timeline_is_settled(const Timeline *timeline)
{
    return !timeline->building;
}

static inline uint64_t slice_length(const Slice *slice)
{
    return (uint64_t)slice->end - (uint64_t)slice->start;
}

static inline const Slice *timeline_slice(const Timeline *timeline, Place place)
{
    return &timeline->lanes.items[place.lane].slices.items[place.slice];
}

static inline const Track *lane_track(const Timeline *timeline, uint32_t lane)
{
    return &timeline->tracks.items[timeline->lanes.items[lane].track];
}

/* Whether a range within another is its child. Chrome's start/end ranges nest under one id. */
static inline bool track_nests(const Track *track)
{
    return track->kind == TRACK_THREAD || track->key_count == 1;
}

static inline const Track *timeline_ordered_track(const Timeline *timeline, size_t place)
{
    return &timeline->tracks.items[timeline->track_order.items[place]];
}

static inline uint32_t label_rgba(const Label *label)
{
    return label->color << 8 | label->color >> 24;
}

static inline const Domain *track_domain(const Timeline *timeline, const Track *track)
{
    return &timeline->domains.items[track->domain];
}

static inline Str label_name(const Timeline *timeline, uint32_t label)
{
    return interner_text(&timeline->names, timeline->labels.items[label].name);
}

static inline const Category *label_category(const Timeline *timeline, uint32_t label)
{
    return &timeline->categories.items[timeline->labels.items[label].category];
}

static inline const Domain *label_domain(const Timeline *timeline, uint32_t label)
{
    return &timeline->domains.items[label_category(timeline, label)->domain];
}

static inline uint64_t timeline_anomaly_total(const Timeline *timeline)
{
    uint64_t total = 0;
    for (size_t i = 0; i < ANOMALY_COUNT; i++)
        total += timeline->anomalies[i];
    return total;
}

/* The slices [first, end) of a lane that touch the times from `low` to `high`, both included. */
typedef struct Stretch {
    uint32_t first;
    uint32_t end;
} Stretch;

Stretch lane_stretch(const Lane *lane, Interval times);

/* What is added to the times of a domain's own clock. Anchors and notes keep to that clock, so
 * that they stay with their ranges however ranks are aligned. */
int64_t domain_shift(const Timeline *timeline, uint32_t domain);

/* A thread's name, a counter's, "Process ranges" or "Marks". */
Str track_name(const Timeline *timeline, const Track *track);

#endif
