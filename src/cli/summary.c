#include "cli/summary_rows.h"
#include "cli/terminal.h"
#include "cli/verb.h"

/* What is to be printed of one trace. Both are empty if it has failed. */
typedef struct Summary {
    Arena arena;
    Str text;
    Buffer failures;
} Summary;

typedef struct Summaries {
    Summary *list;
    SummaryRow *rows; /* in the place of their texts, for many that people will read; or NULL */
    Str header;       /* of the CSV so far */
    bool is_of_one;   /* of many, a setting goes to those that heed it */
} Summaries;

static Status ask(Run *run, const Trace *trace, unsigned groups)
{
    json_put_id(run_begin_params(run, groups | GROUP_CYCLES), "trace", trace->id);
    return run_request(run, "trace.summary");
}

static Status describe(Run *run, const Trace *trace, Summary *summary, SummaryRow *row)
{
    if (run->arguments.assertion_count) {
        TRY(ask(run, trace, 0));
        TRY(run_check_assertions(run, &summary->failures));
    }
    TRY(ask(run, trace, GROUP_OUTPUT));
    if (row) {
        Params params = {.error = &run->error};
        TRY(json_parse(&summary->arena, buffer_str(&run->params), &params.object, &run->error));
        return summary_row_make(row, trace, &params, &summary->arena);
    }
    if (run->reply.media == MEDIA_JSON)
        buffer_append_byte(&run->reply.body, '\n');
    TRY(buffer_status(&run->reply.body));
    summary->text = arena_copy(&summary->arena, reply_bytes(&run->reply));
    return arena_status(&summary->arena);
}

/* A trace that fails does not stop the rest. */
static Status summarise_one(Run *run, const Group *group, size_t index, void *context)
{
    const Summaries *all = context;
    Trace *trace;
    TRY(run_load(run, group, &trace));
    Status status = STATUS_OK;
    if (trace->state == TRACE_FAILED) {
        terminal_write_error(run->remarks, trace->error.message);
        run->exit_status = EXIT_REFUSED;
    } else {
        status = all->is_of_one ? run_check_settings(run) : STATUS_OK;
        if (status == STATUS_OK)
            status = describe(run, trace, &all->list[index], all->rows ? &all->rows[index] : NULL);
    }
    engine_close(run->session.engine, trace);
    return status;
}

static void print_failures(Run *run, const Summaries *all, size_t index)
{
    run_print_failures(run, run->paths.traces.items[index].source.name.data,
                       buffer_str(&all->list[index].failures));
}

/* CSV has a header again only where another kind brings other columns. */
static Status print_one(Run *run, size_t index, void *context)
{
    Summaries *all = context;
    Str text = all->list[index].text;
    if (!text.size)
        return STATUS_OK;
    Str header = str_head(text, str_find_byte(text, '\n') + 1);
    if (run->arguments.values[OPTION_CSV] && str_equal(header, all->header))
        text = str_skip(text, header.size);
    all->header = header;
    fwrite(text.data, 1, text.size, stdout);
    TRY(run_flush_output(run));
    print_failures(run, all, index);
    return STATUS_OK;
}

static Status print_rows(Run *run, const Summaries *all)
{
    size_t count = run->paths.traces.count;
    Buffer out = buffer_make(&run->session.native.host);
    Status status =
        summary_rows_write(all->rows, count, &run->session.engine->cache, &run->paths.arena, &out);
    if (status == STATUS_OK && out.size)
        fwrite(out.data, 1, out.size, stdout);
    buffer_free(&out);
    TRY(status);
    TRY(run_flush_output(run));
    for (size_t i = 0; i < count; i++)
        print_failures(run, all, i);
    return STATUS_OK;
}

static Status summarise_all(Run *run, Summaries *all)
{
    size_t count = run->paths.traces.count;
    Host *host = &run->session.native.host;
    for (size_t i = 0; i < count; i++)
        all->list[i] = (Summary){.arena = arena_make(host), .failures = buffer_make(host)};
    Status status = run_for_each_trace(run, &(Chore){summarise_one, print_one, all});
    if (status == STATUS_OK && all->rows)
        status = print_rows(run, all);
    for (size_t i = 0; i < count; i++) {
        arena_free(&all->list[i].arena);
        buffer_free(&all->list[i].failures);
    }
    return status;
}

static Status summarise(Run *run)
{
    TRY(run_gather_paths(run, 0));
    size_t count = run->paths.traces.count;
    if (!count)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "summary needs a trace; see fermata summary --help");
    Arena *arena = &run->paths.arena;
    Summaries all = {.list = arena_allocate(arena, count, sizeof(Summary)),
                     .is_of_one = count == 1};
    if (count > 1 && !run->arguments.values[OPTION_JSON] && !run->arguments.values[OPTION_CSV])
        all.rows = arena_allocate(arena, count, sizeof(SummaryRow));
    TRY(arena_status(arena));
    return summarise_all(run, &all);
}

const Verb summary_verb = {
    .name = "summary",
    .operands = "PATH...",
    .purpose = "print the headline figures",
    .details = "Many traces are read in parallel, and get a row each. One alone gets:\n"
               "  pipeline   ops, cycles, IPC, flushes by estimated cause, and the longest gaps\n"
               "  listing    samples by shader and by reason\n"
               "  timeline   ranges, GPU work and domains; MPI ranks, and the worst imbalance\n"
               "  graph      phases, functions and events",
    .example = "fermata summary --assert 'ipc >= 0.9 && flushed / ops < 0.1' runs/",
    .groups = GROUP_OUTPUT | GROUP_CYCLES | GROUP_STRICT | GROUP_ASSERT,
    .run = summarise,
};
