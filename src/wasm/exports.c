/* exports.c: the engine as a WebAssembly module. tests/support/wasm.js shows how to drive it.
 *
 * Bytes come in through one buffer: the caller asks for `room`, writes there, and passes sizes. */
#include "engine/engine.h"
#include "wasm/wasm_host.h"

#include <stdlib.h>

/* Declares first, as -Wmissing-prototypes wants of every function that is not static. */
#define EXPORT(type, name, parameters)                                                             \
    __attribute__((export_name(#name))) type module_##name parameters;                             \
    type module_##name parameters

typedef struct Module {
    WasmHost wasm;
    Engine *engine;
    Buffer room;
    Reply reply;
} Module;

EXPORT(Module *, create, (size_t cache_size, size_t spill_limit))
{
    Module *module = malloc(sizeof *module);
    if (!module)
        return NULL;
    module->wasm = wasm_host_make(spill_limit);
    module->room = buffer_make(&module->wasm.host);
    module->reply = reply_make(&module->wasm.host);
    module->engine = engine_create(&module->wasm.host, cache_size);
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

/* The room holds the name. Returns the trace's id; or 0, and then the reply says why. */
EXPORT(uint32_t, open, (Module * module, size_t name_size, double size))
{
    Source source = {.name = {module->room.data, name_size}, .size = (uint64_t)size};
    Trace *trace;
    module->reply.error = (Error){0};
    Status status = engine_open(module->engine, source, &trace, &module->reply.error);
    if (status == STATUS_OK)
        return (uint32_t)trace->id;
    reply_fail(&module->reply, status);
    return 0;
}

/* The room holds decompressed bytes. False when no more are wanted. */
EXPORT(bool, feed, (Module * module, uint32_t id, size_t size, double consumed))
{
    Trace *trace = engine_find(module->engine, id);
    if (!trace)
        return false;
    trace->consumed = (uint64_t)consumed;
    trace_feed(trace, (Str){module->room.data, size});
    return trace->state == TRACE_READING;
}

/* With `is_damaged`, the room holds the words for it, and a NUL. */
EXPORT(void, end, (Module * module, uint32_t id, bool is_damaged))
{
    Trace *trace = engine_find(module->engine, id);
    if (trace)
        trace_end(trace, is_damaged ? module->room.data : NULL);
}

EXPORT(bool, step, (Module * module))
{
    return engine_step(module->engine);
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

EXPORT(const char *, reply_data, (const Module *module))
{
    return reply_bytes(&module->reply).data;
}

EXPORT(size_t, reply_size, (const Module *module))
{
    return reply_bytes(&module->reply).size;
}
