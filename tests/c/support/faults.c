#include "support/faults.h"

void fail_loads(Buffer bytes, Fault fault)
{
    int64_t skipped = 0;
    for (bool struck = true; struck; skipped++) {
        check_context("fault %d at call %" PRId64, (int)fault, skipped);
        Fixture *fixture = fixture_open((Setup){.chunk_size = 300});
        faulty_host_arm(&fixture->host, fault, skipped);
        fixture_feed(fixture, buffer_str(&bytes));
        fixture_end(fixture);
        struck = faulty_host_disarm(&fixture->host);
        CHECK_EQUAL(fixture_try(fixture, "trace.summary", ""),
                    struck ? fault_status(fault) : STATUS_OK);
        fixture_close(fixture);
    }
    CHECK_THAT(skipped > 1, "no call was failed");
    buffer_free(&bytes);
}

void fail_requests(Str trace, Question question, Fault fault)
{
    Fixture *sound = fixture_load(trace, (Setup){0});
    Str expected = fixture_ask(sound, question.method, question.params);
    for (int64_t skipped = 0, struck = true; struck; skipped++) {
        check_context("%s %s, fault %d at call %" PRId64, question.method, question.params,
                      (int)fault, skipped);
        Fixture *fixture = fixture_load(trace, (Setup){0});
        faulty_host_arm(&fixture->host, fault, skipped);
        Status status = fixture_try(fixture, question.method, question.params);
        struck = faulty_host_disarm(&fixture->host);
        if (status == STATUS_OK)
            CHECK_SAME(reply_bytes(&fixture->reply), expected);
        else
            CHECK(struck && status == fault_status(fault));
        CHECK_SAME(fixture_ask(fixture, question.method, question.params), expected);
        fixture_close(fixture);
    }
    fixture_close(sound);
}
