/* recording_block.h: the records of one block of a recording, as events of a timeline. */
#ifndef FERMATA_TIMELINE_READ_RECORDING_BLOCK_H
#define FERMATA_TIMELINE_READ_RECORDING_BLOCK_H

#include "base/id_map.h"
#include "timeline/recording_layout.h"
#include "timeline/timeline.h"

/* What lasts from block to block. */
typedef struct Playback {
    Timeline *timeline;
    IdMap domain_ids;     /* by handle: a hash is no id to type, so they count from 1 */
    uint64_t block_bytes; /* of all blocks so far */
    uint64_t text_bytes;  /* of their messages, with each repeat */
} Playback;

/* `block` begins with its header, and ends where its records do, or the file. Nothing in it is
 * trusted. `read_size` falls short of its size when a record is cut or makes no sense. */
Status playback_block(Playback *playback, Str block, size_t *read_size);

#endif
