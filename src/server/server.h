/* server.h: the page and the requests over HTTP, on loopback only.
 *
 * libmicrohttpd has no thread here: it runs between the engine's steps, so nothing needs a lock. */
#ifndef FERMATA_SERVER_SERVER_H
#define FERMATA_SERVER_SERVER_H

#include "native/session.h"
#include "server/api.h"

typedef struct Server {
    Session *session;
    struct MHD_Daemon *daemon;
    uint16_t port;
    Api api;
    uint64_t closed_count; /* of traces, when memory was last given back */
} Server;

/* Port 0 takes any that is free. Uploads are read with `settings`, which must outlive the server.
 * `server` must not move afterwards. */
Status server_start(Server *server, Session *session, uint16_t port, Str settings, Error *error);
void server_stop(Server *server);

/* Steps the session and answers what has come. With nothing to do, waits for a request, for the
 * session's `wake`, or for WATCH_MILLISECONDS. */
void server_advance(Server *server);

#endif
