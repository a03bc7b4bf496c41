/* stamp.h: enough of a trace's files to tell later whether they have grown or been rewritten.
 *
 * It is asked by polling, which also works over a network file system, where the simulator that
 * writes a file is often on another machine. */
#ifndef FERMATA_NATIVE_STAMP_H
#define FERMATA_NATIVE_STAMP_H

#include "engine/grouping.h"

typedef struct Stamp {
    bool is_whole; /* every file is there, and not all are empty */
    uint64_t size;
    uint64_t identity; /* these three are hashes: of which files they are, */
    uint64_t times;    /* of when they were written, */
    uint64_t sample;   /* and of a lone file's first and last bytes */
} Stamp;

typedef enum Change {
    CHANGE_NONE,
    CHANGE_GROWN, /* a lone file, which still begins with what it held */
    CHANGE_REWRITTEN,
} Change;

Stamp stamp_take(const Group *group);

/* What has happened since the stamp was taken, which it then is again. */
Change stamp_renew(Stamp *stamp, const Group *group);

#endif
