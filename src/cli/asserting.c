/* asserting.c: --assert, held to a reply. */
#include "cli/terminal.h"
#include "cli/verb.h"
#include "text/assertion.h"

static Status check_each(Run *run, Arena *arena, Buffer *failures)
{
    const Json *object;
    TRY(json_parse(arena, reply_bytes(&run->reply), &object, &run->error));
    for (size_t i = 0; i < run->arguments.assertion_count; i++) {
        Error fault = {0};
        Status status =
            assertion_check(str_from_c(run->arguments.assertions[i]), object, failures, &fault);
        if (status != STATUS_OK)
            return FAIL(&run->error, status, "--assert: %s", error_message(&fault, status));
    }
    return STATUS_OK;
}

Status run_check_assertions(Run *run, Buffer *failures)
{
    Arena arena = arena_make(failures->host);
    Status status = check_each(run, &arena, failures);
    arena_free(&arena);
    return status;
}

void run_print_failures(Run *run, const char *subject, Str failures)
{
    while (failures.size) {
        Str line = str_take_until(&failures, '\n');
        Error worded;
        error_word(&worded, "%s: assertion failed: %.*s", subject, (int)line.size, line.data);
        terminal_print_error(worded.message);
        run->exit_status = MAX(run->exit_status, EXIT_CHECK_FAILED);
    }
}
