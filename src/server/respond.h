/* respond.h: HTTP responses, all with the same protective headers. */
#ifndef FERMATA_SERVER_RESPOND_H
#define FERMATA_SERVER_RESPOND_H

#include "engine/engine.h"

#include <microhttpd.h>

typedef struct MHD_Connection Connection;

enum MHD_Result respond_with_reply(Connection *connection, const Reply *reply);

/* One of the page's files, or 404. */
enum MHD_Result respond_with_asset(Connection *connection, const char *path);

/* `code` and `message` are our own words, and need no escaping. */
enum MHD_Result respond_with_refusal(Connection *connection, unsigned http_status, const char *code,
                                     const char *message);

#endif
