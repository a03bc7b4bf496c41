#include "cli/terminal.h"
#include "cli/verb.h"
#include "server/server.h"

#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ADDRESS_SIZE = 128
};

/* A signal handler can reach nothing else. */
static volatile sig_atomic_t is_stopping;
static const SignalPipe *wake;

/* The end of a child, such as the window, is for the attendant to judge. */
static void on_signal(int signal_number)
{
    if (signal_number != SIGCHLD)
        is_stopping = 1;
    signal_pipe_raise(wake);
}

static void handle_signals(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    action.sa_flags = SA_RESTART;
    sigaction(SIGCHLD, &action, NULL);
}

/* A set has been seen to hold something, or is judged as it loads. A file that is followed may
 * have its trace yet to come. */
static Status probe(Run *run, const Group *group, Error *error)
{
    const Format *format;
    if (run->arguments.values[OPTION_FOLLOW] && watch_is_possible(group))
        return STATUS_OK;
    if (group->source.is_set && group->count && !group->members[0].is_lead)
        return STATUS_OK;
    const char *path = group->count ? group->members[0].path.data : group->source.name.data;
    return feed_probe(&run->session.engine->cache, path, &format, error);
}

/* With nothing to show, there is no reason to serve. */
static bool refuses_every_path(Run *run)
{
    const Groups *traces = &run->paths.traces;
    Error error = {0};
    for (size_t i = 0; i < traces->count; i++) {
        if (probe(run, &traces->items[i], &error) == STATUS_OK)
            return false;
    }
    for (size_t i = 0; i < traces->count; i++) {
        Status status = probe(run, &traces->items[i], &error);
        terminal_print_error(error_message(&error, status));
        run->exit_status = EXIT_REFUSED;
    }
    return traces->count > 0;
}

static Status open_paths(Run *run)
{
    for (size_t i = 0; i < run->paths.traces.count; i++)
        TRY(session_open_watched(&run->session, &run->paths.traces.items[i],
                                 buffer_str(&run->settings),
                                 run->arguments.values[OPTION_FOLLOW] != NULL, &run->error));
    return STATUS_OK;
}

/* The page shows a path that fails, and the terminal gets the same line, once. The paths' traces
 * have the first ids. False when all there was, a pipe, proved to be no trace. */
static bool report_failures(Run *run, bool is_reported[TRACE_LIMIT])
{
    const Engine *engine = run->session.engine;
    size_t refused = 0;
    for (size_t i = 0; i < engine->trace_count; i++) {
        const Trace *trace = engine->traces[i];
        if (trace->id > run->paths.traces.count || trace->state != TRACE_FAILED)
            continue;
        if (!is_reported[trace->id - 1])
            terminal_print_error(trace->error.message);
        is_reported[trace->id - 1] = true;
        if (trace->is_followed)
            continue;
        run->exit_status = EXIT_REFUSED;
        refused += !trace->format && !trace->was_cancelled;
    }
    return !refused || refused < engine->last_id;
}

/* SSH_CONNECTION is "client-address client-port server-address server-port". */
static void print_tunnel(unsigned port)
{
    const char *connection = getenv("SSH_CONNECTION");
    if (!connection || !connection[0])
        return;
    Str rest = str_from_c(connection);
    str_take_until(&rest, ' ');
    str_take_until(&rest, ' ');
    Str server = str_take_until(&rest, ' ');
    const struct passwd *user = getpwuid(getuid());
    fprintf(stderr, "Over SSH: run this on your own machine, then open the address there.\n");
    fprintf(stderr, "  ssh -L %u:127.0.0.1:%u -N ", port, port);
    if (rest.size && !str_is(rest, "22"))
        fprintf(stderr, "-p %.*s ", STR_QUOTE(rest));
    if (user)
        fprintf(stderr, "%s@", user->pw_name);
    fprintf(stderr, "%.*s\n", STR_QUOTE(server.size ? server : STR("THIS-MACHINE")));
}

static Status serve_until_stopped(Run *run, Server *server, Attendant attend, void *context)
{
    char address[ADDRESS_SIZE];
    snprintf(address, sizeof address, "http://127.0.0.1:%u/#token=%s", server->port,
             server->api.token.text);
    puts(address);
    TRY(run_flush_output(run));
    print_tunnel(server->port);
    bool is_reported[TRACE_LIMIT] = {0};
    while (report_failures(run, is_reported) && (!attend || attend(context, address)) &&
           !is_stopping)
        server_advance(server);
    return STATUS_OK;
}

Status run_server(Run *run, Attendant attend, void *context)
{
    uint64_t port = 0;
    TRY(arguments_number(&run->arguments, OPTION_PORT, 0, UINT16_MAX, &port, &run->error));
    TRY(run_gather_paths(run, 0));
    if (refuses_every_path(run))
        return STATUS_OK;
    TRY(open_paths(run));
    Server server;
    TRY(server_start(&server, &run->session, (uint16_t)port, buffer_str(&run->settings),
                     &run->error));
    wake = &run->session.wake;
    handle_signals(on_signal);
    signal(SIGPIPE, SIG_IGN);
    Status status = serve_until_stopped(run, &server, attend, context);
    handle_signals(SIG_DFL);
    server_stop(&server);
    return status;
}

static Status serve(Run *run)
{
    return run_server(run, NULL, NULL);
}

const Verb serve_verb = {
    .name = "serve",
    .operands = "[PATH...]",
    .purpose = "print the viewer's address, and serve until interrupted",
    .details = "The address is the first line of stdout, and holds a token. A request is\n"
               "POST /api/v1/METHOD with \"Authorization: Bearer TOKEN\"; see fermata call --list.",
    .example = "fermata serve --port 8080 run.log.gz",
    .groups = GROUP_SERVER,
    .run = serve,
};
