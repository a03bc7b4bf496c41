/* main.c: picks the verb, gives it a session, and turns its outcome into an exit status. */
#include "cli/terminal.h"
#include "cli/verb.h"
#include "native/file.h"
#include "text/spelling.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static const Verb *const verbs[] = {&view_verb,   &serve_verb,  &summary_verb, &top_verb,
                                    &diff_verb,   &search_verb, &query_verb,   &render_verb,
                                    &export_verb, &record_verb, &call_verb};

static const char about_paths[] =
    "PATH is a file, a folder, or - for standard input. Formats are told by content,\n"
    "and may be plain, gzip or zstd.\n"
    "  pipeline   Kanata and gem5 O3PipeView logs\n"
    "  listing    stall profiles: Intel EU stalls or perf script text, with disassembly\n"
    "  timeline   NVTX recordings, Quent captures, Nsight Systems SQLite, Chrome JSON;\n"
    "             MPI runs: Vftrace's .vfd files, as their folder or a list\n"
    "  graph      the compiler traces of node --trace-turbo, alone or a folder of them\n";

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
    printf("\n%s", about_paths);
    options_print_help(GROUP_ALWAYS | GROUP_SETTINGS, stdout);
    puts("\nfermata VERB --help has each verb's own options, and an example.");
    puts("Exit status: 0 done; 1 a check failed; 2 a wrong call or unreadable input.");
    puts("\nExample:\n  fermata run.log.gz");
}

static void print_help(const Verb *verb)
{
    printf("fermata %s: %s\n\n", verb->name, verb->purpose);
    printf("Usage: fermata %s [OPTION...] %s\n\n", verb->name, verb->operands);
    puts(verb->details);
    options_print_help(groups_of(verb), stdout);
    printf("\nExample:\n  %s\n", verb->example);
}

static bool take_word(Arguments *arguments, const char *word)
{
    if (!arguments->word_count || strcmp(arguments->words[0], word) != 0)
        return false;
    arguments->words++;
    arguments->word_count--;
    return true;
}

/* NULL when the first word is no verb. */
static const Verb *take_verb(Arguments *arguments)
{
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (take_word(arguments, verbs[i]->name))
            return verbs[i];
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

static Status refuse_verb(Run *run, const char *word)
{
    Spelling spelling = {.word = str_from_c(word)};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        spelling_consider(&spelling, verbs[i]->name);
    if (spelling.nearest)
        return FAIL(&run->error, STATUS_BAD_REQUEST,
                    "there is no verb or file \"%.*s\"; did you mean %s?", STR_QUOTE(spelling.word),
                    spelling.nearest);
    return FAIL(&run->error, STATUS_BAD_REQUEST,
                "there is no verb or file \"%.*s\"; see fermata --help", STR_QUOTE(spelling.word));
}

/* With no verb the words are paths, but a mistyped verb should not start a viewer. */
static Status view_by_default(Run *run)
{
    const char *first = run->arguments.word_count ? run->arguments.words[0] : NULL;
    if (first && !path_is_stdin(first) && !strpbrk(first, "./") && access(first, F_OK) != 0)
        return refuse_verb(run, first);
    return run_verb(run, &view_verb);
}

static Status run_command(Run *run, int argc, char **argv)
{
    TRY(arguments_parse(&run->arguments, argc, argv, &run->error));
    if (take_word(&run->arguments, "help"))
        run->arguments.values[OPTION_HELP] = "";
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
