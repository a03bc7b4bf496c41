/* vfd_file.h: the bytes of one Vftrace file, read into a rank. docs/input-formats.md says how.
 *
 * Nothing in a file is trusted. Only a header that makes no sense is an error, STATUS_UNREADABLE.
 * Other damage is a warning, and the rank keeps what could be saved. */
#ifndef FERMATA_TIMELINE_RANKS_VFD_FILE_H
#define FERMATA_TIMELINE_RANKS_VFD_FILE_H

#include "timeline/ranks/rank.h"

enum {
    VFD_COUNTER_LIMIT = 256,
    VFD_EDGE_SIZE = 16, /* of an entry or exit, without its counters */
};

typedef enum VfdRecord {
    VFD_ENTRY,
    VFD_EXIT,
    VFD_MESSAGE,
} VfdRecord;

typedef struct VfdFile {
    Str bytes;
    Rank *rank;
    Warnings *warnings;
    Error *error;

    /* From the header. */
    Str samples;
    size_t value_count;    /* in each entry or exit */
    int64_t tick;          /* nanoseconds in its unit of time */
    bool has_sure_samples; /* its run ended, so a record that is wrong is damage, and not the end */
    uint32_t message_count; /* as it says, or 0 */
} VfdFile;

/* vfd_header.c: all but the samples. */
Status vfd_read_tables(VfdFile *file);
void vfd_warn_of_depth(const VfdFile *file);

/* vfd_samples.c */
Status vfd_read_samples(VfdFile *file);
/* How many records in a row make sense, in a file whose run was killed. */
size_t vfd_count_records(const VfdFile *file);

/* Numbers are little-endian, as on every machine that we are built for, and unaligned. */
static inline int32_t vfd_i32(const char *bytes)
{
    int32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline int64_t vfd_i64(const char *bytes)
{
    int64_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static inline size_t vfd_edge_size(const VfdFile *file)
{
    return VFD_EDGE_SIZE + file->value_count * sizeof(int64_t);
}

#endif
