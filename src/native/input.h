/* input.h: a thread that reads and decompresses a file or a pipe, ahead of the engine.
 *
 * It fills a ring of chunks, which bounds how far ahead it gets. */
#ifndef FERMATA_NATIVE_INPUT_H
#define FERMATA_NATIVE_INPUT_H

#include "base/str.h"
#include "native/signal_pipe.h"

typedef struct Input Input;

typedef struct Chunk {
    Str bytes;
    uint64_t consumed;  /* of the file as stored, up to here */
    bool is_last;       /* and then: */
    const char *damage; /* NULL, or why the bytes stop early */
    int read_error;     /* an errno, or 0 */
} Chunk;

/* Takes `file`, also when it fails and returns NULL. `arrival` is raised when a chunk comes that
 * input_peek had asked for in vain. */
Input *input_start(int file, const SignalPipe *arrival);

/* At any time, even while the thread waits for a silent pipe. */
void input_stop(Input *input);

/* The oldest chunk, valid until input_release; NULL when there is none yet. */
const Chunk *input_peek(Input *input);
void input_release(Input *input);

#endif
