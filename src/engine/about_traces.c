/* about_traces.c: requests about a trace as a whole. */
#include "engine/request.h"

enum {
    SUMMARY_SCHEMA = 1
};

static const char *state_name(const Trace *trace)
{
    if (trace->state == TRACE_FAILED)
        return "failed";
    if (trace_is_loading(trace))
        return "loading";
    return trace->was_cancelled ? "cancelled" : "ready";
}

static void write_state(Buffer *out, const Trace *trace)
{
    json_put_id(out, "trace", trace->id);
    json_put_text(out, "file", trace->source.name);
    json_put_c(out, "state", state_name(trace));
    json_put_c(out, "kind", trace->model ? trace_kind(trace)->name : NULL);
    json_put_c(out, "format", trace->model ? trace->format->name : NULL);
    json_put_count(out, "revision", trace->revision);
    json_put_count(out, "reloads", trace->reload_count);
    json_put_bool(out, "following", trace->is_followed && !trace->was_cancelled);
    json_put_count(out, "bytes_read", trace->consumed);
    value_write_json(out, &(Column){.name = "bytes", .type = VALUE_COUNT},
                     value_if(trace->source.size, value_whole(trace->source.size)));
    json_put_count(out, "warning_count", trace->warnings.total);
    json_put_c(out, "message", trace->state == TRACE_FAILED ? trace->error.message : NULL);
}

Status handle_list(Request *request)
{
    json_begin_array(request->out, "traces");
    for (size_t i = 0; i < request->engine->trace_count; i++) {
        json_begin_object(request->out, NULL);
        write_state(request->out, request->engine->traces[i]);
        json_end_object(request->out);
    }
    json_end_array(request->out);
    return STATUS_OK;
}

static void write_example(Buffer *out, const WarningExample *example)
{
    if (example->file.size)
        json_put_text(out, "file", example->file);
    value_write_json(out, &(Column){.name = "line", .type = VALUE_COUNT},
                     value_if(example->line, value_whole(example->line)));
    json_put_c(out, "message", example->message);
}

static void write_examples(Buffer *out, const Warning *warning)
{
    json_begin_array(out, "examples");
    for (size_t i = 0; i < warning_example_count(warning); i++) {
        json_begin_object(out, NULL);
        write_example(out, &warning->examples[i]);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_warnings(Buffer *out, const Warnings *warnings, bool with_examples)
{
    json_begin_array(out, "warnings");
    for (size_t i = 0; i < warnings->count; i++) {
        const Warning *warning = &warnings->by_code[i];
        json_begin_object(out, NULL);
        json_put_c(out, "code", warning->code);
        json_put_count(out, "count", warning->count);
        write_example(out, &warning->examples[0]);
        if (with_examples)
            write_examples(out, warning);
        json_end_object(out);
    }
    json_end_array(out);
}

Status handle_warnings(Request *request)
{
    json_put_count(request->out, "count", request->trace->warnings.total);
    write_warnings(request->out, &request->trace->warnings, true);
    return STATUS_OK;
}

static Status write_summary(Request *request, const Report *report)
{
    Media media = request_choose_format(request);
    if (media == MEDIA_TEXT)
        return report_write_text(report, request->out);
    if (media == MEDIA_CSV)
        return report_write_csv(report, params_bool(&request->params, "header", true),
                                request->out);
    json_put_count(request->out, "schema", SUMMARY_SCHEMA);
    json_put_bool(request->out, "complete",
                  request->trace->state == TRACE_READY && !request->trace->was_cancelled);
    TRY(report_write_json(report, request->out));
    write_warnings(request->out, &request->trace->warnings, false);
    return STATUS_OK;
}

static Status write_panel_summary(Request *request, const Report *report)
{
    return report_describe(report, request->out);
}

static Status summarise(Request *request, Status (*write)(Request *request, const Report *report))
{
    bool has_cycles = trace_kind(request->trace)->summarise_cycles != NULL;
    TRY(request_check_parameters(request, NULL, "summary", has_cycles ? NAMES("cycles") : NULL));
    Report report = report_make(&request->engine->cache);
    Status status = trace_summarise(request->trace, &request->params, &report);
    if (status == STATUS_OK)
        status = write(request, &report);
    report_free(&report);
    return status;
}

Status handle_summary(Request *request)
{
    return summarise(request, write_summary);
}

Status handle_panel_summary(Request *request)
{
    return summarise(request, write_panel_summary);
}

/* Before the model changes under what refers to it. */
static void forget_answers(Engine *engine, Trace *trace)
{
    engine_forget_comparisons(engine, trace);
    findings_free(&trace->findings);
    sorted_free(&trace->sorted);
    trace->revision++;
}

/* A model that the host has failed may be half changed, and would then give wrong answers. */
static Status finish_change(Trace *trace, Status status)
{
    if (status == STATUS_NO_MEMORY)
        trace_fail(trace, status, status_message(status));
    return status;
}

Status handle_configure(Request *request)
{
    Trace *trace = request->trace;
    Str subject = arena_printf(&request->arena, "the format %s", trace->format->name);
    TRY(arena_status(&request->arena));
    TRY(params_check_names(&request->params,
                           (Accepted){subject.data, trace->format->settings,
                                      trace_kind(trace)->settings, request_common_parameters}));
    forget_answers(request->engine, trace);
    TRY(finish_change(trace, trace_kind(trace)->configure(trace->model, &request->params)));
    TRY(trace_keep_settings(trace, request->params.object));
    write_state(request->out, trace);
    return STATUS_OK;
}

Status handle_absorb(Request *request)
{
    Trace *trace = request->trace;
    Trace *other;
    Error *error = request->params.error;
    TRY(request_find_trace(request, "other", 1, &other));
    TRY(request_require_model(request, other));
    if (trace_is_loading(trace) || trace_is_loading(other))
        return FAIL(error, STATUS_BUSY, "files are added once both traces have loaded");
    const Kind *kind = trace_kind(trace);
    if (other == trace || trace_kind(other) != kind || !kind->absorb)
        return FAIL(error, STATUS_BAD_REQUEST, "%s cannot be added to %s", other->source.name.data,
                    trace->source.name.data);
    forget_answers(request->engine, trace);
    forget_answers(request->engine, other);
    TRY(finish_change(other,
                      finish_change(trace, kind->absorb(trace->model, other->model, error))));
    trace->source.size += other->source.size;
    trace->consumed += other->consumed;
    json_put_id(request->out, "closed", other->id);
    engine_close(request->engine, other);
    write_state(request->out, trace);
    return STATUS_OK;
}

Status handle_cancel(Request *request)
{
    trace_cancel(request->trace);
    write_state(request->out, request->trace);
    return STATUS_OK;
}

Status handle_close(Request *request)
{
    json_put_id(request->out, "closed", request->trace->id);
    engine_close(request->engine, request->trace);
    return STATUS_OK;
}
