#include "cli/terminal.h"
#include "cli/verb.h"
#include "native/child.h"
#include "native/file.h"
#include "native/recording_file.h"
#include "native/recording_terms.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIBRARY_NAME "libfermata-nvtx.so"

/* Beside this program in a build folder, or where an installation puts it. NVTX says nothing about
 * a library that is not there. */
static Status find_library(char path[PATH_MAX], Error *error)
{
    static const char *const folders[] = {".", FERMATA_LIBRARY_FOLDER};
    char home[PATH_MAX];
    if (!realpath("/proc/self/exe", home))
        return FAIL(error, STATUS_NOT_FOUND, "recording needs Linux, with /proc");
    *strrchr(home, '/') = '\0';
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char candidate[2 * PATH_MAX];
        snprintf(candidate, sizeof candidate, "%s/%s/" LIBRARY_NAME, home, folders[i]);
        if (realpath(candidate, path))
            return STATUS_OK;
    }
    return FAIL(error, STATUS_NOT_FOUND,
                LIBRARY_NAME
                " is neither in %s nor in %s from there; copy it from the build folder",
                home, FERMATA_LIBRARY_FOLDER);
}

static Status check_call(const Arguments *arguments, Error *error)
{
    if (!arguments->word_count)
        return FAIL(error, STATUS_BAD_REQUEST,
                    "record needs a program: fermata record -o run.fermata -- ./app");
    /* In `record cc -o app app.c`, the -o is not meant for us. */
    if (arguments->words_before_last_option > 1)
        return FAIL(error, STATUS_BAD_REQUEST,
                    "options go before the program, and then --: "
                    "fermata record -o run.fermata -- %s",
                    arguments->words[0]);
    if (!arguments->values[OPTION_OUTPUT])
        return FAIL(error, STATUS_BAD_REQUEST, "record needs a file to write: -o run.fermata");
    return STATUS_OK;
}

static Status check_output(const char *output, const char *program, Error *error)
{
    struct stat target;
    if (stat(output, &target) == 0 && path_names_file(program, &target))
        return FAIL(error, STATUS_BAD_REQUEST,
                    "%s: this is the program itself; name another file with -o", output);
    return STATUS_OK;
}

/* The path is absolute, since the program may change its folder. */
static Status prepare_environment(const char *library, const char *output, Error *error)
{
    char path[PATH_MAX];
    if (!realpath(output, path) || setenv(RECORDING_VARIABLE, path, 1) != 0 ||
        setenv("NVTX_INJECTION64_PATH", library, 1) != 0)
        return FAIL(error, STATUS_UNREADABLE, "%s: %s", output, strerror(errno));
    return STATUS_OK;
}

static Status begin(const char *output, int *file, Error *error)
{
    bool may_replace_rank;
    TRY(recording_file_begin(output, file, &may_replace_rank, error));
    if (!may_replace_rank)
        return STATUS_OK;
    Error words;
    error_word(&words,
               "rank %d replaces the finished recording in %s; if that was of this job's other "
               "ranks, give each a file of its own",
               recording_rank(), output);
    terminal_print_error(words.message);
    return STATUS_OK;
}

/* A good run gets no word unless a person is watching: stderr is the program's. */
static void report(const RecordingHeader *header, const char *output, const char *program)
{
    Error words;
    if (header->lost_calls) {
        error_word(&words, "%s lacks %" PRIu64 " NVTX calls: %s", output, header->lost_calls,
                   header->loss_errno == EDEADLK
                       ? "they interrupted another, as a signal handler can"
                       : strerror(header->loss_errno));
        terminal_print_error(words.message);
    } else if (header->length == sizeof *header) {
        error_word(&words, "%s made no NVTX call, so %s is empty; see fermata record --help",
                   program, output);
        terminal_print_error(words.message);
    } else if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "Recorded. To view it: fermata %s\n", output);
    }
}

static Status record(Run *run)
{
    const Arguments *arguments = &run->arguments;
    const char *output = arguments->values[OPTION_OUTPUT];
    Error *error = &run->error;
    char library[PATH_MAX];
    char program[PATH_MAX];
    int file;
    TRY(check_call(arguments, error));
    TRY(find_library(library, error));
    TRY(child_find_program(arguments->words[0], program, error));
    TRY(check_output(output, program, error));
    TRY(begin(output, &file, error));
    TRY(prepare_environment(library, output, error));

    int ending;
    arguments->words[arguments->word_count] = NULL;
    TRY(child_run(program, arguments->words, &ending, error));

    /* The program has run, so from here on its status is ours, whatever else goes wrong. */
    RecordingHeader header;
    if (recording_file_end(output, file, &header, error) == STATUS_OK)
        report(&header, output, arguments->words[0]);
    else
        terminal_print_error(error->message);
    run->exit_status = (ExitStatus)child_pass_on_ending(ending);
    return STATUS_OK;
}

const Verb record_verb = {
    .name = "record",
    .operands = "-o FILE -- CMD...",
    .purpose = "record a program's NVTX calls",
    .details = "It needs no GPU, and no change to the program, which must not be linked\n"
               "statically or built with NVTX_DISABLE. All its threads, child processes and MPI\n"
               "ranks go into the one file, which opens even after a crash. Its input, output,\n"
               "signals and exit status pass through.",
    .example = "fermata record -o run.fermata -- mpirun -n 4 ./solver",
    .groups = GROUP_FILE,
    .reads_no_trace = true,
    .run = record,
};
