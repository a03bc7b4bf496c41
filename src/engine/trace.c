#include "engine/trace.h"

#include "engine/reading.h"
#include "text/json_writer.h"
#include "text/utf8.h"

enum {
    /* Of a long path, a message quotes the end. */
    QUOTED_NAME_LIMIT = ERROR_MESSAGE_SIZE / 2,
};

/* The name goes to terminals, so it is made printable once, here. */
static Str copy_name(Arena *arena, Str name)
{
    Buffer printable = buffer_make(arena->host);
    utf8_append_printable(&printable, name);
    Str copy = arena_copy(arena, buffer_str(&printable));
    arena->failed |= printable.failed;
    buffer_free(&printable);
    return copy;
}

Trace *trace_create(Cache *cache, uint64_t id, Source source)
{
    Host *host = cache->host;
    Trace *trace = MEMORY_NEW(host, Trace);
    if (!trace)
        return NULL;
    trace->id = id;
    trace->workspace = (Workspace){host, cache, &trace->warnings, &trace->error};
    trace->arena = arena_make(host);
    trace->sorted = sorted_make(cache);
    findings_init(&trace->findings, cache);
    trace->notebook = notebook_make(host);
    trace->fingerprint = fingerprint_make();
    trace->source = source;
    trace->source.path = arena_copy(&trace->arena, source.path);
    trace->source.name = copy_name(&trace->arena, source.name);
    trace->source.settings = arena_copy(&trace->arena, source.settings);
    Str name = trace->source.name;
    if (!source.is_set)
        reading_begin(trace, member_make(name, name.size, source.size));
    if (arena_status(&trace->arena) == STATUS_OK)
        return trace;
    trace_destroy(trace);
    return NULL;
}

Trace *trace_create_successor(const Trace *old, uint64_t size)
{
    Source source = old->source;
    source.size = size;
    Trace *trace = trace_create(old->workspace.cache, old->id, source);
    if (!trace)
        return NULL;
    trace->revision = old->revision + 1;
    trace->reload_count = old->reload_count + 1;
    /* Notes that could not be put beside the file are found by what it first held. */
    if (old->notebook.notes.list.count || old->fingerprint.is_inherited)
        trace->fingerprint = (Fingerprint){old->fingerprint.hash, FINGERPRINT_REACH, true};
    return trace;
}

static void put_newest(Buffer *out, const char *name, const Json *changes, const Json *earlier)
{
    const Json *value = json_member(changes, name);
    value = value ? value : json_member(earlier, name);
    if (value)
        json_put_tree(out, name, value);
}

Status trace_keep_settings(Trace *trace, const Json *changes)
{
    const char *const *names = trace_kind(trace)->lasting_settings;
    const Json *earlier = NULL;
    if (!names)
        return STATUS_OK;
    if (trace->source.settings.size)
        TRY(json_parse(&trace->arena, trace->source.settings, &earlier, &(Error){0}));
    Buffer merged = buffer_make(trace->workspace.host);
    json_begin_object(&merged, NULL);
    for (; *names; names++)
        put_newest(&merged, *names, changes, earlier);
    json_end_object(&merged);
    Status status = buffer_status(&merged);
    if (status == STATUS_OK)
        trace->source.settings = arena_copy(&trace->arena, buffer_str(&merged));
    buffer_free(&merged);
    TRY(status);
    return arena_status(&trace->arena);
}

static void close_model(Trace *trace)
{
    findings_free(&trace->findings);
    notebook_free(&trace->notebook);
    sorted_free(&trace->sorted);
    reading_close(trace);
    if (trace->model)
        trace_kind(trace)->destroy(trace->model);
    trace->model = NULL;
}

void trace_destroy(Trace *trace)
{
    close_model(trace);
    arena_free(&trace->arena);
    memory_free(trace->workspace.host, trace);
}

void trace_fail(Trace *trace, Status status, const char *cause)
{
    Str name = trace->source.name;
    name = str_skip(name, name.size - MIN(name.size, QUOTED_NAME_LIMIT));
    Error worded; /* `cause` may be the trace's own error */
    error_word(&worded, "%s: %s", name.data, cause);
    trace->error = worded;
    trace->failure = status;
    trace->state = TRACE_FAILED;
    trace->revision++;
    close_model(trace);
}

static void take_outcome(Trace *trace, Status status)
{
    trace->revision++;
    if (status != STATUS_OK)
        trace_fail(trace, status, error_message(&trace->error, status));
}

