/* loading.c: from a verb's paths to loaded traces. */
#include "cli/terminal.h"
#include "cli/verb.h"
#include "native/file.h"

static size_t count_stdin(const Paths *paths)
{
    size_t count = 0;
    for (size_t i = 0; i < paths->traces.count; i++) {
        const Group *group = &paths->traces.items[i];
        for (size_t k = 0; k < group->count; k++)
            count += path_is_stdin(group->members[k].path.data);
    }
    return count;
}

Status run_gather_paths(Run *run, size_t skipped)
{
    const Arguments *arguments = &run->arguments;
    const char *table = arguments->values[OPTION_STALL_CSV];
    const char *shaders = arguments->values[OPTION_SHADERS];
    if (table || shaders)
        TRY(paths_add_set(&run->paths, table, shaders, &run->error));
    if (arguments->word_count > skipped)
        TRY(paths_add(&run->paths, arguments->words + skipped, arguments->word_count - skipped));
    if (arguments->values[OPTION_PERF])
        TRY(paths_add_companion(&run->paths, arguments->values[OPTION_PERF], &run->error));
    if (count_stdin(&run->paths) > 1)
        return FAIL(&run->error, STATUS_BAD_REQUEST, "standard input (-) can be read only once");
    return STATUS_OK;
}

static void finish_loading(Run *run, const Trace *trace)
{
    Host *host = &run->session.native.host;
    ProgressBar bar = {.started = host->nanoseconds(host)};
    while (trace_is_loading(trace)) {
        session_advance(&run->session);
        double size = (double)trace->source.size;
        progress_bar_update(&bar, host->nanoseconds(host),
                            size > 0 ? (double)trace->consumed / size : -1, trace->consumed);
    }
    progress_bar_erase(&bar);
}

static void finish_loading_in_team(Run *run, Trace *trace)
{
    for (uint64_t counted = 0; trace_is_loading(trace); counted = trace->consumed) {
        session_advance(&run->session);
        run->teamwork->consumed += trace->consumed - counted;
        if (run->teamwork->is_called_off)
            trace_fail(trace, STATUS_BUSY, "it is no longer wanted");
    }
}

/* Only the whole trace tells whether it has that stage. */
static void check_dispatch_stage(const Run *run, Trace *trace)
{
    if (!run->arguments.values[OPTION_DISPATCH_STAGE] || trace->state == TRACE_FAILED)
        return;
    Error error = {0};
    Status status = trace_apply_settings(trace, &error);
    if (status != STATUS_OK)
        trace_fail(trace, status, error_message(&error, status));
}

/* The engine has refused a setting under the name of its parameter. */
static void reword_failure(const Run *run, Trace *trace)
{
    Str rest = str_from_c(trace->error.message);
    if (!str_take_prefix(&rest, trace->source.name) || !str_take_prefix(&rest, STR(": ")))
        return;
    Error cause = {0};
    error_word(&cause, "%s", rest.data);
    if (arguments_reword(&run->arguments, GROUP_SETTINGS, &cause))
        error_word(&trace->error, "%s: %s", trace->source.name.data, cause.message);
}

Status run_load(Run *run, const Group *group, Trace **trace)
{
    TRY(session_open(&run->session, group, buffer_str(&run->settings), trace, &run->error));
    if (run->teamwork)
        finish_loading_in_team(run, *trace);
    else
        finish_loading(run, *trace);
    check_dispatch_stage(run, *trace);
    if ((*trace)->state == TRACE_FAILED) {
        reword_failure(run, *trace);
        return STATUS_OK;
    }
    terminal_write_warnings(run->remarks, *trace);
    if ((*trace)->warnings.total && run->arguments.values[OPTION_STRICT])
        run->exit_status = MAX(run->exit_status, EXIT_CHECK_FAILED);
    return STATUS_OK;
}

Status run_require_loaded(Run *run, const Trace *trace)
{
    if (trace->state == TRACE_FAILED)
        return FAIL(&run->error, trace->failure, "%s", trace->error.message);
    return STATUS_OK;
}

static bool is_heeded(Str setting, const void *context)
{
    const Engine *engine = context;
    for (size_t i = 0; i < engine->trace_count; i++) {
        const Trace *trace = engine->traces[i];
        if (str_is_among(setting, trace->format->settings) ||
            str_is_among(setting, trace_kind(trace)->settings))
            return true;
    }
    return !engine->trace_count;
}

Status run_check_settings(Run *run)
{
    const Engine *engine = run->session.engine;
    const char *option = arguments_find_unread(&run->arguments, GROUP_SETTINGS, is_heeded, engine);
    if (!option)
        return STATUS_OK;
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "%s: %s does not apply to the format %s; leave it out",
                engine->traces[0]->source.name.data, option, engine->traces[0]->format->name);
}

Status run_load_all(Run *run)
{
    for (size_t i = 0; i < run->paths.traces.count; i++) {
        Trace *trace;
        TRY(run_load(run, &run->paths.traces.items[i], &trace));
        TRY(run_require_loaded(run, trace));
    }
    return run_check_settings(run);
}

Status run_require_one_path(Run *run, const char *verb)
{
    size_t count = run->paths.traces.count;
    if (count == 1)
        return STATUS_OK;
    if (!count)
        return FAIL(&run->error, STATUS_BAD_REQUEST, "%s needs a trace; see fermata %s --help",
                    verb, verb);
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "%s takes one trace, and was given %zu; see fermata %s --help", verb, count, verb);
}
