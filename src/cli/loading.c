/* loading.c: from a verb's paths to loaded traces. */
#include "cli/terminal.h"
#include "cli/verb.h"
#include "native/feed.h"
#include "native/notes_file.h"

static bool is_worth_opening(void *context, const char *path)
{
    Error error;
    return !is_notes_file(path) && feed_probe(context, path, &error) != STATUS_UNKNOWN_FORMAT;
}

Status run_gather_paths(Run *run, size_t skipped)
{
    size_t stdin_count = 0;
    for (size_t i = skipped; i < run->arguments.word_count; i++) {
        const char *path = run->arguments.words[i];
        stdin_count += path_is_stdin(path);
        TRY(paths_add(&run->paths, path, is_worth_opening, &run->session.engine->cache));
    }
    if (stdin_count > 1)
        return FAIL(&run->error, STATUS_BAD_REQUEST, "standard input (-) can be read only once");
    return STATUS_OK;
}

Status run_open(Run *run, const char *path, Trace **trace)
{
    return session_open(&run->session, path, buffer_str(&run->settings), trace, &run->error);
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

Status run_load(Run *run, const char *path, Trace **trace)
{
    TRY(run_open(run, path, trace));
    finish_loading(run, *trace);
    if ((*trace)->state == TRACE_FAILED)
        return STATUS_OK;
    terminal_print_warnings(*trace);
    if ((*trace)->warnings.total && run->arguments.values[OPTION_STRICT])
        run->exit_status = MAX(run->exit_status, EXIT_CHECK_FAILED);
    return STATUS_OK;
}

Status run_load_all(Run *run)
{
    for (size_t i = 0; i < run->paths.list.count; i++) {
        Trace *trace;
        TRY(run_load(run, run->paths.list.items[i], &trace));
        if (trace->state == TRACE_FAILED)
            return FAIL(&run->error, trace->failure, "%s", trace->error.message);
    }
    return STATUS_OK;
}

Status run_require_one_path(Run *run, const char *verb)
{
    size_t count = run->paths.list.count;
    if (count == 1)
        return STATUS_OK;
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "%s takes one trace, and was given %zu; see fermata %s --help", verb, count, verb);
}
