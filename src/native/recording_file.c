#include "native/recording_file.h"

#include "native/recording_terms.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Status refuse_for_errno(const char *path, Error *error)
{
    return FAIL(error, STATUS_UNREADABLE, "%s: cannot be written: %s", path, strerror(errno));
}

static bool write_header(int file)
{
    RecordingHeader header = {
        .magic = RECORDING_MAGIC,
        .version = RECORDING_VERSION,
        .machine = recording_machine(),
        .clock_offset = recording_clock_offset(),
    };
    errno = ENOSPC; /* which a short write does not set */
    return ftruncate(file, 0) == 0 && pwrite(file, &header, sizeof header, 0) == sizeof header;
}

static bool has_blocks(int file)
{
    RecordingHeader header;
    return pread(file, &header, sizeof header, 0) == sizeof header &&
           memcmp(header.magic, RECORDING_MAGIC, sizeof header.magic) == 0 &&
           header.length > sizeof header;
}

static Status begin_or_join(const char *path, int file, bool *may_replace_rank, Error *error)
{
    if (!recording_take_turn(file))
        return FAIL(error, STATUS_UNREADABLE, "%s: cannot be locked: %s; record to a local disk",
                    path, strerror(errno));
    bool is_under_way = recording_is_held(file);
    if (is_under_way && recording_rank() < 0)
        return FAIL(error, STATUS_BUSY,
                    "%s: a process is still recording to it; name another file with -o", path);
    *may_replace_rank = !is_under_way && recording_rank() >= 0 && has_blocks(file);
    if ((!is_under_way && !write_header(file)) || !recording_hold(file))
        return refuse_for_errno(path, error);
    recording_end_turn(file);
    return STATUS_OK;
}

Status recording_file_begin(const char *path, int *file, bool *may_replace_rank, Error *error)
{
    struct stat facts;
    if (strcmp(path, "-") == 0 || (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)))
        return FAIL(error, STATUS_BAD_REQUEST,
                    "%s: a recording must be an ordinary file; name one with -o", path);
    *file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*file < 0)
        return refuse_for_errno(path, error);
    Status status = begin_or_join(path, *file, may_replace_rank, error);
    if (status != STATUS_OK)
        close(*file);
    return status;
}

/* With the length, a reader can tell a copy that stops between two blocks. */
static bool note_length(int file, RecordingHeader *header)
{
    struct stat facts;
    errno = EIO; /* which a short read does not set */
    if (!recording_take_turn(file) || fstat(file, &facts) != 0 ||
        pread(file, header, sizeof *header, 0) != sizeof *header)
        return false;
    header->length = (uint64_t)facts.st_size;
    return pwrite(file, &header->length, sizeof header->length,
                  offsetof(RecordingHeader, length)) == sizeof header->length;
}

Status recording_file_end(const char *path, int file, RecordingHeader *header, Error *error)
{
    Status status = note_length(file, header) ? STATUS_OK : refuse_for_errno(path, error);
    close(file);
    return status;
}
