#include "cli/terminal.h"
#include "cli/verb.h"

static Status print_summary(Run *run, const Trace *trace, bool is_first)
{
    Buffer *params = run_begin_params(run, GROUP_OUTPUT);
    json_put_id(params, "trace", trace->id);
    json_put_bool(params, "header", is_first);
    TRY(run_request(run, "trace.summary"));
    if (!is_first && run->reply.media == MEDIA_TEXT)
        putchar('\n');
    return run_print_reply(run);
}

/* One trace is open at a time, and one that fails does not stop the rest. */
static Status summarise(Run *run)
{
    TRY(run_gather_paths(run, 0));
    if (!run->paths.traces.count)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "summary needs a trace; see fermata summary --help");
    size_t printed = 0;
    for (size_t i = 0; i < run->paths.traces.count; i++) {
        Trace *trace;
        TRY(run_load(run, &run->paths.traces.items[i], &trace));
        if (trace->state == TRACE_FAILED) {
            terminal_print_error(trace->error.message);
            run->exit_status = EXIT_REFUSED;
        } else {
            TRY(print_summary(run, trace, printed++ == 0));
        }
        engine_close(run->session.engine, trace);
    }
    return STATUS_OK;
}

const Verb summary_verb = {
    .name = "summary",
    .operands = "PATH...",
    .purpose = "print the headline figures",
    .details = "For a pipeline: ops, cycles, IPC, and flushes by estimated cause, per thread too.",
    .example = "fermata summary --json run.log.gz | jq .ipc",
    .groups = GROUP_OUTPUT | GROUP_STRICT,
    .run = summarise,
};
