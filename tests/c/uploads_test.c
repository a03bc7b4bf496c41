/* uploads_test.c: an upload whose page has gone is ended, by a clock that the test sets. */
#include "server/uploads.h"
#include "support/fixture.h"

#define HALF_A_LOG "Kanata\t0004\nI\t0\t0\t0\nS\t0\t0\tF\nC\t1\nR\t0\t0\t0\nI\t1\t1"

static uint64_t seconds;

static uint64_t set_clock(Host *host)
{
    (void)host;
    return seconds * 1000 * 1000 * 1000;
}

static Str argument(void *context, const char *name)
{
    (void)context;
    if (strcmp(name, "name") == 0)
        return STR("run.log");
    return strcmp(name, "size") == 0 ? STR("1000") : STR("");
}

static Trace *begin(Uploads *uploads, Slice *slice)
{
    CHECK_OK(slice_begin(uploads, argument, NULL, slice, &(Error){0}));
    return engine_find(uploads->engine, slice->trace);
}

static void pass(Uploads *uploads, uint64_t count)
{
    seconds += count;
    uploads_expire(uploads);
    while (engine_step(uploads->engine))
        continue;
}

TEST(silence_ends_an_upload_and_keeps_what_came)
{
    Fixture *fixture = fixture_open((Setup){0});
    fixture->host.native.host.nanoseconds = set_clock;
    Uploads uploads = {.engine = fixture->engine};
    Slice stalling = {0};
    Slice going = {0};
    Slice queued = {0};
    const Trace *stalled = begin(&uploads, &stalling);
    const Trace *slow = begin(&uploads, &going);
    const Trace *waiting = begin(&uploads, &queued);
    slice_push(&uploads, &stalling, STR(HALF_A_LOG));
    slice_push(&uploads, &going, STR(HALF_A_LOG));

    pass(&uploads, 29);
    CHECK_EQUAL(stalled->state, TRACE_READING);
    slice_push(&uploads, &going, STR("\t0\n"));
    pass(&uploads, 2);
    CHECK_EQUAL(stalled->state, TRACE_READY);
    CHECK_EQUAL(slow->state, TRACE_READING);
    CHECK_EQUAL(waiting->state, TRACE_READING);
    slice_push(&uploads, &stalling, STR("\t0\n")); /* too late */
    Str summary = fixture_ask(fixture, "trace.summary",
                              PARAMS(fixture, "{'trace':%" PRIu64 "}", stalled->id));
    CHECK(str_contains(summary, STR("\"ops\":1,")));
    CHECK(str_contains(summary, STR("the page stopped sending the file")));

    pass(&uploads, 29);
    CHECK_EQUAL(slow->state, TRACE_READY);
    CHECK_EQUAL(waiting->state, TRACE_FAILED);
    CHECK_EQUAL(uploads.list.count, 0);
    uploads_free(&uploads);
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(silence_ends_an_upload_and_keeps_what_came),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
