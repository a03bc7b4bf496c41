/* exports.c: the engine as a WebAssembly module, which ui/web/runner/core.ts drives.
 *
 * Bytes come in through one buffer: the caller asks for `room`, writes there, and passes sizes. */
#include "engine/engine.h"
#include "text/json_writer.h"
#include "wasm/export.h"
#include "wasm/wasm_host.h"

#include <stdlib.h>

typedef struct Module {
    Host host;
    Engine *engine;
    Trace *probe; /* the trace whose id is 0 */
    Buffer room;
    Arena arena; /* for the JSON in the room */
    Reply reply;
} Module;

EXPORT(Module *, create, (size_t cache_size))
{
    Module *module = calloc(1, sizeof *module);
    if (!module)
        return NULL;
    module->host = wasm_host_make();
    module->room = buffer_make(&module->host);
    module->arena = arena_make(&module->host);
    module->reply = reply_make(&module->host);
    module->engine = engine_create(&module->host, cache_size);
    if (module->engine)
        return module;
    free(module);
    return NULL;
}

/* NULL when memory runs out. */
EXPORT(char *, room, (Module * module, size_t size))
{
    buffer_clear(&module->room);
    return buffer_reserve(&module->room, size);
}

static Status parse_room(Module *module, size_t size, Params *params)
{
    arena_free(&module->arena);
    module->reply.error = (Error){0};
    *params = (Params){.error = &module->reply.error};
    return json_parse(&module->arena, (Str){module->room.data, size}, &params->object,
                      params->error);
}

static Trace *choose_trace(Module *module, uint32_t id)
{
    module->engine->working_on = id;
    return id ? engine_find(module->engine, id) : module->probe;
}

static Status open_trace(Module *module, uint32_t id, size_t size)
{
    Params params;
    TRY(parse_room(module, size, &params));
    Source source = {
        .name = params_text(&params, "name", STR("")),
        .size = params_u64(&params, "size", 0),
        .settings = params_text(&params, "settings", STR("")),
        .path = params_text(&params, "notes_key", STR("")),
        .is_set = params_bool(&params, "set", false),
        .rival_count = (size_t)params_u64(&params, "rivals", 0),
        .is_probe = !id,
    };
    Trace *trace;
    if (id) {
        module->engine->last_id = id - 1;
        return engine_open(module->engine, source, &trace, params.error);
    }
    if (module->probe)
        trace_destroy(module->probe);
    module->probe = trace_create(&module->engine->cache, 0, source);
    return module->probe ? STATUS_OK : STATUS_NO_MEMORY;
}

/* The room holds the source, as JSON. The caller chooses ids, so that they outlast a restart.
 * After a failure, the reply says why. */
EXPORT(bool, open, (Module * module, uint32_t id, size_t size))
{
    Status status = open_trace(module, id, size);
    if (status != STATUS_OK)
        reply_fail(&module->reply, status);
    return status == STATUS_OK;
}

/* The room holds the member, as JSON. */
EXPORT(void, begin_file, (Module * module, uint32_t id, size_t size))
{
    Trace *trace = choose_trace(module, id);
    Params params;
    Status status = parse_room(module, size, &params);
    Str path = params_text(&params, "path", STR(""));
    Member member =
        member_make(path, params_text(&params, "name", path).size, params_u64(&params, "size", 0));
    member.is_lead = params_bool(&params, "lead", false);
    if (trace && status == STATUS_OK)
        trace_begin_file(trace, member);
    else if (trace)
        trace_fail(trace, status, status_message(status));
}

/* The room holds decompressed bytes. False when no more of the file is wanted. */
EXPORT(bool, feed, (Module * module, uint32_t id, size_t size, double consumed))
{
    Trace *trace = choose_trace(module, id);
    if (!trace)
        return false;
    trace->consumed = (uint64_t)consumed;
    return trace_feed(trace, (Str){module->room.data, size});
}

typedef enum Ending {
    ENDING_FILE,
    ENDING_DAMAGED_FILE,
    ENDING_UNREADABLE_FILE,
    ENDING_TRACE,
    ENDING_FAILED_TRACE,
} Ending;

/* For the bad endings, the room holds the words for it, and a NUL. False when the trace wants no
 * more files. */
EXPORT(bool, end, (Module * module, uint32_t id, Ending ending))
{
    Trace *trace = choose_trace(module, id);
    const char *words = module->room.data;
    if (!trace)
        return false;
    if (ending == ENDING_FILE || ending == ENDING_DAMAGED_FILE)
        trace_end_file(trace, ending == ENDING_FILE ? NULL : words);
    else if (ending == ENDING_UNREADABLE_FILE)
        trace_fail_file(trace, words);
    else if (ending == ENDING_TRACE)
        trace_end(trace, NULL);
    else
        trace_fail(trace, STATUS_UNREADABLE, words);
    return trace->state == TRACE_READING;
}

/* Puts what the probe has found into the reply. */
EXPORT(void, judge, (Module * module))
{
    Buffer *out = &module->reply.body;
    buffer_clear(out);
    json_begin_object(out, NULL);
    trace_write_verdict(module->probe, out);
    json_end_object(out);
}

EXPORT(bool, step, (Module * module))
{
    return engine_step(module->engine);
}

/* The id of the trace that was last worked on, or 0. It can still be asked after a trap. */
EXPORT(uint32_t, working_on, (const Module *module))
{
    return (uint32_t)module->engine->working_on;
}

/* The room holds the method, then the parameters. Returns 0 when answered, 1 when it failed, and
 * 2 when it should be asked again after a step. */
EXPORT(int, request, (Module * module, size_t method_size, size_t params_size))
{
    Str method = {module->room.data, method_size};
    Str params = {module->room.data + method_size, params_size};
    Status status = engine_request(module->engine, method, params, &module->reply);
    return (status != STATUS_OK) + module->reply.is_pending;
}

/* 0 for JSON, 1 for other text, and 2 for bytes. */
EXPORT(int, reply_media, (const Module *module))
{
    Media media = module->reply.media;
    if (media == MEDIA_JSON || media == MEDIA_DOCUMENT)
        return 0;
    return media == MEDIA_SCENE ? 2 : 1;
}

EXPORT(const char *, reply_data, (const Module *module))
{
    return reply_bytes(&module->reply).data;
}

EXPORT(size_t, reply_size, (const Module *module))
{
    return reply_bytes(&module->reply).size;
}
