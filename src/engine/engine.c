#include "engine/engine.h"

Engine *engine_create(Host *host, size_t cache_size)
{
    Engine *engine = MEMORY_NEW(host, Engine);
    if (!engine)
        return NULL;
    engine->host = host;
    engine->cache = cache_make(host, cache_size);
    return engine;
}

void engine_destroy(Engine *engine)
{
    while (engine->trace_count)
        engine_close(engine, engine->traces[engine->trace_count - 1]);
    cache_free(&engine->cache);
    memory_free(engine->host, engine);
}

Status engine_open(Engine *engine, Source source, Trace **trace, Error *error)
{
    if (engine->trace_count == TRACE_LIMIT)
        return FAIL(error, STATUS_BAD_REQUEST, "at most %d traces can be open at once; open fewer",
                    TRACE_LIMIT);
    *trace = trace_create(&engine->cache, engine->last_id + 1, source);
    if (!*trace)
        return STATUS_NO_MEMORY;
    engine->last_id++;
    engine->traces[engine->trace_count++] = *trace;
    return STATUS_OK;
}

void engine_forget_comparisons(Engine *engine, const Trace *trace)
{
    for (size_t i = 0; i < engine->trace_count; i++)
        findings_forget_rival(&engine->traces[i]->findings, trace->id);
}

void engine_close(Engine *engine, Trace *trace)
{
    engine_forget_comparisons(engine, trace);
    size_t kept = 0;
    for (size_t i = 0; i < engine->trace_count; i++) {
        if (engine->traces[i] != trace)
            engine->traces[kept++] = engine->traces[i];
    }
    engine->trace_count = kept;
    trace_destroy(trace);
}

Status engine_reload(Engine *engine, Trace **trace, uint64_t size)
{
    Trace *successor = trace_create_successor(*trace, size);
    if (!successor)
        return STATUS_NO_MEMORY;
    engine_forget_comparisons(engine, *trace);
    for (size_t i = 0; i < engine->trace_count; i++) {
        if (engine->traces[i] == *trace)
            engine->traces[i] = successor;
    }
    trace_destroy(*trace);
    *trace = successor;
    return STATUS_OK;
}

Trace *engine_find(const Engine *engine, uint64_t id)
{
    for (size_t i = 0; i < engine->trace_count; i++) {
        if (engine->traces[i]->id == id)
            return engine->traces[i];
    }
    return NULL;
}

static bool step_each_trace(Engine *engine)
{
    bool has_worked = false;
    for (size_t i = 0; i < engine->trace_count; i++) {
        engine->working_on = engine->traces[i]->id;
        has_worked |= trace_step(engine->traces[i]);
    }
    return has_worked;
}

bool engine_step(Engine *engine)
{
    Host *host = engine->host;
    uint64_t deadline = host->nanoseconds(host) + STEP_NANOSECONDS;
    bool has_worked = false;
    while (step_each_trace(engine)) {
        has_worked = true;
        if (host->nanoseconds(host) >= deadline)
            break;
    }
    return has_worked;
}
