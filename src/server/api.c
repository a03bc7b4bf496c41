#include "server/api.h"

#include "server/nvtx_routes.h"
#include "text/json_writer.h"

#include <errno.h>
#include <sys/socket.h>

enum {
    PAGE_START_NANOSECONDS = 500 * 1000 * 1000,
    PAINTING_NANOSECONDS = 40 * 1000 * 1000,
};

static const char api_prefix[] = "/api/v1/";

/* One request that has been admitted. */
struct Exchange {
    Connection *connection;
    Str method; /* the connection's own text */
    NvtxRoute route;
    Buffer params;
    bool is_for_asset;
    bool is_upload;
    Slice slice;
    bool is_answered;
    Reply reply;
    Exchange *next_held;
};

static const char *header(Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static Str argument(void *connection, const char *name)
{
    const char *text = MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
    return str_from_c(text ? text : "");
}

static uint64_t now(const Api *api)
{
    return api->engine->host->nanoseconds(api->engine->host);
}

bool api_page_is_starting(const Api *api)
{
    return now(api) < api->page_starts_until;
}

static void fail(Exchange *exchange, Status status)
{
    reply_fail(&exchange->reply, status);
    exchange->is_answered = true;
}

static void answer_upload(Api *api, Exchange *exchange)
{
    Buffer *out = &exchange->reply.body;
    slice_answer(&api->uploads, &exchange->slice, out);
    if (out->failed)
        fail(exchange, STATUS_NO_MEMORY);
    exchange->is_answered = true;
}

static Exchange *create_exchange(Host *host, Connection *connection)
{
    Exchange *exchange = MEMORY_NEW(host, Exchange);
    if (!exchange)
        return NULL;
    exchange->connection = connection;
    exchange->params = buffer_make(host);
    exchange->reply = reply_make(host);
    return exchange;
}

/* The response waits for the request's end: an earlier one would close the connection, and through
 * a tunnel each new one costs a round trip. */
static enum MHD_Result begin_asset(Api *api, Connection *connection, void **state)
{
    Exchange *exchange = create_exchange(api->engine->host, connection);
    if (!exchange)
        return MHD_NO;
    exchange->is_for_asset = true;
    exchange->is_answered = true;
    *state = exchange;
    return MHD_YES;
}

static enum MHD_Result begin_call(Api *api, Connection *connection, Str method, NvtxRoute route,
                                  void **state)
{
    Exchange *exchange = create_exchange(api->engine->host, connection);
    if (!exchange)
        return MHD_NO;
    exchange->method = method;
    exchange->route = route;
    exchange->is_upload = str_is(method, "ui.upload");
    *state = exchange;
    Status status = STATUS_OK;
    if (exchange->is_upload)
        status = slice_begin(&api->uploads, argument, connection, &exchange->slice,
                             &exchange->reply.error);
    if (status != STATUS_OK)
        fail(exchange, status);
    return MHD_YES;
}

/* Only the headers have come. Whatever is refused here has its body left unread. */
static enum MHD_Result admit(Api *api, Connection *connection, const char *path, const char *verb,
                             void **state)
{
    if (!guard_accepts_site(header(connection, "Host"), header(connection, "Origin")))
        return respond_with_refusal(connection, 403, "forbidden",
                                    "only this machine's own page may ask; use the address "
                                    "that fermata printed");
    Str method = str_from_c(path);
    bool is_api = str_take_prefix(&method, str_from_c(api_prefix));
    NvtxRoute route = nvtx_route_of(path);
    if (!is_api && !route.method && (strcmp(verb, "GET") == 0 || strcmp(verb, "HEAD") == 0))
        return begin_asset(api, connection, state);
    if (!guard_accepts_token(&api->token, header(connection, "Authorization")))
        return respond_with_refusal(connection, 401, "unauthorized",
                                    "the token is missing or wrong; use the whole address "
                                    "that fermata printed");
    if (route.method && strcmp(verb, route.verb) != 0)
        return respond_with_refusal(connection, 405, "bad-request",
                                    "GET the catalog, and POST a viewport");
    if (!route.method && (!is_api || strcmp(verb, "POST") != 0))
        return respond_with_refusal(connection, is_api ? 405 : 404, "bad-request",
                                    "a request is POST /api/v1/METHOD");
    return begin_call(api, connection, method, route, state);
}

static void take_data(Api *api, Exchange *exchange, Str data)
{
    if (exchange->is_answered)
        return;
    if (exchange->is_upload)
        slice_push(&api->uploads, &exchange->slice, data);
    else if (exchange->params.size + data.size > REQUEST_SIZE_LIMIT)
        fail(exchange, FAIL(&exchange->reply.error, STATUS_BAD_REQUEST,
                            "a request may have at most %d MiB", REQUEST_SIZE_LIMIT >> 20));
    else
        buffer_append(&exchange->params, data);
    if (exchange->params.failed)
        fail(exchange, STATUS_NO_MEMORY);
}

static void ask_engine(Api *api, Exchange *exchange)
{
    Str params = buffer_str(&exchange->params);
    if (exchange->route.method)
        nvtx_route_ask(api->engine, exchange->route, argument(exchange->connection, "query_start"),
                       params, &exchange->reply);
    else
        engine_request(api->engine, exchange->method, params, &exchange->reply);
    exchange->is_answered = !exchange->reply.is_pending;
    if (exchange->reply.media == MEDIA_SCENE)
        api->page_starts_until = MIN(api->page_starts_until, now(api) + PAINTING_NANOSECONDS);
}

enum MHD_Result api_handle(void *context, Connection *connection, const char *path,
                           const char *verb, const char *version, const char *data,
                           size_t *data_size, void **state)
{
    (void)version;
    Api *api = context;
    Exchange *exchange = *state;
    if (!exchange)
        return admit(api, connection, path, verb, state);
    if (*data_size) {
        take_data(api, exchange, (Str){data, *data_size});
        *data_size = 0;
        return MHD_YES;
    }
    if (exchange->is_for_asset && strcmp(path, "/") == 0)
        api->page_starts_until = now(api) + PAGE_START_NANOSECONDS;
    if (exchange->is_for_asset)
        return respond_with_asset(connection, path);
    if (!exchange->is_answered)
        (exchange->is_upload ? answer_upload : ask_engine)(api, exchange);
    if (exchange->is_answered)
        return respond_with_reply(connection, &exchange->reply);
    exchange->next_held = api->held;
    api->held = exchange;
    MHD_suspend_connection(connection);
    return MHD_YES;
}

/* The daemon does not watch a suspended connection. Callers that time out and try again during a
 * long load would use up all there are. */
static bool has_caller_gone(Connection *connection)
{
    const union MHD_ConnectionInfo *info =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    char byte;
    ssize_t count = recv(info->connect_fd, &byte, 1, MSG_PEEK | MSG_DONTWAIT);
    return count == 0 || (count < 0 && errno == ECONNRESET);
}

bool api_retry(Api *api, bool gives_up)
{
    bool has_resumed = false;
    for (Exchange **link = &api->held; *link;) {
        Exchange *exchange = *link;
        ask_engine(api, exchange);
        exchange->is_answered |= gives_up || has_caller_gone(exchange->connection);
        if (!exchange->is_answered) {
            link = &exchange->next_held;
            continue;
        }
        *link = exchange->next_held;
        MHD_resume_connection(exchange->connection);
        has_resumed = true;
    }
    return has_resumed;
}

void api_forget(void *context, Connection *connection, void **state,
                enum MHD_RequestTerminationCode reason)
{
    (void)connection;
    (void)reason;
    const Api *api = context;
    Exchange *exchange = *state;
    if (!exchange)
        return;
    slice_free(&exchange->slice);
    buffer_free(&exchange->params);
    reply_free(&exchange->reply);
    memory_free(api->engine->host, exchange);
    *state = NULL;
}
