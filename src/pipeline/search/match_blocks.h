/* match_blocks.h: a match, and runs of them packed for storing.
 *
 * Packing is a pure function, so tasks do it, and the engine's thread only files the blocks. */
#ifndef FERMATA_PIPELINE_SEARCH_MATCH_BLOCKS_H
#define FERMATA_PIPELINE_SEARCH_MATCH_BLOCKS_H

#include "base/buffer.h"
#include "scene/pins.h"
#include "store/spread.h"

enum {
    MATCHES_PER_BLOCK = 256
};

typedef struct MatchEnd {
    Spot spot;
    uint32_t phase; /* its index in the op */
} MatchEnd;

/* For an op or a single phase, the target is the source. */
typedef struct Match {
    MatchEnd source;
    MatchEnd target;
    int64_t start;
    int64_t elapsed;
} Match;

/* Of some matches: the first and last rows of their sources and of their targets, and cycles. */
typedef struct Reach {
    Spot sources[2];
    Spot targets[2];
    Interval cycles;
} Reach;

Reach match_reach(const Match *match);

typedef struct MatchBlock {
    Reach reach;
    size_t count;
    Str matches;
    Str lengths; /* how often each elapsed time occurs */
} MatchBlock;

/* `found` is an array of Match, in row order. Appends as many blocks as they need. */
void match_blocks_pack(Str found, Buffer *packed);
MatchBlock match_blocks_take(Str *packed);

/* Take the next from a block's `matches`, into the one before it or else into zeros; and from its
 * `lengths`. */
void match_unpack(const char **matches, Match *match);
uint64_t match_take_length(Str *lengths, int64_t *elapsed);

#endif
