/* encoder.h: turns one thread's calls into records in its block. It makes no system call. */
#ifndef FERMATA_RECORDER_ENCODER_H
#define FERMATA_RECORDER_ENCODER_H

#include "abi.h"
#include "process.h"

#include "base/varint.h"
#include "text/utf8.h"

#include <wchar.h>

typedef struct Message {
    int32_t type; /* NVTX_MESSAGE_*; any other means none */
    NvtxMessage value;
    size_t length; /* of text, in its own characters */
} Message;

typedef struct Record {
    uint8_t tag; /* without TAG_MESSAGE, which follows from the message */
    uint8_t payload_type;
    uint32_t category;
    uint32_t color;
    uint64_t payload;
    const uint64_t *numbers; /* as many as its kind has */
    Message message;
} Record;

enum {
    RECENT_TEXT_BITS = 6,
    /* The step in time, the numbers, and five for the fields. */
    RECORD_FRAME_BOUND = 1 + (1 + RECORD_NUMBER_LIMIT + 5) * VARINT_MAX_SIZE,
};

/* Where in the block some text was last spelt out. */
typedef struct RecentText {
    uint32_t offset; /* of its message; 0 for none */
    uint32_t text_offset;
    uint32_t size;
} RecentText;

typedef struct Encoder {
    Block block;
    uint64_t time; /* of the last record */
    /* By the address that the program gave: most names are literals, and come again. */
    RecentText recent[1 << RECENT_TEXT_BITS];
} Encoder;

/* Measures the text. NULL text is no message. */
static inline Message message_make(int32_t type, NvtxMessage value)
{
    if (type == NVTX_MESSAGE_NARROW && value.narrow)
        return (Message){type, value, strnlen(value.narrow, RECORDING_TEXT_LIMIT)};
    if (type == NVTX_MESSAGE_WIDE && value.wide)
        return (Message){type, value, wcsnlen(value.wide, RECORDING_TEXT_LIMIT)};
    if (type == NVTX_MESSAGE_REGISTERED && value.registered)
        return (Message){type, value, 0};
    return (Message){0};
}

static inline Message message_narrow(const char *text)
{
    return message_make(NVTX_MESSAGE_NARROW, (NvtxMessage){.narrow = text});
}

static inline Message message_wide(const wchar_t *text)
{
    return message_make(NVTX_MESSAGE_WIDE, (NvtxMessage){.wide = text});
}

/* The same for the same text, narrow or wide, in any process. Never 0, and below 2^56. */
NvtxHandle message_handle(Message message);

/* At least what the record will take. */
static inline size_t record_size_bound(const Record *record)
{
    size_t width = record->message.type == NVTX_MESSAGE_WIDE ? UTF8_MAX_SIZE : 1;
    return RECORD_FRAME_BOUND + record->message.length * width;
}

/* For a block that is new to this thread. */
void encoder_restart(Encoder *encoder, Block block);

/* There must be room. The record counts only once it is whole. */
void encoder_put(Encoder *encoder, const Record *record, uint64_t time);

#endif
