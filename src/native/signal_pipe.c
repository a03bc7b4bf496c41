#include "native/signal_pipe.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

bool signal_pipe_open(SignalPipe *signal_pipe)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    *signal_pipe = (SignalPipe){ends[0], ends[1]};
    return true;
}

void signal_pipe_close(SignalPipe *signal_pipe)
{
    close(signal_pipe->read_end);
    close(signal_pipe->write_end);
}

void signal_pipe_raise(const SignalPipe *signal_pipe)
{
    int saved = errno;
    /* It fails only when the pipe is full, and then it is raised already. */
    ssize_t written = write(signal_pipe->write_end, "", 1);
    (void)written;
    errno = saved;
}

void signal_pipe_clear(const SignalPipe *signal_pipe)
{
    char bytes[256];
    while (read(signal_pipe->read_end, bytes, sizeof bytes) > 0)
        continue;
}
