/* api.h: HTTP requests, from their headers to their responses.
 *
 * A request that the engine cannot answer yet is held and asked again, so a script can post
 * trace.summary at once and gets the whole trace's. */
#ifndef FERMATA_SERVER_API_H
#define FERMATA_SERVER_API_H

#include "server/guard.h"
#include "server/respond.h"
#include "server/uploads.h"

enum {
    REQUEST_SIZE_LIMIT = 16 << 20
};

typedef struct Exchange Exchange;

typedef struct Api {
    Engine *engine;
    Token token;
    Uploads uploads;
    Exchange *held;
    uint64_t page_starts_until; /* in the host's nanoseconds */
} Api;

/* libmicrohttpd's callbacks; `context` is the Api. */
enum MHD_Result api_handle(void *context, Connection *connection, const char *path,
                           const char *verb, const char *version, const char *data,
                           size_t *data_size, void **state);
void api_forget(void *context, Connection *connection, void **state,
                enum MHD_RequestTerminationCode reason);

/* From a request for the page until its first picture, or for half a second. On a machine with few
 * cores, a load at full speed would make that take twice as long. */
bool api_page_is_starting(const Api *api);

/* Asks the held requests again, or with `gives_up` answers them as they stand. True if any was let
 * go: the daemon must then run without waiting. */
bool api_retry(Api *api, bool gives_up);

#endif
