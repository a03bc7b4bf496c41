/* calls.h: rebuilds a rank's calls from its samples of entries and exits.
 *
 * A sample proves the whole call path at its moment, and keeps its time. Whatever else must have
 * changed since the sample before did so within one interval after that, and is put halfway
 * through the time that it had. */
#ifndef FERMATA_TIMELINE_RANKS_CALLS_H
#define FERMATA_TIMELINE_RANKS_CALLS_H

#include "timeline/ranks/rank.h"

typedef struct Calls {
    Rank *rank;
    uint32_t running; /* the innermost stack that is open */
    int64_t time;     /* of the last sample */
    bool has_begun;
    uint64_t lifted_count;      /* of guessed stacks that would have been too deep */
    ARRAY_OF(bool) was_entered; /* by depth: the open call's entry was written */
    ARRAY_OF(uint32_t) opening;
    IdMap guessed_stacks; /* of an unfinished file, by caller and id */
    IdMap latest_stacks;  /* the same, by id alone */
} Calls;

Calls calls_make(Rank *rank);
void calls_free(Calls *calls);

/* `time` must not go back. */
Status calls_take(Calls *calls, uint32_t stack, int64_t time, bool is_exit);

/* Calls that are still open never end. */
void calls_finish(Calls *calls);

/* Where the table of stacks is lost, these make one. A caller's id is below its callee's, so an id
 * is taken to be called by the innermost open one that is lower. */
Status calls_guess_stack(Calls *calls, uint32_t id, uint32_t *stack);
Status calls_recall_stack(Calls *calls, uint32_t id, uint32_t *stack);

#endif
