#include "cli/verb.h"
#include "native/picture.h"
#include "scene/svg.h"
#include "scene/viewport.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SMALLEST_SIDE = 64
};

typedef Status FigureWriter(PackedScene scene, Theme theme, Buffer *out);

static FigureWriter *writer_for(const char *path)
{
    static const struct {
        const char *ending;
        FigureWriter *writer;
    } writers[] = {{".svg", svg_write}, {".png", picture_write_png}, {".pdf", picture_write_pdf}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(writers); i++) {
        if (str_equal_ignoring_case(str_from_c(ending), str_from_c(writers[i].ending)))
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

/* By identity and not by name, so that a link cannot get an input overwritten. */
static Status refuse_to_overwrite_input(Run *run, const char *output)
{
    const char *path = run->paths.list.items[0];
    struct stat input;
    struct stat target;
    int outcome = path_is_stdin(path) ? fstat(STDIN_FILENO, &input) : stat(path, &input);
    if (outcome != 0 || stat(output, &target) != 0 || input.st_dev != target.st_dev ||
        input.st_ino != target.st_ino)
        return STATUS_OK;
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "%s: this is the trace itself; name another file with -o", output);
}

static Status write_file(const char *path, Str bytes, Error *error)
{
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size;
    bool was_opened = file != NULL;
    if (was_opened && fclose(file) != 0)
        is_written = false;
    if (is_written)
        return STATUS_OK;
    error_word(error, "%s: cannot be written: %s", path, strerror(errno));
    /* Half a figure would look up to date to make. */
    struct stat facts;
    if (was_opened && lstat(path, &facts) == 0 && S_ISREG(facts.st_mode))
        unlink(path);
    return STATUS_UNREADABLE;
}

static Status render(Run *run)
{
    const char *output = run->arguments.values[OPTION_OUTPUT];
    FigureWriter *writer = output ? writer_for(output) : NULL;
    if (!writer)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "render needs -o FILE, with a name that ends in .svg, .png or .pdf");
    Theme theme;
    TRY(choose_theme(run, &theme));
    TRY(put_size(run, run_begin_params(run, GROUP_FIGURE | GROUP_CYCLES)));
    TRY(run_gather_paths(run, 0));
    TRY(run_require_one_path(run, "render"));
    TRY(refuse_to_overwrite_input(run, output));
    TRY(run_load_all(run));
    TRY(run_request(run, "ui.figure"));

    Buffer figure = buffer_make(&run->session.native.host);
    Status status = writer(scene_unpack(reply_bytes(&run->reply)), theme, &figure);
    if (status == STATUS_OK)
        status = write_file(output, buffer_str(&figure), &run->error);
    buffer_free(&figure);
    return status;
}

const Verb render_verb = {
    .name = "render",
    .operands = "PATH -o FILE",
    .purpose = "draw a figure: .svg, .png or .pdf",
    .details = "The whole trace by default. Given only --rows or only --cycles, the other follows.",
    .example = "fermata render run.log.gz --rows 800:840 --size 1600x900 -o stall.pdf",
    .groups = GROUP_FIGURE | GROUP_CYCLES | GROUP_STRICT,
    .run = render,
};
