/* nvtx_events.h: NVTX calls, as a reader hands them to a timeline, in any order.
 *
 * Threads, domains, handles and range ids are all local to their process. Domains of one name are
 * merged across processes, and a thread id that two processes have is kept by the first. */
#ifndef FERMATA_TIMELINE_READ_NVTX_EVENTS_H
#define FERMATA_TIMELINE_READ_NVTX_EVENTS_H

#include "timeline/timeline.h"

/* Each with what it reads, beside `time` and `process`. */
typedef enum NvtxCall {
    NVTX_PUSH,             /* domain, thread, attributes */
    NVTX_POP,              /* domain, thread */
    NVTX_START,            /* domain, id, attributes */
    NVTX_END,              /* domain, id */
    NVTX_MARK,             /* domain, attributes */
    NVTX_NAME_PROCESS,     /* text */
    NVTX_NAME_THREAD,      /* thread, text */
    NVTX_NAME_CATEGORY,    /* domain, category, text */
    NVTX_CREATE_DOMAIN,    /* domain, text */
    NVTX_DESTROY_DOMAIN,   /* domain */
    NVTX_REGISTER_STRING,  /* domain, handle, text */
    NVTX_CREATE_RESOURCE,  /* domain, id */
    NVTX_DESTROY_RESOURCE, /* id */
} NvtxCall;

typedef enum NvtxMessage {
    NVTX_NO_MESSAGE,
    NVTX_TEXT_MESSAGE,
    NVTX_REGISTERED_MESSAGE,
} NvtxMessage;

/* Text is UTF-8, and is copied. */
typedef struct NvtxEvent {
    NvtxCall call;
    int64_t time;
    uint64_t process;
    uint64_t domain;
    uint32_t thread;
    uint64_t id;
    bool has_global_handles; /* its domain and strings are those of every other process */

    /* The attributes. */
    uint32_t category;
    bool has_color;
    uint32_t color; /* ARGB */
    NvtxMessage message;
    Str text;
    uint64_t handle;
    Payload payload;
} NvtxEvent;

Status timeline_add_nvtx(Timeline *timeline, const NvtxEvent *event);

/* For readers whose ranges come whole: the domain and the label that an event names. */
Status nvtx_label(Timeline *timeline, const NvtxEvent *event, uint32_t domain, uint32_t *label);

/* The calls that give a name, without taking them for events that widen the trace. */
Status nvtx_give_name(Timeline *timeline, const NvtxEvent *event);

#endif
