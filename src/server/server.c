#include "server/server.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/select.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    CONNECTION_LIMIT = 256,
    CONNECTION_MEMORY = 1 << 20, /* an upload is read in pieces of half this */
    IDLE_CONNECTION_SECONDS = 120,
    HOLDING_MICROSECONDS = 10 * 1000,
    /* A request takes the daemon several rounds, which should not each wait for a step. */
    ANSWERING_NANOSECONDS = 10 * STEP_NANOSECONDS,
};

/* We open the socket ourselves in order to say why, when that fails. */
static Status listen_on_loopback(uint16_t *port, int *listener, Error *error)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    *listener = socket(AF_INET, SOCK_STREAM, 0);
    if (*listener >= 0 && fcntl(*listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(*listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(*listener, (struct sockaddr *)&address, size) == 0 &&
        listen(*listener, CONNECTION_LIMIT) == 0 &&
        getsockname(*listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return STATUS_OK;
    }
    error_word(error, "cannot listen on port %u: %s; choose another with --port", *port,
               strerror(errno));
    if (*listener >= 0)
        close(*listener);
    return STATUS_BAD_REQUEST;
}

Status server_start(Server *server, Session *session, uint16_t port, Str settings, Error *error)
{
    Engine *engine = session->engine;
    Uploads uploads = {.engine = engine, .settings = settings};
    *server = (Server){session, .port = port, .api = {.engine = engine, .uploads = uploads}};
    if (!token_generate(&server->api.token))
        return FAIL(error, STATUS_UNREADABLE, "cannot make a token: %s", strerror(errno));
    int listener;
    TRY(listen_on_loopback(&server->port, &listener, error));
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, CONNECTION_LIMIT, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, CONNECTION_MEMORY, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_CONNECTION_SECONDS, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    server->daemon = MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, api_handle,
                                      &server->api, MHD_OPTION_NOTIFY_COMPLETED, api_forget,
                                      &server->api, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
    return server->daemon ? STATUS_OK : FAIL(error, STATUS_NO_MEMORY, "cannot start the server");
}

/* Whether any connection had something to do. */
static bool run_daemon(Server *server, bool may_wait)
{
    fd_set readable;
    fd_set writable;
    fd_set broken;
    FD_ZERO(&readable);
    FD_ZERO(&writable);
    FD_ZERO(&broken);
    int highest = server->session->wake.read_end;
    if (may_wait)
        FD_SET(highest, &readable);
    MHD_get_fdset(server->daemon, &readable, &writable, &broken, &highest);

    MHD_UNSIGNED_LONG_LONG milliseconds;
    bool is_due = MHD_get_timeout(server->daemon, &milliseconds) == MHD_YES && !milliseconds;
    struct timeval patience = {0};
    if (may_wait && !is_due)
        patience = server->session->holds_back ? (struct timeval){0, HOLDING_MICROSECONDS}
                                               : (struct timeval){0, WATCH_MILLISECONDS * 1000L};
    int count = select(highest + 1, &readable, &writable, &broken, &patience);
    if (count >= 0)
        MHD_run_from_select(server->daemon, &readable, &writable, &broken);
    return count > 0;
}

static void answer_what_has_come(Server *server, bool may_wait)
{
    Host *host = server->api.engine->host;
    bool is_active = run_daemon(server, may_wait);
    uint64_t deadline = host->nanoseconds(host) + ANSWERING_NANOSECONDS;
    while (is_active && host->nanoseconds(host) < deadline)
        is_active = run_daemon(server, false);
}

/* glibc would keep what a closed trace has freed, for as long as the server runs. */
static void give_memory_back(Server *server)
{
    const Engine *engine = server->api.engine;
    uint64_t closed_count = engine->last_id - engine->trace_count;
    if (closed_count == server->closed_count)
        return;
    server->closed_count = closed_count;
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void server_advance(Server *server)
{
    server->session->holds_back = api_page_is_starting(&server->api);
    bool has_worked = session_step(server->session);
    uploads_expire(&server->api.uploads);
    bool has_held = server->api.held != NULL;
    bool has_resumed = api_retry(&server->api, false);
    /* Asking again may itself have started a job. */
    has_worked |= has_resumed || (has_held && engine_step(server->api.engine));
    if (!has_worked)
        give_memory_back(server);
    answer_what_has_come(server, !has_worked);
}

void server_stop(Server *server)
{
    /* The daemon aborts if it is stopped with a request held, and answering may bring in more. */
    while (api_retry(&server->api, true)) {
        run_daemon(server, false); /* takes the resumed connections back */
        answer_what_has_come(server, false);
    }
    MHD_stop_daemon(server->daemon);
    uploads_free(&server->api.uploads);
}
