/* log.h: where the core reports what happens, whatever the format.
 *
 * Events arrive in time order. Kanata writes each as it comes; O3PipeView
 * waits for an op's end and writes its whole history. */
#ifndef MODEL_LOG_H
#define MODEL_LOG_H

#include "answers.h"
#include "op.h"
#include "output.h"

typedef enum EventType {
    EVENT_STAGE,      /* the op entered `op->stage`; STAGE_FETCH introduces it */
    EVENT_STALL,      /* it cannot leave its stage, because of `reason` */
    EVENT_RESUME,     /* it can again */
    EVENT_DEPENDENCY, /* it needs the result of `producer` */
    EVENT_END,        /* nothing more will be said of it; see `outcome` */
} EventType;

typedef struct Event {
    EventType type;
    Outcome outcome;
    const Op *op;
    const Op *producer;
    const char *reason;
} Event;

typedef struct Log Log;

/* A writer also keeps `answers.phases` and `answers.last_cycle`, as its format defines them. */
typedef struct Format {
    const char *name;
    void (*write)(Log *log, uint64_t cycle, const Event *event);
} Format;

struct Log {
    const Format *format;
    bool bare;     /* leave out labels and metadata */
    bool threaded; /* the core has more than one thread */
    Answers answers;
    Output output;
};

extern const Format kanata_format;
extern const Format o3_format;

#endif
