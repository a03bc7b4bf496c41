#include "cli/verb.h"
#include "native/picture.h"
#include "scene/svg.h"
#include "scene/viewport.h"

enum {
    SMALLEST_SIDE = 64,
    FIGURE_GROUPS = GROUP_FIGURE | GROUP_CYCLES | GROUP_THREAD | GROUP_COST | GROUP_CODE |
                    GROUP_PHASE | GROUP_SHOW | GROUP_SCOPE | GROUP_NAMES | GROUP_RANKS,
};

typedef Status FigureWriter(PackedScene scene, Theme theme, Buffer *out);

static FigureWriter *writer_for(Str name)
{
    static const struct {
        const char *ending;
        FigureWriter *writer;
    } writers[] = {{".svg", svg_write}, {".png", picture_write_png}, {".pdf", picture_write_pdf}};
    size_t after_dot = str_after_last(name, '.');
    for (size_t i = 0; after_dot && i < COUNT_OF(writers); i++) {
        if (str_equal_ignoring_case(str_skip(name, after_dot - 1), str_from_c(writers[i].ending)))
            return writers[i].writer;
    }
    return NULL;
}

static bool parse_side(Str text, uint64_t *side)
{
    return number_parse_u64(text, side) && *side >= SMALLEST_SIDE && *side <= VIEWPORT_SIZE_LIMIT;
}

static Status put_size(Run *run, Buffer *params)
{
    const char *given = run->arguments.values[OPTION_SIZE];
    if (!given)
        return STATUS_OK;
    Str rest = str_from_c(given);
    uint64_t width;
    uint64_t height;
    if (!parse_side(str_take_until(&rest, 'x'), &width) || !parse_side(rest, &height))
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "--size must be WxH, such as 1600x900, with each from %d to %d; not \"%.*s\"",
                    SMALLEST_SIDE, VIEWPORT_SIZE_LIMIT, STR_QUOTE(str_from_c(given)));
    json_put_count(params, "width", width);
    json_put_count(params, "height", height);
    return STATUS_OK;
}

static Status choose_theme(Run *run, Theme *theme)
{
    const char *given = run->arguments.values[OPTION_THEME];
    for (*theme = 0; *theme < THEME_COUNT; ++*theme) {
        if (!given || strcmp(given, theme_names[*theme]) == 0)
            return STATUS_OK;
    }
    return FAIL(&run->error, STATUS_BAD_REQUEST, "--theme must be light or dark, not \"%.*s\"",
                STR_QUOTE(str_from_c(given)));
}

static Status gather_runs(Run *run, Buffer *params)
{
    const char *view = run->arguments.values[OPTION_VIEW];
    TRY(run_gather_paths(run, 0));
    if (!view && run->paths.traces.count == 2)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "render takes one trace, and was given 2; --view difference draws what changed "
                    "between two pipelines");
    if (!view || strcmp(view, "difference") != 0)
        return run_require_one_path(run, "render");
    if (run->paths.traces.count != 2)
        return FAIL(
            &run->error, STATUS_BAD_REQUEST,
            "--view difference needs two pipelines: fermata render A B --view difference -o FILE");
    json_put_raw(params, "diff", STR("{}"));
    return STATUS_OK;
}

static Status render(Run *run)
{
    Str name = run_output_name(run, "svg");
    FigureWriter *writer = writer_for(name);
    if (!writer && name.size && run->arguments.values[OPTION_FORMAT])
        return FAIL(&run->error, STATUS_BAD_REQUEST, "--format must be svg, png or pdf");
    if (!writer)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "render needs -o FILE, with a name that ends in .svg, .png or .pdf");
    Theme theme;
    TRY(choose_theme(run, &theme));
    TRY(run_refuse_terminal(run));
    Buffer *params = run_begin_params(run, FIGURE_GROUPS);
    TRY(put_size(run, params));
    TRY(gather_runs(run, params));
    TRY(run_check_output(run));
    TRY(run_load_all(run));
    TRY(run_request(run, "ui.figure"));

    Buffer figure = buffer_make(&run->session.native.host);
    Status status = writer(scene_unpack(reply_bytes(&run->reply)), theme, &figure);
    if (status == STATUS_OK)
        status = run_write_output(run, buffer_str(&figure));
    buffer_free(&figure);
    return status;
}

const Verb render_verb = {
    .name = "render",
    .operands = "PATH -o FILE",
    .purpose = "draw a figure: .svg, .png or .pdf",
    .details =
        "The ending of FILE chooses; -o - writes to standard output: SVG, or another --format.\n"
        "Each kind's first --view is the default:\n"
        "  pipeline   chart, activity, hot-spots; of two runs, difference\n"
        "  listing    code, shaders\n"
        "  timeline   timeline, flame, matrix, counters\n"
        "  graph      phase, ranges, code\n"
        "A chart has the whole trace; given only --rows or only --cycles, the other follows.\n"
        "Code is drawn around its hottest line, or the lines that --rows counts.",
    .example = "fermata render run.log.gz --rows 800:840 --size 1600x900 -o stall.pdf",
    .groups = GROUP_FILE | GROUP_FORMAT | FIGURE_GROUPS | GROUP_STRICT,
    .run = render,
};
