/* abi.h: the part of NVTX's binary interface that a tool needs, so that building needs no header of
 * NVIDIA's. The tests hold it to the real ones. */
#ifndef FERMATA_RECORDER_ABI_H
#define FERMATA_RECORDER_ABI_H

#include <stddef.h>
#include <stdint.h>

enum {
    NVTX_TABLE_CALLBACKS = 1,
    NVTX_MODULE_CORE = 1,
    NVTX_MODULE_CORE2 = 5,

    NVTX_COLOR_ARGB = 1,

    NVTX_PAYLOAD_FIRST = 1,
    NVTX_PAYLOAD_FIRST_NARROW = 4, /* from here on, they have 32 bits */
    NVTX_PAYLOAD_LAST = 6,

    NVTX_MESSAGE_NARROW = 1,
    NVTX_MESSAGE_WIDE = 2,
    NVTX_MESSAGE_REGISTERED = 3,
};

/* A pointer in NVTX's headers, but one that only the tool may look into. */
typedef uintptr_t NvtxHandle;

typedef union NvtxMessage {
    const char *narrow;
    const wchar_t *wide;
    NvtxHandle registered;
} NvtxMessage;

/* In both kinds of attributes, only the first `size` bytes may be read. */
typedef struct NvtxEventAttributes {
    uint16_t version;
    uint16_t size;
    uint32_t category;
    int32_t color_type;
    uint32_t color;
    int32_t payload_type;
    int32_t reserved;
    union {
        uint64_t wide;
        uint32_t narrow;
    } payload;
    int32_t message_type;
    NvtxMessage message;
} NvtxEventAttributes;

typedef struct NvtxResourceAttributes {
    uint16_t version;
    uint16_t size;
    int32_t identifier_type;
    uint64_t identifier;
    int32_t message_type;
    NvtxMessage message;
} NvtxResourceAttributes;

typedef void (*NvtxFunction)(void);

typedef struct NvtxCallbacks {
    size_t size;
    /* `(*slots)[id]` is where the program looks for the function of that id. 0 on a failure. */
    int (*get_slots)(int module, NvtxFunction ***slots, unsigned *count);
} NvtxCallbacks;

/* Called on the first NVTX call of each executable and shared library. 0 on a failure. */
__attribute__((visibility("default"))) int
InitializeInjectionNvtx2(const void *(*get_table)(uint32_t id));

#endif
