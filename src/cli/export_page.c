/* export_page.c: the viewer and some traces as one HTML file, which ui/web/report.ts reads.
 *
 * After the viewer's script come the traces' files, in pieces, and last the JSON that says what
 * they are. All of that is in base64, so nothing from a trace can become markup. */
#include "cli/terminal.h"
#include "cli/verb.h"
#include "native/packer.h"
#include "server/assets.h"

#include <inttypes.h>

enum {
    DEFAULT_PAGE_MB = 64,
    PAGE_MB_LIMIT = 256,
    /* A page opened from disk has no storage, and the browser must hold what it makes of these. */
    PLAIN_MB_LIMIT = 1024,
    PIECE_SIZE = 3 << 18, /* decoded in one go */
};

typedef struct Export {
    Packer packer;
    Buffer contents;
} Export;

static void write_base64(Str bytes, FILE *file)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (; bytes.size; bytes = str_skip(bytes, 3)) {
        Str part = str_head(bytes, 3);
        unsigned char three[3] = {0};
        memcpy(three, part.data, part.size);
        unsigned bits = (unsigned)three[0] << 16 | (unsigned)three[1] << 8 | three[2];
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(i <= part.size ? digits[bits >> (18 - 6 * i) & 63] : '=', file);
    }
}

static void write_element(const char *attribute, Str bytes, FILE *file)
{
    fprintf(file, "<script type=\"text/plain\" %s>", attribute);
    write_base64(bytes, file);
    fputs("\n</script>\n", file);
}

static Str frame_of(const Packer *packer, const PackedFile *file)
{
    return str_between(packer->frames.data + file->start, packer->frames.data + file->end);
}

static Status write_page(Run *run, FILE *file, void *context)
{
    (void)run;
    const Export *export = context;
    Str start = asset_named(STR("report-start.html"))->bytes;
    fwrite(start.data, 1, start.size, file);
    for (size_t i = 0; i < export->packer.files.count; i++) {
        Str rest = frame_of(&export->packer, &export->packer.files.items[i]);
        for (; rest.size; rest = str_skip(rest, PIECE_SIZE))
            write_element("class=\"piece\"", str_head(rest, PIECE_SIZE), file);
    }
    write_element("id=\"contents\"", buffer_str(&export->contents), file);
    fputs("</head>\n<body><noscript>This page needs JavaScript.</noscript></body>\n</html>\n",
          file);
    return STATUS_OK;
}

static void describe_file(const Packer *packer, const PackedFile *file, Buffer *out)
{
    Member member = file->member;
    /* The page is for other people, who need not learn of the user's folders. */
    Str name = member_folder(member).size ? member.name : base_name(member.path);
    json_begin_object(out, NULL);
    json_put_text(out, "path", name);
    json_put_text(out, "name", name);
    json_put_bool(out, "lead", member.is_lead);
    json_put_c(out, "damage", file->damage);
    json_put_count(out, "pieces", (frame_of(packer, file).size + PIECE_SIZE - 1) / PIECE_SIZE);
    json_end_object(out);
}

/* Pages on one disk share the browser's storage, so each has a key of its own for later notes. */
static Status describe_notes(Run *run, const Trace *trace, Buffer *out)
{
    Buffer *params = run_begin_params(run, 0);
    json_put_id(params, "trace", trace->id);
    json_put_bool(params, "placed", run_cuts_out(run));
    Status status = run_request(run, "notes.export");
    if (status == STATUS_NOTES_FAILED) {
        terminal_print_error(run->error.message);
        terminal_print_error("the page is written without notes");
        return STATUS_OK;
    }
    TRY(status);
    Str document = reply_bytes(&run->reply);
    char key[sizeof "page-0123456789abcdef-0123456789abcdef"];
    snprintf(key, sizeof key, "page-%016" PRIx64 "-%016" PRIx64, trace->fingerprint.hash,
             str_hash(document) + str_hash(base_name(trace->source.name)) + trace->id);
    json_begin_object(out, "notes");
    json_put_c(out, "key", key);
    json_put_text(out, "document", document);
    json_end_object(out);
    return STATUS_OK;
}

static Status describe_trace(Run *run, const Packer *packer, const Trace *trace, Buffer *out)
{
    json_begin_object(out, NULL);
    json_put_text(out, "name", base_name(trace->source.name));
    json_put_bool(out, "set", trace->source.is_set);
    json_put_count(out, "rivals", trace->source.rival_count);
    json_begin_array(out, "members");
    for (size_t i = 0; i < packer->files.count; i++) {
        if (packer->files.items[i].trace == trace->id)
            describe_file(packer, &packer->files.items[i], out);
    }
    json_end_array(out);
    TRY(describe_notes(run, trace, out));
    json_end_object(out);
    return STATUS_OK;
}

