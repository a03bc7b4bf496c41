#include "native/stamp.h"

#include "native/file.h"

#include <unistd.h>

enum {
    SAMPLE_SIZE = 4096
};

static void mix(uint64_t *hash, uint64_t number)
{
    *hash = hash_pair(*hash, number);
}

static uint64_t nanoseconds_written(const struct stat *facts)
{
#ifdef __APPLE__
    struct timespec written = facts->st_mtimespec;
#else
    struct timespec written = facts->st_mtim;
#endif
    return (uint64_t)written.tv_sec * 1000000000 + (uint64_t)written.tv_nsec;
}

static uint64_t hash_bytes_at(int file, uint64_t offset, size_t size)
{
    char bytes[SAMPLE_SIZE];
    ssize_t count = pread(file, bytes, size, (off_t)offset);
    return str_hash((Str){bytes, count > 0 ? (size_t)count : 0});
}

/* Of the file's first `size` bytes. Two runs of one program may well begin alike. */
static uint64_t sample_of(const Group *group, uint64_t size)
{
    int file;
    uint64_t hash = 0;
    if (group->count != 1 ||
        file_open(group->members[0].path.data, &file, &(Error){0}) != STATUS_OK)
        return hash;
    size_t part = (size_t)MIN(size, SAMPLE_SIZE);
    mix(&hash, hash_bytes_at(file, 0, part));
    mix(&hash, hash_bytes_at(file, size - part, part));
    close(file);
    return hash;
}

static Stamp stamp_without_sample(const Group *group)
{
    Stamp stamp = {.is_whole = true};
    for (size_t i = 0; i < group->count; i++) {
        struct stat facts;
        if (stat(group->members[i].path.data, &facts) != 0 || !S_ISREG(facts.st_mode)) {
            stamp.is_whole = false;
            continue;
        }
        stamp.size += (uint64_t)facts.st_size;
        mix(&stamp.identity, (uint64_t)facts.st_ino);
        mix(&stamp.times, nanoseconds_written(&facts));
    }
    stamp.is_whole &= stamp.size > 0;
    return stamp;
}

Stamp stamp_take(const Group *group)
{
    Stamp stamp = stamp_without_sample(group);
    stamp.sample = sample_of(group, stamp.size);
    return stamp;
}

Change stamp_renew(Stamp *stamp, const Group *group)
{
    Stamp old = *stamp;
    Stamp now = stamp_without_sample(group);
    if (now.identity == old.identity && now.size == old.size && now.times == old.times)
        return CHANGE_NONE;
    /* Sampled first, so that a rewrite between the two is seen now or the next time. */
    now.sample = sample_of(group, now.size);
    *stamp = now;
    bool has_grown = group->count == 1 && now.identity == old.identity && now.size > old.size &&
                     sample_of(group, old.size) == old.sample;
    return has_grown ? CHANGE_GROWN : CHANGE_REWRITTEN;
}
