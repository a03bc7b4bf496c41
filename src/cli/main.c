/* main.c: picks the verb, gives it a session, and turns its outcome into an exit status. */
#include "cli/terminal.h"
#include "cli/verb.h"
#include "native/file.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const Verb *const verbs[] = {&view_verb,   &serve_verb,  &summary_verb, &top_verb,
                                    &diff_verb,   &search_verb, &query_verb,   &render_verb,
                                    &export_verb, &record_verb, &call_verb};

static const char about_paths[] =
    "PATH is a file, a folder, or - for standard input. Formats are told by content:\n"
    "Kanata and gem5 O3PipeView logs, plain, gzip or zstd.\n"
    "Intel EU stall tables or perf script text, in a folder with their disassembly.\n"
    "NVTX recordings, Quent captures, Nsight Systems SQLite and Chrome JSON.\n"
    "Vftrace's .vfd files, one for each MPI rank: their folder, or a list.\n"
    "The compiler traces of node --trace-turbo, alone or a folder of them.\n";

static unsigned groups_of(const Verb *verb)
{
    return verb->reads_no_trace ? verb->groups : verb->groups | GROUP_ALWAYS | GROUP_SETTINGS;
}

static void print_general_help(void)
{
    puts("Fermata views and analyses low-level performance traces.\n");
    puts("Usage: fermata [VERB] [OPTION...] [PATH...]\n");
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        printf("  %-8s%-22s%s\n", verbs[i]->name, verbs[i]->operands, verbs[i]->purpose);
    printf("\n%s\nOptions of every verb; fermata VERB --help has the rest:\n", about_paths);
    options_print_help(GROUP_ALWAYS | GROUP_SETTINGS, stdout);
    puts("\nExit status: 0 done; 1 a check failed; 2 a wrong call or unreadable input.");
    puts("\nExample:\n  fermata run.log.gz");
}

static void print_help(const Verb *verb)
{
    printf("fermata %s: %s\n\n", verb->name, verb->purpose);
    printf("Usage: fermata %s [OPTION...] %s\n\n", verb->name, verb->operands);
    printf("%s\n%s\nOptions:\n", verb->details, verb->reads_no_trace ? "" : about_paths);
    options_print_help(groups_of(verb), stdout);
    printf("\nExample:\n  %s\n", verb->example);
}

/* NULL when the first word is no verb. */
static const Verb *take_verb(Arguments *arguments)
{
    for (size_t i = 0; arguments->word_count && i < COUNT_OF(verbs); i++) {
        if (strcmp(arguments->words[0], verbs[i]->name) == 0) {
            arguments->words++;
            arguments->word_count--;
            return verbs[i];
        }
    }
    return NULL;
}

static Status run_verb(Run *run, const Verb *verb)
{
    TRY(arguments_check(&run->arguments, verb->name, groups_of(verb), &run->error));
    if (verb->reads_no_trace)
        return verb->run(run);
    TRY(run_start(run, 1));
    Status status = verb->run(run);
    run_finish(run);
    return status;
}

/* With no verb the words are paths, but a mistyped verb should not start a viewer. */
static Status view_by_default(Run *run)
{
    const char *first = run->arguments.word_count ? run->arguments.words[0] : NULL;
    if (first && !path_is_stdin(first) && !strpbrk(first, "./") && access(first, F_OK) != 0)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "there is no verb or file \"%.*s\"; see fermata --help",
                    STR_QUOTE(str_from_c(first)));
    return run_verb(run, &view_verb);
}

static Status run_command(Run *run, int argc, char **argv)
{
    TRY(arguments_parse(&run->arguments, argc, argv, &run->error));
    const Verb *verb = take_verb(&run->arguments);
    if (run->arguments.values[OPTION_VERSION])
        puts("fermata " FERMATA_VERSION);
    else if (run->arguments.values[OPTION_HELP] && verb)
        print_help(verb);
    else if (run->arguments.values[OPTION_HELP])
        print_general_help();
    else
        return verb ? run_verb(run, verb) : view_by_default(run);
    return run_flush_output(run);
}

/* A file that we open would otherwise take a closed stream's number, and be read or printed to in
 * its place. Each is opened the wrong way round, so that using it still fails. */
static void occupy_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    /* Passing a limit on file size is then an error that we can word. */
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    Run run = {0};
    Status status = run_command(&run, argc, argv);
    if (status == STATUS_OK)
        return (int)run.exit_status;
    terminal_print_error(error_message(&run.error, status));
    return EXIT_REFUSED;
}
