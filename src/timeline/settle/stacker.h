/* stacker.h: gives each range of a track its depth, in time logarithmic in the number of depths.
 *
 * Ranges come by start, and the longer first. */
#ifndef FERMATA_TIMELINE_SETTLE_STACKER_H
#define FERMATA_TIMELINE_SETTLE_STACKER_H

#include "base/host.h"

/* Of the last range at each of some depths. */
typedef struct Ends {
    int64_t earliest;
    int64_t latest;
} Ends;

/* Zeroed means empty. */
typedef struct Stacker {
    Ends *tree; /* a binary tree from index 1, whose last `capacity` nodes are the depths */
    size_t capacity;
    size_t depth_count;
} Stacker;

void stacker_free(Stacker *stacker, Host *host);

/* The lowest depth that is free at `start`; with `nests`, below every range that contains it. */
Status stacker_place(Stacker *stacker, Host *host, int64_t start, int64_t end, bool nests,
                     uint32_t *depth);

#endif
