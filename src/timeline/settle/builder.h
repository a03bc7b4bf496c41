/* builder.h: how a reader adds to a timeline. One for NVTX calls needs only nvtx_events.h.
 *
 * Events may come in any order, and names after their use. Each `timeline_NOUN` gives the index of
 * that thing, which it makes if it is new; pointers into the model's arrays do not survive one. */
#ifndef FERMATA_TIMELINE_SETTLE_BUILDER_H
#define FERMATA_TIMELINE_SETTLE_BUILDER_H

#include "timeline/timeline.h"

Status timeline_process(Timeline *timeline, uint64_t id, uint32_t *process);

/* `key` tells them apart within the process, and becomes their id unless the reader changes it. */
Status timeline_thread(Timeline *timeline, uint32_t process, uint64_t key, uint32_t *thread);
Status timeline_domain(Timeline *timeline, uint32_t process, uint64_t key, uint32_t *domain);
Status timeline_category(Timeline *timeline, uint32_t domain, uint32_t id, uint32_t *category);

/* `owner` is a thread for TRACK_THREAD, a name for TRACK_COUNTER, and else NONE. */
Status timeline_track(Timeline *timeline, TrackKind kind, uint32_t domain, uint32_t owner,
                      uint32_t *track);

/* The text is copied. `time` decides between two names; on a tie the later call wins. */
Status timeline_give_name(Timeline *timeline, Name *name, Str text, int64_t time);

/* The same, and a warning where another process has given it another name. */
Status timeline_name_category(Timeline *timeline, uint32_t category, uint32_t process, Str text,
                              int64_t time);

/* What a registered string is called in a Label, and its text. */
Status timeline_handle(Timeline *timeline, uint32_t domain, uint64_t handle, uint32_t *name);
Status timeline_register(Timeline *timeline, uint32_t name, Str text, int64_t time);

/* `wanted.group` is not read. */
Status timeline_label(Timeline *timeline, Label wanted, uint32_t *label);

/* Every event does this. A reader calls it for anything else that counts as one. */
static inline void timeline_widen(Timeline *timeline, int64_t time)
{
    timeline->start = timeline->has_events ? MIN(timeline->start, time) : time;
    timeline->end = timeline->has_events ? MAX(timeline->end, time) : time;
    timeline->has_events = true;
}

typedef struct Event {
    int64_t time;
    uint32_t label; /* NONE for a closing edge */
    Payload payload;
} Event;

/* A mark is one that ends where it starts. An unknown or earlier end makes it incomplete. */
Status timeline_add_whole(Timeline *timeline, uint32_t track, const Event *event, Value end);

/* On the track's stack. */
Status timeline_add_edge(Timeline *timeline, uint32_t track, const Event *event, bool closes);

/* Paired by id within the process. The range goes to the domain of its label. */
Status timeline_add_range_edge(Timeline *timeline, uint32_t process, uint64_t id,
                               const Event *event, bool closes);
Status timeline_add_resource_edge(Timeline *timeline, uint32_t process, uint64_t handle,
                                  int64_t time, bool closes);

/* Many may be open under one key. An end has a name in the place of a label, and closes the newest
 * of that name; or with NONE, the newest. */
Status timeline_add_named_edge(Timeline *timeline, uint64_t key, const Event *event, bool closes);

Status timeline_add_sample(Timeline *timeline, uint32_t track, int64_t time, double value);

typedef enum FlowPhase {
    FLOW_START,
    FLOW_STEP,
    FLOW_FINISH,
    FLOW_FINISH_AT_NEXT, /* binds to the next range, and the others to the one around them */
} FlowPhase;

Status timeline_add_flow(Timeline *timeline, uint32_t track, int64_t time, uint64_t key,
                         FlowPhase phase);

/* Says of the whole that was added last, in `track` at `start`, that it is a launch call or the
 * GPU's work. Those with one key are joined. */
Status timeline_correlate(Timeline *timeline, uint32_t track, int64_t start, uint64_t key,
                          bool is_work);

/* What a reader can do only after its last byte. Settling does it first, and then destroys it. */
struct Backlog {
    Status (*step)(Backlog *backlog, bool *done);
    void (*destroy)(Backlog *backlog);
};

void timeline_leave_backlog(Timeline *timeline, Backlog *backlog);

#endif
