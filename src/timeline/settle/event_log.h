/* event_log.h: events in any order, held in a few bytes each, and read back once in order.
 *
 * Entries are varints, in runs. A run is sorted when it fills, if it needs to be, and reading
 * merges the runs and frees each as it ends. So no step takes long, and sorting never holds more
 * than one run at full size. */
#ifndef FERMATA_TIMELINE_SETTLE_EVENT_LOG_H
#define FERMATA_TIMELINE_SETTLE_EVENT_LOG_H

#include "base/buffer.h"
#include "base/memory.h"

enum {
    ENTRY_FLAG_BITS = 3
};

/* Entries are ordered by `time`, then by `serial`. The rest mean what the log's owner says. */
typedef struct Entry {
    int64_t time;
    uint64_t value;
    uint32_t subject;
    uint32_t serial;
    unsigned flags;
} Entry;

typedef struct Run {
    char *bytes;
    const char *next;
    uint32_t unread;
    Entry head; /* the entry read last */
} Run;

typedef struct EventLog {
    bool larger_value_first; /* among equal times, before `serial` is asked */
    bool is_out_of_order;    /* the newest run is */
    uint32_t newest_count;
    Buffer newest;
    Entry last;
    ARRAY_OF(Run) runs; /* a heap, once reading has begun */
} EventLog;

EventLog event_log_make(Host *host, bool larger_value_first);

/* It can be used again. */
void event_log_free(EventLog *log);

Status event_log_add(EventLog *log, Entry entry);

/* Moves all of `other` into `log`. */
Status event_log_absorb(EventLog *log, EventLog *other);

/* Nothing may be added after this. */
Status event_log_begin_reading(EventLog *log);

/* False, and the log is as good as freed, when there are no more. */
bool event_log_next(EventLog *log, Entry *entry);

#endif
