#include "process.h"

#include "base/str.h"
#include "native/recording_terms.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "headers are written as they lie in memory, and the format is little-endian"
#endif

enum {
    SPARE_LIMIT = 256
};

static struct {
    char path[PATH_MAX];
    struct stat file;
    RecordingHeader *header; /* mapped */
    int64_t clock_offset;

    uint64_t identity;
    atomic_bool is_introduced;

    /* Over the spares and every turn at the file. A fork waits for it, so no child inherits a turn
     * that it would never end. */
    pthread_mutex_t mutex;
    Block spares[SPARE_LIMIT];
    size_t spare_count;
} process = {.mutex = PTHREAD_MUTEX_INITIALIZER};

static void take_identity(void)
{
    uint64_t facts[] = {recording_machine(), (uint64_t)getpid(),
                        (uint64_t)clock_nanoseconds(CLOCK_MONOTONIC)};
    process.identity = str_hash((Str){(const char *)facts, sizeof facts});
    atomic_store(&process.is_introduced, false);
}

static void lock(void)
{
    pthread_mutex_lock(&process.mutex);
}

static void unlock(void)
{
    pthread_mutex_unlock(&process.mutex);
}

static void become_child(void)
{
    while (process.spare_count)
        block_release(&process.spares[--process.spare_count]);
    take_identity();
    unlock();
}

static void *map(int file, off_t offset, size_t size)
{
    void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset);
    return bytes == MAP_FAILED ? NULL : bytes; /* NOLINT(performance-no-int-to-ptr) */
}

/* These two give NULL, or what is wrong. */
static const char *map_header(int file)
{
    RecordingHeader header;
    if (!recording_hold(file) || fstat(file, &process.file) != 0)
        return strerror(errno);
    if (pread(file, &header, sizeof header, 0) != sizeof header ||
        memcmp(header.magic, RECORDING_MAGIC, sizeof header.magic) != 0 ||
        header.version != RECORDING_VERSION)
        return "it was not begun by this version of fermata record";
    /* With one offset for a whole machine, its processes agree to the nanosecond. */
    process.clock_offset =
        header.machine == recording_machine() ? header.clock_offset : recording_clock_offset();
    process.header = map(file, 0, sizeof header);
    return process.header ? NULL : strerror(errno);
}

static const char *attach(const char *path)
{
    if (!path)
        return "it is not set; start the program with fermata record";
    snprintf(process.path, sizeof process.path, "%s", path);
    int file = open(process.path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return strerror(errno);
    const char *problem = map_header(file);
    close(file);
    return problem;
}

bool process_join_recording(void)
{
    const char *path = getenv(RECORDING_VARIABLE);
    const char *problem = attach(path);
    if (problem) {
        fprintf(stderr, "fermata: process %d is not recorded: %s: %s\n", (int)getpid(),
                path ? path : RECORDING_VARIABLE, problem);
        return false;
    }
    take_identity();
    return pthread_atfork(lock, unlock, become_child) == 0;
}

int64_t process_clock_offset(void)
{
    return process.clock_offset;
}

bool process_take_introduction(void)
{
    return !atomic_exchange(&process.is_introduced, true);
}

static uint64_t whole_pages(uint64_t size)
{
    uint64_t page = (uint64_t)sysconf(_SC_PAGESIZE);
    return (size + page - 1) / page * page;
}

/* Gives 0 or an errno. The space is claimed now because a store to a mapped page that the disk has
 * no room for is a SIGBUS. */
static int append_block(int file, uint32_t size, off_t *offset)
{
    struct stat facts;
    if (fstat(file, &facts) != 0)
        return errno;
    if (facts.st_dev != process.file.st_dev || facts.st_ino != process.file.st_ino)
        return ESTALE;
    *offset = (off_t)whole_pages((uint64_t)facts.st_size);

    /* To find out by trying would be a SIGXFSZ. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && (rlim_t)*offset + size > limit.rlim_cur)
        return EFBIG;
    int cause;
    do
        cause = posix_fallocate(file, *offset, size);
    while (cause == EINTR);
    if (cause)
        return cause;

    BlockHeader header = {RECORDING_BLOCK_MAGIC, process.identity, (uint32_t)getpid(), size,
                          block_fill(sizeof header, size)};
    errno = EIO;
    return pwrite(file, &header, sizeof header, *offset) == sizeof header ? 0 : errno;
}

static int map_new_block(Block *block, uint32_t size)
{
    int file = open(process.path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return errno;
    off_t offset = 0;
    int cause = recording_take_turn(file) ? append_block(file, size, &offset) : errno;
    recording_end_turn(file);
    char *bytes = cause ? NULL : map(file, offset, size);
    if (bytes)
        *block = (Block){bytes, sizeof(BlockHeader), size};
    else if (!cause)
        cause = errno;
    close(file);
    return cause;
}

bool process_add_block(Block *block, size_t size)
{
    lock();
    int cause = map_new_block(block, (uint32_t)whole_pages(size));
    unlock();
    errno = cause;
    return !cause;
}

void process_leave_spare(Block *block)
{
    lock();
    if (block->bytes && process.spare_count < SPARE_LIMIT) {
        process.spares[process.spare_count++] = *block;
        *block = (Block){0};
    }
    unlock();
    block_release(block);
}

bool process_take_spare(Block *block)
{
    lock();
    bool is_there = process.spare_count > 0;
    if (is_there)
        *block = process.spares[--process.spare_count];
    unlock();
    return is_there;
}

void block_release(Block *block)
{
    if (block->bytes)
        munmap(block->bytes, block->size);
    *block = (Block){0};
}

void process_count_lost_call(int cause)
{
    __atomic_store_n(&process.header->loss_errno, cause, __ATOMIC_RELAXED);
    __atomic_fetch_add(&process.header->lost_calls, 1, __ATOMIC_RELAXED);
}
