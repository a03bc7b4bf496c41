/* results.c: printing the results of a search, however many, a reply at a time. */
#include "cli/terminal.h"
#include "cli/verb.h"

enum {
    ROWS_PER_REPLY = 10000
};

typedef struct Results {
    Run *run;
    const Finder *finder;
    uint64_t count; /* to print */
    Error remark;   /* on the results as a whole, for which CSV has no place */
} Results;

static Buffer *begin_params(const Results *results, const char *format, uint64_t offset,
                            uint64_t limit)
{
    Run *run = results->run;
    Buffer *params = run_begin_params(run, results->finder->groups);
    if (results->finder->parameter)
        json_put_c(params, results->finder->parameter, run->arguments.words[0]);
    const Engine *engine = run->session.engine;
    /* Of one trace, it compares two parts. */
    if (strcmp(results->finder->method, "trace.diff") == 0)
        json_put_id(params, "after", engine->traces[engine->trace_count - 1]->id);
    json_put_c(params, "format", format);
    json_put_count(params, "offset", offset);
    json_put_count(params, "limit", limit);
    json_put_bool(params, "header", offset == 0);
    json_put_bool(params, "brief", !run->arguments.values[OPTION_JSON]);
    return params;
}

/* Asks for no rows until the search is done, and leaves that last reply. */
static Status await_results(Results *results)
{
    Run *run = results->run;
    Host *host = &run->session.native.host;
    Arena arena = arena_make(host);
    ProgressBar bar = {.started = host->nanoseconds(host)};
    Status status = STATUS_OK;
    for (bool done = false; status == STATUS_OK && !done; arena_free(&arena)) {
        session_step(&run->session);
        json_put_bool(begin_params(results, "json", 0, 0), "wait", false);
        Params reply = {.error = &run->error};
        status = run_request(run, results->finder->method);
        if (status == STATUS_BUSY) { /* the kind has work to do before the search can start */
            status = STATUS_OK;
            run->error = (Error){0};
            continue;
        }
        if (status == STATUS_OK)
            status = json_parse(&arena, reply_bytes(&run->reply), &reply.object, &run->error);
        done = params_bool(&reply, "done", false);
        results->count = params_u64(&reply, "count", 0);
        error_word(&results->remark, "%s", params_text(&reply, "remark", STR("")).data);
        progress_bar_update(&bar, host->nanoseconds(host), params_real(&reply, "progress", 0, 0, 2),
                            0);
    }
    progress_bar_erase(&bar);
    return status;
}

static Status request_rows(const Results *results, const char *format, uint64_t offset)
{
    begin_params(results, format, offset, MIN(results->count - offset, ROWS_PER_REPLY));
    return run_request(results->run, results->finder->method);
}

/* The reply with no rows ends in "[]}". The rows go between those brackets. */
static Status print_json(const Results *results)
{
    Run *run = results->run;
    const char ending[] = "]}";
    fwrite(run->reply.body.data, 1, run->reply.body.size - strlen(ending), stdout);
    for (uint64_t offset = 0; offset < results->count; offset += ROWS_PER_REPLY) {
        TRY(request_rows(results, "jsonl", offset));
        const char *separator = offset ? "," : "";
        for (Str lines = reply_bytes(&run->reply); lines.size; separator = ",") {
            Str line = str_take_until(&lines, '\n');
            fputs(separator, stdout);
            fwrite(line.data, 1, line.size, stdout);
        }
        TRY(run_flush_output(run));
    }
    puts(ending);
    return run_flush_output(run);
}

static Status print_pages(const Results *results, const char *format)
{
    for (uint64_t offset = 0; offset == 0 || offset < results->count; offset += ROWS_PER_REPLY) {
        TRY(request_rows(results, format, offset));
        TRY(run_print_reply(results->run));
    }
    return STATUS_OK;
}

/* The formulas see the first rows, whatever --limit says. */
static Status check_results(const Results *results, Buffer *failures)
{
    if (!results->run->arguments.assertion_count)
        return STATUS_OK;
    TRY(request_rows(results, "json", 0));
    TRY(run_check_assertions(results->run, failures));
    begin_params(results, "json", 0, 0);
    return run_request(results->run, results->finder->method);
}

static Status check_and_print(Results *results, uint64_t limit, Buffer *failures)
{
    const char *const *values = results->run->arguments.values;
    TRY(await_results(results));
    TRY(check_results(results, failures));
    results->count = MIN(results->count, limit);
    if (values[OPTION_JSON])
        return print_json(results);
    if (values[OPTION_CSV] && results->remark.message[0])
        terminal_print_error(results->remark.message);
    return print_pages(results, values[OPTION_CSV] ? "csv" : "text");
}

Status run_print_results(Run *run, const Finder *finder)
{
    uint64_t limit = UINT64_MAX;
    TRY(arguments_number(&run->arguments, OPTION_LIMIT, 0, UINT64_MAX, &limit, &run->error));
    TRY(run_load_all(run));
    Buffer failures = buffer_make(&run->session.native.host);
    Status status = check_and_print(&(Results){.run = run, .finder = finder}, limit, &failures);
    if (status == STATUS_OK)
        run_print_failures(run, finder->verb, buffer_str(&failures));
    buffer_free(&failures);
    return status;
}

Status run_finder(Run *run, const Finder *finder)
{
    const Arguments *arguments = &run->arguments;
    bool has_set = arguments->values[OPTION_SHADERS] || arguments->values[OPTION_STALL_CSV];
    if (!arguments->word_count || arguments->word_count + has_set < 2)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "%s needs a %s and a trace; see fermata %s --help", finder->verb,
                    finder->parameter, finder->verb);
    TRY(run_gather_paths(run, 1));
    TRY(run_require_one_path(run, finder->verb));
    return run_print_results(run, finder);
}
