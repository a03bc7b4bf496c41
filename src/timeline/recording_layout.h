/* recording_layout.h: the bytes of a recording, shared by those who write and read one.
 *
 * docs/stored-formats.md specifies them. A header is followed by blocks, with any number of zeros
 * in between. Each block belongs to one process, and can be read without the others. Numbers of
 * fixed size are little-endian. */
#ifndef FERMATA_TIMELINE_RECORDING_LAYOUT_H
#define FERMATA_TIMELINE_RECORDING_LAYOUT_H

#include <stdint.h>

/* 0xFE is no part of any UTF-8 text, so a name cannot pass for either. */
#define RECORDING_MAGIC "\376FERMATA"
#define RECORDING_BLOCK_MAGIC "\376NVTXBLK"

enum {
    RECORDING_VERSION = 1,
    RECORDING_MAGIC_SIZE = 8,
    RECORDING_TEXT_LIMIT = 1 << 20,  /* a longer name is cut to this many bytes */
    RECORDING_BLOCK_LIMIT = 1 << 23, /* bytes */
    RECORDING_REPEAT_LIMIT =
        1 << 10, /* a longer name is written out each time: see trace/expansion.h */
};

typedef struct RecordingHeader {
    char magic[RECORDING_MAGIC_SIZE];
    uint32_t version;
    int32_t loss_errno;   /* why the last lost call was lost, or 0 */
    uint64_t lost_calls;  /* that could not be written */
    uint64_t length;      /* of the file when the program ended; 0 until then */
    uint64_t machine;     /* the boot that `clock_offset` holds for */
    int64_t clock_offset; /* from CLOCK_MONOTONIC to Unix time, in ns */
} RecordingHeader;

typedef struct BlockHeader {
    char magic[RECORDING_MAGIC_SIZE];
    uint64_t process; /* tells it from every other, also after exec and on other machines */
    uint32_t process_id;
    uint32_t size; /* with this header */
    uint64_t fill; /* see block_fill; it is stored after each record */
} BlockHeader;

_Static_assert(sizeof(RecordingHeader) == 48 && sizeof(BlockHeader) == 32, "no padding");

/* The bytes in use, and above them the bytes left: their sum lets a reader check both. */
static inline uint64_t block_fill(uint32_t used, uint32_t size)
{
    return used | (uint64_t)(size - used) << 32;
}

/* A record is a tag byte, the ns since the record before, the numbers of its kind, and then the
 * fields that its tag announces. All but tags and text are varints. */
typedef enum RecordKind {
    RECORD_THREAD = 1, /* thread id: whose records follow. Time and domain restart at 0. */
    RECORD_DOMAIN,     /* handle: the domain of the records that follow */
    RECORD_PROCESS,    /* rank + 1, or 0 */
    RECORD_PUSH,
    RECORD_POP,
    RECORD_START, /* range id */
    RECORD_END,   /* range id */
    RECORD_MARK,
    RECORD_RESOURCE_CREATE,  /* handle, identifier type, identifier */
    RECORD_RESOURCE_DESTROY, /* handle */
    RECORD_DOMAIN_CREATE,
    RECORD_DOMAIN_DESTROY,
    RECORD_REGISTER_STRING, /* handle */
    RECORD_NAME_CATEGORY,   /* category */
    RECORD_NAME_THREAD,     /* thread id */
} RecordKind;

enum {
    RECORD_NUMBER_LIMIT = 3,

    /* A tag. Fields come in this order. */
    TAG_KIND = 0x0F,
    TAG_CATEGORY = 0x10,
    TAG_COLOR = 0x20,
    TAG_PAYLOAD = 0x40, /* NVTX's number for its type, then its bits */
    TAG_MESSAGE = 0x80,

    /* The low bits of a message; the rest is its value. */
    MESSAGE_FORM_BITS = 2,
    MESSAGE_TEXT = 0,       /* so many bytes follow */
    MESSAGE_REPEAT = 1,     /* the offset in this block of an earlier MESSAGE_TEXT */
    MESSAGE_REGISTERED = 2, /* a handle */
};

static inline unsigned record_number_count(RecordKind kind)
{
    static const unsigned char counts[TAG_KIND + 1] = {
        [RECORD_THREAD] = 1,
        [RECORD_DOMAIN] = 1,
        [RECORD_PROCESS] = 1,
        [RECORD_START] = 1,
        [RECORD_END] = 1,
        [RECORD_RESOURCE_CREATE] = 3,
        [RECORD_RESOURCE_DESTROY] = 1,
        [RECORD_REGISTER_STRING] = 1,
        [RECORD_NAME_CATEGORY] = 1,
        [RECORD_NAME_THREAD] = 1,
    };
    return counts[kind];
}

#endif