void trace_begin_file(Trace *trace, Member member)
{
    if (trace->state != TRACE_READING || !trace->source.is_set)
        return;
    trace_end_file(trace, NULL);
    size_t folder_size = member.path.size - member.name.size;
    member.path = arena_copy(&trace->arena, member.path);
    member.name = str_skip(member.path, folder_size);
    trace->warnings.file = copy_name(&trace->arena, member.path);
    trace->warnings.line = 0;
    if (trace->state == TRACE_READING)
        reading_begin(trace, member);
    take_outcome(trace, arena_status(&trace->arena));
}

bool trace_feed(Trace *trace, Str chunk)
{
    if (trace->reading.is_open)
        take_outcome(trace, reading_feed(trace, chunk));
    return trace->reading.is_open;
}

void trace_end_file(Trace *trace, const char *damage)
{
    if (!trace->source.is_set)
        trace_end(trace, damage);
    else if (trace->reading.is_open)
        take_outcome(trace, reading_finish(trace, damage));
}

void trace_fail_file(Trace *trace, const char *cause)
{
    if (trace->reading.is_open)
        take_outcome(trace, reading_give_up(trace, cause));
}

static Status finish_set(Trace *trace, const char *unreported_damage)
{
    trace->warnings.file = (Str){0};
    trace->warnings.line = 0;
    if (!trace->format && unreported_damage)
        return FAIL(&trace->error, STATUS_UNREADABLE, "%s, before any record of a trace",
                    unreported_damage);
    if (!trace->format)
        return FAIL(&trace->error, STATUS_UNREADABLE, "the folder holds no trace");
    if (unreported_damage)
        warnings_add(&trace->warnings, trace->was_cancelled ? "cancelled" : "truncated",
                     "%s; some files were not read", unreported_damage);
    if (trace->source.rival_count)
        warnings_add(&trace->warnings, "ambiguous-grouping",
                     "%zu tables were found with the same disassembly, which may be of another "
                     "run; name one pair with -c FILE -s DIR",
                     trace->source.rival_count + 1);
    return STATUS_OK;
}

static Status finish(Trace *trace, const char *damage)
{
    bool is_within_file = trace->reading.reader || !trace->source.is_set;
    if (trace->reading.is_open)
        TRY(reading_finish(trace, damage));
    if (trace->source.is_set)
        TRY(finish_set(trace, is_within_file ? NULL : damage));
    trace->state = TRACE_SETTLING;
    return STATUS_OK;
}

void trace_end(Trace *trace, const char *damage)
{
    if (trace->state == TRACE_READING)
        take_outcome(trace, finish(trace, damage));
}

void trace_cancel(Trace *trace)
{
    trace->was_cancelled |= trace->state == TRACE_READING;
    trace_end(trace, "loading was cancelled");
}

static Status add_own_figures(const Trace *trace, Params *params, Report *report)
{
    const Kind *kind = trace_kind(trace);
    if (!kind->summarise_cycles || !params_has(params, "cycles"))
        return kind->summarise(trace->model, report);
    return kind->summarise_cycles(trace->model, params, report);
}

Status trace_summarise(const Trace *trace, Params *params, Report *report)
{
    const Column file = {"file", NULL, VALUE_TEXT, NULL};
    const Column kind = {"kind", NULL, VALUE_TEXT, NULL};
    const Column format = {"format", "Format", VALUE_TEXT, NULL};
    const Column warnings = {"warning_count", "Warnings", VALUE_COUNT, NULL};
    report->title = trace->source.name;
    report_add(report, file, value_text(trace->source.name));
    report_add(report, kind, value_text(str_from_c(trace_kind(trace)->name)));
    report_add(report, format, value_text(str_from_c(trace->format->name)));
    TRY(add_own_figures(trace, params, report));
    report_add(report, warnings, value_whole(trace->warnings.total));
    return report_status(report);
}

void trace_write_verdict(const Trace *probe, Buffer *out)
{
    json_put_c(out, "format", probe->format ? probe->format->name : NULL);
    json_put_bool(out, "unknown", probe->failure == STATUS_UNKNOWN_FORMAT);
}

bool trace_step(Trace *trace)
{
    if (trace->state != TRACE_SETTLING) {
        bool has_sorted = sorted_step(&trace->sorted);
        bool has_worked =
            trace->model && trace_kind(trace)->work && trace_kind(trace)->work(trace->model);
        return findings_step(&trace->findings) || has_sorted || has_worked;
    }
    bool done = false;
    Status status = trace_kind(trace)->settle(trace->model, &done);
    if (done)
        trace->state = TRACE_READY;
    if (done || status != STATUS_OK)
        take_outcome(trace, status);
    return true;
}
