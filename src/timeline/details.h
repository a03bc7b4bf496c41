/* details.h: the payloads and arguments of events, by serial number. They are spilled, and cost no
 * memory for an event. */
#ifndef FERMATA_TIMELINE_DETAILS_H
#define FERMATA_TIMELINE_DETAILS_H

#include "store/spilled_pages.h"

/* The first six have the numbers that NVTX gives them. */
typedef enum PayloadType {
    PAYLOAD_NONE,
    PAYLOAD_U64,
    PAYLOAD_I64,
    PAYLOAD_F64,
    PAYLOAD_U32,
    PAYLOAD_I32,
    PAYLOAD_F32,
    PAYLOAD_JSON, /* as text/json_scan.h reads it */
} PayloadType;

/* Zeroed means none. The narrow types are held widened. */
typedef struct Payload {
    PayloadType type;
    union {
        uint64_t whole;
        int64_t integer;
        double real;
        Str json;
    };
} Payload;

typedef struct Details {
    SpilledPages pages;
    uint32_t last_serial; /* in the newest page */
} Details;

Details details_make(Cache *cache);
void details_free(Details *details);

/* Serials must rise. */
Status details_add(Details *details, uint32_t serial, const Payload *payload);

/* Remembers its place, so that rising serials are cheap. It pins a page until it is closed. */
typedef struct DetailsCursor {
    Details *details;
    const void *pinned;
    size_t page;
    Str unread;
    uint32_t serial; /* of the record before `unread` */
} DetailsCursor;

DetailsCursor details_cursor(Details *details);
void details_cursor_close(DetailsCursor *cursor);

/* JSON text is valid until the next call. */
Status details_get(DetailsCursor *cursor, uint32_t serial, Payload *payload);

#endif
