#include "cli/verb.h"

#include <unistd.h>

static Status ask(Run *run)
{
    const Arguments *arguments = &run->arguments;
    Str params = str_from_c(arguments->word_count > 1 ? arguments->words[1] : "");
    if (arguments->word_count == 2 &&
        (str_is(params, "-") || access(arguments->words[1], F_OK) == 0))
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "the parameters come before the path; give '{}' for none");
    TRY(run_gather_paths(run, 2));
    TRY(run_load_all(run));
    Status status = session_request(&run->session, arguments->words[0], params, &run->reply);
    run->error = run->reply.error;
    return status;
}

static Status call(Run *run)
{
    if (run->arguments.values[OPTION_LIST]) {
        run_begin_params(run, GROUP_OUTPUT);
        TRY(run_request(run, "engine.methods"));
        return run_print_reply(run);
    }
    if (!run->arguments.word_count)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "call needs a method; fermata call --list names them");
    /* A script reads every failure as JSON on stdout, also one to load. */
    Status status = ask(run);
    if (status != STATUS_OK) {
        run->reply.error = run->error;
        reply_fail(&run->reply, status);
    }
    TRY(run_print_reply(run));
    return status;
}

const Verb call_verb = {
    .name = "call",
    .operands = "METHOD JSON PATH...",
    .purpose = "make any request of the engine",
    .details = "JSON is an object of parameters, and the reply goes to stdout. A failure is\n"
               "{\"error\": CODE, \"message\": ...} there, with exit status 2.",
    .example = "fermata call trace.inspect '{\"op\": \"812\"}' run.log.gz",
    .groups = GROUP_CALL | GROUP_STRICT,
    .run = call,
};
