/* cold_requests.c: times requests with no decoded page in the cache, which a server cannot do.
 *
 *   fermata-cold-requests PATH...
 *
 * Each line of stdin is "METHOD JSON". Its answer is a line of JSON with `nanoseconds`, the `size`
 * of the reply, and the `reply` itself if that is JSON. The first failure ends the program. */
#include "native/paths.h"
#include "native/session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LINE_SIZE = 4096
};

static Status load(Session *session, const Group *group, Error *error)
{
    Trace *trace;
    TRY(session_open(session, group, STR(""), &trace, error));
    while (trace_is_loading(trace))
        session_advance(session);
    *error = trace->error;
    return trace->failure;
}

static Status answer(Session *session, Str line, Reply *reply)
{
    Host *host = &session->native.host;
    Str method = str_take_until(&line, ' ');
    cache_evict_all(&session->engine->cache);
    uint64_t started = host->nanoseconds(host);
    TRY(engine_request(session->engine, method, line, reply));
    uint64_t elapsed = host->nanoseconds(host) - started;

    Str json = reply->media == MEDIA_JSON ? reply_bytes(reply) : STR("null");
    printf("{\"nanoseconds\":%" PRIu64 ",\"size\":%zu,\"reply\":%.*s}\n", elapsed, reply->body.size,
           (int)json.size, json.data);
    fflush(stdout);
    return STATUS_OK;
}

static Status run(Session *session, const Paths *paths, Reply *reply)
{
    for (size_t i = 0; i < paths->traces.count; i++)
        TRY(load(session, &paths->traces.items[i], &reply->error));
    char line[LINE_SIZE];
    while (fgets(line, sizeof line, stdin))
        TRY(answer(session, str_from_c(line), reply));
    return STATUS_OK;
}

static int report(Status status, const Error *error)
{
    if (status == STATUS_OK)
        return EXIT_SUCCESS;
    fprintf(stderr, "fermata-cold-requests: %s\n", error_message(error, status));
    return EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    Session session;
    Error error = {0};
    Status status =
        session_init(&session, (HostOptions){0}, (size_t)DEFAULT_CACHE_MB << 20, &error);
    if (status != STATUS_OK)
        return report(status, &error);
    Reply reply = reply_make(&session.native.host);
    Paths paths = paths_make(&session.engine->cache);
    status = paths_add(&paths, argv + 1, (size_t)MAX(argc - 1, 0));
    if (status == STATUS_OK)
        status = run(&session, &paths, &reply);
    int outcome = report(status, &reply.error);
    session_stop_loading(&session);
    paths_free(&paths);
    reply_free(&reply);
    session_free(&session);
    return outcome;
}
