/* chrome_events.h: what one event of Chrome's trace JSON adds to a timeline. */
#ifndef FERMATA_TIMELINE_READ_CHROME_EVENTS_H
#define FERMATA_TIMELINE_READ_CHROME_EVENTS_H

#include "text/json_scan.h"
#include "timeline/timeline.h"

/* Its members, as they are written. */
typedef struct ChromeEvent {
    JsonToken ph, ts, dur, pid, tid, name, cat, args, id, id2, scope, bp;
} ChromeEvent;

enum {
    CHROME_MEMO_SIZE = 1024
};

/* What some short texts of an event have come to. */
typedef struct ChromeMemo {
    uint64_t key[2];
    uint32_t number; /* plus one */
} ChromeMemo;

typedef struct ChromeEvents {
    Timeline *timeline;
    uint64_t offset; /* of the event in the file, for warnings */
    Interner ids;    /* of processes and threads, where they are not numbers */
    Interner categories;
    ARRAY_OF(Name) process_labels; /* by domain */
    Buffer text;
    Buffer joined;
    /* Most events repeat an earlier one's thread and name, and are then spared the look-ups. */
    ChromeMemo tracks[CHROME_MEMO_SIZE];
    uint32_t labels[CHROME_MEMO_SIZE]; /* plus one */
    uint64_t counter_name_bytes;       /* each series repeats its event's name */
} ChromeEvents;

ChromeEvents chrome_events_make(Timeline *timeline);
void chrome_events_free(ChromeEvents *events);

Status chrome_events_add(ChromeEvents *events, const ChromeEvent *event);

/* After the last. */
Status chrome_events_finish(ChromeEvents *events);

/* Between chrome_events.c and chrome_names.c. */

/* Valid until the next call. Null reads as empty. */
Str chrome_text_of(ChromeEvents *events, JsonToken token);
Status chrome_find_domain(ChromeEvents *events, const ChromeEvent *event, uint32_t *domain);
Status chrome_find_track(ChromeEvents *events, const ChromeEvent *event, uint32_t *track);
Status chrome_find_name(ChromeEvents *events, JsonToken given, uint32_t *name);
Status chrome_find_label(ChromeEvents *events, const ChromeEvent *event, uint32_t domain,
                         uint32_t *label);
Status chrome_add_metadata(ChromeEvents *events, const ChromeEvent *event);

#endif
