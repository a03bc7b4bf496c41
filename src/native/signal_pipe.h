/* signal_pipe.h: lets one thread, or a signal handler, wake another that is in poll. */
#ifndef FERMATA_NATIVE_SIGNAL_PIPE_H
#define FERMATA_NATIVE_SIGNAL_PIPE_H

#include <stdbool.h>

typedef struct SignalPipe {
    int read_end; /* readable from a raise until the next clear */
    int write_end;
} SignalPipe;

/* False, with errno set, when the process is out of descriptors. */
bool signal_pipe_open(SignalPipe *signal_pipe);
void signal_pipe_close(SignalPipe *signal_pipe);

void signal_pipe_raise(const SignalPipe *signal_pipe);
void signal_pipe_clear(const SignalPipe *signal_pipe);

#endif
