/* fixture.h: an engine with one trace, driven as a host drives it.
 *
 * JSON is written here with ' for ", which spares the backslashes. */
#ifndef FERMATA_TESTS_FIXTURE_H
#define FERMATA_TESTS_FIXTURE_H

#include "engine/engine.h"
#include "scene/scene.h"
#include "support/check.h"
#include "support/faulty_host.h"
#include "text/json.h"

enum {
    NO_CACHE = -1
};

/* Zeroed means one chunk, one thread and the usual cache. */
typedef struct Setup {
    size_t chunk_size;
    size_t thread_count;
    int64_t cache_size;
    const char *settings; /* real JSON */
    const char *damage;   /* for trace_end */
} Setup;

typedef struct Fixture {
    FaultyHost host;
    Setup setup;
    Engine *engine;
    Trace *trace;
    Reply reply; /* to the latest request */
    Arena arena; /* what is in it lasts until the fixture is closed */
} Fixture;

Fixture *fixture_open(Setup setup);
void fixture_feed(Fixture *fixture, Str bytes);
void fixture_end(Fixture *fixture);
/* All three. The trace may have failed. */
Fixture *fixture_load(Str log, Setup setup);
/* A second trace, which requests name as `after` or by its id. */
void fixture_load_another(Fixture *fixture, Str log);
/* Checks that nothing leaked. */
void fixture_close(Fixture *fixture);

/* Notes are kept in a folder of this process's own. This empties it. */
void forget_notes(void);

/* Waits for any job that the request starts. */
Status fixture_try(Fixture *fixture, const char *method, const char *params);
/* These must succeed. Bytes and scenes last until the next request. */
Str fixture_ask(Fixture *fixture, const char *method, const char *params);
const Json *fixture_json(Fixture *fixture, const char *method, const char *params);
PackedScene fixture_scene(Fixture *fixture, const char *method, const char *params);

/* As a JSON string. It must have no ' of its own. */
const char *quoted(Fixture *fixture, Str text);

/* For parameters with numbers in them. */
#define PARAMS(fixture, ...) arena_printf(&(fixture)->arena, __VA_ARGS__).data

#endif
