#include "support/fixture.h"

#include "text/json_writer.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static char state_folder[] = "/tmp/fermata-test-XXXXXX";

void forget_notes(void)
{
    int state = open(state_folder, O_RDONLY);
    DIR *notes = fdopendir(openat(state, "fermata/notes", O_RDONLY));
    for (const struct dirent *entry; notes && (entry = readdir(notes));)
        unlinkat(dirfd(notes), entry->d_name, 0);
    if (notes)
        closedir(notes);
    unlinkat(state, "fermata/notes", AT_REMOVEDIR);
    unlinkat(state, "fermata", AT_REMOVEDIR);
    close(state);
}

static void remove_state_folder(void)
{
    forget_notes();
    rmdir(state_folder);
}

/* A fixture's trace has no path, so its notes would go to the developer's home. */
__attribute__((constructor)) static void make_state_folder(void)
{
    if (!mkdtemp(state_folder) || setenv("XDG_STATE_HOME", state_folder, 1) != 0)
        abort();
    atexit(remove_state_folder);
}

Fixture *fixture_open(Setup setup)
{
    Fixture *fixture = MEMORY_NEW(plain_host(), Fixture);
    faulty_host_init(&fixture->host, MAX(setup.thread_count, 1));
    Host *host = &fixture->host.native.host;
    int64_t cache_size = setup.cache_size ? MAX(setup.cache_size, 0) : DEFAULT_CACHE_MB << 20;
    fixture->setup = setup;
    fixture->engine = engine_create(host, (size_t)cache_size);
    fixture->reply = reply_make(host);
    fixture->arena = arena_make(plain_host());

    Source source = {STR("test.log"), .settings = str_from_c(setup.settings ? setup.settings : "")};
    Error error = {0};
    CHECK_OK(engine_open(fixture->engine, source, &fixture->trace, &error));
    return fixture;
}

void fixture_feed(Fixture *fixture, Str bytes)
{
    while (bytes.size) {
        Str chunk = fixture->setup.chunk_size ? str_head(bytes, fixture->setup.chunk_size) : bytes;
        bytes = str_skip(bytes, chunk.size);
        /* In a block of its own, so that the sanitizer sees any read beyond it or after it. */
        char *copy = memory_allocate(plain_host(), chunk.size, 1);
        trace_feed(fixture->trace, (Str){memcpy(copy, chunk.data, chunk.size), chunk.size});
        memory_free(plain_host(), copy);
    }
}

void fixture_end(Fixture *fixture)
{
    trace_end(fixture->trace, fixture->setup.damage);
    while (trace_is_loading(fixture->trace))
        CHECK(engine_step(fixture->engine));
}

Fixture *fixture_load(Str log, Setup setup)
{
    Fixture *fixture = fixture_open(setup);
    fixture_feed(fixture, log);
    fixture_end(fixture);
    return fixture;
}

void fixture_load_another(Fixture *fixture, Str log)
{
    Trace *first = fixture->trace;
    Source source = {.name = STR("another.log")};
    CHECK_OK(engine_open(fixture->engine, source, &fixture->trace, &(Error){0}));
    fixture_feed(fixture, log);
    fixture_end(fixture);
    fixture->trace = first;
}

void fixture_close(Fixture *fixture)
{
    reply_free(&fixture->reply);
    engine_destroy(fixture->engine);
    arena_free(&fixture->arena);
    faulty_host_free(&fixture->host);
    memory_free(plain_host(), fixture);
}

Status fixture_try(Fixture *fixture, const char *method, const char *params)
{
    Buffer json = plain_buffer();
    for (; *params; params++)
        buffer_append_byte(&json, (char)(*params == '\'' ? '"' : *params));
    do
        engine_request(fixture->engine, str_from_c(method), buffer_str(&json), &fixture->reply);
    while (fixture->reply.is_pending && engine_step(fixture->engine));
    buffer_free(&json);
    return fixture->reply.status;
}

Str fixture_ask(Fixture *fixture, const char *method, const char *params)
{
    Status status = fixture_try(fixture, method, params);
    CHECK_THAT(status == STATUS_OK, "%s %s failed: %s", method, params,
               error_message(&fixture->reply.error, status));
    return reply_bytes(&fixture->reply);
}

const Json *fixture_json(Fixture *fixture, const char *method, const char *params)
{
    const Json *root = NULL;
    Error error = {0};
    CHECK_OK(json_parse(&fixture->arena, fixture_ask(fixture, method, params), &root, &error));
    return root;
}

const char *quoted(Fixture *fixture, Str text)
{
    Buffer json = plain_buffer();
    json_put_text(&json, NULL, text);
    Str copy = arena_copy(&fixture->arena, buffer_str(&json));
    buffer_free(&json);
    return copy.data;
}

PackedScene fixture_scene(Fixture *fixture, const char *method, const char *params)
{
    return scene_unpack(fixture_ask(fixture, method, params));
}
