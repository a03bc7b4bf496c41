/* input.h: a thread that reads and decompresses files or a pipe, ahead of the engine.
 *
 * It fills a ring of chunks, which bounds how far ahead it gets. */
#ifndef FERMATA_NATIVE_INPUT_H
#define FERMATA_NATIVE_INPUT_H

#include "engine/trace.h"
#include "native/signal_pipe.h"

typedef struct Input Input;

/* Every file gives at least one. */
typedef struct Chunk {
    const Member *member;
    Str bytes;
    uint64_t consumed; /* of all the files as stored, up to here */
    bool is_first;
    bool has_caught_up; /* with a file that is tailed */
    bool is_last;       /* of its file, and then: */
    const char *damage; /* NULL, or why the bytes stop early */
    Error failure;      /* empty, or why the file cannot be read */
} Chunk;

/* `members` must outlive the input. `arrival` is raised when a chunk comes that input_peek had
 * asked for in vain. NULL when there is no memory or thread.
 *
 * While it `tails`, a file does not end where its bytes do: it gives an empty chunk now and then,
 * and whatever is added to it. */
Input *input_start(const Member *members, size_t count, bool tails, const SignalPipe *arrival);
void input_stop_tailing(Input *input);

/* Cuts a file short. Chunks of it that have been read already still come. */
void input_skip(Input *input, const Member *member);

/* At any time, even while the thread waits for a silent pipe. */
void input_stop(Input *input);

/* The oldest chunk, valid until input_release; NULL when there is none yet. */
const Chunk *input_peek(Input *input);
void input_release(Input *input);

#endif
