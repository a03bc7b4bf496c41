#include "targets.h"

#include "engine/detect.h"
#include "text/assertion.h"
#include "text/json_writer.h"

#include <math.h>

enum {
    ERRAND_LIMIT = 8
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

Buffer *keep_notes_in_memory(Fixture *fixture)
{
    fixture->host.native.host.visit_notes = visit_notes;
    buffer_free(&side_file);
    side_file = plain_buffer();
    return &side_file;
}

static Fixture *open_subject(const Subject *subject)
{
    Fixture *fixture = subject_open(subject);
    keep_notes_in_memory(fixture);
    return fixture;
}

static void check_scene(PackedScene scene)
{
    for (const SceneItem *item = scene.items; item < scene.items + scene.header.item_count;
         item++) {
        CHECK(isfinite(item->x) && isfinite(item->y));
        CHECK(isfinite(item->width) && isfinite(item->height));
        CHECK(item->shape != SHAPE_TEXT || item->text_offset < scene.header.text_size);
    }
}

void check_any_reply(Fixture *fixture, Str method, Str params)
{
    const Reply *reply = &fixture->reply;
    check_context("%.*s %.*s", STR_QUOTE(method), (int)params.size, params.size ? params.data : "");
    Status status = errand_run(fixture, (Errand){NULL, method, params});
    CHECK_THAT(!reply->is_pending, "it waits for nothing");
    CHECK_THAT(status != STATUS_NO_MEMORY && status != STATUS_SPILL_FAILED, "%s",
               status_code(status));
    const Json *root;
    if (reply->media == MEDIA_JSON)
        CHECK_OK(json_parse(&fixture->arena, reply_bytes(reply), &root, &(Error){0}));
    if (reply->media == MEDIA_SCENE)
        check_scene(scene_unpack(reply_bytes(reply)));
}

/* An errand; and then any others, a line each, of the same traces. */
static void fuzz_request(Str input)
{
    const Subject *subject = errand_parse(input).subject;
    if (!subject)
        return;
    Fixture *fixture = open_subject(subject);
    for (int left = ERRAND_LIMIT; left && input.size; left--) {
        Errand errand = errand_parse(str_take_until(&input, '\n'));
        check_any_reply(fixture, errand.method, errand.params);
    }
    fixture_close(fixture);
}

/* Gives each method the text as its parameter `name`. The list ends with NULL. */
static void ask_with_text(const char *const *methods, const char *name, Str text)
{
    Fixture *fixture = open_subject(subject_named(STR("pipeline")));
    Buffer params = plain_buffer();
    json_begin_object(&params, NULL);
    json_put_text(&params, name, text);
    json_put_bool(&params, "regex", true);
    json_put_bool(&params, "ui", true); /* so that a query passes over `regex` */
    json_end_object(&params);
    for (; *methods; methods++)
        check_any_reply(fixture, str_from_c(*methods), buffer_str(&params));
    buffer_free(&params);
    fixture_close(fixture);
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
static void check_notes(const Subject *subject, Str input)
{
    Fixture *fixture = open_subject(subject);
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
    fixture_close(fixture);
}

/* Each kind reads anchors in its own way. */
static void fuzz_notes(Str input)
{
    static const char *const names[] = {"pipeline", "timeline", "ranks", "listing", "graph"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_notes(subject_named(str_from_c(names[i])), input);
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
    {"files", NULL, fuzz_files},
    {"arguments", NULL, fuzz_arguments},
    {"headers", NULL, fuzz_headers},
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
