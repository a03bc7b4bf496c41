#include "native/recording_terms.h"

#include "base/memory.h"
#include "base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* Locks are on single bytes, which stand for what is locked. They belong to the open file and not
 * to the process, so a program cannot drop them by accident. */
enum {
    TURN_BYTE,
    HOLD_BYTE,
};

static struct flock lock_of(short type, off_t byte)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

static bool set_lock(int file, struct flock lock)
{
    while (fcntl(file, F_OFD_SETLKW, &lock) != 0) {
        if (errno != EINTR)
            return false;
    }
    return true;
}

bool recording_take_turn(int file)
{
    return set_lock(file, lock_of(F_WRLCK, TURN_BYTE));
}

void recording_end_turn(int file)
{
    set_lock(file, lock_of(F_UNLCK, TURN_BYTE));
}

bool recording_hold(int file)
{
    return set_lock(file, lock_of(F_RDLCK, HOLD_BYTE));
}

bool recording_is_held(int file)
{
    struct flock lock = lock_of(F_WRLCK, HOLD_BYTE);
    return fcntl(file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

uint64_t recording_machine(void)
{
    char name[256] = "";
    int file = open("/proc/sys/kernel/random/boot_id", O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, name, sizeof name - 1) <= 0)
        gethostname(name, sizeof name - 1);
    if (file >= 0)
        close(file);
    return str_hash(str_from_c(name));
}

int64_t recording_clock_offset(void)
{
    return clock_nanoseconds(CLOCK_REALTIME) - clock_nanoseconds(CLOCK_MONOTONIC);
}

int recording_rank(void)
{
    /* Slurm's comes last: inside an allocation, mpirun's ranks all inherit the same one. */
    static const char *const variables[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                            "PALS_RANKID", "SLURM_PROCID"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value && is_digit(value[0]))
            return (int)MIN(strtoul(value, NULL, 10), INT_MAX - 1);
    }
    return -1;
}
