/* every_fault_test.c: each allocation and each use of the spill fails in turn, in a load of every
 * format and in every request of every kind. */
#include "engine/detect.h"
#include "support/members.h"
#include "support/samples.h"
#include "support/subjects.h"

typedef struct Trial {
    Fault fault;
    bool is_lasting;
} Trial;

static const Trial trials[] = {
    {FAULT_ALLOCATION, false},
    {FAULT_ALLOCATION, true},
    {FAULT_SPILL_WRITE, false},
    {FAULT_SPILL_READ, false},
};

/* A lasting failure starts as a single one does, so a few of them show all that is new. */
static int64_t stride_of(Trial trial)
{
    return trial.is_lasting ? 7 : 1;
}

static void arm(Fixture *fixture, Trial trial, int64_t skipped)
{
    fixture->host.is_lasting = trial.is_lasting;
    faulty_host_arm(&fixture->host, trial.fault, skipped);
}

/* It lasts as long as the fixture. */
static Str summary_of(Fixture *fixture)
{
    return arena_copy(&fixture->arena, fixture_ask(fixture, "trace.summary", ""));
}

static void fail_loads(const char *path, Str bytes, Trial trial)
{
    Fixture *sound = fixture_open_repeatable(0);
    bool opens = fixture_load_bundle(sound, bytes)->state == TRACE_READY;
    Str expected = opens ? summary_of(sound) : STR("");
    for (int64_t skipped = 0, struck = opens; struck; skipped += stride_of(trial)) {
        check_context("%s, fault %d at call %" PRId64, path, (int)trial.fault, skipped);
        Fixture *fixture = fixture_open_repeatable(300);
        arm(fixture, trial, skipped);
        const Trace *trace = fixture_load_bundle(fixture, bytes);
        struck = faulty_host_disarm(&fixture->host);
        if (!struck)
            CHECK_SAME(summary_of(fixture), expected);
        else if (trace)
            CHECK_EQUAL(fixture_try(fixture, "trace.summary", ""), fault_status(trial.fault));
        fixture_close(fixture);
    }
    fixture_close(sound);
}

static void fail_loads_in_every_way(void *context, const char *path, Str bytes)
{
    (void)context;
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        fail_loads(path, bytes, trials[i]);
}

TEST(while_loading_every_format)
{
    for (size_t i = 0; format_at(i); i++)
        visit_small_samples(format_at(i), fail_loads_in_every_way, NULL);
    for (size_t i = 0; subject_at(i); i++) {

        if (subject_at(i)->files[1])
            fail_loads_in_every_way(NULL, subject_at(i)->name, subject_bundle(subject_at(i)));
    }
}

/* What a request does when nothing fails. */
typedef struct Outcome {
    Str reply;
    bool is_repeatable;
    Str summary_before;
    Str summary_after;
} Outcome;

static Outcome outcome_of(Fixture *sound, Errand errand)
{
    Outcome outcome = {.summary_before = summary_of(sound)};
    Status status = errand_run(sound, errand);
    CHECK_THAT(status == STATUS_OK, "%s", error_message(&sound->reply.error, status));
    outcome.reply = arena_copy(&sound->arena, reply_bytes(&sound->reply));
    outcome.summary_after = summary_of(sound);
    errand_run(sound, errand);
    outcome.is_repeatable = str_equal(reply_bytes(&sound->reply), outcome.reply);
    return outcome;
}

/* A request that changes the trace does so wholly or not at all, or else the trace fails. */
static void check_unharmed(Fixture *fixture, Errand errand, const Outcome *sound, Fault fault)
{
    if (fixture->trace->state == TRACE_FAILED) {
        CHECK(fixture->trace->failure == fault_status(fault));
        CHECK(str_is(errand.method, "trace.configure") || str_is(errand.method, "trace.absorb"));
    } else if (!str_equal(sound->summary_before, sound->summary_after)) {
        if (!str_equal(summary_of(fixture), sound->summary_before))
            CHECK_SAME(summary_of(fixture), sound->summary_after);
    } else if (sound->is_repeatable) {
        /* A job may have failed as well, which is told once. */
        if (errand_run(fixture, errand) == fault_status(fault))
            errand_run(fixture, errand);
        CHECK_SAME(reply_bytes(&fixture->reply), sound->reply);
    }
}

/* False once the request makes too few calls for the fault to come about. */
static bool fail_errand(Errand errand, const Outcome *sound, Trial trial, int64_t skipped)
{
    if (str_starts_with(errand.method, STR("notes.")))
        forget_notes();
    Fixture *fixture = subject_open(errand.subject);
    cache_evict_all(&fixture->engine->cache);
    arm(fixture, trial, skipped);
    Status status = errand_run(fixture, errand);
    bool struck = faulty_host_disarm(&fixture->host);
    /* A request that waits for a job is made again, which may make up for the failure. */
    if (status == STATUS_OK) {
        CHECK_SAME(reply_bytes(&fixture->reply), sound->reply);
    } else {
        CHECK(struck);
        CHECK_EQUAL(status, fault_status(trial.fault));
        check_unharmed(fixture, errand, sound, trial.fault);
    }
    fixture_close(fixture);
    return struck;
}

static void fail_errand_in_every_way(Str line)
{
    check_context("%.*s", (int)line.size, line.data);
    Errand errand = errand_parse(line);
    Fixture *sound = subject_open(errand.subject);
    Outcome outcome = outcome_of(sound, errand);
    for (const Trial *trial = trials; trial < trials + COUNT_OF(trials); trial++) {
        for (int64_t skipped = 0, struck = true; struck; skipped += stride_of(*trial)) {
            check_context("fault %d%s at call %" PRId64 " of %.*s", (int)trial->fault,
                          trial->is_lasting ? " for good" : "", skipped, (int)line.size, line.data);
            struck = fail_errand(errand, &outcome, *trial, skipped);
        }
    }
    fixture_close(sound);
    forget_notes();
}

TEST(while_answering_every_request)
{
    for (Str lines = errand_lines(); lines.size;)
        fail_errand_in_every_way(str_take_until(&lines, '\n'));
}

TEST(no_method_is_left_out)
{
    Fixture *fixture = fixture_open((Setup){0});
    const Json *method = member_elements(fixture_json(fixture, "engine.methods", ""), "methods");
    for (; method; method = method->next) {
        const char *name = PARAMS(fixture, " %s ", member_or(method, "name", ""));
        CHECK_THAT(str_contains(errand_lines(), str_from_c(name)),
                   "tests/fuzz/cases/request/seeds.txt has no request for%s", name);
    }
    fixture_close(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_loading_every_format),
        cmocka_unit_test(while_answering_every_request),
        cmocka_unit_test(no_method_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