/* What follows the # of a link to a view, without the token, which comes first. */
static Status view_of_link(Run *run, Str *view)
{
    const char *link = run->arguments.values[OPTION_LINK];
    const char *mark = link ? strchr(link, '#') : NULL;
    *view = str_from_c(mark ? mark + 1 : "");
    if (str_starts_with(*view, STR("token=")))
        str_take_until(view, '&');
    if (!link || (str_contains(*view, STR("file=")) && !str_contains(*view, STR("&token="))))
        return STATUS_OK;
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "--link takes the viewer's address, in quotes: see View, Copy a link to the view");
}

static Status describe_contents(Run *run, Export *export, Str view)
{
    const Engine *engine = run->session.engine;
    Buffer *out = &export->contents;
    json_begin_object(out, NULL);
    json_put_raw(out, "settings", buffer_str(&run->settings));
    json_put_text(out, "view", view);
    json_begin_array(out, "traces");
    for (size_t i = 0; i < engine->trace_count; i++)
        TRY(describe_trace(run, &export->packer, engine->traces[i], out));
    json_end_array(out);
    json_end_object(out);
    return buffer_status(out);
}

static bool feed_trace(void *trace, Str bytes)
{
    return trace_feed(trace, bytes);
}

static Str name_cut_out(Run *run, const Trace *whole)
{
    const char *rows = run->arguments.values[OPTION_ROWS];
    const char *cycles = run->arguments.values[OPTION_CYCLES];
    return arena_printf(&run->paths.arena, "%s (%s%s%s%s%s)", whole->source.name.data,
                        rows ? "rows " : "", rows ? rows : "", rows && cycles ? ", " : "",
                        cycles ? "cycles " : "", cycles ? cycles : "");
}

/* Writes a log and reads it as a trace, which takes the place of the whole one, and its notes. */
static Status pack_cut_out(Run *run, Packer *packer, const Group *group)
{
    Engine *engine = run->session.engine;
    Trace *whole;
    Trace *part;
    Stream stream;
    TRY(run_load(run, group, &whole));
    TRY(run_require_loaded(run, whole));
    TRY(stream_of_document(run, whole, KANATA_ENDING, &stream));
    if (!stream.chosen)
        return FAIL(
            &run->error, STATUS_BAD_REQUEST,
            "%s: --rows and --cycles cut a pipeline, and this is a %s; see fermata export --help",
            whole->source.name.data, trace_kind(whole)->name);
    Source source = {name_cut_out(run, whole), .path = whole->source.path, .tap = &packer->tap};
    TRY(arena_status(&run->paths.arena));
    TRY(engine_open(engine, source, &part, &run->error));
    TRY(stream_pour(run, &stream, feed_trace, part));
    trace_end(part, NULL);
    part->fingerprint = whole->fingerprint;
    engine_close(engine, whole);
    return run_require_loaded(run, part);
}

static Status pack_all(Run *run, Packer *packer)
{
    for (size_t i = 0; i < run->paths.traces.count; i++) {
        if (run_cuts_out(run))
            TRY(pack_cut_out(run, packer, &run->paths.traces.items[i]));
        else
            run->paths.traces.items[i].source.tap = &packer->tap;
    }
    return run_cuts_out(run) ? STATUS_OK : run_load_all(run);
}

static Status load_and_pack(Run *run, Packer *packer)
{
    Status status = pack_all(run, packer);
    if (!packer->is_too_large)
        return status;
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "too large for one page, which holds %d MiB of trace, and %" PRIu64
                " MiB once that is compressed (--page-mb); export a %scut-out: of a pipeline with "
                "--rows A:B or --cycles A:B, of a timeline with --span A:B -o part.json",
                PLAIN_MB_LIMIT, packer->packed_limit >> 20, run_cuts_out(run) ? "smaller " : "");
}

Status run_export_page(Run *run)
{
    uint64_t megabytes = DEFAULT_PAGE_MB;
    Str view;
    TRY(arguments_number(&run->arguments, OPTION_PAGE_MB, 1, PAGE_MB_LIMIT, &megabytes,
                         &run->error));
    TRY(view_of_link(run, &view));
    if (!run->paths.traces.count)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "export needs a trace; see fermata export --help");

    Host *host = &run->session.native.host;
    Export export = {.contents = buffer_make(host)};
    Status status =
        packer_init(&export.packer, host, (uint64_t)PLAIN_MB_LIMIT << 20, megabytes << 20);
    if (status == STATUS_OK)
        status = load_and_pack(run, &export.packer);
    if (status == STATUS_OK)
        status = describe_contents(run, &export, view);
    if (status == STATUS_OK)
        status = run_stream_output(run, write_page, &export);
    buffer_free(&export.contents);
    packer_free(&export.packer);
    return status;
}
