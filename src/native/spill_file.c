#include "native/spill_file.h"

#include "native/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <lz4.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct Spill {
    SpillSpace *space;
    int file;
    _Atomic uint64_t size;
};

const char *spill_default_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    if (chosen && chosen[0])
        return chosen;
    return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

static Status status_from_errno(void)
{
    bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return is_full ? STATUS_SPILL_FULL : STATUS_SPILL_FAILED;
}

Status spill_file_open(SpillSpace *space, Spill **spill)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/fermata-XXXXXX", space->folder) >= (int)sizeof path)
        return STATUS_SPILL_FAILED;
    int file = mkstemp(path);
    if (file < 0)
        return status_from_errno();
    unlink(path);
    fcntl(file, F_SETFD, FD_CLOEXEC);
    file = descriptor_set_aside(file);
    *spill = malloc(sizeof **spill);
    if (!*spill) {
        close(file);
        return STATUS_NO_MEMORY;
    }
    **spill = (Spill){.space = space, .file = file};
    return STATUS_OK;
}

void spill_file_close(Spill *spill)
{
    spill->space->used -= spill->size;
    close(spill->file);
    free(spill);
}

static Status write_at(int file, const char *bytes, size_t size, uint64_t position)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pwrite(file, bytes + done, size - done, (off_t)(position + done));
        if (count < 0 && errno != EINTR)
            return status_from_errno();
        done += count > 0 ? (size_t)count : 0;
    }
    return STATUS_OK;
}

static Status read_at(int file, char *bytes, size_t size, uint64_t position)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = pread(file, bytes + done, size - done, (off_t)(position + done));
        if (count == 0 || (count < 0 && errno != EINTR))
            return STATUS_SPILL_FAILED;
        done += count > 0 ? (size_t)count : 0;
    }
    return STATUS_OK;
}

static Status store(Spill *spill, const char *bytes, size_t size, uint64_t *position)
{
    *position = atomic_fetch_add(&spill->size, size);
    if (atomic_fetch_add(&spill->space->used, size) + size > spill->space->limit)
        return STATUS_SPILL_LIMIT;
    return write_at(spill->file, bytes, size, *position);
}

Status spill_file_append(Spill *spill, Str bytes)
{
    uint64_t position;
    return store(spill, bytes.data, bytes.size, &position);
}

int spill_file_descriptor(const Spill *spill)
{
    return spill->file;
}

Status spill_file_write(Spill *spill, const void *bytes, uint32_t size, Blob *blob)
{
    int bound = size <= LZ4_MAX_INPUT_SIZE ? LZ4_compressBound((int)size) : 0;
    char *packed = bound ? malloc((size_t)bound) : NULL;
    if (!packed)
        return STATUS_NO_MEMORY;
    *blob = (Blob){0, (uint32_t)LZ4_compress_default(bytes, packed, (int)size, bound), size};
    Status status = store(spill, packed, blob->stored_size, &blob->position);
    free(packed);
    return status;
}

Status spill_file_read(const Spill *spill, Blob blob, void *bytes)
{
    char *packed = malloc(blob.stored_size);
    if (!packed)
        return STATUS_NO_MEMORY;
    Status status = read_at(spill->file, packed, blob.stored_size, blob.position);
    if (status == STATUS_OK &&
        LZ4_decompress_safe(packed, bytes, (int)blob.stored_size, (int)blob.size) != (int)blob.size)
        status = STATUS_SPILL_FAILED;
    free(packed);
    return status;
}
