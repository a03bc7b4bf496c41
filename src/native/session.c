#include "native/session.h"

#include "native/file.h"

#include <errno.h>
#include <poll.h>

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
}

void session_stop_loading(Session *session)
{
    while (session->loads.count)
        end_load(&session->loads.items[--session->loads.count]);
    session->watches.count = 0;
}

void session_free(Session *session)
{
    session_stop_loading(session);
    memory_free(&session->native.host, session->loads.items);
    memory_free(&session->native.host, session->watches.items);
    if (session->engine)
        engine_destroy(session->engine);
    native_host_free(&session->native);
    signal_pipe_close(&session->wake);
}

static Status add_load(Session *session, const Group *group, const Trace *trace, bool tails)
{
    Load load = {trace->id, group, path_is_read_once(group->members[0].path.data), tails, NULL};
    return ARRAY_APPEND(&session->native.host, &session->loads, load);
}

static Load *find_load(const Session *session, uint64_t trace)
{
    for (size_t i = 0; i < session->loads.count; i++) {
        if (session->loads.items[i].trace == trace)
            return &session->loads.items[i];
    }
    return NULL;
}

Status session_open(Session *session, const Group *group, Str settings, Trace **trace, Error *error)
{
    TRY(ARRAY_RESERVE(&session->native.host, &session->loads, session->loads.count + 1));
    Source source = group->source;
    source.settings = settings;
    TRY(engine_open(session->engine, source, trace, error));
    if (group->count)
        return add_load(session, group, *trace, false);
    trace_end(*trace, NULL);
    return STATUS_OK;
}

Status session_open_watched(Session *session, Group *group, Str settings, bool follows,
                            Error *error)
{
    Host *host = &session->native.host;
    Trace *trace;
    TRY(session_open(session, group, settings, &trace, error));
    if (!watch_is_possible(group))
        return STATUS_OK;
    Watch watch = watch_make(trace->id, group, follows, host->nanoseconds(host));
    find_load(session, trace->id)->tails = watch_tails(&watch);
    trace->is_followed = follows;
    return ARRAY_APPEND(host, &session->watches, watch);
}

static void reload(Session *session, const Watch *watch, Trace *trace)
{
    Load *old = find_load(session, trace->id);
    if (old) {
        end_load(old);
        size_t later = --session->loads.count - (size_t)(old - session->loads.items);
        memmove(old, old + 1, later * sizeof *old);
    }
    Status status = engine_reload(session->engine, &trace, watch->group->source.size);
    if (status == STATUS_OK)
        status = add_load(session, watch->group, trace, watch_tails(watch));
    if (status != STATUS_OK)
        trace_fail(trace, status, status_message(status));
    trace->is_followed = true;
}

static void heed_watch(Session *session, Watch *watch, Trace *trace)
{
    Load *load = trace->state == TRACE_READING ? find_load(session, trace->id) : NULL;
    Advice advice = watch_advise(watch, trace, load && load->tails);
    if (advice == ADVICE_RELOAD)
        reload(session, watch, trace);
    if (advice != ADVICE_END || !load)
        return;
    load->tails = false;
    trace->has_caught_up = false;
    input_stop_tailing(load->input);
}

static void heed_each_watch(Session *session)
{
    size_t kept = 0;
    for (size_t i = 0; i < session->watches.count; i++) {
        Watch watch = session->watches.items[i];
        Trace *trace = engine_find(session->engine, watch.trace);
        if (!trace)
            continue;
        heed_watch(session, &watch, trace);
        session->watches.items[kept++] = watch;
    }
    session->watches.count = kept;
}

static void start_load(Session *session, Load *load, Trace *trace)
{
    load->input =
        input_start(load->group->members, load->group->count, load->tails, &session->wake);
    if (!load->input)
        trace_fail(trace, STATUS_NO_MEMORY, "there is no memory or thread left to read it with");
}

/* False when no chunk has come. */
static bool feed_chunk(const Load *load, Trace *trace)
{
    const Chunk *chunk = input_peek(load->input);
    if (!chunk)
        return false;
    trace->consumed = chunk->consumed;
    trace->has_caught_up = chunk->has_caught_up && load->tails;
    if (load->tails)
        trace->source.size = MAX(trace->source.size, chunk->consumed);
    if (chunk->is_first)
        trace_begin_file(trace, *chunk->member);
    bool is_idle = chunk->has_caught_up && !chunk->bytes.size;
    if (!is_idle && !trace_feed(trace, chunk->bytes))
        input_skip(load->input, chunk->member);
    if (chunk->failure.message[0])
        trace_fail_file(trace, chunk->failure.message);
    else if (chunk->is_last)
        trace_end_file(trace, chunk->damage);
    if (chunk->is_last && chunk->member == &load->group->members[load->group->count - 1])
        trace_end(trace, NULL);
    input_release(load->input);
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
        files += !load.is_pipe && !trace->has_caught_up;
        if (!load.input && (load.is_pipe || files <= FILES_AT_ONCE))
            start_load(session, &load, trace);
        bool is_held = session->holds_back && trace->model && trace->fed_size >= FIRST_PICTURE_SIZE;
        has_worked |=
            (load.input && !is_held && feed_chunk(&load, trace)) || trace->state != TRACE_READING;
        session->loads.items[kept++] = load;
    }
    session->loads.count = kept;
    return has_worked;
}

bool session_step(Session *session)
{
    Host *host = &session->native.host;
    signal_pipe_clear(&session->wake);
    heed_each_watch(session);
    /* The wake is spent, so every load must be looked at, however late it is. */
    bool has_fed = feed_each_load(session);
    uint64_t deadline = host->nanoseconds(host) + STEP_NANOSECONDS;
    while (has_fed && host->nanoseconds(host) < deadline && feed_each_load(session))
        continue;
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
