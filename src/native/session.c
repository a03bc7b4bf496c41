#include "native/session.h"

#include "native/feed.h"
#include "native/paths.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum {
    /* A load holds some 30 MB while it runs, so further files wait. Pipes never do. */
    FILES_AT_ONCE = 2,
    IDLE_MILLISECONDS = 100,
    FIRST_PICTURE_SIZE = 4 << 20,
};

Status session_init(Session *session, HostOptions options, size_t cache_size, Error *error)
{
    *session = (Session){0};
    if (!signal_pipe_open(&session->wake))
        return FAIL(error, STATUS_NO_MEMORY, "cannot make a pipe: %s", strerror(errno));
    native_host_init(&session->native, options);
    session->engine = engine_create(&session->native.host, cache_size);
    if (session->engine)
        return STATUS_OK;
    session_free(session);
    return STATUS_NO_MEMORY;
}

static void end_load(Load *load)
{
    if (load->input)
        input_stop(load->input);
    else if (load->file >= 0)
        close(load->file);
}

void session_free(Session *session)
{
    for (size_t i = 0; i < session->loads.count; i++)
        end_load(&session->loads.items[i]);
    memory_free(&session->native.host, session->loads.items);
    if (session->engine)
        engine_destroy(session->engine);
    native_host_free(&session->native);
    signal_pipe_close(&session->wake);
}

Status session_open(Session *session, const char *path, Str settings, Trace **trace, Error *error)
{
    TRY(ARRAY_RESERVE(&session->native.host, &session->loads, session->loads.count + 1));
    Source source = {str_from_c(path_is_stdin(path) ? "stdin" : path), 0, settings,
                     str_from_c(path_is_lasting(path) ? path : "")};
    TRY(engine_open(session->engine, source, trace, error));
    Load load = {.trace = (*trace)->id};
    Error cause;
    Status status = path_open(path, &load.file, &(*trace)->source.size, &cause);
    if (status != STATUS_OK) {
        trace_fail(*trace, status, cause.message);
        return STATUS_OK;
    }
    load.is_pipe = lseek(load.file, 0, SEEK_CUR) < 0;
    session->loads.items[session->loads.count++] = load;
    return STATUS_OK;
}

static void start_load(Session *session, Load *load, Trace *trace)
{
    load->input = input_start(load->file, &session->wake);
    load->file = -1;
    if (!load->input)
        trace_fail(trace, STATUS_NO_MEMORY, "there is no memory or thread left to read it with");
}

/* False when no chunk has come. */
static bool feed_chunk(Input *input, Trace *trace)
{
    const Chunk *chunk = input_peek(input);
    if (!chunk)
        return false;
    trace->consumed = chunk->consumed;
    trace_feed(trace, chunk->bytes);
    if (chunk->read_error)
        feed_fail_to_read(trace, chunk->read_error);
    else if (chunk->is_last)
        trace_end(trace, chunk->damage);
    input_release(input);
    return true;
}

/* Gives each load that has its turn one chunk, and ends those whose trace wants no more. */
static bool feed_each_load(Session *session)
{
    bool has_worked = false;
    size_t files = 0;
    size_t kept = 0;
    for (size_t i = 0; i < session->loads.count; i++) {
        Load load = session->loads.items[i];
        Trace *trace = engine_find(session->engine, load.trace);
        if (!trace || trace->state != TRACE_READING) {
            end_load(&load);
            continue;
        }
        files += !load.is_pipe;
        if (!load.input && (load.is_pipe || files <= FILES_AT_ONCE))
            start_load(session, &load, trace);
        bool is_held = session->holds_back && trace->model && trace->fed_size >= FIRST_PICTURE_SIZE;
        has_worked |= (load.input && !is_held && feed_chunk(load.input, trace)) ||
                      trace->state != TRACE_READING;
        session->loads.items[kept++] = load;
    }
    session->loads.count = kept;
    return has_worked;
}

bool session_step(Session *session)
{
    Host *host = &session->native.host;
    uint64_t deadline = host->nanoseconds(host) + STEP_NANOSECONDS;
    signal_pipe_clear(&session->wake);
    bool has_fed = false;
    while (host->nanoseconds(host) < deadline && feed_each_load(session))
        has_fed = true;
    return engine_step(session->engine) || has_fed;
}

void session_advance(Session *session)
{
    if (!session_step(session))
        poll(&(struct pollfd){session->wake.read_end, POLLIN, 0}, 1, IDLE_MILLISECONDS);
}

Status session_request(Session *session, const char *method, Str params, Reply *reply)
{
    for (;;) {
        engine_request(session->engine, str_from_c(method), params, reply);
        if (!reply->is_pending)
            return reply->status;
        session_advance(session);
    }
}
