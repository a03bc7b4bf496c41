/* sequences.h: the retired ops of each thread of a run, in program order, to be read anywhere.
 *
 * Two runs interleave their threads differently, so a thread must be readable alone. Blocks are
 * spilled as they fill, and only each thread's last stays in memory. */
#ifndef FERMATA_PIPELINE_COMPARE_SEQUENCES_H
#define FERMATA_PIPELINE_COMPARE_SEQUENCES_H

#include "pipeline/explain/page_stream.h"
#include "store/spilled_pages.h"

enum {
    SEQUENCE_BLOCK_SIZE = 1024
};

typedef struct Retiree {
    InstructionKey key;
    uint64_t mnemonic;
    uint64_t row;
    int64_t cycle;
} Retiree;

typedef struct Sequence {
    uint64_t count;
    ARRAY_OF(size_t) blocks; /* their places among the spilled pages */
    Buffer newest;
    /* Of the first op: they tell whether the log begins where another does. */
    uint64_t first_id;
    uint64_t first_sim_id;
    uint64_t first_rid;
    bool has_rid_gaps; /* else the retired ids count this thread's ops */
} Sequence;

typedef struct Sequences {
    SpilledPages spilled;
    Sequence *threads;
    size_t thread_count;
    bool has_labels;
} Sequences;

/* The caller frees them, also after a failure. */
Status sequences_init(Sequences *sequences, Cache *cache, size_t thread_count);
void sequences_free(Sequences *sequences);
Status sequences_take_page(Sequences *sequences, const StreamedPage *page);

/* Pins one block. Failure is sticky: every op then reads as zeros, and closing tells of it. */
typedef struct SequenceCursor {
    Sequences *sequences;
    const Sequence *sequence;
    const Retiree *block; /* or NULL */
    uint64_t block_number;
    const void *pinned;
    Status status;
} SequenceCursor;

static inline SequenceCursor sequence_cursor(Sequences *sequences, uint16_t thread)
{
    return (SequenceCursor){.sequences = sequences, .sequence = &sequences->threads[thread]};
}

/* It can be used again. */
Status sequence_cursor_close(SequenceCursor *cursor);

Retiree sequence_fetch(SequenceCursor *cursor, uint64_t index);

/* Needs index < count. */
static inline Retiree sequence_at(SequenceCursor *cursor, uint64_t index)
{
    if (cursor->block && cursor->block_number == index / SEQUENCE_BLOCK_SIZE)
        return cursor->block[index % SEQUENCE_BLOCK_SIZE];
    return sequence_fetch(cursor, index);
}

/* The index of the first op at that row or after it, or the count. */
uint64_t sequence_find_row(SequenceCursor *cursor, uint64_t row);

/* The same for a cycle. Ops that retire out of order may mislead it. */
uint64_t sequence_find_cycle(SequenceCursor *cursor, int64_t cycle);

#endif
