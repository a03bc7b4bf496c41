#include "targets.h"

#include "engine/detect.h"
#include "text/assertion.h"
#include "text/json_writer.h"

/* A small trace of each kind, for requests. */
static const char *const samples[][2] = {
    {"pipeline", "tests/data/pipeline/quirks/query-examples.log"},
    {"timeline", "tests/data/timeline/contract/events.ndjson"},
    {"listing", "tests/fuzz/cases/tar/profile.tar"},
    {"graph", "tests/fuzz/cases/turbofan/trimmed.turbo"},
};

/* The stored notes of the trace that is open, so that no target touches the disk for them. */
static Buffer side_file;

static Status visit_notes(Host *host, NotesVisit *visit)
{
    (void)host;
    Str stored = buffer_str(&side_file);
    Str replacement = {0};
    TRY(visit->use(visit, stored.size ? &stored : NULL, "notes", &replacement));
    if (visit->changes) {
        side_file.size = 0;
        buffer_append(&side_file, replacement);
    }
    return STATUS_OK;
}

static uint64_t stopped_clock(Host *host)
{
    (void)host;
    return 0;
}

Fixture *load_repeatably(Str input, size_t chunk_size)
{
    Fixture *fixture = fixture_open((Setup){.chunk_size = chunk_size});
    fixture->host.native.host.nanoseconds = stopped_clock;
    fixture_feed(fixture, input);
    fixture_end(fixture);
    return fixture;
}

static Fixture *open_sample(size_t index)
{
    Buffer bytes = read_project_file(samples[index][1]);
    Fixture *fixture = load_repeatably(buffer_str(&bytes), 0);
    buffer_free(&bytes);
    CHECK_EQUAL(fixture->trace->state, TRACE_READY);
    fixture->host.native.host.visit_notes = visit_notes;
    side_file = plain_buffer();
    return fixture;
}

static void close_sample(Fixture *fixture)
{
    buffer_free(&side_file);
    fixture_close(fixture);
}

void check_any_reply(Fixture *fixture, Str method, Str params)
{
    Reply *reply = &fixture->reply;
    do
        engine_request(fixture->engine, method, params, reply);
    while (reply->is_pending && engine_step(fixture->engine));
    CHECK_THAT(!reply->is_pending, "%.*s waits for nothing", STR_QUOTE(method));
    CHECK_THAT(reply->status != STATUS_NO_MEMORY && reply->status != STATUS_SPILL_FAILED,
               "%.*s: %s", STR_QUOTE(method), status_code(reply->status));
    const Json *root;
    if (reply->media == MEDIA_JSON)
        CHECK_OK(json_parse(&fixture->arena, reply_bytes(reply), &root, &(Error){0}));
}

/* "KIND METHOD PARAMETERS" */
static void fuzz_request(Str input)
{
    Str kind = str_take_until(&input, ' ');
    Str method = str_take_until(&input, ' ');
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (!str_is(kind, samples[i][0]))
            continue;
        Fixture *fixture = open_sample(i);
        check_any_reply(fixture, method, input);
        close_sample(fixture);
    }
}

/* Gives each method the text as its parameter `name`. The list ends with NULL. */
static void ask_with_text(const char *const *methods, const char *name, Str text)
{
    Fixture *fixture = open_sample(0);
    Buffer params = plain_buffer();
    json_begin_object(&params, NULL);
    json_put_text(&params, name, text);
    json_put_bool(&params, "regex", true);
    json_put_bool(&params, "ui", true); /* so that a query passes over `regex` */
    json_end_object(&params);
    for (; *methods; methods++)
        check_any_reply(fixture, str_from_c(*methods), buffer_str(&params));
    buffer_free(&params);
    close_sample(fixture);
}

static void fuzz_query(Str input)
{
    ask_with_text((const char *const[]){"trace.query", "ui.query", "ui.scene", NULL}, "query",
                  input);
}

static void fuzz_regex(Str input)
{
    ask_with_text((const char *const[]){"trace.search", NULL}, "pattern", input);
}

static void fuzz_formula(Str input)
{
    Arena arena = arena_make(plain_host());
    Buffer failures = plain_buffer();
    const Json *object;
    CHECK_OK(json_parse(&arena, STR("{\"a\":2,\"b\":\"-0.5\",\"c\":null,\"d\":[{\"e\":true}]}"),
                        &object, &(Error){0}));
    Error error = {0};
    Status status = assertion_check(input, object, &failures, &error);
    CHECK(status == STATUS_OK || (status == STATUS_BAD_REQUEST && error.message[0]));
    CHECK(error.position <= input.size + 1);
    buffer_free(&failures);
    arena_free(&arena);
}

/* Notes that can be read can be changed, and read again. Any others are left as they are. */
static void fuzz_notes(Str input)
{
    Fixture *fixture = open_sample(0);
    buffer_append(&side_file, input);
    check_any_reply(fixture, STR("notes.list"), STR(""));
    bool is_readable = fixture->reply.status == STATUS_OK;
    check_any_reply(fixture, STR("trace.figure"), STR("{\"notes\":true}"));
    check_any_reply(fixture, STR("notes.change"),
                    STR("{\"put\":[{\"type\":\"query\",\"name\":\"a\",\"text\":\"b\"}]}"));
    if (is_readable)
        fixture_json(fixture, "notes.list", "");
    else
        CHECK_SAME(buffer_str(&side_file), input);
    close_sample(fixture);
}

/* What is written of a tree reads back, and is written the same again. */
static void fuzz_json(Str input)
{
    Arena arena = arena_make(plain_host());
    Buffer written[] = {plain_buffer(), plain_buffer()};
    const Json *root;
    if (json_parse(&arena, input, &root, &(Error){0}) == STATUS_OK) {
        json_put_tree(&written[0], NULL, root);
        CHECK_OK(json_parse(&arena, buffer_str(&written[0]), &root, &(Error){0}));
        json_put_tree(&written[1], NULL, root);
        CHECK_SAME(buffer_str(&written[1]), buffer_str(&written[0]));
    }
    buffer_free(&written[0]);
    buffer_free(&written[1]);
    arena_free(&arena);
}

static void fuzz_compression(Str input)
{
    Buffer whole = plain_buffer();
    Buffer in_chunks = plain_buffer();
    bool is_sound = !decompress(input, SIZE_MAX, &whole);
    CHECK_EQUAL(!decompress(input, 1 + (size_t)(str_hash(input) % 31), &in_chunks), is_sound);
    if (is_sound)
        CHECK_SAME(buffer_str(&in_chunks), buffer_str(&whole));
    buffer_free(&whole);
    buffer_free(&in_chunks);
}

static const Target parsers[] = {
    {"request", NULL, fuzz_request},
    {"query", NULL, fuzz_query},
    {"regex", NULL, fuzz_regex},
    {"formula", NULL, fuzz_formula},
    {"notes", NULL, fuzz_notes},
    {"json", NULL, fuzz_json},
    {"compression", NULL, fuzz_compression},
};

bool target_at(size_t index, Target *target)
{
    if (index < COUNT_OF(parsers)) {
        *target = parsers[index];
        return true;
    }
    const Format *format = format_at(index - COUNT_OF(parsers));
    if (format)
        *target = (Target){format->name, format, NULL};
    return format != NULL;
}

void target_run(const Target *target, Str input)
{
    if (target->format)
        fuzz_reader(target->format, input);
    else
        target->parse(input);
}
