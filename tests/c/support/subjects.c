#include "support/subjects.h"

#include "engine/detect.h"
#include "support/samples.h"

#define HEADING_START "==> "
#define HEADING_END " <==\n"

#define CASES "tests/fuzz/cases/"
#define QUIRKS "tests/data/pipeline/quirks/"
#define RANK "tests/data/timeline/vfd/counters-2/counters_"

static const Subject subjects[] = {
    {"pipeline", "pipeline", {QUIRKS "query-examples.log"}, {0}},
    {"pipelines", "pipeline", {QUIRKS "query-examples.log"}, {CASES "kanata/later-run.log"}},
    {"timeline", "timeline", {"tests/data/timeline/contract/events.ndjson"}, {0}},
    {"chrome", "timeline", {CASES "chrome/varied.json"}, {"tests/data/timeline/quirks/async.json"}},
    {"ranks", "timeline", {RANK "0.vfd", RANK "1.vfd"}, {0}},
    {"runs", "timeline", {RANK "0.vfd"}, {RANK "1.vfd"}},
    {"listing", "listing", {CASES "tar/profile.tar"}, {0}},
    {"perf",
     "listing",
     {CASES "perf-script/chains.txt", CASES "objdump/sources.txt"},
     {CASES "perf-script/chains.txt"}},
    {"graph", "graph", {CASES "turbofan/varied.turbo"}, {0}},
    {"graphs",
     "graph",
     {CASES "turbofan/varied.turbo", CASES "perf-script/of-a-graph.txt"},
     {CASES "turbofan/trimmed.turbo"}},
};

static uint64_t stopped_clock(Host *host)
{
    (void)host;
    return 0;
}

Fixture *fixture_open_repeatable(size_t chunk_size)
{
    Fixture *fixture = fixture_open((Setup){.chunk_size = chunk_size});
    fixture->host.native.host.nanoseconds = stopped_clock;
    engine_close(fixture->engine, fixture->trace);
    fixture->engine->last_id = 0;
    fixture->trace = NULL;
    return fixture;
}

/* Takes what precedes `mark`, and the mark. */
static Str take_until_mark(Str *text, Str mark)
{
    Str taken = str_head(*text, str_find(*text, mark));
    *text = str_skip(str_skip(*text, taken.size), mark.size);
    return taken;
}

static bool is_table_of_samples(Str bytes)
{
    Sniff sniff;
    const Format *format = detect_format((Head){bytes, true}, true, FILE_WHOLE, &sniff);
    return format && format->role == FILE_LEAD;
}

static void feed_files(Fixture *fixture, Str files)
{
    for (bool is_first = true; files.size; is_first = false) {
        Str name = take_until_mark(&files, STR(HEADING_END));
        Str bytes = take_until_mark(&files, STR("\n" HEADING_START));
        Member member = member_make(name, name.size, bytes.size);
        member.is_lead = is_first && is_table_of_samples(bytes);
        trace_begin_file(fixture->trace, member);
        fixture_feed(fixture, bytes);
    }
}

Trace *fixture_load_bundle(Fixture *fixture, Str bundle)
{
    Trace *first = fixture->trace;
    Source source = {STR("bundle"), .is_set = str_take_prefix(&bundle, STR(HEADING_START))};
    if (engine_open(fixture->engine, source, &fixture->trace, &(Error){0}) != STATUS_OK) {
        fixture->trace = first;
        return NULL;
    }
    (source.is_set ? feed_files : fixture_feed)(fixture, bundle);
    fixture_end(fixture);
    Trace *loaded = fixture->trace;
    fixture->trace = first ? first : loaded;
    return loaded;
}

const Subject *subject_at(size_t index)
{
    return index < COUNT_OF(subjects) ? &subjects[index] : NULL;
}

const Subject *subject_named(Str name)
{
    size_t index = 0;
    while (subject_at(index) && !str_is(name, subjects[index].name))
        index++;
    return subject_at(index);
}

static Buffer bundle_of(const char *const *paths)
{
    Buffer bundle = plain_buffer();
    for (const char *const *path = paths; *path; path++) {
        if (paths[1])
            buffer_printf(&bundle, "%s" HEADING_START "%s" HEADING_END, path == paths ? "" : "\n",
                          strrchr(*path, '/') + 1);
        Buffer bytes = read_project_file(*path);
        buffer_append(&bundle, buffer_str(&bytes));
        buffer_free(&bytes);
    }
    return bundle;
}

/* Read once, since a subject is opened thousands of times. */
static Str kept_bundle(const Subject *subject, bool is_rival)
{
    static Buffer bundles[COUNT_OF(subjects)][2];
    Buffer *kept = &bundles[subject - subjects][is_rival];
    if (!kept->size)
        *kept = bundle_of(is_rival ? subject->rival : subject->files);
    return buffer_str(kept);
}

Str subject_bundle(const Subject *subject)
{
    return kept_bundle(subject, false);
}

Fixture *subject_open(const Subject *subject)
{
    Fixture *fixture = fixture_open_repeatable(0);
    CHECK_EQUAL(fixture_load_bundle(fixture, kept_bundle(subject, false))->state, TRACE_READY);
    if (subject->rival[0])
        CHECK_EQUAL(fixture_load_bundle(fixture, kept_bundle(subject, true))->state, TRACE_READY);
    return fixture;
}

Errand errand_parse(Str line)
{
    Errand errand = {.subject = subject_named(str_take_until(&line, ' '))};
    errand.method = str_take_until(&line, ' ');
    errand.params = line;
    return errand;
}

Str errand_lines(void)
{
    static Buffer lines;
    if (!lines.size)
        lines = read_project_file(CASES "request/seeds.txt");
    return buffer_str(&lines);
}

Status errand_run(Fixture *fixture, Errand errand)
{
    do
        engine_request(fixture->engine, errand.method, errand.params, &fixture->reply);
    while (fixture->reply.is_pending && engine_step(fixture->engine));
    return fixture->reply.status;
}
