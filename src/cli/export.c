/* export.c: a trace as a file of another sort, which the ending of its name chooses. */
#include "cli/verb.h"
#include "native/compressor.h"

typedef struct Ending {
    const char *text;
    const char *format;   /* of a table's rows; or NULL */
    const char *document; /* the ending that the document has; or NULL */
} Ending;

static const Ending endings[] = {
    {".csv", "csv", NULL},  {".tsv", "tsv", NULL},         {".jsonl", "jsonl", NULL},
    {".txt", NULL, ".txt"}, {".json", NULL, ".json"},      {".dot", NULL, ".dot"},
    {".gv", NULL, ".dot"},  {".log", NULL, KANATA_ENDING}, {".kanata", NULL, KANATA_ENDING},
    {".html", NULL, NULL},
};

/* For a name that tells only of its compression: the kind's own first document. */
static const Ending no_ending = {"a compressed file of its own", NULL, NULL};

typedef struct Export {
    const Ending *ending;
    Compression compression;
    Stream stream;
    Compressor *compressor;
    FILE *file;
    Status status;
} Export;

static bool compress(void *context, Str bytes)
{
    Export *export = context;
    export->status = compressor_write(export->compressor, bytes, false);
    return export->status == STATUS_OK && !ferror(export->file);
}

static Status pour_and_finish(Run *run, Export *export)
{
    TRY(stream_pour(run, &export->stream, compress, export));
    TRY(export->status);
    return compressor_write(export->compressor, STR(""), true);
}

static Status write_stream(Run *run, FILE *file, void *context)
{
    Export *export = context;
    export->file = file;
    export->compressor = compressor_create(export->compression, file);
    if (!export->compressor)
        return STATUS_NO_MEMORY;
    Status status = pour_and_finish(run, export);
    compressor_destroy(export->compressor);
    return status;
}

static Status choose_stream(Run *run, const Trace *trace, const Ending *ending, Stream *stream)
{
    if (ending->format)
        return stream_of_table(run, trace, ending->format, stream);
    TRY(stream_of_document(run, trace, ending->document, stream));
    if (stream->chosen)
        return STATUS_OK;
    const Kind *kind = trace_kind(trace);
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "%s: a %s cannot be written as %s; it can as %s or .html, and its tables as .csv, "
                ".tsv or .jsonl",
                trace->source.name.data, kind->name, ending->text, kind->documents[0].ending);
}

static Status export_stream(Run *run, Export *export)
{
    TRY(run_require_one_path(run, "export"));
    TRY(run_load_all(run));
    TRY(choose_stream(run, run->session.engine->traces[0], export->ending, &export->stream));
    return run_stream_output(run, write_stream, export);
}

static Status read_name(Run *run, Export *export)
{
    Str name = run_output_name(run, "csv");
    export->compression = compression_take_ending(&name);
    size_t after_dot = str_after_last(name, '.');
    Str last = after_dot ? str_skip(name, after_dot - 1) : STR("");
    char known[ERROR_MESSAGE_SIZE / 2] = "";
    for (export->ending = endings; export->ending < endings + COUNT_OF(endings); export->ending++) {
        if (str_equal_ignoring_case(last, str_from_c(export->ending->text)))
            return STATUS_OK;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, " %s", export->ending->text);
    }
    export->ending = &no_ending;
    if (export->compression)
        return STATUS_OK;
    if (name.size && run->arguments.values[OPTION_FORMAT])
        return FAIL(&run->error, STATUS_BAD_REQUEST, "--format must be one of:%s", known);
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "export needs -o FILE, with a name that ends in one of:%s", known);
}

static bool is_page(const Export *export)
{
    return strcmp(export->ending->text, ".html") == 0;
}

static Status check_options(Run *run, const Export *export)
{
    const char *const *values = run->arguments.values;
    const char *fault = NULL;
    const char *filter = arguments_find_unread(&run->arguments, EXPORT_FILTERS, NULL, NULL);
    if (filter && is_page(export) && !values[OPTION_TABLE])
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "a page cannot be narrowed by %s; of a timeline, export a .json with it first",
                    filter);
    if (values[OPTION_TABLE] && !export->ending->format)
        fault = "--table goes with a name that ends in .csv, .tsv or .jsonl";
    else if ((values[OPTION_LINK] || values[OPTION_PAGE_MB]) && !is_page(export))
        fault = "--link and --page-mb go with a name that ends in .html";
    else if (values[OPTION_LINK] && run_cuts_out(run))
        fault = "--link cannot go with --rows or --cycles, since a cut-out has other rows";
    else if (export->compression && is_page(export))
        fault = "a page is compressed within; give a name that ends in .html";
    return fault ? FAIL(&run->error, STATUS_BAD_REQUEST, "%s", fault) : STATUS_OK;
}

static Status export(Run *run)
{
    Export export = {0};
    TRY(read_name(run, &export));
    TRY(check_options(run, &export));
    if (!export.ending->format || export.compression)
        TRY(run_refuse_terminal(run));
    TRY(run_gather_paths(run, 0));
    TRY(run_check_output(run));
    return is_page(&export) ? run_export_page(run) : export_stream(run, &export);
}

const Verb export_verb = {
    .name = "export",
    .operands = "PATH -o FILE",
    .purpose = "write a table, a cut-out, or the trace in another form",
    .details = "The ending of FILE chooses:\n"
               "  .html              one offline page with the viewer, the traces and their notes\n"
               "  .csv .tsv .jsonl   a table: the trace's first, or the one that --table names\n"
               "  .log .kanata       a pipeline as a Kanata log, also one from gem5\n"
               "  .txt               a stall profile's listing, with the counts beside each line\n"
               "  .json              a timeline as Chrome's trace JSON, whole or a --span\n"
               "  .dot .gv           a compiler's --phase, for Graphviz\n"
               "A further .gz or .zst compresses any but a page. --rows and --cycles cut out part\n"
               "of a pipeline, for a log, a page or a table: whole ops, alive in those cycles.\n"
               "-o - writes to standard output: CSV, or another --format. The tables are:\n"
               "  pipeline   ops, phases, activity\n"
               "  listing    instructions, shaders, waits, unmatched\n"
               "  timeline   ranges, statistics, tree, counters, arrows, lanes, matrix, messages,\n"
               "             steps; of an MPI run also calls, ranks\n"
               "  graph      nodes, edges, blocks, phases, instructions, functions",
    .example = "fermata export run.log.gz --cycles 1200:1500 -o stall.log.gz",
    .groups = GROUP_FILE | GROUP_FORMAT | GROUP_PAGE | GROUP_CUT | EXPORT_FILTERS | GROUP_STRICT,
    .run = export,
};
