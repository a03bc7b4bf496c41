/* fermata-model: writes the pipeline trace of a simulated core. See docs/example-core.md. */
#include "core.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2,
};

static int cannot_write(const char *what, int error)
{
    fprintf(stderr, "fermata-model: cannot write %s: %s\n", what, strerror(error));
    return EXIT_FAILURE;
}

/* `answers_file` may be NULL. */
static int write_trace(const Options *options, FILE *answers_file)
{
    Log log = {.format = options->format, .bare = options->bare, .threaded = options->threads > 1};
    output_init(&log.output, stdout);
    core_run(options, &log);
    output_flush(&log.output);
    if (log.output.error != 0)
        return cannot_write("the trace", log.output.error);

    if (options->stall_cycles > 0 && log.answers.stall.cycles == 0)
        fputs("fermata-model: warning: the trace ended before an op could take --stall\n", stderr);
    if (answers_file)
        answers_write(&log.answers, answers_file);
    return EXIT_SUCCESS;
}

/* The file is opened first, so that a bad path fails before gigabytes are written. */
static int write_trace_and_answers(const Options *options)
{
    FILE *file = fopen(options->answers_path, "w");
    if (!file)
        return cannot_write(options->answers_path, errno);
    int status = write_trace(options, file);
    bool failed = ferror(file) != 0;
    if (fclose(file) != 0 || failed)
        return cannot_write(options->answers_path, errno);
    return status;
}

int main(int argc, char **argv)
{
    Options options;
    if (!options_parse(&options, argc, argv)) {
        fputs("Try \"fermata-model --help\".\n", stderr);
        return EXIT_USAGE;
    }
    if (options.help) {
        options_write_help(stdout);
        return fflush(stdout) == 0 ? EXIT_SUCCESS : cannot_write("the help", errno);
    }
    return options.answers_path ? write_trace_and_answers(&options) : write_trace(&options, NULL);
}
