/* session.h: an engine on an operating system, with the files that are being fed to it.
 *
 * Every verb and the server load through this one path. */
#ifndef FERMATA_NATIVE_SESSION_H
#define FERMATA_NATIVE_SESSION_H

#include "engine/engine.h"
#include "engine/grouping.h"
#include "native/input.h"
#include "native/native_host.h"
#include "native/watch.h"

typedef struct Load {
    uint64_t trace;
    const Group *group;
    bool is_pipe;
    bool tails;
    Input *input; /* NULL while it waits for its turn */
} Load;

typedef struct Session {
    NativeHost native;
    Engine *engine;
    SignalPipe wake; /* raised when there is something to step for again */
    ARRAY_OF(Load) loads;
    ARRAY_OF(Watch) watches;
    bool holds_back; /* loads that have enough for a first picture are not fed for now */
} Session;

/* `session` must not move afterwards. */
Status session_init(Session *session, HostOptions options, size_t cache_size, Error *error);
void session_free(Session *session);

/* Ends every load and every watch, after which no group is looked at. */
void session_stop_loading(Session *session);

/* Starts loading. `group` must last until the load has ended. */
Status session_open(Session *session, const Group *group, Str settings, Trace **trace,
                    Error *error);

/* The same, and reads it anew whenever its files are rewritten; if it `follows`, also as they grow.
 * `group` must last until session_stop_loading. */
Status session_open_watched(Session *session, Group *group, Str settings, bool follows,
                            Error *error);

/* Works for about STEP_NANOSECONDS. False when there is no more to do until `wake` is raised, or
 * with watches until WATCH_MILLISECONDS have passed. */
bool session_step(Session *session);

/* A step; or, with nothing to do, a wait of at most a tenth of a second. */
void session_advance(Session *session);

/* Advances until the request has its answer. */
Status session_request(Session *session, const char *method, Str params, Reply *reply);

#endif
