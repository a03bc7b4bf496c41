/* export.c: a trace as a file of another sort, which the ending of its name chooses. */
#include "cli/verb.h"

enum {
    PIECES_PER_REPLY = 50000
};

typedef struct Exporter Exporter;
struct Exporter {
    const char *ending;
    const char *format; /* of a table's rows, or NULL */
    /* The paths have been gathered, and nothing is loaded yet. */
    Status (*write)(Run *run, const Exporter *exporter);
};

/* Replies that make a file when they are put end to end. */
typedef struct Stream {
    const char *method;
    const char *choice; /* the parameter that chooses what is written, and its value */
    const char *chosen;
    uint64_t count;
} Stream;

static Buffer *begin_params(Run *run, uint64_t offset, uint64_t limit)
{
    Buffer *params =
        run_begin_params(run, GROUP_EXPORT | GROUP_COST | GROUP_CODE | GROUP_SCOPE | GROUP_NAMES);
    json_put_count(params, "offset", offset);
    json_put_count(params, "limit", limit);
    json_put_bool(params, "header", offset == 0);
    return params;
}

static Status write_stream(Run *run, FILE *file, void *context)
{
    const Stream *stream = context;
    for (uint64_t offset = 0; !offset || offset < stream->count; offset += PIECES_PER_REPLY) {
        json_put_c(begin_params(run, offset, PIECES_PER_REPLY), stream->choice, stream->chosen);
        TRY(run_request(run, stream->method));
        Str bytes = reply_bytes(&run->reply);
        if (fwrite(bytes.data, 1, bytes.size, file) != bytes.size)
            break;
    }
    return STATUS_OK;
}

/* Loads the one trace, and asks how much of it there is. The answer is the arena's. */
static Status survey(Run *run, const char *method, Arena *arena, Params *reply)
{
    TRY(run_require_one_path(run, "export"));
    TRY(run_load_all(run));
    begin_params(run, 0, 0);
    TRY(run_request(run, method));
    *reply = (Params){.error = &run->error};
    return json_parse(arena, reply_bytes(&run->reply), &reply->object, &run->error);
}

static Status export_table(Run *run, const Exporter *exporter)
{
    Params reply;
    TRY(survey(run, "trace.table", &run->paths.arena, &reply));
    Stream stream = {"trace.table", "format", exporter->format, params_u64(&reply, "count", 0)};
    return run_stream_output(run, write_stream, &stream);
}

static Status export_document(Run *run, const Exporter *exporter)
{
    Params reply;
    TRY(survey(run, "trace.documents", &run->paths.arena, &reply));
    const Json *documents = json_member(reply.object, "documents");
    for (const Json *each = documents->first_child; each; each = each->next) {
        Params document = {each, &run->error, false};
        Stream stream = {"trace.document", "document", params_text(&document, "name", STR("")).data,
                         params_u64(&document, "count", 0)};
        if (str_is(params_text(&document, "ending", STR("")), exporter->ending))
            return run_stream_output(run, write_stream, &stream);
    }
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "a %s cannot be written as %s; its tables can, as .csv, .tsv or .jsonl",
                trace_kind(run->session.engine->traces[0])->name, exporter->ending);
}

static Status export_page(Run *run, const Exporter *exporter)
{
    (void)exporter;
    return run_export_page(run);
}

static const Exporter exporters[] = {
    {".csv", "csv", export_table},     {".tsv", "tsv", export_table},
    {".jsonl", "jsonl", export_table}, {".txt", NULL, export_document},
    {".json", NULL, export_document},  {".html", NULL, export_page},
};

static Status choose_exporter(Run *run, const Exporter **exporter)
{
    const char *output = run->arguments.values[OPTION_OUTPUT];
    const char *ending = output ? strrchr(output, '.') : NULL;
    char endings[ERROR_MESSAGE_SIZE / 2] = "";
    for (*exporter = exporters; *exporter < exporters + COUNT_OF(exporters); ++*exporter) {
        if (ending && str_equal_ignoring_case(str_from_c(ending), str_from_c((*exporter)->ending)))
            return STATUS_OK;
        size_t used = strlen(endings);
        snprintf(endings + used, sizeof endings - used, " %s", (*exporter)->ending);
    }
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "export needs -o FILE, with a name that ends in one of:%s", endings);
}

static Status export(Run *run)
{
    const Exporter *exporter;
    TRY(choose_exporter(run, &exporter));
    if (run->arguments.values[OPTION_TABLE] && !exporter->format)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "--table goes with a name that ends in .csv, .tsv or .jsonl");
    bool has_page_option =
        run->arguments.values[OPTION_LINK] || run->arguments.values[OPTION_PAGE_MB];
    if (has_page_option && exporter->write != export_page)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "--link and --page-mb go with a name that ends in .html");
    TRY(run_gather_paths(run, 0));
    TRY(run_check_output(run));
    return exporter->write(run, exporter);
}

const Verb export_verb = {
    .name = "export",
    .operands = "PATH -o FILE",
    .purpose = "write a table of the trace, or all of it in another form",
    .details = "The ending of FILE chooses:\n"
               "  .html              one page with the viewer, the traces and their notes, for "
               "offline use\n"
               "  .csv .tsv .jsonl   a table: the trace's first, or the one that --table names\n"
               "  .txt               a stall profile's listing, with the counts beside each line\n"
               "  .json              a timeline as Chrome's trace JSON, whole or a --span\n",
    .example = "fermata export run.log.gz --table ops -o ops.csv",
    .groups = GROUP_FILE | GROUP_PAGE | GROUP_EXPORT | GROUP_COST | GROUP_CODE | GROUP_SCOPE |
              GROUP_NAMES | GROUP_STRICT,
    .run = export,
};
