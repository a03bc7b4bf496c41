/* watch.h: when a trace whose files change is to be read on, ended, or read anew.
 *
 * A followed file is tailed, but a trace can be searched and explained only once it has ended, and
 * nothing tells that a simulator has finished. So it ends after a silence, and is read anew should
 * it grow after all. The silence that is asked for then lengthens, so that happens a few times at
 * most. A file that is rewritten is read anew, and followed from then on. */
#ifndef FERMATA_NATIVE_WATCH_H
#define FERMATA_NATIVE_WATCH_H

#include "native/stamp.h"

enum {
    WATCH_MILLISECONDS = 250 /* between two looks */
};

/* Times are the host's nanoseconds. */
typedef struct Watch {
    uint64_t trace;
    Group *group;
    bool follows;
    Stamp stamp;
    uint64_t next_look;
    uint64_t changed_at;
    uint64_t patience; /* the silence that ends the trace */
    uint64_t load_started;
    uint64_t load_time; /* until it ended; 0 before */
    bool is_stale;
    uint64_t stale_since;
} Watch;

typedef enum Advice {
    ADVICE_NONE,
    ADVICE_END, /* stop tailing */
    ADVICE_RELOAD,
} Advice;

/* Only files that will be there another day can be watched. */
bool watch_is_possible(const Group *group);

/* Before the files are first read. */
Watch watch_make(uint64_t trace, Group *group, bool follows, uint64_t now);

/* Whether the next load is to tail its file. */
bool watch_tails(const Watch *watch);

/* Looks at the files, if that is due. `is_tailed` while what they gain is being read. Before it
 * advises a reload it brings the group's sizes up to date. */
Advice watch_advise(Watch *watch, const Trace *trace, bool is_tailed);

#endif
