#include "native/descriptor.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <unistd.h>

enum {
    FIRST_KEPT_FREE = FD_SETSIZE / 2
};

static void allow_more_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur == limit.rlim_max)
        return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

int descriptor_set_aside(int descriptor)
{
    if (descriptor < FIRST_KEPT_FREE)
        return descriptor;
    allow_more_files();
    int higher = fcntl(descriptor, F_DUPFD_CLOEXEC, FD_SETSIZE);
    if (higher < 0)
        return descriptor;
    close(descriptor);
    return higher;
}
