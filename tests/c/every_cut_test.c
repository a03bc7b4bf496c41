/* every_cut_test.c: a file of any format that is cut anywhere opens, or is refused with a reason.
 *
 * A few small samples of each format are cut, each at fifty places or more. With FERMATA_CUTS=N,
 * every sample and example is: at every byte up to a size of 32 KiB, and else at N places. */
#include "engine/detect.h"
#include "support/members.h"
#include "support/samples.h"

#include <stdlib.h>

enum {
    USUAL_CUT_COUNT = 50,
    THOROUGH_SIZE = 32 << 10,
};

/* They only grow as more of a file is read. Each kind has some of them. */
static const char *const counts[] = {"ops",     "marks",        "function_samples", "messages",
                                     "samples", "instructions", "compiler_phases"};

typedef struct Sweep {
    const Format *format;
    size_t cut_count;
    size_t thorough_size; /* a sample up to this is cut at every byte */
    bool has_opened;      /* at an earlier cut of this sample */
    uint64_t reached[COUNT_OF(counts)];
} Sweep;

static bool has_warning(const Json *summary, const char *code)
{
    for (const Json *each = member_elements(summary, "warnings"); each; each = each->next) {
        if (strcmp(member_or(each, "code", ""), code) == 0)
            return true;
    }
    return false;
}

/* NULL for a refusal, which must say more than that the file cannot be read. */
static const Json *summary_or_refusal(Fixture *fixture)
{
    const Trace *trace = fixture->trace;
    if (trace->state == TRACE_READY)
        return fixture_json(fixture, "trace.summary", "");
    CHECK(trace->failure == STATUS_UNREADABLE || trace->failure == STATUS_UNKNOWN_FORMAT);
    CHECK_THAT(!strstr(trace->error.message, status_message(STATUS_UNREADABLE)), "%s",
               trace->error.message);
    return NULL;
}

static void check_growth(Sweep *sweep, const Json *summary)
{
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        uint64_t count = strtoull(member_or(summary, counts[i], "0"), NULL, 10);
        CHECK_THAT(count >= sweep->reached[i], "%s fell to %" PRIu64, counts[i], count);
        sweep->reached[i] = count;
    }
}

/* As when a compressed file stops: the host knows, so it is always told. */
static void check_known_cut(Sweep *sweep, Str head)
{
    Fixture *fixture = fixture_load(head, (Setup){.damage = "the data is cut short"});
    const Json *summary = summary_or_refusal(fixture);
    if (summary)
        CHECK(has_warning(summary, "truncated"));
    if (summary && fixture->trace->format == sweep->format) {
        check_growth(sweep, summary);
        sweep->has_opened = true;
    }
    CHECK_THAT(summary || !sweep->has_opened, "%s", fixture->trace->error.message);
    fixture_close(fixture);
}

/* Lines of text show no cut, nor does a tar between entries or an extract between batches. The
 * other formats say where they end, and only what follows that may be lost without a word. */
static bool shows_cut(const Format *format, Str head, Str lost)
{
    while (lost.size && (is_space(lost.data[0]) || !lost.data[0]))
        lost = str_skip(lost, 1);
    if (strcmp(format->name, "quent") == 0)
        return lost.size && !str_starts_with(lost, STR("{\"id\"")) && head.size;
    if (str_starts_with(head, STR("Fermata nsys rows")))
        return false;
    return lost.size && format->is_binary && strcmp(format->name, "tar") != 0;
}

static void check_unknown_cut(const Sweep *sweep, Str head, Str lost, Str whole_summary)
{
    Fixture *fixture = fixture_load(head, (Setup){0});
    const Json *summary = summary_or_refusal(fixture);
    if (summary && shows_cut(sweep->format, head, lost) && !member_number(summary, "warning_count"))
        CHECK_SAME(reply_bytes(&fixture->reply), whole_summary);
    fixture_close(fixture);
}

static void cut_sample(void *context, const char *path, Str bytes)
{
    Sweep sweep = *(const Sweep *)context;
    Fixture *whole = fixture_load(bytes, (Setup){0});
    fixture_try(whole, "trace.summary", "");
    /* Odd, so that it falls at every place within records of one size. */
    size_t stride = (MAX(bytes.size / sweep.cut_count, 1) - 1) | 1;
    stride = bytes.size <= sweep.thorough_size ? 1 : stride;
    for (size_t size = 0; size < bytes.size; size += stride) {
        check_context("%s, cut at %zu", path, size);
        Str head = str_head(bytes, size);
        check_known_cut(&sweep, head);
        check_unknown_cut(&sweep, head, str_skip(bytes, size), reply_bytes(&whole->reply));
    }
    fixture_close(whole);
}

TEST(each_format_keeps_what_came_before_the_cut)
{
    const char *wanted = getenv("FERMATA_CUTS");
    for (size_t i = 0; format_at(i); i++) {
        Sweep sweep = {format_at(i), .cut_count = USUAL_CUT_COUNT};
        visit_small_samples(sweep.format, cut_sample, &sweep);
        if (!wanted)
            continue;
        sweep.cut_count = MAX(strtoull(wanted, NULL, 10), 1);
        sweep.thorough_size = THOROUGH_SIZE;
        visit_samples(sweep.format, cut_sample, &sweep);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_keeps_what_came_before_the_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
