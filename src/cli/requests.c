/* requests.c: from a verb's options to a request, and from its reply to stdout. */
#include "cli/terminal.h"
#include "cli/verb.h"

#include <errno.h>

Buffer *run_begin_params(Run *run, unsigned groups)
{
    const char *const *values = run->arguments.values;
    Buffer *params = &run->params;
    run->param_groups = groups;
    buffer_clear(params);
    json_begin_object(params, NULL);
    arguments_write_params(&run->arguments, groups, params);
    if (groups & GROUP_OUTPUT)
        json_put_c(params, "format",
                   values[OPTION_JSON]  ? "json"
                   : values[OPTION_CSV] ? "csv"
                                        : "text");
    return params;
}

/* With two traces open, the engine's own words tell them apart. */
static void word_failure(Run *run, Status status)
{
    const Engine *engine = run->session.engine;
    bool is_of_option = arguments_reword(&run->arguments, run->param_groups, &run->error);
    if (engine->trace_count != 1 || !(is_of_option || status == STATUS_NOT_FOUND))
        return;
    const Error cause = run->error;
    error_word(&run->error, "%s: %s", engine->traces[0]->source.name.data,
               error_message(&cause, status));
}

Status run_request(Run *run, const char *method)
{
    json_end_object(&run->params);
    TRY(buffer_status(&run->params));
    Status status = session_request(&run->session, method, buffer_str(&run->params), &run->reply);
    run->error = run->reply.error;
    if (status != STATUS_OK)
        word_failure(run, status);
    return status;
}

Status run_print_reply(Run *run)
{
    terminal_print_output(reply_bytes(&run->reply));
    if (run->reply.media == MEDIA_JSON)
        putchar('\n');
    return run_flush_output(run);
}

Status run_flush_output(Run *run)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        return FAIL(&run->error, STATUS_UNREADABLE, "cannot write the output: %s", strerror(errno));
    return STATUS_OK;
}
