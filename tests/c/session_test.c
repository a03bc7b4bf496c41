/* session_test.c: loads go on however little of a step's time is left to them. */
#include "native/paths.h"
#include "native/session.h"
#include "support/logs.h"

#include <stdatomic.h>

enum {
    ADVANCE_LIMIT = 200
};

/* As on a busy machine, or with hundreds of files to watch: each reading is a whole step later. */
static uint64_t racing_clock(Host *host)
{
    (void)host;
    static _Atomic uint64_t now;
    return atomic_fetch_add(&now, STEP_NANOSECONDS);
}

static void a_load_ends_though_every_step_is_late(void **state)
{
    (void)state;
    Session session;
    Error error = {0};
    CHECK_OK(session_init(&session, (HostOptions){0}, 1 << 20, &error));
    session.native.host.nanoseconds = racing_clock;
    Paths paths = paths_make(&session.engine->cache);
    char path[] = DATA_FOLDER "/pipeline/quirks/threads.log";
    CHECK_OK(paths_add(&paths, (char *[]){path}, 1));
    CHECK_OK(session_open_watched(&session, &paths.traces.items[0], STR(""), false, &error));

    const Trace *trace = session.engine->traces[0];
    for (int i = 0; i < ADVANCE_LIMIT && trace_is_loading(trace); i++)
        session_advance(&session);
    CHECK_EQUAL(trace->state, TRACE_READY);

    session_stop_loading(&session);
    paths_free(&paths);
    session_free(&session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_load_ends_though_every_step_is_late)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
